"""What a gamepad's sticks and buttons give a program, and whole games played with nothing else."""

from contextlib import closing

import pytest

from chipset.amiga import Screen
from chipset.fuzeplus import Lcd
from port.engine.results import read_results, results_path
from port.frontend.gamepad.screen_keyboard import KEYS
from port.games.steel_fortress.screens.game_map import centre
from port.toolkits.program import KeyDown, KeyUp, MouseDown, MouseMove, MouseUp, Typed, Wheel
from port.toolkits.settings import Settings
from port.tools.launcher.program import Launcher
from tests.support.gamepad import GamepadPlayer


class Listener:
    title, keys, sound = "Listener", (), None

    def __init__(self, screen):
        self.screen, self.heard = screen, []

    def run(self):
        while True:
            event = yield None
            self.heard.append(event)

    def take(self):
        heard, self.heard = self.heard, []
        return heard


def listening(screen=None, **settings):
    player = GamepadPlayer(Listener(screen or Screen("pal-hires-laced")), Settings(**settings))
    return player, player.controls, player.program.take


def pushed(tilt, seconds, holding=(), **settings):
    """How far the pointer goes from the left edge."""
    player, controls, _ = listening(**settings)
    controls.follow_mouse(0, 100)
    for button in holding:
        controls.press(button)
    controls.tilt("leftstick", (tilt, 0))
    player.wait(seconds)
    return controls.pointer[0]


def test_a_stick_that_drifts_moves_nothing_and_needs_no_clock():
    player, controls, heard = listening()
    controls.tilt("leftstick", (0.15, -0.15))
    player.wait(5)
    assert (heard(), controls.deadline) == ([], None)


def test_the_pointers_speed_follows_the_tilt_the_time_the_trigger_and_the_setting():
    assert 0 < pushed(0.5, 1) < pushed(1, 1, ["lefttrigger"]) < pushed(1, 1, pointer_speed=2) < pushed(1, 1)
    assert 0 < pushed(1, 0.06) < 10  # a joystick with switches can be tapped on to a small gadget
    assert pushed(1, 2) == 639


def test_a_clicks_after_the_stick_and_is_enter_after_the_pad():
    player, controls, heard = listening()
    player.click(100, 400)
    x, y = controls.pointer
    assert heard()[-3:] == [MouseMove(x, y), MouseDown(x, y), MouseUp(x, y)]
    player.tap("down a x")
    keys = [KeyDown("down"), KeyUp("down"), KeyDown("enter"), KeyUp("enter")]
    assert heard() == [*keys, MouseDown(x, y, "right"), MouseUp(x, y, "right")]


def test_an_arrow_repeats_while_it_is_held_and_a_trembling_stick_presses_it_once():
    player, controls, heard = listening(Lcd("4bit"))
    for tilt in (0.7, 0.5, 0.65, 0.55):
        controls.tilt("leftstick", (0.1, tilt))
    player.wait(0.3)
    assert heard() == [KeyDown("down")]
    player.wait(1)
    controls.tilt("leftstick", (0, 0))
    *repeats, last = heard()
    assert (set(repeats), len(repeats) > 5, last) == ({KeyDown("down")}, True, KeyUp("down"))


def test_the_right_stick_is_the_wheel_and_the_left_can_be_the_arrows():
    player, controls, heard = listening()
    controls.tilt("rightstick", (0, 1))
    player.tap("leftstick")
    controls.tilt("leftstick", (-1, 0))
    assert heard() == [Wheel(1), KeyDown("left")]


def test_letting_go_releases_what_was_down():
    _, controls, heard = listening()
    controls.press("x")
    controls.tilt("dpad", (1, 0))
    controls.tilt("leftstick", (1, 0))
    heard()
    controls.let_go()
    assert (heard(), controls.deadline) == ([MouseUp(320, 256, "right"), KeyUp("right")], None)


