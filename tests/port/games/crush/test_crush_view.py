"""What the game screen shows."""

import numpy as np
import pytest

from chipset.amiga import Amiga
from chipset.rgb12 import to_rgb
from port.engine.host import MatchHost
from port.games.crush import opponent
from port.games.crush.rules.game import Crush
from port.games.crush.rules.pitch import Pitch
from port.games.crush.screens import action_buttons, bar, bar_pens, side_bar
from port.games.crush.screens import pens as p
from port.games.crush.screens.animation import Animator
from port.games.crush.screens.display import GameDisplay, Preferences
from port.games.crush.screens.sounds import Sounds
from tests.support.crush_screen import MatchDriver, at, ball_found, middle_of, scrimmage


def test_the_copper_gives_the_bar_its_own_colours_and_the_view_cycles(tmp_path):
    driver = MatchDriver(scrimmage(), tmp_path)
    driver.display.screen.bitmap.write(0, 318, np.tile(np.arange(16, dtype=np.uint8), (6, 40)))
    before, palette = driver.frame(), driver.display.screen.palette[:16]
    assert before.shape == (400, 640, 3)
    assert (before[318:320] == to_rgb(palette * 40)).all()
    assert (before[322:324] == to_rgb([bar_pens.OWN.get(pen, palette[pen]) for pen in range(16)] * 40)).all()
    driver.do("wait 0.13")
    changed = (driver.frame() != before).any(axis=2)
    assert np.flatnonzero(changed[318, :16]).tolist() == [p.PULSE_A, p.PULSE_B, p.FLASH]
    assert not changed[322:].any()


@pytest.mark.parametrize(
    ("steps", "signs"),
    [
        (["key shift+right"], (1, 0)),
        (["press shift+left", "press shift+up"], (-1, -1)),
        (["move 300 318", "wait 0.3"], (0, 1)),
        (["move 300 100", "press mouse-left", "move 333 71", "release mouse-left"], (-1, 1)),
        ([f"click {bar.MAP.right - 1} {bar.MAP.y}"], (1, -1)),
        (["key s", *["key left"] * 9], (-1, 0)),
    ],
)
def test_scrolling_leaves_what_a_fresh_drawing_would(tmp_path, steps, signs):
    driver = MatchDriver(scrimmage(), tmp_path)
    start = driver.camera.at
    driver.do(*steps, "wait 0.2")
    assert tuple(np.sign(np.subtract(driver.camera.at, start))) == signs
    assert not driver.scene.marks
    fresh = GameDisplay(driver.scene.pitch, Preferences(), Sounds(Amiga()))
    vars(fresh.scene).update(vars(driver.scene))
    vars(fresh.camera).update(vars(driver.camera))
    fresh.draw()
    assert (driver.display.screen.bitmap.read() == fresh.screen.bitmap.read()).all()


def test_a_scroll_writes_only_the_strip_that_comes_in_and_a_word_more(tmp_path):
    driver = MatchDriver(scrimmage(), tmp_path)
    bitmap, start, written = driver.display.screen.bitmap, driver.camera.at, []
    write = bitmap.write
    bitmap.write = lambda x, y, pens, mask: (written.append((x, y, pens.shape)), write(x, y, pens, mask))
    driver.keys("shift+right")
    step = driver.camera.at[0] - start[0]
    assert 0 < step < p.TILE_WIDTH
    assert [each for each in written if each[1] < 320] == [(624 - step, 0, (320, step + 16))]


def test_a_runner_leaves_no_trail(tmp_path):
    driver = MatchDriver(scrimmage(), tmp_path)
    driver.keys("z")
    before = driver.display.screen.bitmap.read()[:320]
    driver.keys("left left up enter enter")
    driver.do("wait 1")
    driver.click_tile(at(15, 14))
    driver.do("key enter", "wait 1", "key down", "key enter", "key enter", "wait 1")
    assert driver.state.players[0].tile == at(15, 15)
    assert (driver.display.screen.bitmap.read()[:320] == before).all()


def test_the_map_has_the_manuals_colour_code(tmp_path):
    def colour(driver, x, y):
        return driver.display.screen.bitmap.read(bar.MAP)[2 * y + 1, 2 * x]

    driver = MatchDriver(scrimmage(), tmp_path)
    places = {(6, 0): p.STEEL, (8, 1): p.WHITE, (8, 30): bar_pens.ELECTRIC, (15, 15): 9, (25, 15): 10}
    assert {place: colour(driver, *place) for place in places} == places
    assert bar.ball_status(driver.scene) == ("Pads left", "8")
    driver = MatchDriver(ball_found(scrimmage(), carrier=0), tmp_path)
    assert (colour(driver, 29, 29), colour(driver, 2, 2)) == (bar_pens.ELECTRIC, bar_pens.NAVY)
    assert bar.ball_status(driver.scene) == ("Ball to goal", "12")


def test_the_side_bar_and_overhead_buttons(tmp_path):
    driver = MatchDriver(scrimmage(), tmp_path)
    bitmap = driver.display.screen.bitmap
    before = bitmap.read()
    driver.press("side bar")
    player = driver.scene.pitch.players[0]
    assert (
        bitmap.read(side_bar.AREA) == side_bar.picture(driver.scene.pitch, player, side_bar.abilities)
    ).all()
    driver.do("move 100 230")
    assert driver.scene.hint == "PA: Pads activated"
    driver.keys("s")
    driver.press("overhead back")
    assert driver.scene.overhead == "DA"
    assert (bitmap.read()[:320] != before[:320]).any()
    driver.press("overhead")
    assert driver.scene.overhead is None


def test_every_button_lies_under_its_own_middle():
    assert [action_buttons.button_at(*middle_of(name)) for name in action_buttons.BUTTONS] == list(
        action_buttons.BUTTONS
    )


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_events_bring_the_scene_to_the_next_view(seed):
    def standing(state):
        players = [(each.tile, each.status) for each in state.players]
        return players, state.carrier, state.loose_ball, state.untried_pads, state.live_goal, state.current

    game = Crush.start(seed, ["easy"] * 3)
    game.opening, host = (), MatchHost(game, opponent.create)
    updates = host.seat(None).updates()
    display = GameDisplay(Pitch(game.view(None).state), Preferences(), Sounds(Amiga()))
    animator = Animator(display)
    animator.skipping = True
    while game.state.turn < 10 and host.step():
        if updates:
            assert not list(animator.play(updates.popleft().events))
            assert standing(display.scene.pitch.state) == standing(game.state)
    assert host.version > 30
