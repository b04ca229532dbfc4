"""Which orders are legal, and why the others are not, in words for the player."""

from collections.abc import Iterator

from port.engine.contract import ChangeController, Order
from port.games.steel_fortress.rules import orders as o
from port.games.steel_fortress.rules.position import (
    connected,
    is_fortress,
    is_truce,
    most_attackers,
    most_defenders,
    most_to_move,
)
from port.games.steel_fortress.rules.state import (
    ARMS_VALUES,
    MAX_ARMIES,
    PLACING,
    SETTING_UP,
    Card,
    Phase,
    State,
)

_TRUCE = "In the first round of a balanced game, the fortresses are under truce."


def deciding_seat(state: State) -> int | None:
    if state.attack is not None:
        return state.owners[state.attack.target]
    return None if state.phase is Phase.OVER else state.current


def why_illegal(state: State, order: Order) -> str | None:
    """Why the order is illegal, or None."""
    if any(getattr(order, field, 0) not in state.board.all for field in ("territory", "source", "target")):
        return "There is no such territory."
    if any(getattr(order, field, 0) not in range(len(state.players)) for field in ("seat", "victim")):
        return "There is no such player."
    phase = state.phase
    match order:
        case _ if phase is Phase.OVER:
            return "The game is over."
        case ChangeController():
            return None
        case o.LeaveOrders(seat):
            return "That player is out of the game." if state.players[seat].defeated else None
        case o.BuildFortress(territory) if phase is Phase.FORTRESS:
            return _why_not_build(state, territory)
        case o.Claim(territory) if phase is Phase.CLAIM:
            return (
                None
                if state.owners[territory] is None
                else f"{state.board.name_of(territory)} is already occupied."
            )
        case o.Deploy() if phase in PLACING:
            return _why_not_deploy(state, order)
        case o.GiveUpArmies() if phase in PLACING:
            largest = max(value for value in ARMS_VALUES if value <= state.to_place)
            full = any(state.armies[each] + largest > MAX_ARMIES for each in _own_territories(state))
            return None if full else "There is room for these armies."
        case o.Hide(territory) if phase is Phase.HIDE:
            return "Hidden armies may not be placed on a fortress." if is_fortress(state, territory) else None
        case o.BringOut(seat) if phase not in SETTING_UP:
            return _why_not_bring_out(state, seat)
        case o.PlayAdmiral() if phase is Phase.PLAY:
            return _why_not_play(state, Card.ADMIRAL)
        case o.PlayTroops() if phase is Phase.PLAY:
            return _why_not_play(state, Card.TROOPS)
        case o.PlayAgent(victim) if phase is Phase.PLAY:
            if victim == state.current or state.players[victim].defeated:
                return "An Agent strikes at another player's fortress."
            return _TRUCE if is_truce(state) else _why_not_play(state, Card.AGENT)
        case o.Attack() if phase is Phase.PLAY:
            return _why_not_attack(state, order)
        case o.Defend() if state.attack is not None:
            return _why_not_defend(state, order, state.attack.target)
        case o.Advance(armies) if state.advance:
            most = most_to_move(state, *state.advance)
            return None if 0 <= armies <= most else f"Up to {most} more armies may move in."
        case o.Regroup() if phase is Phase.REGROUP:
            return _why_not_regroup(state, order)
        case o.EndTurn() if phase in (Phase.PLAY, Phase.REGROUP):
            return None
    return "Place your armies first." if phase in PLACING else "That cannot be done now."


def _own_territories(state: State) -> list[int]:
    return [each for each in state.board.all if state.owners[each] == state.current]


def _why_not_build(state: State, territory: int) -> str | None:
    zone = state.board.territories[territory].zone
    if zone in state.board.independent:
        return "A fortress may not stand in an Independent territory."
    if any(is_fortress(state, each) for each in state.board.zones[zone]):
        return f"The {zone} zone already has a fortress."
    return None


def _why_not_deploy(state: State, order: o.Deploy) -> str | None:
    if state.owners[order.territory] != state.current:
        return f"{state.board.name_of(order.territory)} is not yours."
    if order.armies not in ARMS_VALUES:
        return "Armies are placed 1, 5 or 10 at a time."
    if order.armies > state.to_place:
        return f"You have only {state.to_place} left to place."
    if state.armies[order.territory] + order.armies > MAX_ARMIES:
        return f"A territory holds {MAX_ARMIES} armies at most."
    return None


