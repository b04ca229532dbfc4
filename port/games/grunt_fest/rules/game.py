"""Grunt Fest under the game contract. Seat 0 is the USA, and seat 1 Russia."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Self

from port.engine.contract import Controller, Event, Order
from port.engine.documents import checked, decode
from port.engine.game import Game
from port.engine.seating import check_seats
from port.engine.updates import Status
from port.games.grunt_fest.description import DESCRIPTION
from port.games.grunt_fest.rules import actions, legality, sanity
from port.games.grunt_fest.rules.events import AnyEvent
from port.games.grunt_fest.rules.orders import AnyOrder, Discard
from port.games.grunt_fest.rules.score import score_parts
from port.games.grunt_fest.rules.setup import Terms, new_state
from port.games.grunt_fest.rules.state import PRACTICE, State, View, known_state, view_of, winner


class GruntFest(Game[View]):
    """A battle of two platoons, fought with cards."""

    description = DESCRIPTION
    rules_version = 2
    order_type, event_type, view_type = AnyOrder, AnyEvent, View
    watched_from = "person"
    turn_cap = 60

    def __init__(self, state: State) -> None:
        self.state: State = state

    @classmethod
    def start(cls, seed: int, controllers: Sequence[Controller], terms: Terms | None = None) -> Self:
        check_seats("Grunt Fest", cls.seat_counts, len(controllers))
        return cls(new_state(seed, controllers, terms or Terms()))

    @classmethod
    def factory_for(cls, options: Mapping[str, Any]) -> Callable[[int, Sequence[Controller]], Self]:
        return partial(cls.start, terms=Terms("usable-cards" in options))

    @classmethod
    def load(cls, saved: bytes) -> Self:
        return cls(checked(decode(saved, State), sanity.faults))

    @classmethod
    def check_view(cls, view: View, status: Status) -> None:
        checked(view, sanity.view_faults)

    @classmethod
    def from_view(cls, view: View, status: Status) -> Self:
        return cls(known_state(view, status.controllers))

    @classmethod
    def order_seen_by_others(cls, order: Order, seen: Sequence[Event]) -> Order | None:
        return None if isinstance(order, Discard) else order

    @property
    def controllers(self) -> list[Controller]:
        return [side.controller for side in self.state.sides]

    @property
    def deciding_seat(self) -> int | None:
        return None if self.state.ending else self.state.current

    @property
    def turn(self) -> tuple[int, int]:
        return self.state.round, self.state.current

    @property
    def winner(self) -> int | None:
        return winner(self.state)

    @property
    def is_practice(self) -> bool:
        return self.state.occasion == PRACTICE

    @property
    def score(self) -> int:
        return sum(score_parts(self.view(None), self.status).values())

    def legal_orders(self) -> list[Order]:
        return legality.legal_orders(self.state)

    def why_illegal(self, order: Order) -> str | None:
        return legality.why_illegal(self.state, order)

    def _carry_out(self, order: Order) -> Iterable[Event]:
        return actions.carry_out(self.state, order)

    def view(self, seat: int | None) -> View:
        return view_of(self.state, seat)
