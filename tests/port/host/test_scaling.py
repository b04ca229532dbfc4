import pytest

from chipset.amiga import MODES
from chipset.fuzeplus import Lcd
from port.host.scaling import opening_size, placement, screen_pixel, whole_scales


@pytest.mark.parametrize(
    ("mode", "window", "scales"),
    [
        ("pal-hires-laced", (1920, 1080), (2, 2)),
        ("pal-hires", (1440, 900), (1, 2)),
        ("pal-lores", (1440, 900), (3, 3)),
        ("pal-lores-laced", (1440, 900), (2, 1)),
        ("ntsc-lores", (1920, 1080), (4, 5)),
        ("ntsc-hires", (1440, 1080), (2, 5)),
    ],
)
def test_scales_follow_the_pixels_shape(mode, window, scales):
    assert whole_scales(MODES[mode].viewport, *window) == scales


@pytest.mark.parametrize("first", MODES)
def test_every_mode_fits_the_window_that_any_mode_opens_on_a_laptop(first):
    width, height = opening_size(MODES[first].viewport, 1440, 900)
    assert width <= 1440
    assert height <= 820
    assert all(whole_scales(mode.viewport, width, height) for mode in MODES.values())


def test_the_launchers_window_has_room_for_the_lcd_twice_over():
    assert whole_scales(Lcd().viewport, *opening_size(MODES["pal-hires-laced"].viewport, 1440, 900)) == (2, 2)


def test_true_aspect():
    assert placement(MODES["ntsc-lores"].viewport, 2000, 1040, true_aspect=True)[2:] == (1408, 1040)


@pytest.mark.parametrize("window", [(640, 512), (1301, 1077), (2880, 1800), (300, 200), (1, 1)])
@pytest.mark.parametrize("true_aspect", [False, True])
def test_the_mouse_finds_the_corners(window, true_aspect):
    viewport = MODES["pal-hires-laced"].viewport
    place = placement(viewport, *window, true_aspect)
    assert screen_pixel(viewport, place, place.x + 0.9, place.y) == (0, 0)
    assert screen_pixel(viewport, place, -5, 99999) == (0, 511)
    if place.width >= 640:
        assert screen_pixel(viewport, place, place.right - 0.1, place.bottom - 1) == (639, 511)
