"""Each rule of the manual, and those of the reference where the manual is silent."""

from itertools import combinations

import pytest

from port.engine.contract import IllegalOrderError, seen_by
from port.errors import InputError
from port.games.powerbattle.rules import combat, turns
from port.games.powerbattle.rules import orders as o
from port.games.powerbattle.rules.game import PowerBattle, own_map
from port.games.powerbattle.rules.hexes import geometry
from port.games.powerbattle.rules.paths import find_path
from port.games.powerbattle.rules.setup import Settings, new_world
from port.games.powerbattle.rules.tables import own_tables
from tests.support.battle import CITY, COAST, DEEP, FOREST, KINDS, MOUNTAIN, SEA, Field, at


def refusal(game, order):
    with pytest.raises(IllegalOrderError) as error:
        game.apply(order)
    return str(error.value)


def move(unit, x, y, forced=False):
    return o.Move(unit.number, at(x, y), forced)


def rounds(game, count=1):
    for _ in range(count * len(game.state.players)):
        game.apply(o.EndTurn())


def seen(game, seat):
    return {unit.number for unit in game.view(seat).units}


def test_the_map_wraps_and_distance_is_the_number_of_steps():
    shape = geometry(12, 8)
    assert shape.neighbours[0] == [84, 1, 13, 12, 23, 11]
    assert shape.neighbours[13] == [1, 2, 14, 25, 12, 0]
    for start in (0, 1, 53):
        reached = {start}
        for steps in range(1, 9):
            reached = reached.union(*(shape.neighbours[hex] for hex in reached))
            assert reached == {hex for hex in range(96) if shape.distance(start, hex) <= steps}
            assert reached == set(shape.disc(start, steps)[0].tolist())


def new_game(players=4, **settings):
    return new_world(
        1, "ABCDEFGH"[:players], ["human"] * players, own_tables(), own_map(), Settings(**settings)
    )


def test_cities_are_placed_apart_and_players_start_far_apart_with_their_nearest():
    world, outcome = new_game(coastal_cities=20, mainland_cities=10, starting_cities=2)
    sites = [hex for hex in range(96 * 96) if world.is_city_site(hex)]
    assert (len(sites), outcome[:28]) == (30, "20 of 20 coastal and 10 of 1")
    assert min(world.geometry.distance(*pair) for pair in combinations(sites, 2)) >= 7
    capitals = [world.owned(seat)[0].hex for seat in range(4)]
    assert min(world.geometry.distance(*pair) for pair in combinations(capitals, 2)) > 35
    for seat, capital in enumerate(capitals):
        assert [world.type(unit).name for unit in world.owned(seat)] == ["City 5", "Settler"] * 2
        nearest_free = min(world.geometry.distance(capital, hex) for hex in sites if not world.city(hex))
        assert world.geometry.distance(capital, world.owned(seat)[2].hex) <= nearest_free


def test_what_fits_is_placed_and_said():
    world, outcome = new_game(least_distance=15)
    coastal, _, _, _, _, mainland = outcome.split()[:6]
    assert int(coastal) + int(mainland) == sum(map(world.is_city_site, range(96 * 96))) < 50
    with pytest.raises(InputError, match="Only 3 cities fit"):
        new_game(coastal_cities=3, mainland_cities=0)


def test_five_protected_rounds_with_turns_in_a_row_that_all_count_for_tech():
    game, seats = PowerBattle(new_game(2)[0]), []
    while game.world.protected:
        seats.append(game.deciding_seat)
        game.apply(o.EndTurn())
    assert seats == [0] * 12 + [1] * 12 + [0] * 8 + [1] * 8 + [0, 1] * 3
    assert game.state.players[0].tech == 33 + 23


def test_no_violence_while_protected():
    game = Field()
    game.state.round = 5
    panzer, _ = game.unit("Panzer", 5, 5), game.unit("Panzer", 5, 4, owner=1)
    assert "protected" in refusal(game, move(panzer, 5, 4))
    assert "protected" in refusal(game, o.Fire(panzer.number, at(5, 3)))


def test_tech_and_the_coast_limit_what_a_city_makes():
    game = Field()
    city = game.city(0, 5, 5)
    game.state.players[0].tech = 21
    assert "cannot build" in refusal(game, o.Produce(city.number, KINDS["Panzer"]))
    game.state.tech_factor = 11
    game.apply(o.Produce(city.number, KINDS["Panzer"]))
    assert "cannot build" in refusal(game, o.Produce(city.number, KINDS["T.Boat"]))
    game.paint(COAST, (5, 4))
    game.apply(o.Produce(city.number, KINDS["T.Boat"]))


