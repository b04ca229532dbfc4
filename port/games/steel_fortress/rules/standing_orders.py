"""How standing orders answer an attack on a player who is away, or has asked not to be troubled."""

from collections.abc import Iterator

from port.engine.contract import Order
from port.engine.seat import Seat
from port.games.steel_fortress.rules.orders import BringOut, Defend
from port.games.steel_fortress.rules.position import is_fortress, most_defenders
from port.games.steel_fortress.rules.state import Card
from port.games.steel_fortress.rules.view import View


def _applies(condition: str, view: View, target: int) -> bool:
    """Whether an attack on a territory meets the condition of one standing order."""
    fortress = is_fortress(view, target)
    return {
        "never": False,
        "fortress": fortress,
        "last army": fortress or view.armies[target] == 1,
        "always": True,
    }[condition]


def answer_attack(seat: Seat[View], is_away: bool) -> Iterator[Order]:
    """The defender's orders, if an attack awaits them. Each is applied before the next is asked for."""
    view = seat.view()
    if view.attack is None or seat.number is None:
        return
    target, orders, bring_out = view.attack.target, view.standing_orders, BringOut(seat.number)
    if not is_away and (orders.asks == "always" or is_fortress(view, target)):
        return
    if view.hideout == target and _applies(orders.hidden, view, target) and not seat.why_refused(bring_out):
        yield bring_out
        view = seat.view()
    commander = Card.COMMANDER in view.hand and _applies(orders.commanders, view, target)
    yield Defend(most_defenders(view, target), commander)
