"""Questions about the board, which a state and a view answer alike."""

from port.games.steel_fortress.rules.state import MAX_ARMIES, State
from port.games.steel_fortress.rules.view import View


def is_fortress(position: State | View, territory: int) -> bool:
    owner = position.owners[territory]
    return owner is not None and position.players[owner].fortress == territory


def is_truce(position: State | View) -> bool:
    """Whether the fortresses are safe from attacks and Agents, as in a balanced game's first round."""
    return position.rules.balanced and position.round <= 1


def most_dice(position: State | View, target: int) -> int:
    """How many dice may ever be thrown against a territory."""
    return 2 if is_fortress(position, target) else 3


def most_attackers(position: State | View, source: int, target: int) -> int:
    """How many armies may throw a die in an attack. One always stays behind."""
    return min(most_dice(position, target), position.armies[source] - 1)


def most_defenders(position: State | View, target: int) -> int:
    return min(2, position.armies[target])


def most_to_move(position: State | View, source: int, target: int) -> int:
    """How many armies can leave one territory, and find room in another."""
    return min(position.armies[source] - 1, MAX_ARMIES - position.armies[target])


def connected(position: State | View, source: int) -> list[int]:
    """The other territories that can be reached from one through those of its owner."""
    reached, owners, neighbours = [source], position.owners, position.board.neighbours
    for each in reached:
        reached += [
            near for near in neighbours[each] if owners[near] == owners[source] and near not in reached
        ]
    return reached[1:]


def total_armies(position: State | View, seat: int) -> int:
    return sum(
        armies for owner, armies in zip(position.owners, position.armies, strict=True) if owner == seat
    )


def zones_held(position: State | View, seat: int) -> list[str]:
    owners = position.owners
    return [
        zone
        for zone, members in position.board.zones.items()
        if all(owners[each] == seat for each in members)
    ]


def reinforcements(position: State | View, seat: int) -> int:
    """The armies that a player would receive on ending the turn."""
    pay = position.board.pay
    return 8 * (position.players[seat].conquests + 1) + sum(pay[zone] for zone in zones_held(position, seat))
