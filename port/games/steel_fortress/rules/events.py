"""What happens in a game. Everything is public except a hideout and the cards dealt."""

from typing import TypeAlias

from port.engine.contract import Event
from port.games.steel_fortress.rules.state import Card


class Placed(Event, frozen=True):
    """A player claimed a territory, or put armies on it."""

    seat: int
    territory: int
    armies: int


class FortressBuilt(Event, frozen=True):
    """A player chose a territory for the fortress."""

    seat: int
    territory: int


class ArmiesLost(Event, frozen=True):
    """A player gave up the armies that were still to be placed."""

    seat: int
    armies: int


class Hid(Event, frozen=True):
    """A player chose a hideout. To the others, `territory` is None."""

    seat: int
    territory: int | None

    def seen_by(self, seat: int | None) -> Event:
        return self if seat == self.seat else Hid(self.seat, None)


class BroughtOut(Event, frozen=True):
    """Hidden armies came out. Those over the limit of 99 were `destroyed`."""

    seat: int
    territory: int
    armies: int
    destroyed: int


class TurnBegan(Event, frozen=True):
    """A player's turn began, after the set-up."""

    seat: int
    round: int


class Dealt(Event, frozen=True):
    """A player was dealt cards. To the others, each is None."""

    seat: int
    cards: tuple[Card | None, ...]

    def seen_by(self, seat: int | None) -> Event:
        return self if seat == self.seat else Dealt(self.seat, (None,) * len(self.cards))


class FortBonusPaid(Event, frozen=True):
    """Fort Bonus cards played themselves. The `spare` armies are to be placed elsewhere."""

    seat: int
    armies: int
    """What the fortress could hold."""
    spare: int


class AdmiralSailed(Event, frozen=True):
    """A player played an Admiral, and may attack by sea for the rest of the turn."""

    seat: int


class AgentStruck(Event, frozen=True):
    """An Agent destroyed armies in the victim's fortress."""

    seat: int
    victim: int
    territory: int
    armies: int


class TroopsRaised(Event, frozen=True):
    """A player played Troops, and has these armies to place."""

    seat: int
    armies: int


class Fought(Event, frozen=True):
    """One roll of a battle. Each pair of dice cost its loser an army. The dice are highest first."""

    source: int
    target: int
    attack_dice: tuple[int, ...]
    defence_dice: tuple[int, ...]
    general: bool
    commander: bool
    attacker_won: bool
    won_second_pair: bool | None = None
    """None if only the best dice were compared."""

    def wins_of(self, attacker: bool) -> list[bool]:
        """For each pair of dice that was compared, whether one side won it."""
        return [won == attacker for won in (self.attacker_won, self.won_second_pair) if won is not None]

    @property
    def killed(self) -> int:
        return self.attacker_won + (self.won_second_pair is True)

    @property
    def lost(self) -> int:
        return (not self.attacker_won) + (self.won_second_pair is False)


class Captured(Event, frozen=True):
    """A territory fell, and these armies moved in."""

    seat: int
    source: int
    target: int
    armies: int
    loser: int


class Marched(Event, frozen=True):
    """Armies moved between a player's own territories, under a house rule."""

    seat: int
    source: int
    target: int
    armies: int


class Conquered(Event, frozen=True):
    """A player took the victim's fortress, and with it all that the victim had."""

    seat: int
    victim: int


class Reinforced(Event, frozen=True):
    """A player ended the turn, and has these armies to place."""

    seat: int
    armies: int


class Won(Event, frozen=True):
    """One player is left."""

    seat: int


AnyEvent: TypeAlias = (
    Placed
    | FortressBuilt
    | ArmiesLost
    | Hid
    | BroughtOut
    | TurnBegan
    | Dealt
    | FortBonusPaid
    | AdmiralSailed
    | AgentStruck
    | TroopsRaised
    | Fought
    | Captured
    | Marched
    | Conquered
    | Reinforced
    | Won
)
