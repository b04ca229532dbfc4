"""The moves that only house rules allow: the advance into a territory, and regrouping."""

from port.engine.contract import Order
from port.games.steel_fortress.opponent.evaluation import Evaluation
from port.games.steel_fortress.rules.orders import Advance, EndTurn, Regroup
from port.games.steel_fortress.rules.position import connected, most_to_move, reinforcements


def choose_advance(evaluation: Evaluation) -> Order:
    """Everybody marches on, but for the garrison that the fortress needs while several rivals are left."""
    view = evaluation.view
    assert view.advance
    is_garrison = view.advance[0] == evaluation.fortress and len(evaluation.rivals) > 1
    return Advance(max(most_to_move(view, *view.advance) - is_garrison * evaluation.garrison_wanted, 0))


def choose_regrouping(evaluation: Evaluation) -> Order:
    """Fill the fortress if the pay will not. Otherwise gather stacks where they can march."""
    view, fortress = evaluation.view, evaluation.fortress
    shortage = evaluation.garrison_wanted - view.armies[fortress] - reinforcements(view, evaluation.seat)
    moves: list[tuple[float, Regroup]] = []
    for source in (each for each in evaluation.own if each != fortress and view.armies[each] > 1):
        is_idle = not evaluation.can_march(source)
        for target in connected(view, source):
            if not (armies := most_to_move(view, source, target)):
                continue
            is_larger = view.armies[target] > view.armies[source]
            if target == fortress and shortage > 0:
                moves.append((5 * min(armies, shortage), Regroup(source, target, min(armies, shortage))))
            elif target != fortress and evaluation.can_march(target) and (is_idle or is_larger):
                worth = armies * (1 + is_idle) + view.armies[target] / 10
                moves.append((worth, Regroup(source, target, armies)))
    return max(moves, key=lambda move: move[0], default=(0, EndTurn()))[1]
