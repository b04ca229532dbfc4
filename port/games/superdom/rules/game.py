"""Superdom under the game contract."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import count
from typing import Any, Self

from msgspec.structs import astuple

from port.engine.contract import Controller, Event, Order
from port.engine.documents import checked, decode
from port.engine.game import Game
from port.engine.seating import check_seats
from port.engine.updates import Status
from port.errors import InputError
from port.games.superdom.description import DESCRIPTION
from port.games.superdom.rules import actions, economy, legality, sanity, years
from port.games.superdom.rules.board import RuleSet
from port.games.superdom.rules.events import AnyEvent
from port.games.superdom.rules.orders import AnyOrder, Buy, BuyMove, Invest, Launch, Move, Withdraw
from port.games.superdom.rules.state import ORIGINAL_LEVELS, GameSettings, Phase, State, View
from port.games.superdom.rules.twister import MersenneTwister


class Superdom(Game[View]):
    """Seat 0 is the light side and seat 1 the dark. In each phase the light side goes, then the dark.

    The original's levels give one `PlayOriginal` a phase, and the expert gives a person's orders.
    """

    description = DESCRIPTION
    rules_version = 1
    order_type, event_type, view_type = AnyOrder, AnyEvent, View
    round_word = "Year"
    turn_cap = 100

    def __init__(self, state: State, opening: Sequence[Event] = ()) -> None:
        self.state: State = state
        self.opening = opening

    @classmethod
    def new(
        cls, seed: int, settings: GameSettings, *, deal_again: bool = False, player: Controller = "human"
    ) -> Self:
        """The original's game for a seed. With `deal_again`, that of the first seed from this one on
        whose game is not over before its first move."""
        if fault := next(sanity.setting_faults(settings), None):
            raise InputError(fault)
        seeds = count(seed)
        while True:
            state = years.deal(next(seeds), settings, player)
            game = cls(state, [economy.pay_income(state), *years.begin_year(state)])
            if not (deal_again and game.is_over):
                return game

    @classmethod
    def start(cls, seed: int, controllers: Sequence[Controller], rules: RuleSet = "program") -> Self:
        """An equal start: each side has two farms and two factories, and neither has won yet."""
        check_seats("Superdom", cls.seat_counts, len(controllers))
        settings = GameSettings(
            computer_farms=2, computer_factories=2, difficulty=controllers[1], rules=rules
        )
        return cls.new(seed, settings, deal_again=True, player=controllers[0])

    @classmethod
    def factory_for(cls, options: Mapping[str, Any]) -> Callable[[int, Sequence[Any]], Self]:
        return partial(cls.start, rules=options.get("rules", "program"))

    @classmethod
    def first_seat(cls, seats: Sequence[Controller], number: int) -> int:
        """The original's computer keeps the dark side, unless it meets itself."""
        others = [index for index, seat in enumerate(seats) if seat not in ORIGINAL_LEVELS]
        return others[0] if len(others) == 1 else super().first_seat(seats, number)

    @classmethod
    def load(cls, saved: bytes) -> Self:
        return cls.checked(decode(saved, State))

    @classmethod
    def checked(cls, state: State) -> Self:
        """The game with a state that came from a file. Raises InputError if the state is impossible."""
        return cls(checked(state, sanity.faults))

    @classmethod
    def from_view(cls, view: View, status: Status) -> Self:
        return cls(State(*astuple(view), chance=MersenneTwister(0)))  # type: ignore[misc]

    def is_foreseeable(self, order: Order) -> bool:
        return isinstance(order, Buy | BuyMove | Invest | Withdraw | Move | Launch)

    @classmethod
    def order_seen_by_others(cls, order: Order, seen: Sequence[Event]) -> Order:
        return order

    @property
    def has_secrets(self) -> bool:
        return False

    @property
    def controllers(self) -> Sequence[Controller]:
        return self.state.controllers

    @property
    def deciding_seat(self) -> int | None:
        return None if self.state.phase is Phase.OVER else self.state.current

    @property
    def turn(self) -> tuple[int, int]:
        return self.state.year, self.state.current

    @property
    def winner(self) -> int | None:
        return self.state.current if self.state.phase is Phase.OVER else None

    def legal_orders(self) -> Sequence[Order]:
        return legality.LegalOrders(self.state.view())

    def why_illegal(self, order: Order) -> legality.Refusal | None:
        return legality.why_illegal(self.state, order)

    def _carry_out(self, order: Order) -> Iterable[Event]:
        return actions.carry_out(self.state, order)

    def view(self, seat: int | None) -> View:
        return self.state.view()
