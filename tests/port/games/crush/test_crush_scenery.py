import msgspec
import numpy as np
import pytest

from chipset.amiga import Screen
from port.games.crush.rules.arena import ARENA_SIZE, TILE_SETS, coordinates, layout_of
from port.games.crush.rules.arena_files import own_arenas
from port.games.crush.screens import pens as p
from port.games.crush.screens.scenery import Scenery, cycled_colours
from port.games.crush.screens.sounds import VOLUMES, Sounds
from port.games.crush.screens.tile_sheet import cell
from port.toolkits.audio.stream import Levels

each_arena = pytest.mark.parametrize("arena", own_arenas(), ids=lambda arena: arena.name)


def at(picture, tile):
    return cell(picture, *coordinates(tile)[::-1])


def tiles_where(mask):
    return set(
        np.flatnonzero(mask.reshape(ARENA_SIZE, p.TILE_HEIGHT, ARENA_SIZE, p.TILE_WIDTH).any((1, 3))).tolist()
    )


@each_arena
def test_every_pen_has_a_colour_and_none_is_a_jersey(arena):
    scenery = Scenery(arena)
    picture = scenery.picture(layout_of(arena.tiles).pads[:4], 2)
    assert picture.shape == (960, 1152)
    assert set(np.unique(picture)) <= set(p.FIXED | scenery.colours | cycled_colours(0)) - set(p.TEAMS)


@each_arena
def test_nodes_and_lit_goals_pulse_and_traps_flash(arena):
    scenery, layout = Scenery(arena), layout_of(arena.tiles)
    for live in (None, 0, 1, 2, 3):
        picture = scenery.picture([], live)
        goals = layout.goals if live is None else [layout.goals[live]]
        assert tiles_where(np.isin(picture, (p.PULSE_A, p.PULSE_B))) == set(layout.nodes).union(*goals)
    assert {tile for tile in tiles_where(picture == p.FLASH) if arena.tiles[tile] != "~"} == set(layout.traps)


@each_arena
def test_trying_a_pad_changes_only_it_and_its_bin_which_points_at_it(arena):
    scenery, layout = Scenery(arena), layout_of(arena.tiles)
    before = scenery.picture(layout.pads, None)
    for pad in layout.pads:
        bin_ = layout.bin_of(pad)
        assert tiles_where(before != scenery.picture(set(layout.pads) - {pad}, None)) == {pad, bin_}
        mouth = {-ARENA_SIZE: (3, 18), 1: (15, 32), ARENA_SIZE: (26, 18), -1: (15, 3)}[pad - bin_]
        assert at(before, bin_)[mouth] == p.GREEN


def test_a_picture_is_kept_until_the_pads_or_the_goal_change():
    arena = own_arenas()[0]
    scenery, pads = Scenery(arena), list(layout_of(arena.tiles).pads)
    first = scenery.picture(pads, None)
    assert scenery.picture(pads, None) is first
    pads.pop()
    assert (scenery.picture(pads, None) != first).any()


def test_a_wall_shades_the_floor_below_it():
    picture = Scenery(own_arenas()[0]).picture([], None)
    commonest = [np.bincount(at(picture, row * ARENA_SIZE + 15)[:6].ravel()).argmax() for row in (2, 3)]
    assert commonest == [p.SET_DARK, p.SET_MID]


def test_the_sets_differ_and_an_unknown_one_is_the_first():
    sets = [Scenery(msgspec.structs.replace(own_arenas()[0], tile_set=name)) for name in (*TILE_SETS, "../x")]
    assert len({tuple(each.colours.values()) for each in sets}) == 5
    assert np.array_equal(sets[-1].picture([], 0), sets[0].picture([], 0))


def test_the_pulse_stays_blue_and_the_flash_red():
    steps = [cycled_colours(step) for step in range(16)]
    assert all(len({step[pen] for step in steps}) > 3 for pen in (p.PULSE_A, p.PULSE_B, p.FLASH))
    assert all(step[p.PULSE_A] & 15 > step[p.PULSE_A] >> 8 for step in steps)
    assert all(step[p.FLASH] >> 8 > step[p.FLASH] & 15 for step in steps)


def test_each_sound_is_heard_through_paula_from_chip_ram():
    screen = Screen("pal-hires-laced", 4)
    free = screen.machine.ram.available
    sounds, heard = Sounds(screen.machine), set()
    assert not sounds.is_playing
    assert 0 < free - screen.machine.ram.available < 64 * 1024
    for name in VOLUMES:
        sounds.play(name)
        left, right = 128 * sounds.render(150_000, Levels())
        assert np.array_equal(left, right)
        assert np.abs(left).max() > 15
        assert np.abs(np.trim_zeros(left)[-60:]).max() < 5, "it ends without a click"
        heard.add(left.tobytes())
    assert len(heard) == 15
    screen.machine.ram.bytes[:] = 0
    sounds.play("goal")
    assert not sounds.render(9000, Levels()).any()
