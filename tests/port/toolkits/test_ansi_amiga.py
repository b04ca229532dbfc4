import unicodedata

import numpy as np
import pytest

from port.errors import InputError
from port.toolkits.ansi import Cell, Console
from port.toolkits.ansi.amiga import AmigaTerminal
from port.toolkits.ansi.display import draw_cells
from port.toolkits.ansi.emulator import CP437
from port.toolkits.program import KeyDown, MouseDown, MouseMove, MouseUp, Timer, Typed
from tests.support.driver import Driver


class Door:
    """Draws 240 letters, waits two seconds, and writes a row of 60 for each character typed."""

    keys, title = (), "Door"

    def __init__(self):
        self.console, self.heard, self.closed = Console(), [], False

    def run(self):
        page, timer = self.console.page, Timer(2)
        for y in range(4):
            page.text(0, y, "x" * 60)
        for ink in range(16):
            page.put(ink, 5, "█", ink)
        try:
            while True:
                self.console.show()
                event = yield timer
                self.heard.append(event)
                if event is None:
                    timer = None
                elif isinstance(event, Typed):
                    page.text(0, 8, event.character * 60)
        finally:
            self.closed = True


def start(baud=None, mode=None):
    door = Door()
    terminal = AmigaTerminal(door, baud, mode)
    return door, terminal, Driver(terminal)


def glyph(character):
    return draw_cells([[Cell(character, 1, 0)]])


def test_the_sixteen_colours_are_those_of_vga():
    frame = start()[2].frame()
    assert frame.shape == (400, 640, 3)
    assert " ".join(bytes(frame[88, 8 * ink]).hex() for ink in range(16)) == (
        "000000 aa0000 00aa00 aa5500 0000aa aa00aa 00aaaa aaaaaa "
        "555555 ff5555 55ff55 ffff55 5555ff ff55ff 55ffff ffffff"
    )
    assert (frame[:16, :8, 0] == glyph("x") * 0xAA).all()


@pytest.mark.parametrize(("mode", "top"), [(None, 0), ("pal-hires-laced", 56)])
def test_the_mouse_counts_cells(mode, top):
    door, _, driver = start(mode=mode)
    for event in (
        MouseMove(17, top + 33),
        MouseMove(23, top + 47),
        MouseDown(639, top + 383),
        MouseUp(0, top),
    ):
        driver.runner.post(event)
    assert door.heard == [MouseMove(2, 2), MouseDown(79, 23), MouseUp(0, 0)]


def test_a_modem_takes_its_time_and_timers_wait_for_it():
    door, terminal, driver = start(300)
    driver.do("wait 2.01")
    assert str(terminal.emulator.page).count("x") == 60 - len("\x1b[0m\x1b[2J\x1b[H")
    door.console.redraw()
    seconds = len(door.console.take()) / 30
    driver.do(f"wait {seconds - 0.1:.2f}")
    assert terminal.emulator.page == door.console.page
    assert door.heard == []
    driver.do("wait 0.2")
    assert door.heard == [None]


def test_a_running_timer_stands_still_while_bytes_arrive():
    door, terminal, driver = start()
    driver.do("wait 1")
    terminal.baud = 300
    driver.do("type a", "wait 3")
    assert None not in door.heard
    driver.do("wait 1")
    assert None in door.heard


def test_a_key_cuts_a_redraw_short_and_is_not_lost():
    door, terminal, driver = start(300)
    driver.do("wait 1", "type ab")
    assert str(terminal.emulator.page).count("x") == 240
    assert terminal.emulator.page.lines()[8].strip() == "a" * 60
    assert [event.character for event in door.heard if isinstance(event, Typed)] == ["a", "b"]


def test_f2_and_the_status_line_change_the_speed():
    door, terminal, driver = start(1200)
    before = driver.frame()
    driver.keys("f2")
    assert " 300 baud" in str(terminal.status_line())
    assert (driver.frame()[384:] != before[384:]).any()
    driver.runner.post(MouseDown(200, 390))
    driver.do("wait 0.1")
    assert "Full speed" in str(terminal.status_line())
    assert terminal.emulator.page == door.console.page
    assert not any(isinstance(event, KeyDown | MouseDown) for event in door.heard)


def test_closing_the_window_closes_the_program():
    door, _, driver = start(300)
    driver.runner.close()
    assert door.closed


@pytest.mark.parametrize(
    ("options", "cause"), [({"baud": -1}, "--baud"), ({"mode": "pal-lores"}, "640 x 400")]
)
def test_bad_options_are_named(options, cause):
    with pytest.raises(InputError, match=cause):
        start(**options)


def test_every_character_has_a_glyph_of_its_own():
    assert len({glyph(character).tobytes() for character in CP437[1:255]}) == 254


def test_blocks_are_exact_and_shades_are_even():
    assert glyph("▀")[:8].all()
    assert glyph("▌")[:, :4].all()
    for one, other in ("▀▄", "▌▐", "█ "):
        assert (glyph(one) + glyph(other) == 1).all()
    assert [set(glyph(shade).sum(axis=1)) for shade in "░▒▓"] == [{2}, {4}, {6}]


def test_lines_join():
    """Each edge of a box character is empty, or is the edge of a straight line."""
    boxes = [character for character in CP437 if unicodedata.name(character).startswith("BOX")]
    assert len(boxes) == 40
    for turn, straight in ((np.asarray, " │║"), (np.transpose, " ─═")):
        edges = {tuple(turn(glyph(box))[edge]) for box in boxes for edge in (0, -1)}
        assert edges == {tuple(turn(glyph(line))[0]) for line in straight}
    for left, right in ("╔═", "═╕", "╟─", "─╢", "╞╪", "┌╥"):
        assert glyph(left)[:, -1].any()
        assert (glyph(left)[:, -1] == glyph(right)[:, 0]).all()


def test_no_letter_has_a_stroke_of_one_row_to_flicker():
    for character in filter(str.isalnum, CP437[:128]):
        ink = np.pad(glyph(character), 1).astype(bool)
        alone = ink[1:-1] & ~ink[:-2] & ~ink[2:]
        assert not (alone[:, 1:] & alone[:, :-1]).any(), character
