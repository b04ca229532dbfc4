"""Two states that differ only in what a seat may not know give that seat the same bytes."""

import random
from importlib import import_module

import pytest

from port import games
from port.engine import transition, wire
from port.engine.computers import chance_for
from port.engine.contract import ChangeController
from port.engine.host import MatchHost
from port.engine.seat import why_not_theirs
from tests.support.games import NAMES, random_play


@pytest.fixture(params=NAMES)
def rules(request, toy):
    return games.rules_of(request.param)


def disguises(rules):
    return import_module(f"tests.support.disguises.{rules.name.replace('-', '_')}")


def positions(rules):
    """Yields a game and its next order. A game whose secrets random play seldom reaches gives its own."""
    own = getattr(disguises(rules), "positions", None)
    return own() if own else random_play(rules, rules.seat_counts[:2][-1], 1, 250)


def refusals(game, seat, orders):
    """What the host would answer, from the true game."""
    return [why_not_theirs(game, seat, order) or game.why_illegal(order) for order in orders]


def news(game, seat, order):
    update = transition.play_order(game, order).news_for(seat)
    return update and wire.encode_update(update)


def leaks(rules):
    """Yields each kind of thing that tells a seat what it may not know, and "checked" for each real test."""
    chooser, given = random.Random(1), []
    for game, order in positions(rules):
        given.append(order)
        seat = chooser.choice([None, *range(len(game.controllers)), game.deciding_seat])
        twin = game.clone()
        twin_order = disguises(rules).disguise(twin, seat, order, chooser)
        if twin.save() == game.save():
            continue
        yield "checked"
        if wire.encode([game.view(seat), game.status]) != wire.encode([twin.view(seat), twin.status]):
            yield "views"
        legal = [each.legal_orders() for each in (game, twin)]
        tried = [*chooser.choices(given, k=20), *(chooser.choice(each) for each in legal * 10)]
        if refusals(game, seat, tried) != refusals(twin, seat, tried):
            yield "refusals"
        if seat == game.deciding_seat and list(legal[0]) != list(legal[1]):
            yield "legal orders"
        if twin_order and news(game.clone(), seat, order) != news(twin, seat, twin_order):
            yield "updates"


def test_nothing_tells_a_seat_what_it_may_not_know(rules):
    found = list(leaks(rules))
    assert set(found) == {"checked"}
    assert len(found) > 50


def test_it_fails_when_a_filter_is_removed(rules, monkeypatch):
    view = rules.view
    removals = {
        "views": (rules, "view", lambda game, seat: view(game, game.deciding_seat), "views"),
        "events": (transition, "seen_by", lambda events, seat: list(events), "updates"),
        "orders": (rules, "order_seen_by_others", staticmethod(lambda order, seen: order), "updates"),
    }
    for hidden in disguises(rules).HIDES:
        *removal, leak = removals[hidden]
        with monkeypatch.context() as patch:
            patch.setattr(*removal)
            assert leak in leaks(rules), hidden
    with monkeypatch.context() as patch:
        patch.setattr(
            rules,
            "view",
            lambda game, seat: game.state.chance.position if not disguises(rules).HIDES else game.save(),
        )
        assert "views" in leaks(rules)


def test_without_the_check_of_the_sender_a_refusal_would_list_a_hand(monkeypatch):
    monkeypatch.setitem(globals(), "why_not_theirs", lambda *_: None)
    assert "refusals" in leaks(games.rules_of("grunt-fest"))


def test_a_seat_works_out_from_its_view_what_the_host_would_answer(rules):
    chooser, given, refused = random.Random(2), [], 0
    for game, order in positions(rules):
        given.append(order)
        if chooser.random() < 0.5:
            number = chooser.choice([None, *range(len(game.controllers)), *[game.deciding_seat] * 3])
            seat, tried = MatchHost(game, None).seat(number), [order, *chooser.choices(given, k=20)]
            answers = [seat.why_refused(each) for each in tried]
            assert answers == refusals(game, number, tried)
            assert list(seat.legal_orders()) == (list(game.legal_orders()) if seat.is_deciding else [])
            refused += sum(map(bool, answers))
    assert refused > 100


def test_updates_survive_being_sent_as_bytes(rules):
    kinds = set()
    for game, order in positions(rules):
        update = transition.play_order(game.clone(), order).update_for(game.sender_of(order))
        copy, _ = wire.decode_update(rules, wire.encode_update(update))
        for seat in range(len(game.controllers)):
            rules.check_view(game.view(seat), game.status)
        assert (copy.order, copy.events, copy.status, copy.view) == (
            order,
            update.events,
            update.status,
            update.view,
        )
        kinds.update(map(type, update.events))
    assert kinds


def test_no_seat_may_change_a_controller(rules):
    host = MatchHost(rules.start(1, ["human"] * 2), None)
    for seat in (None, 0, 1):
        assert all(host.seat(seat).why_refused(ChangeController(other, "easy")) for other in (0, 1))


def test_an_opponents_generator_does_not_lead_back_to_the_seed(rules):
    """`Chance.stream` can be undone by arithmetic, so a seat's generator must not be one of those."""
    game = rules.start(1, ["human"] * 2)
    seeds = {chance_for(game, seat).seed for seat in (0, 1)}
    base = type(chance_for(game, 0))(game.state.chance.seed)
    streams = [base, *(base.stream(number) for number in range(2000))]
    reachable = {each.seed for stream in streams for each in (stream, stream.stream(0), stream.stream(1))}
    assert (len(seeds), seeds & reachable) == (2, set())
