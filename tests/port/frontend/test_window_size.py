"""How large the picture is in a real window, under a window manager."""

import numpy as np
import pytest

from port import games
from port.toolkits.program import PANEL_WIDTH
from port.toolkits.settings import Settings
from port.tools.launcher.program import Launcher
from tests.support.driver import Driver
from tests.support.xvfb import (
    RealWindow,
    at_the_start_of_a_minute,
    stretched,
    wait_until,
    window_manager,
    x_server,
)


def shows(window, runner, desktop):
    """Whether the window shows this screen centred and sharp, at the true shape and 80% of the height."""
    left, top, width, height = window.area()
    assert top + height <= desktop[1]
    shown = window.pixels(*desktop)[top : top + height, left : left + width]
    frame, viewport = runner.screen.frame(), runner.screen.viewport
    if panel := runner.side_panel:
        frame = np.hstack([frame, np.zeros((320, 4, 3), np.uint8), panel.frame()[:, :PANEL_WIDTH]])
        viewport = viewport._replace(width=frame.shape[1])
    shape = viewport.width * viewport.pixel_aspect / viewport.height
    down = height // viewport.height
    whole = viewport.width * round(down * viewport.pixel_aspect), viewport.height * down
    for across, rows in ((round(height * shape), height), whole):
        if rows >= 0.8 * desktop[1] and across <= width and across / rows == pytest.approx(shape, rel=0.05):
            x, y = (width - across) // 2, (height - rows) // 2
            expected = np.pad(
                stretched(frame, across, rows), ((y, height - rows - y), (x, width - across - x), (0, 0))
            )
            if np.abs(shown - expected).max() <= 1:
                return True
    return False


@pytest.mark.parametrize("desktop", [(1920, 1080), (1366, 768)])
@at_the_start_of_a_minute()
def test_the_launcher_and_every_game_from_it_fill_the_desktop(desktop):
    with x_server(desktop) as display, window_manager(display):
        for number in range(1, len(games.NAMES) + 1):
            twin = Driver(Launcher(Settings(), print, seed=1))
            with RealWindow(display, "Rasterfront", "launcher", "--seed", 1) as window:
                wait_until(lambda: shows(window, twin.runner, desktop))  # noqa: B023
                window.xdotool("key", number)
                twin.do(f"key {number}", "wait 5")
                wait_until(lambda: shows(window, twin.runner, desktop))  # noqa: B023
