"""What each legal order does to the state."""

from collections.abc import Iterator
from typing import TypeAlias

from port.engine.contract import ChangeController, Event, Order
from port.engine.seating import next_seat
from port.games.steel_fortress.rules import dice
from port.games.steel_fortress.rules import events as e
from port.games.steel_fortress.rules import orders as o
from port.games.steel_fortress.rules import state as s
from port.games.steel_fortress.rules.position import connected, most_to_move, reinforcements, total_armies
from port.games.steel_fortress.rules.state import Card, Phase, State

_Events: TypeAlias = Iterator[Event]


def carry_out(state: State, order: Order) -> _Events:
    """Apply an order that has already been checked, and yield its events."""
    seat = state.current
    player = state.players[seat]
    match order:
        case ChangeController():
            state.players[order.seat].controller = order.controller
        case o.LeaveOrders():
            state.players[order.seat].standing_orders = order.orders
        case o.BuildFortress(territory):
            player.fortress = territory
            yield e.FortressBuilt(seat, territory)
            yield from _claim(state, territory)
        case o.Claim(territory):
            yield from _claim(state, territory)
        case o.Deploy(territory, armies):
            state.armies[territory] += armies
            state.to_place -= armies
            yield e.Placed(seat, territory, armies)
            yield from _after_placing(state)
        case o.GiveUpArmies():
            yield e.ArmiesLost(seat, state.to_place)
            state.to_place = 0
            yield from _after_placing(state)
        case o.Hide(territory):
            player.hideout = territory
            yield e.Hid(seat, territory)
            state.current = (seat + 1) % len(state.players)
            if state.current == 0:
                _begin_round(state)
                yield from _begin_turn(state)
        case o.BringOut():
            yield _bring_out(state, order.seat)
        case o.PlayAdmiral():
            _recycle(state, seat, Card.ADMIRAL)
            state.admiral = True
            yield e.AdmiralSailed(seat)
        case o.PlayAgent(victim):
            _recycle(state, seat, Card.AGENT)
            fortress = state.players[victim].fortress
            assert fortress is not None
            killed = min(s.AGENT_KILLS, state.armies[fortress] - 1)
            state.armies[fortress] -= killed
            yield e.AgentStruck(seat, victim, fortress, killed)
        case o.PlayTroops():
            state.to_place = state.hidden_force = s.TROOPS_ARMIES * _recycle_all(state, Card.TROOPS)
            state.phase = Phase.BONUS
            yield e.TroopsRaised(seat, state.to_place)
        case o.Attack():
            state.attack, state.phase, state.has_attacked = order, Phase.DEFEND, True
        case o.Defend():
            yield from _fight(state, order)
        case o.Advance(armies):
            assert state.advance
            (source, target), state.advance, state.phase = state.advance, None, Phase.PLAY
            if armies:
                yield _march(state, source, target, armies)
        case o.Regroup(source, target, armies):
            yield _march(state, source, target, armies)
            yield _pay(state)
        case o.EndTurn():
            state.admiral = False
            if state.rules.regroup and state.phase is Phase.PLAY and _can_regroup(state):
                state.phase = Phase.REGROUP
            else:
                yield _pay(state)


def _can_regroup(state: State) -> bool:
    own = (each for each in state.board.all if state.owners[each] == state.current)
    return any(most_to_move(state, source, target) for source in own for target in connected(state, source))


def _march(state: State, source: int, target: int, armies: int) -> Event:
    state.armies[source] -= armies
    state.armies[target] += armies
    return e.Marched(state.current, source, target, armies)


def _pay(state: State) -> Event:
    state.to_place, state.phase = reinforcements(state, state.current), Phase.REINFORCE
    return e.Reinforced(state.current, state.to_place)


def _begin_round(state: State) -> None:
    state.round += 1
    if state.totals is not None:
        totals = tuple(total_armies(state, seat) for seat in range(len(state.players)))
        state.totals = (*state.totals, totals)[-s.GRAPH_ROUNDS :]


def _claim(state: State, territory: int) -> _Events:
    seat = state.current
    state.owners[territory], state.armies[territory] = seat, 1
    state.players[seat].reserve -= 1
    yield e.Placed(seat, territory, 1)
    state.current = (seat + 1) % len(state.players)
    if None not in state.owners:
        _hand_out_clump(state, 0)
    elif state.current == 0:
        state.phase = Phase.CLAIM


