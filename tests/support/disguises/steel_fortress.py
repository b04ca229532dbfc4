"""Steel Fortress hides hands, the deck, hideouts, standing orders and the dice to come."""

import random

from port.games.steel_fortress.rules import orders as o
from port.games.steel_fortress.rules.board import EUROPE
from port.games.steel_fortress.rules.game import SteelFortress
from port.games.steel_fortress.rules.position import is_fortress
from port.games.steel_fortress.rules.state import Card, Phase
from tests.support.fortress import position

HIDES = {"views", "events", "orders"}
_CARDS_PLAYED = {o.PlayAdmiral: Card.ADMIRAL, o.PlayAgent: Card.AGENT, o.PlayTroops: Card.TROOPS}


def _any_standing_orders(chooser):
    return o.StandingOrders(
        chooser.choice(["never", "fortress", "always"]), chooser.choice(["never", "always"])
    )


def _cards_shown(state, order):
    """The kinds of card that the next order is about to show."""
    shown = {_CARDS_PLAYED.get(type(order)), Card.FORT_BONUS}
    if getattr(order, "general", False) or (state.attack and state.attack.general):
        shown.add(Card.GENERAL)
    if getattr(order, "commander", False):
        shown.add(Card.COMMANDER)
    return shown


def _shuffle_cards(state, others, fixed, chooser):
    """Deal the deck and the others' hands again, leaving the cards of the `fixed` kinds where they are."""
    piles = [state.deck, *(state.players[other].hand for other in others)]
    spots = [(pile, index) for pile in piles for index, card in enumerate(pile) if card not in fixed]
    cards = chooser.sample([pile[index] for pile, index in spots], len(spots))
    for (pile, index), card in zip(spots, cards, strict=True):
        pile[index] = card


def disguise(twin, seat, order, chooser):
    state, sender = twin.state, twin.sender_of(order)
    others = [other for other in range(len(state.players)) if other != seat]
    after = twin.clone()
    events = {type(event).__name__ for event in after.apply(order)}
    _shuffle_cards(state, others, _cards_shown(state, order), chooser)
    sites = [each for each in EUROPE.all if not is_fortress(state, each)]
    for other in others:
        player = state.players[other]
        player.standing_orders = _any_standing_orders(chooser)
        if player.hideout is not None and order != o.BringOut(other):
            player.hideout = chooser.choice(sites)
    if not events & {"Fought", "Dealt"}:
        state.chance.position += 1
    if events & {"Dealt", "Conquered"} and after.state.current == seat:
        return None  # the seat is given cards that it could not know
    if sender != seat and isinstance(order, o.Hide):
        return o.Hide(chooser.choice(sites))
    if sender != seat and isinstance(order, o.LeaveOrders):
        return o.LeaveOrders(sender, _any_standing_orders(chooser))
    return order


def _next_order(game, chooser):
    """Each kind of order is as likely as any other, and some come out of turn."""
    state, seat = game.state, chooser.randrange(len(game.controllers))
    orders = game.legal_orders()
    if chooser.random() < 0.15:
        out_of_turn = [o.LeaveOrders(seat, _any_standing_orders(chooser)), o.BringOut(seat)]
        orders = [order for order in out_of_turn if game.why_illegal(order) is None] or orders
    elif state.to_place:
        return max(orders, key=lambda order: getattr(order, "armies", 0))
    kind = chooser.choice(sorted({type(order).__name__ for order in orders}))
    return chooser.choice([order for order in orders if type(order).__name__ == kind])


def positions():
    """Short games, each from the hiding of armies on, and then a conquest."""
    chooser = random.Random(1)
    for seed in range(6):
        game = SteelFortress.start(seed, ["human"] * 4)
        while game.state.phase is not Phase.HIDE:
            order = _next_order(game, chooser)
            if chooser.random() < 0.1:
                yield game, order
            game.apply(order)
        for _ in range(80):
            yield game, (order := _next_order(game, chooser))
            game.apply(order)
    game = position(["human"] * 3, own={0: ["Saxony"]}, armies={"Saxony": 30}, hands={1: ["Agent", "Troops"]})
    while not game.seats_out:
        for order in (o.Attack(EUROPE.numbers["Saxony"], EUROPE.numbers["Berlin"], 1), o.Defend(1)):
            yield game, order
            game.apply(order)
