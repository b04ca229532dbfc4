"""What one seat knows of a game: everything but the deck and others' hands, hideouts and standing orders."""

import msgspec

from port.engine.chance import Chance
from port.engine.contract import Controller
from port.games.steel_fortress.rules.board import Board
from port.games.steel_fortress.rules.map_files import board_of
from port.games.steel_fortress.rules.orders import Attack, StandingOrders
from port.games.steel_fortress.rules.rule_set import RuleSet
from port.games.steel_fortress.rules.state import Card, Phase, Player, State, Temperament, Totals

_DEFAULT_ORDERS = StandingOrders()


class PlayerView(msgspec.Struct, frozen=True):
    """What everybody knows of a player."""

    name: str
    controller: Controller
    fortress: int | None
    reserve: int
    cards: int
    has_hidden_armies: bool
    conquests: int
    defeated: bool
    temperament: Temperament


class View(msgspec.Struct, frozen=True):
    """One seat's secrets, and the public fields of the state. A bystander's `seat` is None."""

    seat: int | None
    hand: tuple[Card, ...]
    hideout: int | None
    standing_orders: StandingOrders
    players: tuple[PlayerView, ...]
    owners: tuple[int | None, ...]
    armies: tuple[int, ...]
    phase: Phase
    current: int
    round: int
    to_place: int
    hidden_force: int
    admiral: bool
    has_attacked: bool
    attack: Attack | None
    map: str
    rules: RuleSet
    advance: tuple[int, int] | None
    totals: Totals

    @property
    def board(self) -> Board:
        return board_of(self.map)


def view_of(state: State, seat: int | None) -> View:
    players = tuple(
        PlayerView(
            p.name,
            p.controller,
            p.fortress,
            p.reserve,
            len(p.hand),
            p.hideout is not None,
            p.conquests,
            p.defeated,
            p.temperament,
        )
        for p in state.players
    )
    own = None if seat is None else state.players[seat]
    return View(
        seat,
        tuple(own.hand) if own else (),
        own.hideout if own else None,
        own.standing_orders if own and own.standing_orders else _DEFAULT_ORDERS,
        players,
        tuple(state.owners),
        tuple(state.armies),
        state.phase,
        state.current,
        state.round,
        state.to_place,
        state.hidden_force,
        state.admiral,
        state.has_attacked,
        state.attack,
        state.map,
        state.rules,
        state.advance,
        state.totals or (),
    )


def known_state(view: View) -> State:
    """A state that gives this view. Others' cards and hideouts are placeholders, and it has no deck."""
    players = [
        Player(
            p.name,
            p.controller,
            p.reserve,
            p.fortress,
            0 if p.has_hidden_armies else None,
            [Card.FORT_BONUS] * p.cards,
            p.conquests,
            p.defeated,
            temperament=p.temperament,
        )
        for p in view.players
    ]
    if view.seat is not None:
        own = players[view.seat]
        own.hand, own.hideout, own.standing_orders = list(view.hand), view.hideout, view.standing_orders
    return State(
        Chance(0),
        players,
        list(view.owners),
        list(view.armies),
        [],
        view.phase,
        view.current,
        view.round,
        view.to_place,
        view.hidden_force,
        view.admiral,
        view.has_attacked,
        view.attack,
        view.map,
        view.rules,
        view.advance,
        view.totals,
    )