@pytest.mark.parametrize(
    ("terrain", "factor", "wait"), [(15, 10, 10), (16, 10, 11), (17, 10, 13), (18, 10, 16), (15, 15, 15)]
)
def test_production_goes_by_city_size(terrain, factor, wait):
    game = Field()
    game.state.production_factor = factor
    game.apply(o.Produce(game.city(0, 5, 5, terrain).number, KINDS["Panzer"]))
    rounds(game, wait - 1)
    assert len(game.world.at(at(5, 5))) == 1
    rounds(game)
    assert game.world.at(at(5, 5))[1].kind == KINDS["Panzer"]


def test_a_city_holds_twelve_and_a_player_240():
    game = Field()
    city, outsider = game.city(0, 5, 5), game.unit("Infantry", 5, 4)
    game.apply(o.Produce(city.number, KINDS["Infantry"]))
    rounds(game, 45)
    assert len(game.world.at(at(5, 5))) == 1 + 12
    assert "holds 12" in refusal(game, move(outsider, 5, 5))
    for hex in range(240 - len(game.world.owned(0))):
        game.world.create(0, KINDS["Infantry"], at(0, 8) + hex)
    game.apply(move(game.world.at(at(5, 5))[1], 5, 6))
    rounds(game, 5)
    assert len(game.world.owned(0)) == 240


def test_cities_mend_only_when_idle():
    game = Field()
    idle, busy = game.city(0, 5, 5), game.city(0, 9, 5)
    idle.hits = busy.hits = 8
    game.apply(o.Produce(busy.number, KINDS["Panzer"]))
    rounds(game, 2)
    assert (idle.hits, busy.hits) == (28, 8)


@pytest.mark.parametrize("kind", range(1, 28))
def test_every_type_moves_by_the_tables_on_every_terrain(kind):
    game = Field()
    stats = game.state.tables.units[kind]
    for number, terrain in enumerate(game.state.tables.terrain):
        game.state.tiles.cells[at(5, 4)] = number
        unit = game.world.create(0, kind, at(5, 5))
        unit.threat_defence = 99
        cost = 1 if stats.battle_type == 1 else terrain.move_cost
        legal = bool(terrain.allows & stats.movement) and cost <= stats.moves
        assert (game.objection(move(unit, 5, 4)) is None) == legal
        if legal:
            game.apply(move(unit, 5, 4))
            assert (unit.hex, unit.moves, unit.fuel) == (at(5, 4), stats.moves - cost, max(stats.fuel - 1, 0))
        game.world.remove(unit)


def test_one_unit_of_a_battle_type_to_a_hex():
    game = Field()
    panzer, fighter, _ = game.unit("Panzer", 5, 5), game.unit("Fighter", 5, 5), game.unit("Infantry", 5, 4)
    assert "One ground unit" in refusal(game, move(panzer, 5, 4))
    assert "not next to" in refusal(game, move(fighter, 5, 3))
    game.apply(move(fighter, 5, 4))


def test_fuel():
    game = Field(SEA)
    game.city(0, 5, 4)
    boat, lost, home = (
        game.unit("T.Boat", 9, 9, fuel=0),
        game.unit("Fighter", 9, 9, fuel=1),
        game.unit("Fighter", 5, 5, fuel=1),
    )
    hovering = game.unit("Bomber", 3, 3, fuel=2)
    assert "no fuel" in refusal(game, move(boat, 9, 8))
    game.apply(move(lost, 9, 8))
    game.apply(move(home, 5, 4))
    rounds(game)
    assert (lost.number in game.world.units, home.fuel, hovering.fuel) == (False, 11, 1)
    rounds(game)
    assert hovering.number not in game.world.units


def test_terrain_threat_is_one_roll_less_another():
    game, losses = Field(DEEP), []
    for _ in range(1500):
        boat = game.world.create(0, KINDS["Carrier"], at(5, 5))
        boat.threat_defence = 13
        game.apply(move(boat, 5, 4))
        losses.append(65 - boat.hits)
        assert boat.threat_defence == 13 - bool(losses[-1])
        game.world.remove(boat)
    expected = sum(max(threat - defence, 0) for threat in range(26) for defence in range(14)) / (26 * 14)
    assert sum(losses) / 1500 == pytest.approx(expected, rel=0.08)


def test_repair_in_a_city_and_aboard():
    game = Field(SEA)
    game.city(0, 5, 5)
    ship = game.unit("Cruiser", 5, 5, hits=40, fuel=1, ammunition=0, threat_defence=20)
    jet = game.unit("AtFighter", 9, 9, hits=12, fuel=1, carrier=game.unit("Carrier", 9, 9).number)
    rounds(game)
    assert (ship.hits, ship.fuel, ship.ammunition, ship.threat_defence, jet.hits, jet.fuel) == (
        48,
        41,
        20,
        22,
        15,
        21,
    )