def test_bindings_are_the_gamepads_own():
    player, _, heard = listening(gamepad={"a": "e", "b": "nothing", "x": "crt"}, keys={"e": "up"})
    player.tap("a b")
    assert heard() == [KeyDown("e"), Typed("e"), KeyUp("e")]
    player.tap("x")
    assert player.runner.settings.crt


def test_the_keyboard_types_every_printable_ascii_character_and_keys_with_ctrl():
    player, _, heard = listening()
    keys = [key for row in KEYS for key in row if key.shifted]
    player.type("Space", *(label for key in keys for label in (key.label, "Shift", key.label)))
    typed = [event.character for event in heard() if isinstance(event, Typed)]
    assert sorted(typed) == list(map(chr, range(32, 127)))
    player.type("Ctrl", "s", "Erase", "Esc", "PgDn", "Del")
    pressed = [event for event in heard() if not isinstance(event, KeyUp)]
    assert pressed == [KeyDown("s", amiga=True), *map(KeyDown, ("backspace", "escape", "pagedown", "delete"))]


def test_a_joystick_with_one_button_opens_the_keyboard_from_the_corner():
    player, controls, _ = listening()
    controls.tilt("leftstick", (-1, 1))
    player.wait(1.5)
    assert controls.keyboard_picture is None
    player.wait(1.5)
    assert controls.keyboard_picture is not None


@pytest.mark.parametrize(
    ("line", "fault"),
    [('z = "up"', "no button 'z'"), ('a = "jump"', "no key 'jump'"), ("a = 1", 'like x = "space"')],
)
def test_a_bad_binding_is_named_and_spoils_no_other(tmp_path, line, fault):
    (tmp_path / "settings.toml").write_text(f'[gamepad]\n{line}\nb = "click"\n')
    settings = Settings.read(tmp_path / "settings.toml")
    assert (settings.gamepad, fault in settings.faults[0]) == ({"b": "click"}, True)


def test_a_button_is_rebound_in_the_launcher_with_the_gamepad_itself(home):
    player = GamepadPlayer(Launcher(settings := Settings.read(home / "settings.toml"), print), settings)
    for x, y in ((598, 450), (400, 450)):
        player.click(x, y)
    player.tap("down down a down a b")
    player.click(150, 450)
    assert Settings.read(home / "settings.toml").gamepad == {"x": "click"}


def steel_fortress(player):
    player.click(196, 466)
    player.click(156, 440)
    player.type("Ctrl", "u", "Enter")
    context = player.program.running.screens.context
    while True:
        yield
        if context.desktop.layers.any_open:
            player.type("Enter")
        else:
            player.click(*centre(context.view.board, context.view.owners.index(0)))
            player.type("Ctrl", "e")


def powerbattle(player):
    player.type("a", "Enter")
    while True:
        player.tap("down a")
        yield
        player.type("Ctrl", "e")
        player.type("Enter")
        yield


def crush(player):
    player.click(102, 174)
    while True:
        player.tap("righttrigger")
        yield
        player.type("Shift", "e")
        yield


def superdom(player):
    player.tap("a")
    while True:
        player.wait(30)
        yield
        player.tap("up up a")


def grunt_fest(player):
    while True:
        player.tap("a")
        yield


GAMES = {
    "steel-fortress": steel_fortress,
    "powerbattle": powerbattle,
    "crush": crush,
    "superdom": superdom,
    "grunt-fest": grunt_fest,
}


@pytest.mark.parametrize("name", GAMES)
def test_a_game_is_played_from_the_launcher_to_its_end(home, name):
    """The player mostly ends each turn, and loses."""
    player, results = GamepadPlayer(Launcher(Settings(), print, seed=2)), results_path(home / "saves" / name)
    with closing(player.runner):
        player.tap(" ".join(["down"] * list(GAMES).index(name)) + " a")
        for _ in zip(range(1500), GAMES[name](player), strict=False):
            player.wait(1)
            if results.exists():
                break
    assert len(read_results(results, name)) == 1
