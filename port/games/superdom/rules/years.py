"""The deal, the order of the year, and the end."""

from collections.abc import Iterator

from port.engine.contract import Controller, Event
from port.games.superdom.rules import economy
from port.games.superdom.rules.board import COLUMN_ORDER, COMPUTER, HUMAN, Resource, Tile, mean_strength
from port.games.superdom.rules.events import GameEnded
from port.games.superdom.rules.state import ORIGINAL_LEVELS, GameSettings, Phase, Side, State
from port.games.superdom.rules.twister import LARGEST, MersenneTwister


def deal(seed: int, settings: GameSettings, player: Controller) -> State:
    """A new game's board and inventories, before the first income."""
    chance, board = MersenneTwister(seed), [Tile(COMPUTER)] * 100
    for place in COLUMN_ORDER:
        board[place] = Tile(HUMAN if chance.draw() % 2 else COMPUTER)
    cash, food = settings.starting_cash, settings.starting_food
    sides = Side(cash, food), Side(cash, food)
    for seat, thing, count in (
        (COMPUTER, Resource.FARM, settings.computer_farms),
        (COMPUTER, Resource.FACTORY, settings.computer_factories),
        (HUMAN, Resource.FARM, settings.human_farms),
        (HUMAN, Resource.FACTORY, settings.human_factories),
    ):
        room = sum(tile.owner == seat for tile in board)
        while sides[seat].count(thing) < min(count, room):
            tile = board[place := chance.tile()]
            if tile.owner == seat and not tile.amount(thing):
                board[place] = tile.plus(thing, 1)
                sides[seat].add(thing, 1)
    return State(settings, board, sides, player, 1, Phase.PRODUCTION, HUMAN, chance)


def begin_year(state: State) -> list[Event]:
    """Begin the production phase, unless one side is so far ahead that the other surrenders."""
    state.phase, state.current = Phase.PRODUCTION, HUMAN
    means = [mean_strength(state.board, seat, state.settings.rules) for seat in (HUMAN, COMPUTER)]
    for seat in HUMAN, COMPUTER:
        if means[seat] - means[1 - seat] > state.lead_to_win(seat):
            state.phase, state.current = Phase.OVER, seat
            return [GameEnded(seat)]
    return []


def finish(state: State) -> Iterator[Event]:
    """Hand over to the other side, and after the dark side to the next phase."""
    state.current = 1 - state.current
    if state.current == HUMAN:
        if state.phase is Phase.PRODUCTION:
            state.phase = Phase.MOVEMENT
        elif state.phase is Phase.MOVEMENT:
            if state.settings.spoilage:
                yield from economy.spoil(state)
            for seat in HUMAN, COMPUTER:
                yield from economy.feed(state, seat)
            state.phase = Phase.WAR
        else:
            yield economy.pay_income(state)
            yield from begin_year(state)
            if state.phase is not Phase.OVER:
                state.year = min(state.year + 1, LARGEST - 1)
    can_move = state.controllers[state.current] not in ORIGINAL_LEVELS
    if state.phase is Phase.WAR or (state.phase is Phase.MOVEMENT and can_move):
        state.sides[state.current].moves = state.settings.moves_per_turn
