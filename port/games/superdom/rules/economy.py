"""Income, spoilage and feeding."""

from collections.abc import Iterator

from port.engine.contract import Event
from port.games.superdom.rules.board import HUMAN, Resource
from port.games.superdom.rules.events import Fed, IncomeNews, Spoiled, Starved, YearEnded
from port.games.superdom.rules.state import Side, State
from port.games.superdom.rules.twister import LARGEST

_NEWS = (
    (IncomeNews.ALL_DOWN, IncomeNews.CASH_DOWN, IncomeNews.FOOD_UP),
    (IncomeNews.FOOD_DOWN, IncomeNews.NORMAL, IncomeNews.FOOD_UP),
    (IncomeNews.CASH_UP, IncomeNews.CASH_UP, IncomeNews.ALL_UP),
)
"""The year's news, indexed by the factories' yield and then the farms': poor, usual or good."""


def pay_income(state: State) -> YearEnded:
    """Pay both sides their interest, their factories' cash and their farms' food."""
    draw, news = state.chance.draw, IncomeNews.NORMAL
    for side in state.sides:
        side.bank = min(side.bank + side.bank * (7 + draw() % 6) // 100, LARGEST)
        side.locked = 0
    for seat, side in enumerate(state.sides):
        cash = sum(300 + draw() % 200 for _ in range(side.factories))
        food = sum(200 + draw() % 200 for _ in range(side.farms))
        side.cash, side.food = min(side.cash + cash, LARGEST), min(side.food + food, LARGEST)
        if seat == HUMAN:
            factory, farm = cash // max(side.factories, 1), food // max(side.farms, 1)
            news = _NEWS[(factory > 350) + (factory > 450)][(farm > 250) + (farm > 350)]
    return YearEnded(news)


def expected_income(side: Side) -> tuple[int, int]:
    """The cash and the food that a side's factories and farms yield in a usual year."""
    return 400 * side.factories, 300 * side.farms


def expected_interest(side: Side) -> int:
    return side.bank * 95 // 1000


def spoil(state: State) -> Iterator[Event]:
    """Destroy up to a tenth of each side's food."""
    for seat, side in enumerate(state.sides):
        if lost := int(side.food * (0.1 * state.chance.draw() / LARGEST)):
            side.food -= lost
            yield Spoiled(seat, lost)


def feed(state: State, seat: int) -> Iterator[Event]:
    """Feed a side's men. If there is too little food, they die in proportion."""
    side = state.sides[seat]
    if not side.men:
        return
    if side.food > side.men:
        side.food = min(side.food - side.men, LARGEST)
        yield Fed(seat, side.men)
        return
    survival, died = side.food * 1000 // side.men, 0
    for place, tile in enumerate(state.board):
        if tile.owner == seat:
            state.board[place] = tile._replace(men=tile.men * survival // 1000)
            died += tile.men - state.board[place].men
    side.food = 0
    side.add(Resource.MEN, -died)
    yield Starved(seat, died, tuple(state.board))
