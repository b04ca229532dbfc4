import random
import re
import subprocess
import sys

import pytest

from chipset.geometry import Rect
from port.errors import InputError
from port.toolkits.ansi import Cell, Console, Emulator, Page
from port.toolkits.ansi.ans import read_ans, write_ans
from port.toolkits.ansi.page import BLUE, DOUBLE, PRINTABLE, RED, YELLOW, clean
from tests.support.ansi_screens import PyteTerminal

CHARACTERS = sorted(PRINTABLE)
AGREED = re.compile(rb"\x1b\[(\d*[ABCD]|(\d+(;\d+)?)?H|2J|K|(;?(0|1|3[0-7]|4[0-7]))+m)|\r\n?")


def scribble(page, chance):
    for _ in range(chance.choice([1, 3, 30])):
        area = Rect(*(chance.randint(*ends) for ends in ((-9, 79), (-3, 23), (2, 90), (2, 9))))
        colours = chance.randrange(16), chance.choice([0, chance.randrange(8)])
        match chance.randrange(5):
            case 0:
                page.fill(area)
            case 1:
                page.box(area, *colours)
            case 2:
                page.text(area.x, area.y, "".join(chance.choices(CHARACTERS, k=area.width)), *colours)
            case _:
                for x in chance.sample(range(80), 20):
                    page.put(x, area.y, chance.choice(CHARACTERS), chance.randrange(16), chance.randrange(8))


@pytest.mark.parametrize("seed", range(6))
def test_random_pages_reach_pyte_and_our_emulator_alike(seed, confined_files):
    chance, console, ours, theirs = random.Random(seed), Console(), Emulator(), PyteTerminal()
    for _ in range(25):
        if chance.random() < 0.1:
            console.page.clear()
        scribble(console.page, chance)
        console.cursor = chance.choice([None, (chance.randrange(80), chance.randrange(24))])
        console.show()
        data = console.take()
        cut = chance.randint(0, len(data))
        for terminal in (ours, theirs):
            terminal.feed(data[:cut])
            terminal.feed(data[cut:])
            assert terminal.page.seen() == console.page.seen()
            assert terminal.cursor == (console.cursor or (79, 23))
        assert not re.search(rb"[\x00-\x1f\x7f\xff]", AGREED.sub(b"", data))
    assert ours.scrolled == 0


def test_a_full_page_does_not_scroll():
    console, terminal = Console(), Emulator()
    console.page.fill(console.page.rect, "#", YELLOW, BLUE)
    console.show()
    terminal.feed(console.take())
    assert terminal.page.lines() == ["#" * 80] * 23 + ["#" * 79 + " "]


def test_only_changes_are_sent_until_a_redraw():
    console = Console()
    console.page.text(0, 2, "Crew 4 of 4, and a long line after it")
    console.show()
    first = console.take()
    console.show()
    assert console.take() == b""
    console.redraw()
    assert console.take() == first
    console.page.fill(Rect(5, 2, 75, 1))
    console.page.text(5, 2, "3", RED)
    console.show()
    assert console.take() == b"\x1b[3;6H\x1b[31m3 \x1b[K\x1b[24;80H"


def test_plain_text_has_no_escapes():
    console = Console(ansi=False)
    console.page.text(0, 0, "unseen")
    console.show()
    console.say("Zoë\x1b[2J\nwins")
    console.say("Again? ", end="")
    assert console.take() == b"Zo\x89?[2J\r\nwins\r\nAgain? "


def test_text_stays_text():
    assert clean("a\x1b\x9b\r\n\x7f\xa0e\u0301 Łódź 日") == "a????? é Lódz ?"
    page = Page(6, 1)
    assert page.text(-1, 0, "x\x1b[31mred") == 8
    assert page.lines() == ["?[31mr"]


def test_a_bright_paper_is_refused():
    with pytest.raises(ValueError, match="papers 0 to 7"):
        Page().text(0, 0, "x", RED, YELLOW)


def test_boxes_and_pasting():
    card, page = Page(4, 3), Page(6, 3)
    card.box(card.rect, YELLOW, frame=DOUBLE)
    page.fill(page.rect, "░", RED, BLUE)
    page.paste(3, 0, card, transparent=True)
    page.paste(-2, 0, card)
    page.text(2, 1, "x", YELLOW)
    assert page.lines() == ["═╗░╔══", " ║x║░░", "═╝░╚══"]
    assert page[2, 1] == Cell("x", YELLOW, BLUE)


def test_the_emulator_wraps_scrolls_and_drops_what_it_does_not_know():
    terminal = Emulator(4, 2)
    terminal.feed(b"abcdef\x1b[?25l\x1b[s\x1b[" + b"9" * 9000 + b"D\x03\x1b[ug\r\nh")
    assert terminal.page.lines() == ["♥fg ", "h   "]
    assert terminal.scrolled == 1


@pytest.mark.parametrize("width", [11, 80])
def test_an_ans_file_keeps_its_picture_and_size(width, confined_files):
    chance, page = random.Random(width), Page(width, 30)
    for _ in range(9):
        scribble(page, chance)
    assert read_ans(write_ans(page) + b"\x1aSAUCE00") == page


@pytest.mark.parametrize(
    ("data", "cause"), [(b"x" * 300_000, "256 KB"), (b"x\r\n" * 501, "500 rows")], ids=[0, 1]
)
def test_an_ans_file_past_the_limits_is_named(data, cause):
    with pytest.raises(InputError, match=cause):
        read_ans(data)


def test_the_console_imports_no_display():
    code = "import sys, port.toolkits.ansi.ans; print({'pyglet', 'moderngl', 'chipset.gl'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True, timeout=60).strip() == "set()"
