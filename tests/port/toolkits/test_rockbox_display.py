"""Rockbox's captures, shown at each depth."""

import numpy as np
import pytest
from PIL import Image

from chipset import rgb565
from chipset.geometry import Rect
from port.toolkits.rockbox.display import Display, greys
from tests.support.needs import reference


def shown(name, depth):
    capture = np.asarray(Image.open(reference(name)).convert("RGB"))
    display = Display(depth)
    display.pixels[:] = rgb565.from_rgb(capture)
    display.update()
    return capture.astype(int), display.lcd.frame()


@pytest.mark.parametrize("name", ["board_all_items_cursor_2_2", "help", "numpad_invest", "news_over_board"])
def test_a_screen_of_few_colours_is_exact_in_4_bits(name):
    assert np.array_equal(*shown(f"superdom/captures/{name}.png", "4bit"))


@pytest.mark.parametrize(("name", "steps"), [("menu_start", 1), ("splash_no_money", 2)])
def test_a_menu_gives_up_only_steps_of_its_gradient(name, steps):
    capture, frame = shown(f"superdom/captures/{name}.png", "4bit")
    assert (capture != frame).any(axis=(1, 2)).sum() == steps
    assert abs(capture - frame).max() <= 9


def test_anti_aliased_text_is_quantised_closely():
    capture, frame = shown("fuzeplus/captures/aa_menu.png", "4bit")
    assert len(np.unique(capture.reshape(-1, 3), axis=0)) > 16
    assert abs(capture - frame).mean() < 1
    assert np.array_equal(*shown("fuzeplus/captures/aa_menu.png", "rgb565"))


def test_in_grey_the_sides_and_their_pieces_stand_apart():
    board = np.array([0x52AA, 0x4CC5, 0xAD55, 0x58F4], np.uint16)
    for words in (board, ~board):  # the cursor inverts
        dark, green, light, purple = greys(words).astype(int)
        assert min(abs(dark - light), abs(dark - green), abs(light - purple), abs(green - purple)) >= 4


@pytest.mark.parametrize("depth", ["4bit", "rgb565", "grey"])
def test_a_partial_update_leaves_the_rest_as_it_was_shown(depth):
    display = Display(depth)
    display.pixels[:] = 0xFFFF
    display.update(Rect(1, 2, 3, 4))
    assert display.lcd.frame().any(axis=2).sum() == 12