def _why_not_bring_out(state: State, seat: int) -> str | None:
    hideout = state.players[seat].hideout
    if hideout is None:
        return "Your hidden armies are gone."
    if not state.hidden_force:
        return "There are none until a Troops card is played."
    return None if state.owners[hideout] == seat else "You do not own the territory that hides them."


def _why_not_play(state: State, card: Card) -> str | None:
    if state.has_attacked:
        return "No cards may be played once you have attacked."
    return None if card in state.players[state.current].hand else f"You hold no {card} card."


def _why_not_attack(state: State, order: o.Attack) -> str | None:
    source, target = order.source, order.target
    if state.owners[source] != state.current:
        return f"{state.board.name_of(source)} is not yours."
    if state.owners[target] == state.current:
        return f"{state.board.name_of(target)} is already yours."
    if target not in state.board.within_reach(source, state.admiral):
        by_sea = " without an Admiral" if target in state.board.within_reach(source, True) else ""
        return f"{state.board.name_of(source)} cannot reach {state.board.name_of(target)}{by_sea}."
    if is_truce(state) and is_fortress(state, target):
        return _TRUCE
    most = most_attackers(state, source, target)
    if not most:
        return f"{state.board.name_of(source)} needs two armies to attack."
    if not 1 <= order.armies <= most:
        return f"From 1 to {most} armies may attack here."
    if order.general and Card.GENERAL not in state.players[state.current].hand:
        return "You hold no General card."
    return None


def _why_not_defend(state: State, order: o.Defend, target: int) -> str | None:
    defender, most = state.owners[target], most_defenders(state, target)
    assert defender is not None
    if not 1 <= order.armies <= most:
        return f"From 1 to {most} armies may defend here."
    if order.commander and Card.COMMANDER not in state.players[defender].hand:
        return "You hold no Commander card."
    return None


def _why_not_regroup(state: State, order: o.Regroup) -> str | None:
    source, target = map(state.board.name_of, (order.source, order.target))
    if state.owners[order.source] != state.current:
        return f"{source} is not yours."
    if order.target not in connected(state, order.source):
        return f"No way through your own land leads from {source} to {target}."
    if not (most := most_to_move(state, order.source, order.target)):
        return f"{source} has no army to spare, or {target} has no room."
    return None if 1 <= order.armies <= most else f"From 1 to {most} armies may move."


def _candidates(state: State, seat: int) -> Iterator[Order]:
    """Every legal order of the deciding seat, among some illegal ones. A regrouping moves all that it can."""
    yield o.BringOut(seat)
    match state.phase:
        case Phase.FORTRESS:
            yield from map(o.BuildFortress, state.board.all)
        case Phase.CLAIM:
            yield from map(o.Claim, state.board.all)
        case Phase.HIDE:
            yield from map(o.Hide, state.board.all)
        case Phase.DEFEND:
            yield from (o.Defend(armies, commander) for armies in (1, 2) for commander in (False, True))
        case Phase.ADVANCE:
            yield from map(o.Advance, range(MAX_ARMIES))
        case Phase.REGROUP:
            yield o.EndTurn()
            for source in _own_territories(state):
                for target in connected(state, source):
                    yield o.Regroup(source, target, most_to_move(state, source, target))
        case Phase.PLAY:
            yield from (o.EndTurn(), o.PlayAdmiral(), o.PlayTroops())
            yield from map(o.PlayAgent, range(len(state.players)))
            generals = (False, True) if Card.GENERAL in state.players[seat].hand else (False,)
            for source in _own_territories(state):
                for target in state.board.within_reach(source, state.admiral):
                    if state.owners[target] != seat:
                        for armies in range(1, most_attackers(state, source, target) + 1):
                            yield from (o.Attack(source, target, armies, general) for general in generals)
        case _:
            yield o.GiveUpArmies()
            yield from (o.Deploy(each, armies) for each in _own_territories(state) for armies in ARMS_VALUES)


def legal_orders(state: State) -> list[Order]:
    seat = deciding_seat(state)
    if seat is None:
        return []
    return [order for order in _candidates(state, seat) if why_illegal(state, order) is None]
