"""Generated maps: how they are made, that they are fair, and `simulate` on them."""

import hashlib
import json
import random

import numpy as np
import pytest

from port.cli.main import main
from port.games.powerbattle.file_formats.map_layout import write_map
from port.games.powerbattle.maps.generator import LAND_SHARES, STYLES, MapParameters, generate
from port.games.powerbattle.rules import regions, tiles
from port.games.powerbattle.rules.default_map import own_map
from port.games.powerbattle.rules.game import PowerBattle
from port.games.powerbattle.rules.hexes import geometry_of
from port.games.powerbattle.rules.setup import GameSetup, SetupOptions, city_count, new_world, on_map
from port.games.powerbattle.rules.tables import CITY_TERRAIN, LIGHT_GROUND, own_tables
from tests.support.battle import KINDS

ROWS = np.array(tiles.TERRAIN_OF)


def drawn_recipe(number):
    """Any that the requester offers. Most are small, where fairness is hardest."""
    chooser = random.Random(number)
    sides = (4 * chooser.randint(2, 31 if number % 4 == 0 else 12) for _ in "wh")
    return MapParameters(number, *sides, chooser.choice(LAND_SHARES), STYLES[number % 3], 2 + number % 7)


def knowledge(game):
    """The capitals, the land mass of each hex, and the cities that each player can walk to first."""
    geometry, cells = game.world.geometry, game.state.tiles.cells
    ground = regions.passable(cells, game.state.tables, LIGHT_GROUND)
    capitals = [game.world.owned(seat)[0].hex for seat in range(len(game.controllers))]
    cities = np.flatnonzero(np.isin(cells, CITY_TERRAIN))
    walks = np.array([regions.walk(geometry, capital, ground)[cities] for capital in capitals])
    nearest = (walks == walks.min(axis=0)) & (walks < geometry.count)
    return (
        capitals,
        regions.labels(geometry, ground),
        [walk[own] for walk, own in zip(walks, nearest, strict=True)],
    )


def assert_fair(parameters):
    game = PowerBattle.on_map(parameters.seed, ["human"] * parameters.players, generate(parameters))
    capitals, masses, reach = knowledge(game)
    afloat = regions.passable(
        game.state.tiles.cells, own_tables(), own_tables().units[KINDS["Transport"]].movement
    )
    water = afloat & ~np.isin(game.state.tiles.cells, CITY_TERRAIN)
    seas, around = regions.labels(game.world.geometry, water), game.world.geometry.around
    common_seas = set.intersection(*(set(seas[around[hex]].tolist()) for hex in capitals)) - {0}
    assert common_seas or len(set(masses[capitals].tolist())) == 1
    assert len({len(game.world.owned(seat)) for seat in range(parameters.players)}) == 1
    counts = [len(walks) for walks in reach]
    if len(set(masses[capitals].tolist())) > 1:
        assert len(set(counts)) == 1
    else:  # a city half way between two capitals counts for both
        assert min(counts) >= city_count(game.state.tiles.cells) // parameters.players
    nearest = [np.sort(walks)[: min(6, *counts)].mean() for walks in reach]
    assert max(nearest) - min(nearest) <= 6, "steps to the first six"
    return reach


@pytest.mark.parametrize("number", [*range(28), 238, 379, 443, 474])
def test_every_start_reaches_the_others_and_has_as_many_cities(number):
    assert_fair(drawn_recipe(number))


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(("side", "land"), [(8, 15), (8, 70), (124, 70)])
def test_eight_players_fit_the_extremes(style, side, land):
    assert_fair(MapParameters(1, side, side, land, style, 8))


@pytest.mark.parametrize("seed", range(8))
def test_a_generated_game_starts_on_separate_continents(seed):
    game = PowerBattle.generated(seed, ["human"] * 2, 48, 48)
    capitals, masses, (one, other) = knowledge(game)
    assert masses[capitals[0]] != masses[capitals[1]]
    for seat, capital in enumerate(capitals):
        assert [masses[unit.hex] for unit in game.world.owned(seat) if unit.is_city] == [masses[capital]] * 3
    assert 24 <= city_count(game.state.tiles.cells) <= 32
    assert abs(one.mean() - other.mean()) < 5


@pytest.mark.parametrize(
    ("style", "counts"), list(zip(STYLES, (range(3, 9), range(15, 60), [1]), strict=True))
)
def test_each_style_has_its_masses_its_share_of_land_and_every_kind_of_country(style, counts):
    cells, geometry = generate(MapParameters(3, 96, 96, 35, style)).ravel(), geometry_of(96, 96)
    land = ~np.isin(ROWS[cells], range(1, 7))
    assert regions.labels(geometry, land).max() in counts
    assert land.mean() == pytest.approx(0.35, abs=0.02)
    assert {1, 3, 5, 6, 27, 28, 41, 46, 51} <= set(ROWS[cells].tolist())
    assert not (regions.beside(geometry, land) & np.isin(ROWS[cells], (1, 2))).any(), "the sea shelves"
    joined = cells.copy()
    tiles.join(joined, geometry)
    assert np.array_equal(joined, cells), "across the edges too"


def test_a_recipe_gives_the_same_map_everywhere_and_another_seed_another():
    digests = [hashlib.sha256(write_map(generate(MapParameters(seed)))).hexdigest()[:12] for seed in (1, 2)]
    assert digests[0] == "3825ba3f7f0e" != digests[1]


def test_more_cities_keep_their_distance_from_those_on_the_map():
    tile_map = own_map().copy()
    site = int(np.flatnonzero(tile_map == 54)[0])
    tile_map.flat[site] = CITY_TERRAIN[2]
    world, outcome = new_world(
        1, GameSetup("ab", ["human"] * 2, own_tables(), tile_map, SetupOptions(130, 130))
    )
    near = world.geometry.disc(site, 6)[0].tolist()
    assert [hex for hex in near if world.is_city_site(hex)] == [site]
    assert outcome.startswith("The map has 1 city and ")


def test_simulate_plays_on_the_map_that_it_is_told_to(tmp_path, monkeypatch, capsys):
    played = []

    def spy(seed, controllers, tile_map, *rest):
        played.append(tile_map)
        return on_map(seed, controllers, tile_map, *rest)

    monkeypatch.setattr("port.games.powerbattle.setups.flags.on_map", spy)
    tile_map = generate(MapParameters(1, 20, 16))
    (tmp_path / "mine.map").write_bytes(write_map(tile_map))
    for flags in (["--size", "16x12"], ["--map", str(tmp_path / "mine.map")]):
        main(
            [
                "simulate",
                "powerbattle",
                "--seats=random,random",
                "--games=2",
                "--max-turns=1",
                "--json",
                *flags,
            ]
        )
        assert json.loads(capsys.readouterr().out)["draws"] == 2
    assert played[0].shape == played[1].shape == (12, 16)
    assert not np.array_equal(played[0], played[1])
    assert np.array_equal(played[2], tile_map)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("powerbattle --size 50x48", "multiples of 4"),
        ("powerbattle --size 4000x4000", "from 8 to 124"),
        ("powerbattle --map missing.map", "missing.map"),
        ("powerbattle --size 8x8 --map any.map", "cannot go with"),
        ("steel-fortress --size 48x48", "unrecognized arguments: --size"),
        ("superdom --map any.map", "unrecognized arguments: --map"),
    ],
)
def test_simulate_refuses_in_one_line(capsys, arguments, cause):
    assert main(["simulate", *arguments.split()])
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