def test_sight_needs_both_vision_and_the_visible_from_range():
    game = Field()
    game.unit("Fighter", 5, 5)
    near, far, beyond = (
        game.unit("Infantry", 5, 8, owner=1),
        game.unit("Infantry", 5, 1, owner=1),
        game.unit("Panzer", 5, 10, owner=1),
    )
    assert seen(game, 0) & {near.number, far.number, beyond.number} == {near.number}
    game.unit("Fighter", 5, 1, owner=1)
    assert far.number in seen(game, 0)
    assert (game.view(0).known.cells[at(5, 9)], game.view(0).known.cells[at(5, 10)]) == (30, 0)


def test_what_is_out_of_sight_is_remembered_as_it_was():
    game = Field()
    scout, city = game.unit("Fighter", 5, 5), game.city(1, 5, 1)
    for y in (6, 7):
        game.apply(move(scout, 5, y))
    assert city.number in seen(game, 0)
    rounds(game)
    game.state.tiles.cells[at(5, 2)] = FOREST
    rounds(game)
    view = game.view(0)
    assert (city.number in seen(game, 0), view.cities_seen[at(5, 1)], view.known.cells[at(5, 2)]) == (
        False,
        1,
        30,
    )


def test_the_manuals_modifiers():
    game = Field()
    panzer, bomber = game.unit("Panzer", 5, 5), game.unit("Bomber", 5, 4, owner=1)
    game.paint(FOREST, (5, 4))

    def strengths(striker, target, ranged=False):
        return pytest.approx(combat.strengths(game.world, striker, target, ranged))

    assert strengths(panzer, bomber) == (2, 9)
    infantry = game.unit("Infantry", 5, 4, owner=1)
    assert strengths(panzer, infantry) == (10 * 0.5, 5 * 1.4)
    panzer.experience, infantry.experience, infantry.levelled = 15, 12, True
    assert strengths(panzer, infantry) == (10 * 0.5 * 1.5, 5 * 1.4 * 1.2 * 1.5)
    assert strengths(game.unit("Artillery", 1, 1), panzer, ranged=True) == (4 * 3, 10 * 1.5)
    assert strengths(bomber, game.city(0, 9, 9)) == (7 * 2, 18)


def test_a_blow_rolls_from_a_quarter_to_the_whole():
    game, damage = Field(), set()
    gun, target = game.unit("Heavy Gun", 5, 5), game.unit("Light AA", 5, 8, owner=1)
    for _ in range(3000):
        gun.shots_fired, gun.ammunition, target.hits = 0, 9, 99
        game.apply(o.Fire(gun.number, target.hex))
        damage.add(99 - target.hits)
    assert damage == set(range(15))  # 15 x 100% less 4 x 25% at the most


def test_close_combat_is_between_hexes_and_the_attacker_stays():
    game = Field()
    panzer, _ = game.unit("H. Panzer", 5, 5), game.unit("HeliChop", 5, 5)
    victim = game.unit("Mech Inf", 5, 4, owner=1, hits=3)
    events = game.apply(move(panzer, 5, 4))
    assert (panzer.hex, panzer.moves, victim.number in game.world.units) == (at(5, 5), 20, False)
    assert events[0].kind == "fought"
    assert [event.kind for event in game.view(1).report][-1] == "destroyed"


def test_a_kill_of_an_equal_makes_a_veteran():
    game = Field()
    panzer = game.unit("Panzer", 5, 5, hits=200)
    game.unit("Panzer", 5, 4, owner=1, hits=1)
    while game.world.at(at(5, 4)):
        panzer.moves = 35
        game.apply(move(panzer, 5, 4))
    assert panzer.experience == 11


def test_other_battle_types_share_a_hex_unless_the_attack_is_forced():
    game = Field()
    bomber, enemy = game.unit("AtBomber", 5, 5), game.unit("Artillery", 5, 4, owner=1)
    game.apply(move(bomber, 5, 4))
    assert (len(game.world.at(at(5, 4))), enemy.hits) == (2, 15)
    game.apply(move(bomber, 5, 4, forced=True))
    assert enemy.hits < 15


def test_a_ship_does_not_sail_into_an_enemy_city():
    game = Field(SEA)
    game.city(1, 5, 4)
    assert "bars the way" in refusal(game, move(game.unit("Destroyer", 5, 5), 5, 4))


