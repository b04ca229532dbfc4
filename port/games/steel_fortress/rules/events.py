"""What happens in a game. Everything is public except a hideout and the cards dealt."""

from port.engine.contract import Event
from port.games.steel_fortress.rules.state import Card


class Placed(Event, frozen=True):
    seat: int
    territory: int
    armies: int


class FortressBuilt(Event, frozen=True):
    seat: int
    territory: int


class ArmiesLost(Event, frozen=True):
    seat: int
    armies: int


class Hid(Event, frozen=True):
    seat: int
    territory: int | None

    def seen_by(self, seat: int | None) -> Event:
        return self if seat == self.seat else Hid(self.seat, None)


class BroughtOut(Event, frozen=True):
    seat: int
    territory: int
    armies: int
    destroyed: int


class TurnBegan(Event, frozen=True):
    seat: int
    round: int


class Dealt(Event, frozen=True):
    seat: int
    cards: tuple[Card | None, ...]

    def seen_by(self, seat: int | None) -> Event:
        return self if seat == self.seat else Dealt(self.seat, (None,) * len(self.cards))


class FortBonusPaid(Event, frozen=True):
    seat: int
    armies: int
    """What the fortress could hold."""
    spare: int


class AdmiralSailed(Event, frozen=True):
    seat: int


class AgentStruck(Event, frozen=True):
    seat: int
    victim: int
    territory: int
    armies: int


class TroopsRaised(Event, frozen=True):
    seat: int
    armies: int


class Fought(Event, frozen=True):
    source: int
    target: int
    attack_dice: tuple[int, ...]
    defence_dice: tuple[int, ...]
    general: bool
    commander: bool
    attacker_won: bool


class Captured(Event, frozen=True):
    seat: int
    source: int
    target: int
    armies: int


class Conquered(Event, frozen=True):
    seat: int
    victim: int


class Reinforced(Event, frozen=True):
    seat: int
    armies: int


class Won(Event, frozen=True):
    seat: int
