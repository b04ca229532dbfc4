"""Steel Fortress under the game contract."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, Self

from port.engine.contract import Controller, Event, Order
from port.engine.documents import checked, decode
from port.engine.game import Game
from port.engine.seat import Seat
from port.engine.seating import check_seats, player_label
from port.engine.updates import Status
from port.games.steel_fortress.description import DESCRIPTION
from port.games.steel_fortress.rules import actions, legality, sanity
from port.games.steel_fortress.rules.events import AnyEvent
from port.games.steel_fortress.rules.orders import (
    Advance,
    AnyOrder,
    BringOut,
    Deploy,
    EndTurn,
    GiveUpArmies,
    Hide,
    LeaveOrders,
    PlayAdmiral,
    PlayTroops,
)
from port.games.steel_fortress.rules.setup import Terms, new_state
from port.games.steel_fortress.rules.standing_orders import answer_attack
from port.games.steel_fortress.rules.state import OPEN_SET_UP, Phase, State
from port.games.steel_fortress.rules.view import View, known_state, view_of


class SteelFortress(Game[View]):
    """A war between two to six players, won by taking every other fortress."""

    description = DESCRIPTION
    rules_version = 2
    order_type, event_type, view_type = AnyOrder, AnyEvent, View
    turn_cap = 300

    def __init__(self, state: State) -> None:
        self.state: State = state

    @classmethod
    def start(
        cls,
        seed: int,
        controllers: Sequence[Controller],
        names: Sequence[str] = (),
        terms: Terms | None = None,
    ) -> Self:
        check_seats("Steel Fortress", cls.seat_counts, len(controllers))
        return cls(new_state(seed, controllers, names, terms or Terms()))

    @classmethod
    def factory_for(cls, options: Mapping[str, Any]) -> Callable[[int, Sequence[Controller]], Self]:
        return partial(cls.start, terms=Terms.of_options(options))

    @classmethod
    def load(cls, saved: bytes) -> Self:
        return cls(checked(decode(saved, State), sanity.faults))

    @classmethod
    def check_view(cls, view: View, status: Status) -> None:
        checked(known_state(view), sanity.known_faults)

    @classmethod
    def from_view(cls, view: View, status: Status) -> Self:
        return cls(known_state(view))

    def is_foreseeable(self, order: Order) -> bool:
        return isinstance(
            order, Deploy | GiveUpArmies | PlayAdmiral | PlayTroops | EndTurn | Advance | LeaveOrders
        )

    @classmethod
    def order_seen_by_others(cls, order: Order, seen: Sequence[Event]) -> Order | None:
        return None if isinstance(order, Hide | LeaveOrders) else order

    @classmethod
    def standing_orders(cls, seat: Seat[View], is_away: bool) -> Iterator[Order]:
        return answer_attack(seat, is_away) if seat.status.mover != seat.number else iter(())

    @property
    def controllers(self) -> list[Controller]:
        return [player.controller for player in self.state.players]

    @property
    def deciding_seat(self) -> int | None:
        return legality.deciding_seat(self.state)

    @property
    def turn(self) -> tuple[int, int]:
        return self.state.round, self.state.current

    @property
    def sides(self) -> list[str]:
        return [player_label(player.name, player.controller) for player in self.state.players]

    @property
    def winner(self) -> int | None:
        return self.state.current if self.state.phase is Phase.OVER else None

    @property
    def seats_out(self) -> list[int]:
        return [seat for seat, player in enumerate(self.state.players) if player.defeated]

    @property
    def has_secrets(self) -> bool:
        return self.state.phase not in OPEN_SET_UP

    def sender_of(self, order: Order) -> int | None:
        return order.seat if isinstance(order, BringOut | LeaveOrders) else super().sender_of(order)

    def legal_orders(self) -> list[Order]:
        return legality.legal_orders(self.state)

    def why_illegal(self, order: Order) -> str | None:
        return legality.why_illegal(self.state, order)

    def _carry_out(self, order: Order) -> Iterable[Event]:
        return actions.carry_out(self.state, order)

    def view(self, seat: int | None) -> View:
        return view_of(self.state, seat)