def test_aircraft_do_not_defend_from_a_city():
    game = Field()
    game.paint(CITY, (5, 4))
    gun, _ = game.unit("Light AA", 5, 5), game.unit("AtBomber", 5, 4, owner=1)
    game.apply(move(gun, 5, 4, forced=True))
    assert gun.hits == 10


def test_strikes():
    game = Field()
    gun = game.unit("Artillery", 5, 5, ammunition=4)
    for y in (4, 14):
        assert "range is 2 to 8" in refusal(game, o.Fire(gun.number, at(5, y)))
    for _ in range(3):
        game.apply(o.Fire(gun.number, at(5, 13)))
    assert "No more shots" in refusal(game, o.Fire(gun.number, at(5, 13)))
    rounds(game)
    game.apply(o.Fire(gun.number, at(5, 13)))
    assert ("no ammunition" in refusal(game, o.Fire(gun.number, at(5, 13))), gun.moves) == (True, 30)


def test_strikes_wreck_terrain_and_tell_nothing_of_the_unseen():
    game = Field()
    game.paint(FOREST, (5, 12))
    gun, hidden = game.unit("Heavy Gun", 5, 5), game.unit("Panzer", 5, 13, owner=1, hits=200)
    for _ in range(12):
        gun.shots_fired = 0
        game.apply(o.Fire(gun.number, at(5, 12)))
        gun.ammunition = 9
        assert [event.kind for event in seen_by(game.apply(o.Fire(gun.number, hidden.hex)), 0)] == ["fired"]
    assert game.state.tiles.cells[at(5, 12)] == 40
    assert hidden.hits < 200
    assert all(event.origin is None for event in game.view(1).report)


def test_diving():
    game = Field(SEA)
    sub, ship = game.unit("Sub", 5, 5), game.unit("Destroyer", 5, 7, owner=1)
    assert sub.number in seen(game, 1)
    game.apply(o.Level(sub.number))
    assert (sub.moves, sub.number in seen(game, 1)) == (40, False)
    assert combat.strengths(game.world, sub, ship, ranged=True)[0] == 4 * 2 * 2
    assert "range is 2 to 3" in refusal(game, o.Fire(sub.number, at(5, 9)))
    game.paint(COAST, (5, 4))
    game.apply(move(sub, 5, 4))
    assert not sub.levelled
    assert "cannot hide or dive in Coast" in refusal(game, o.Level(sub.number))


def test_hiding():
    game = Field()
    game.paint(FOREST, (5, 5))
    infantry, panzer = game.unit("Infantry", 5, 5), game.unit("Panzer", 5, 7, owner=1)
    game.apply(o.Level(infantry.number))
    rounds(game)
    assert (infantry.moves, infantry.number in seen(game, 1), panzer.number in seen(game, 0)) == (
        20,
        False,
        False,
    )
    assert "cannot hide" in refusal(game, o.Level(game.unit("Panzer", 9, 9).number))


def prepared(game, name, x, y):
    unit = game.unit(name, x, y)
    game.apply(o.SetStance(unit.number, "boarding"))
    return unit


def test_a_transport_loads_sails_unloads_and_takes_its_cargo_down():
    game = Field()
    game.paint(COAST, (5, 5), (5, 4))
    ship, unready = game.unit("Transport", 5, 5), game.unit("Infantry", 4, 5)
    assert "No prepared" in refusal(game, o.Load(ship.number))
    panzer, infantry = prepared(game, "Panzer", 5, 6), prepared(game, "Infantry", 6, 5)
    game.apply(o.Load(ship.number))
    game.apply(move(ship, 5, 4))
    game.apply(move(panzer, 5, 3))
    assert (panzer.carrier, infantry.hex, unready.carrier, ship.loadings_done) == (None, at(5, 4), None, 3)
    ship.loadings_done = 6
    assert "No more loadings" in refusal(game, move(infantry, 4, 4))
    game.apply(o.Suicide(ship.number))
    assert infantry.number not in game.world.units


def test_only_at_aircraft_use_a_carrier():
    game = Field(SEA)
    carrier, plain, jet = (
        game.unit("Carrier", 5, 5),
        prepared(game, "Fighter", 5, 4),
        prepared(game, "AtFighter", 5, 6),
    )
    game.apply(o.Load(carrier.number))
    assert (plain.carrier, jet.carrier) == (None, carrier.number)


