"""A real window on a virtual X server, worked by xdotool and read back from the server."""

import os
import subprocess
import sys
import time

import numpy as np
from PIL import ImageGrab

from scripts.xvfb import DESKTOP, virtual_display
from tests.support.needs import ROOT, program


def x_server():
    program("Xvfb")
    return virtual_display()


class RealWindow:
    def __init__(self, display, title, *arguments):
        self._display, self._environment = display, os.environ | {"DISPLAY": display}
        self.xdotool("mousemove", DESKTOP[0] - 1, DESKTOP[1] - 1)
        command = [sys.executable, "-m", "port", *map(str, arguments)]
        self.process = subprocess.Popen(command, cwd=ROOT, env=self._environment)
        self.id = self.xdotool("search", "--sync", "--onlyvisible", "--name", title).split()[0]
        self.xdotool("windowmove", self.id, 0, 0, "windowfocus", "--sync", self.id)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def xdotool(self, *arguments):
        command = [program("xdotool"), *map(str, arguments)]
        return subprocess.run(
            command, env=self._environment, check=True, capture_output=True, text=True, timeout=60
        ).stdout

    def resize(self, width, height):
        self.xdotool("windowsize", "--sync", self.id, width, height)

    def pixels(self, width, height):
        return np.asarray(ImageGrab.grab((0, 0, width, height), xdisplay=self._display))

    def settled(self, expected):
        """The window's pixels, once they are as expected or patience has run out."""
        for _ in range(200):
            pixels = self.pixels(*expected.shape[1::-1])
            if np.array_equal(pixels, expected):
                break
            time.sleep(0.1)
        return pixels


def letterboxed(frame, across, down, width, height):
    large = frame.repeat(down, axis=0).repeat(across, axis=1)
    top, left = (height - large.shape[0]) // 2, (width - large.shape[1]) // 2
    return np.pad(
        large, ((top, height - top - large.shape[0]), (left, width - left - large.shape[1]), (0, 0))
    )
