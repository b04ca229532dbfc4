"""CRUSH! under the game contract."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Self

import msgspec

from port.engine.chance import Chance
from port.engine.contract import Controller, Event, Order
from port.engine.documents import checked, decode
from port.engine.game import Game
from port.engine.seating import check_seats
from port.engine.updates import Status
from port.games.crush.description import DESCRIPTION, TURN_CHOICES
from port.games.crush.rules import actions, legality, log, sanity, sight, turns
from port.games.crush.rules.arena import Arena
from port.games.crush.rules.arena_files import find_arena, own_arenas
from port.games.crush.rules.buying import buy_team
from port.games.crush.rules.events import AnyEvent, Events, Moved
from port.games.crush.rules.modifiers import MODIFIERS
from port.games.crush.rules.orders import AnyOrder, Step, TimeUp
from port.games.crush.rules.pitch import Pitch
from port.games.crush.rules.setup import READY_MADE, TREASURIES, MatchSetUp, TeamSetUp, new_state
from port.games.crush.rules.state import TURNS, State, View


class Crush(Game[View]):
    """One game of two or three teams. Seats are the teams' indexes in `State.teams`."""

    description = DESCRIPTION
    rules_version = 2
    order_type, event_type, view_type = AnyOrder, AnyEvent, View
    round_word = "Turn"
    turn_cap = max(TURN_CHOICES)

    def __init__(self, state: State) -> None:
        self.state: State = state
        self.pitch = Pitch(state)

    @classmethod
    def kick_off(cls, state: State) -> Self:
        """Begin the first turn of a new state. What happens then is the game's `opening`."""
        game = cls(state)
        game.opening = list(game._published(turns.kick_off(game.pitch)))
        return game

    @classmethod
    def start(
        cls, seed: int, controllers: Sequence[Controller], arena: Arena | None = None, turns: int = TURNS
    ) -> Self:
        """With no arena, the seed draws one. A person or `random` has a ready-made team; others buy."""
        check_seats(DESCRIPTION.title, cls.seat_counts, len(controllers))
        chance, teams = Chance(seed).stream(1001), []
        names = chance.shuffled(list(READY_MADE))
        for seat, (level, name) in enumerate(zip(controllers, names, strict=False)):
            squad = (
                READY_MADE[name] if level in ("human", "random") else buy_team(level, TREASURIES[0], chance)
            )
            teams.append(TeamSetUp(name, level, seat, squad))
        return cls.kick_off(
            new_state(seed, MatchSetUp(teams, arena or chance.choice(own_arenas()), turns=turns))
        )

    @classmethod
    def factory_for(cls, options: Mapping[str, Any]) -> Callable[[int, Sequence[Controller]], Self]:
        arena = find_arena(options["arena"]) if "arena" in options else None
        return partial(cls.start, arena=arena, turns=options.get("turns", TURNS))

    @classmethod
    def check_view(cls, view: View, status: Status) -> None:
        checked(view.state, sanity.known_faults)

    @classmethod
    def from_view(cls, view: View, status: Status) -> Self:
        return cls(view.state)

    def is_foreseeable(self, order: Order) -> bool:
        return isinstance(order, Step) and all(each.status != "unseen" for each in self.state.players)

    @classmethod
    def foresee(cls, view: View, status: Status, order: Order) -> tuple[list[Event], View] | None:
        """Foresee only a step on which nothing happens: a pad, a node or an opponent may hold a surprise."""
        outcome = super().foresee(view, status, order)
        return outcome if outcome and [type(each) for each in outcome[0]] == [Moved] else None

    @classmethod
    def order_seen_by_others(cls, order: Order, seen: Sequence[Event]) -> Order | None:
        return sight.order_seen_by_others(order, seen)

    @classmethod
    def load(cls, saved: bytes) -> Self:
        return cls(checked(decode(saved, State), sanity.faults))

    @property
    def controllers(self) -> list[Controller]:
        return [team.controller for team in self.state.teams]

    @property
    def sides(self) -> Sequence[str]:
        return [team.name for team in self.state.teams]

    @property
    def deciding_seat(self) -> int | None:
        return None if self.state.over else self.state.current

    @property
    def turn(self) -> tuple[int, int]:
        return self.state.turn, self.state.current

    @property
    def winner(self) -> int | None:
        return self.state.winner

    @property
    def is_practice(self) -> bool:
        return self.state.is_tutorial

    @property
    def seats_out(self) -> list[int]:
        """The teams with nobody left. One that loses its last player as its turn begins must still end it."""
        others = (team for team in range(len(self.state.teams)) if team != self.deciding_seat)
        return [team for team in others if not turns.has_players(self.pitch, team)]

    @property
    def has_secrets(self) -> bool:
        """Whether one of several people's teams has equipment."""
        people = self.human_seats
        traits = (name for player in self.state.players if player.team in people for name in player.traits)
        return len(people) > 1 and any(MODIFIERS[name].concealed for name in traits)

    def sender_of(self, order: Order) -> int | None:
        return None if isinstance(order, TimeUp) else super().sender_of(order)

    def turn_seconds(self) -> float | None:
        return turns.seconds_allowed(self.pitch) or None

    def time_up_order(self) -> Order | None:
        return None if legality.why_illegal(self.pitch, TimeUp()) else TimeUp()

    def legal_orders(self) -> list[Order]:
        return [] if self.state.over else legality.legal_orders(sight.as_known(self.pitch))

    def why_illegal(self, order: Order) -> str | None:
        return legality.why_illegal(sight.as_known(self.pitch), order)

    def _carry_out(self, order: Order) -> Iterable[Event]:
        return self._published(actions.carry_out(self.pitch, order))

    def _published(self, events: Events) -> Events:
        return log.recorded(self.pitch, sight.mark_visibility(self.pitch, events))

    def _view_without_log(self, seat: int | None) -> View:
        known = sight.state_seen_by(self.pitch, seat)
        return View(seat, msgspec.msgpack.decode(msgspec.msgpack.encode(known), type=State))

    def view(self, seat: int | None) -> View:
        view = self._view_without_log(seat)
        view.state.log = None if self.state.log is None else log.seen_by(self.state.log, seat)
        return view

    def views_for_computer(self, seat: int) -> Callable[[], View]:
        return partial(self._view_without_log, seat)