def test_air_transports_and_parachutes():
    game = Field()
    game.city(0, 5, 5)
    plane = game.unit("Air Trans", 5, 4)
    infantry, parachute, _, too_heavy = (
        prepared(game, name, 5, 5) for name in ("Infantry", "Parachute", "Mech Inf", "Settler")
    )
    assert "only in a city" in refusal(game, o.Load(plane.number))
    game.apply(move(plane, 5, 5))
    game.apply(o.Load(plane.number))
    assert (len(game.world.cargo(plane)), too_heavy.carrier) == (3, None)
    rounds(game)
    game.apply(move(plane, 5, 4))
    assert "parachute" in refusal(game, move(infantry, 5, 4))
    game.apply(move(parachute, 5, 4))
    assert parachute.carrier is None


@pytest.mark.parametrize(
    ("name", "work", "ground", "wait", "result"),
    [
        ("Settler", "road", 30, 0, "Road"),
        ("Settler", "plain", FOREST, 0, "Plain"),
        ("Settler", "field", 30, 1, "Field"),
        ("Settler", "field", 23, 3, "Field"),
        ("Infantry", "fortress", 30, 2, "Fortress"),
        ("Engineers", "bridge", COAST, 2, "Bridge \\"),
    ],
)
def test_works(name, work, ground, wait, result):
    game = Field()
    game.paint(ground, (5, 5))
    game.paint(21, (5, 4))
    game.apply(o.Build(game.unit(name, 5, 5).number, work))
    for _ in range(wait):
        assert game.state.tiles.cells[at(5, 5)] == ground
        rounds(game)
    assert game.world.terrain(at(5, 5)).name == result


def test_what_stops_a_work():
    game = Field()
    game.paint(COAST, (9, 9))
    game.paint(MOUNTAIN, (1, 1))
    assert "starts from" in refusal(game, o.Build(game.unit("Engineers", 9, 9).number, "bridge"))
    assert "No road" in refusal(game, o.Build(game.unit("Settler", 1, 1).number, "road"))
    infantry = game.unit("Infantry", 5, 5)
    assert "cannot make" in refusal(game, o.Build(infantry.number, "road"))
    game.apply(o.Build(infantry.number, "fortress"))
    game.apply(move(infantry, 5, 4))
    rounds(game, 3)
    assert 19 not in game.state.tiles.cells


def test_capture_elimination_and_victory():
    game = Field(players=3)
    game.paint(17, (5, 5))
    game.apply(o.Capture(game.unit("Infantry", 5, 5).number))
    (city,) = game.world.at(at(5, 5))
    assert (game.world.type(city).name, city.hits, city.owner) == ("City 3", 8, 0)
    game.apply(o.EndTurn())
    game.apply(o.Suicide(game.world.owned(1)[0].number))
    assert (turns.living(game.world), game.deciding_seat) == ([0, 2], 2)
    game.apply(o.Suicide(game.world.owned(2)[0].number))
    assert (game.winner, game.legal_orders()) == (0, [])


def test_sentries_wake_at_an_enemy_whose_move_is_reported():
    game = Field()
    guard, asleep, waiting = game.unit("Panzer", 5, 5), game.unit("Panzer", 15, 5), game.unit("Panzer", 15, 9)
    enemy = game.unit("Mech Inf", 5, 9, owner=1)
    for unit, stance in ((guard, "sentry"), (asleep, "sentry"), (waiting, "waiting")):
        game.apply(o.SetStance(unit.number, stance))
    game.apply(o.EndTurn())
    for order in (move(enemy, 5, 8), move(enemy, 5, 7), o.EndTurn()):
        game.apply(order)
    assert [unit.stance for unit in (guard, asleep, waiting)] == ["awake", "sentry", "awake"]
    assert [(event.at, event.origin) for event in game.view(0).report] == [(at(5, 7), None)]


def test_renaming_and_messages():
    game = Field(players=3)
    city = game.world.owned(0)[0]
    game.apply(o.Rename(city.number, "Åbo"))
    assert "1 to 11" in refusal(game, o.Rename(city.number, "\x1b"))
    assert "no such unit" in refusal(game, o.Rename(game.world.owned(1)[0].number, "Mine"))
    game.apply(o.SendMessage(2, "Peace?"))
    assert (city.name, game.view(1).report, game.view(2).report[0].text) == ("Åbo", (), "P1: Peace?")


def test_a_path_goes_round_what_is_known_to_be_in_the_way():
    game = Field()
    game.paint(SEA, *((x, 7) for x in range(3, 8)))
    panzer = game.unit("Panzer", 5, 5)
    game.state.players[0].known.cells[:] = game.state.tiles.cells
    path = find_path(game.view(0), panzer, at(5, 9))
    assert (len(path), path[-1]) == (7, at(5, 9))
    assert all(game.world.terrain(hex).name == "Plain" for hex in path)
    assert find_path(game.view(0), panzer, at(5, 7)) == []
