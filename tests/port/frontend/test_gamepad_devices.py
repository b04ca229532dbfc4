"""pyglet's own controllers and joysticks, on made-up devices, in a real window."""

import subprocess
import sys

from tests.support.needs import ROOT
from tests.support.xvfb import x_server


def test_plugging_in_playing_and_unplugging(monkeypatch):
    with x_server() as display:
        monkeypatch.setenv("DISPLAY", display)
        command = [sys.executable, "-m", "tests.support.gamepad_window"]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120, check=False)
    assert (done.returncode, done.stderr, done.stdout.split()) == (0, "", ["finished"])
