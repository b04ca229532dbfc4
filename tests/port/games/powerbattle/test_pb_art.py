"""Our own sheets and title picture: what can be measured of them. Colour differences are CIE76."""

from itertools import combinations, product

import numpy as np
import pytest

from chipset.amiga import MODES
from chipset.rgb12 import to_rgb
from port import games
from port.games.powerbattle.file_formats.map_layout import TILES
from port.games.powerbattle.rules import tiles
from port.games.powerbattle.rules.hexes import geometry_of
from port.games.powerbattle.rules.tables import BUILDABLE
from port.games.powerbattle.screens import colours, sheets
from port.games.powerbattle.screens.assets import GameAssets
from port.games.powerbattle.screens.display import GAME_MODES
from port.games.powerbattle.screens.icons import icon_image
from port.games.powerbattle.screens.map_picture import MapPicture
from port.games.powerbattle.screens.model.map_contents import Icon
from port.games.powerbattle.screens.title_picture import title_picture
from port.resources import DATA
from port.toolkits.assets import Assets
from port.toolkits.paint import grown
from scripts.art.powerbattle import build
from tests.support.battle import BattleDriver
from tests.support.needs import reference
from tests.support.pictures import assert_same

VISIONS = {  # on linear RGB, after Machado, Oliveira and Fernandes (2009), at full severity
    "normal": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
}
XYZ_OF_RGB = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
CITIES = range(sheets.BRIGHT_CITIES, sheets.BRIGHT_CITIES + 4)
UNITS = [*BUILDABLE, *range(sheets.LEVELLED_ICONS, sheets.LEVELLED_ICONS + 6)]
PLAIN_DIFFERENCE = 30
"""Some thirteen times the least that can be seen."""


@pytest.fixture(scope="module")
def assets():
    return GameAssets(Assets([], games.original_names("powerbattle")))


def differences(assets, vision):
    """How far each pen's colour is from each other's, to such an eye."""
    rgb = to_rgb(assets.palette) / 255
    linear = np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)
    xyz = (linear @ np.transpose(VISIONS[vision])).clip(0, 1) @ XYZ_OF_RGB.T / XYZ_OF_RGB.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116).T
    lab = np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=1)
    return np.linalg.norm(lab[:, None] - lab, axis=2)


def tile(assets, number):
    return assets.hexes[sheets.tile_cell(number).slices]


def in_all_colours(assets, number):
    """An icon's pens for each of the eight players, where all of them cover the ground, and that mask."""
    images = [icon_image(assets, Icon(number, (owner,))) for owner in range(8)]
    shared = images[0][1]
    return [pens[shared] for pens, _ in images], shared


def least_between_players(assets, vision):
    """Of all icons and pairs of players, the fewest pixels that differ plainly."""
    is_plain = differences(assets, vision) >= PLAIN_DIFFERENCE
    return min(
        np.count_nonzero(is_plain[one, other])
        for number in (*UNITS, *CITIES)
        for one, other in combinations(in_all_colours(assets, number)[0], 2)
    )


def least_against_terrain(assets, vision):
    """Of all units, players and tiles, the fewest pixels that differ plainly from those they cover."""
    is_plain = differences(assets, vision) >= PLAIN_DIFFERENCE
    terrain, counts = np.stack([tile(assets, number) for number in range(1, TILES)]), []
    for number, owner in product(UNITS, range(8)):
        pens, mask = icon_image(assets, Icon(number, (owner,)))
        counts.append(is_plain[terrain[:, mask], pens[mask]].sum(axis=1).min())
    return min(counts)


@pytest.mark.parametrize("vision", VISIONS)
def test_the_four_colours_differ_plainly(assets, vision):
    apart = differences(assets, vision)
    assert min(apart[pair] for pair in combinations((3, 7, 11, 15), 2)) >= PLAIN_DIFFERENCE


@pytest.mark.parametrize("vision", VISIONS)
def test_every_two_players_differ_plainly_in_every_icon(assets, vision):
    assert least_between_players(assets, vision) >= 20


@pytest.mark.parametrize("vision", VISIONS)
def test_every_unit_of_every_player_stands_out_from_every_tile(assets, vision):
    assert least_against_terrain(assets, vision) >= 20


@pytest.mark.parametrize("vision", ["protanopia", "deuteranopia"])
def test_the_simulation_confuses_red_with_green(assets, vision):
    assert differences(assets, vision)[colours.RED, colours.GRASS] < PLAIN_DIFFERENCE
    assert differences(assets, "normal")[colours.RED, colours.GRASS] > 2 * PLAIN_DIFFERENCE


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("size", [6, 4])
def test_the_players_differ_when_zoomed_out(assets, vision, size):
    picture, apart = MapPicture(assets, geometry_of(8, 8), size), differences(assets, vision)
    squares = [picture.image_of(Icon(7, (owner,)))[0] for owner in range(8)]
    assert all((apart[pair] >= PLAIN_DIFFERENCE).mean() >= 1 / 4 for pair in combinations(squares, 2))


