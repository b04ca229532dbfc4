"""PowerBattle under the game contract."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Self
from weakref import WeakSet

import msgspec

from port.engine.chance import Chance
from port.engine.contract import Controller, Event, Order
from port.engine.documents import checked, decode
from port.engine.game import Game
from port.engine.seat import Seat
from port.engine.seating import check_seats, player_label
from port.engine.updates import Status
from port.games.powerbattle.description import DESCRIPTION
from port.games.powerbattle.rules import actions, cargo, legality, sanity, victory
from port.games.powerbattle.rules.default_map import own_map
from port.games.powerbattle.rules.events import AnyEvent
from port.games.powerbattle.rules.orders import AnyOrder, Assign, Journey, Produce, SetStance
from port.games.powerbattle.rules.rule_sets import PROGRAM, RuleSet
from port.games.powerbattle.rules.setup import on_map
from port.games.powerbattle.rules.standing_orders import obey_all
from port.games.powerbattle.rules.state import Grid, State
from port.games.powerbattle.rules.tiles import Tiles
from port.games.powerbattle.rules.undo import why_not_undo
from port.games.powerbattle.rules.view_changes import ViewChange, ViewFeed
from port.games.powerbattle.rules.views import View, known_world, view_of
from port.games.powerbattle.rules.world import World


class PowerBattle(Game[View]):
    """A game of PowerBattle: its world, with the rules that the engine asks for."""

    description = DESCRIPTION
    rules_version = 2
    order_type, event_type, view_type = AnyOrder, AnyEvent, View
    turn_cap = 300
    keeps_own_report = True
    watched_from = "mover"

    def __init__(self, world: World) -> None:
        self.world = world
        self.state: State = world.state
        self._feeds: WeakSet[ViewFeed] = WeakSet()

    @classmethod
    def start(cls, seed: int, controllers: Sequence[Controller]) -> Self:
        return cls.on_map(seed, controllers, own_map())

    @classmethod
    def factory_for(cls, options: Mapping[str, Any]) -> Callable[[int, Sequence[Controller]], Self]:
        from port.games.powerbattle.setups.flags import world_maker  # it imports this package

        make = world_maker(options)
        return lambda seed, controllers: cls(make(seed, controllers))

    @classmethod
    def generated(
        cls,
        seed: int,
        controllers: Sequence[Controller],
        width: int,
        height: int,
        rules: RuleSet = PROGRAM,
    ) -> Self:
        """A new game on continents made from the seed: one for each player, if the map has room."""
        return cls.factory_for({"size": (width, height), "rules": rules.name})(seed, controllers)

    @classmethod
    def on_map(
        cls, seed: int, controllers: Sequence[Controller], tile_map: Tiles, rules: RuleSet = PROGRAM
    ) -> Self:
        """A new game on a given map, with our tables and three cities for each player."""
        check_seats("PowerBattle", cls.seat_counts, len(controllers))
        return cls(on_map(seed, controllers, tile_map, rules))

    @classmethod
    def load(cls, saved: bytes) -> Self:
        world = World(checked(decode(saved, State, Grid.decoded), sanity.faults))
        cargo.book_loads(world)
        return cls(world)

    @classmethod
    def check_view(cls, view: View, status: Status) -> None:
        checked(view, sanity.view_faults)

    @classmethod
    def from_view(cls, view: View, status: Status) -> Self:
        world = known_world(view)
        for player, controller in zip(world.state.players, status.controllers, strict=True):
            player.controller = controller
        world.state.players[view.current].turns = status.turn[0] - 1
        return cls(world)

    @classmethod
    def foresee(cls, view: View, status: Status, order: Order) -> tuple[list[Event], View] | None:
        """Foresee only an order that moves nothing, since any step may bring an enemy into sight."""
        if not isinstance(order, Assign | Journey | Produce | SetStance) or view.terms.teams:
            return None
        world = known_world(view)
        events = list(actions.obey_unit_order(world, world.units[order.unit], order))
        return None if events else ([], view)  # the known world shares the view's units

    def save(self) -> bytes:
        return msgspec.json.encode(self.state, enc_hook=Grid.encoded)

    @property
    def controllers(self) -> list[Controller]:
        return [player.controller for player in self.state.players]

    @property
    def deciding_seat(self) -> int | None:
        return None if victory.is_over(self.world) else self.state.current

    @property
    def turn(self) -> tuple[int, int]:
        """The number of the mover's turn, and its seat. Each of the turns played in a row counts."""
        return self.state.players[self.state.current].turns + 1, self.state.current

    @property
    def round(self) -> int:
        return self.state.round

    @property
    def sides(self) -> list[str]:
        return [player_label(player.name, player.controller) for player in self.state.players]

    @property
    def winner(self) -> int | None:
        """The first seat of the winning team that is still in the game."""
        return next((seat for seat in self.winners if not self.state.players[seat].out), None)

    @property
    def winners(self) -> Sequence[int]:
        verdict = victory.verdict_of(self.world)
        return verdict.winners if verdict else ()

    @property
    def is_practice(self) -> bool:
        return bool(self.state.terms.lesson)

    @property
    def seats_out(self) -> list[int]:
        return [seat for seat, player in enumerate(self.state.players) if player.out]

    def legal_orders(self) -> list[Order]:
        return [] if self.is_over else legality.legal_orders(self.world)

    def random_order(self, chance: Chance) -> Order:
        return legality.random_order(self.world, chance)

    def why_illegal(self, order: Order) -> str | None:
        refusal = legality.why_illegal(self.world, order)
        return refusal and str(refusal)  # A plain string, which can be sent as JSON.

    def _carry_out(self, order: Order) -> Iterable[Event]:
        for feed in self._feeds:
            feed.note(self.world, order)
        return [event for event in actions.carry_out(self.world, order) if event.witnesses]

    def view(self, seat: int | None) -> View:
        return view_of(self.world, seat)

    def views_for_computer(self, seat: int) -> Callable[[], View | ViewChange]:
        self._feeds.add(feed := ViewFeed(seat))
        return lambda: feed.next(self.world)

    @classmethod
    def standing_orders(cls, seat: Seat[View], is_away: bool) -> Iterator[Order | Event]:
        return obey_all(seat.view, is_computer=seat.status.controllers[seat.number or 0] != "human")

    def why_not_undo(self, earlier: Self, played: Sequence[tuple[Order, Sequence[Event]]]) -> str | None:
        return why_not_undo(earlier.world, self.world, played)

    def go_back_to(self, earlier: Self) -> None:
        self.world, self.state = earlier.world, earlier.state