def _hand_out_clump(state: State, first: int) -> None:
    """Hand the next clump to the first player from `first` on who has armies left."""
    for step in range(len(state.players)):
        state.current = (first + step) % len(state.players)
        player = state.players[state.current]
        if player.reserve:
            state.phase, state.to_place = Phase.MUSTER, min(s.CLUMP, player.reserve)
            player.reserve -= state.to_place
            return
    state.phase, state.current = Phase.HIDE, 0


def _after_placing(state: State) -> _Events:
    """Go on to the next phase or turn, if no armies are left to place."""
    if state.to_place:
        return
    if state.phase is Phase.MUSTER:
        _hand_out_clump(state, state.current + 1)
    elif state.phase is Phase.BONUS:
        state.phase = Phase.PLAY
    else:
        living = [seat for seat, player in enumerate(state.players) if not player.defeated]
        state.current, new_round = next_seat(living, state.current)
        if new_round:
            _begin_round(state)
        yield from _begin_turn(state)


def _begin_turn(state: State) -> _Events:
    seat = state.current
    player = state.players[seat]
    state.phase, state.has_attacked = Phase.PLAY, False
    yield e.TurnBegan(seat, state.round)
    count = min(max(s.MIN_HAND - len(player.hand), 0) + 1, len(state.deck))
    cards = tuple(state.deck.pop(state.chance.below(len(state.deck))) for _ in range(count))
    player.hand += cards
    yield e.Dealt(seat, cards)
    if bonus := s.FORT_BONUS_ARMIES * _recycle_all(state, Card.FORT_BONUS):
        assert player.fortress is not None
        state.to_place = _add_armies(state, player.fortress, bonus)
        if state.to_place:
            state.phase = Phase.BONUS
        yield e.FortBonusPaid(seat, bonus - state.to_place, state.to_place)


def _add_armies(state: State, territory: int, armies: int) -> int:
    """Add as many armies as a territory has room for, and return how many are left over."""
    spare = max(state.armies[territory] + armies - s.MAX_ARMIES, 0)
    state.armies[territory] += armies - spare
    return spare


def _recycle(state: State, seat: int, card: Card) -> None:
    """Return a card from a hand to the deck."""
    state.players[seat].hand.remove(card)
    state.deck.append(card)


def _recycle_all(state: State, card: Card) -> int:
    """Return all the current player's cards of one kind to the deck, and count them."""
    count = state.players[state.current].hand.count(card)
    for _ in range(count):
        _recycle(state, state.current, card)
    return count


def _bring_out(state: State, seat: int) -> Event:
    player = state.players[seat]
    territory, player.hideout = player.hideout, None
    assert territory is not None
    destroyed = _add_armies(state, territory, state.hidden_force)
    return e.BroughtOut(seat, territory, state.hidden_force - destroyed, destroyed)


def _fight(state: State, defence: o.Defend) -> _Events:
    attack, state.attack, state.phase = state.attack, None, Phase.PLAY
    assert attack is not None
    source, target = attack.source, attack.target
    defender = state.owners[target]
    assert defender is not None
    if attack.general:
        _recycle(state, state.current, Card.GENERAL)
    if defence.commander:
        _recycle(state, defender, Card.COMMANDER)
    thrown, answered = dice.roll(state.chance, attack.armies), dice.roll(state.chance, defence.armies)
    won = dice.attacker_wins(thrown[0], answered[0], attack.general, defence.commander)
    second = dice.wins_second_pair(thrown, answered, state.rules.two_pairs)
    fought = e.Fought(source, target, thrown, answered, attack.general, defence.commander, won, second)
    state.armies[source] -= fought.lost
    state.armies[target] -= fought.killed
    yield fought
    if not state.armies[target]:
        state.owners[target] = state.current
        state.armies[target] = attack.armies if state.rules.choose_advance else state.armies[source] - 1
        state.armies[source] -= state.armies[target]
        if state.armies[source] > 1:
            state.advance, state.phase = (source, target), Phase.ADVANCE
        yield e.Captured(state.current, source, target, state.armies[target], defender)
        if state.players[defender].fortress == target:
            yield from _conquer(state, defender)


def _conquer(state: State, victim: int) -> _Events:
    seat = state.current
    victor, loser = state.players[seat], state.players[victim]
    for territory in state.board.all:
        if state.owners[territory] == victim:
            state.owners[territory] = seat
    victor.conquests += 1
    victor.hand += loser.hand
    loser.hand, loser.fortress, loser.hideout, loser.defeated = [], None, None, True
    yield e.Conquered(seat, victim)
    if sum(not player.defeated for player in state.players) == 1:
        state.phase, state.advance = Phase.OVER, None
        yield e.Won(seat)