@pytest.mark.parametrize("vision", VISIONS)
def test_cities_stand_out_from_grass_and_owned_ones_from_free_ones(assets, vision):
    is_plain = differences(assets, vision) >= PLAIN_DIFFERENCE
    for terrain, number in enumerate(CITIES, 15):
        free, (players, mask) = tile(assets, terrain), in_all_colours(assets, number)
        assert is_plain[free[sheets.HEXAGON], colours.GRASS].mean() >= 1 / 2
        assert min(np.count_nonzero(is_plain[free[mask], pens]) for pens in players) >= 20


def test_every_unit_has_its_own_silhouette_and_a_whole_outline(assets):
    icons = [assets.units[sheets.icon_cell(number).slices] for number in (*UNITS, *CITIES)]
    for icon in icons:
        assert (icon * sheets.HEXAGON)[grown(icon % 2 == 1)].all()
    bodies = [icon % 2 for icon in icons[: len(BUILDABLE)]]
    assert min(np.count_nonzero(one != other) for one, other in combinations(bodies, 2)) >= 8


def test_open_ground_is_quiet(assets):
    """Of the pixels of plains, tundra, fields and desert, few differ sharply from the one to their right."""
    is_sharp = differences(assets, "normal") >= PLAIN_DIFFERENCE
    inside = sheets.HEXAGON[:, 1:] & sheets.HEXAGON[:, :-1]
    for terrain in (*range(24, 28), *range(30, 38), 39, 50, 51, 53, 54):
        pens = tile(assets, terrain)
        assert is_sharp[pens[:, 1:], pens[:, :-1]][inside].mean() <= 1 / 8, terrain


def test_a_coast_shows_water_towards_every_hex_that_a_ship_can_reach(assets):
    edges = (0, 6), (3, 12), (8, 12), (11, 7), (8, 1), (3, 1)
    for mask in range(64):
        water = np.isin(tile(assets, tiles.PLACED_AS[5] + mask), (colours.SHALLOW, colours.SEA))
        reached = np.zeros(water.shape, bool)
        reached[5:7, 6:8] = True
        for _ in range(14):
            reached = grown(reached) & water
        assert all(reached[edge] for way, edge in enumerate(edges) if mask >> way & 1), mask


def test_coasts_have_no_bright_outline(assets):
    first = tiles.PLACED_AS[5]
    used = np.unique([tile(assets, first + mask) for mask in range(64)])
    assert not {colours.WHITE, colours.LIGHT_GREY, colours.SAND, colours.SKY} & set(used.tolist())


@pytest.mark.parametrize("mode", ["ntsc-lores", "pal-lores-laced", "ntsc-hires", "pal-hires-laced-overscan"])
def test_the_title_shows_its_picture_above_its_buttons(tmp_path, assets, mode):
    driver = BattleDriver(tmp_path, mode=mode)
    width, height = MODES[mode].width, MODES[mode].height
    picture = to_rgb(assets.palette)[title_picture(width, height, assets.palette)]
    assert_same(driver.frame()[: height * 2 // 3], picture[: height * 2 // 3])


@pytest.mark.parametrize("mode", GAME_MODES)
def test_every_mode_is_filled_and_keeps_the_whole_name(assets, mode):
    width, height = MODES[mode].width, MODES[mode].height
    pens = title_picture(width, height, assets.palette)
    assert pens.shape == (height, width)
    rows, columns = np.nonzero(pens[: height // 4] == colours.SAND)
    assert min(rows.min(), columns.min(), width - 1 - columns.max()) > 0
    assert np.ptp(columns) > 0.75 * width


def test_the_title_keeps_its_colours_in_another_palette(assets):
    reordered = assets.palette[::-1]
    ours, theirs = (to_rgb(each)[title_picture(320, 256, each)] for each in (assets.palette, reordered))
    assert np.linalg.norm(ours.astype(int) - theirs, axis=2).max() <= 72


def test_the_title_keeps_all_its_pens_with_the_authors_sheets(assets):
    theirs = GameAssets(Assets([reference("powerbattle/iff")], games.original_names("powerbattle"))).palette
    assert theirs != assets.palette
    assert np.array_equal(title_picture(320, 256, theirs), title_picture(320, 256, assets.palette))


def test_the_sheets_are_what_the_scripts_build():
    for name, content in build():
        assert (DATA / name).read_bytes() == content, name
