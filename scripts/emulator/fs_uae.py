"""FS-UAE as a 512 KB OCS A500 on its built-in ROM, on a virtual X server of its own."""

import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image

from chipset.arrays import Rgb
from scripts.xvfb import virtual_display

PROGRAMS = "fs-uae", "Xvfb", "xdotool"
LEFT, RIGHT = 1, 3
_TIMEOUT_SECONDS = 240
_SETTINGS = {
    "amiga_model": "A500",
    "kickstart_file": "internal",
    "chip_memory": 512,
    "slow_memory": 0,
    "floppy_drive_volume": 0,
    "warp_mode": 1,
    "window_width": 160,
    "window_height": 120,
    "video_sync": 0,
    "screenshots_output_mask": 1,
    "keyboard_key_s": "action_screenshot",
}


class EmulatorError(Exception):
    """FS-UAE could not be run, or showed no picture in time."""


def version() -> str:
    answer = subprocess.run(["fs-uae", "--version"], capture_output=True, text=True, check=True)
    return f"FS-UAE {answer.stdout.strip()}"


class FsUae:
    """A running FS-UAE, driven through xdotool."""

    def __init__(self, process: subprocess.Popen[bytes], environment: dict[str, str], shots: Path) -> None:
        self._process, self._environment, self._shots = process, environment, shots
        self._shown: Rgb | None = None
        self._xdotool("search", "--sync", "--onlyvisible", "--name", "FS-UAE", "windowfocus", "--sync")

    def _xdotool(self, *arguments: object) -> None:
        command = ["xdotool", *map(str, arguments)]
        subprocess.run(
            command, env=self._environment, check=True, capture_output=True, timeout=_TIMEOUT_SECONDS
        )

    def click(self, button: int) -> None:
        """Holds a button until the picture changes, because a busy emulator can miss a timed click."""
        self._xdotool("mousedown", button)
        for shot in self._screenshots("answer to a click"):
            if not self._is_shown(shot):
                break
        self._xdotool("mouseup", button)

    def screenshot(self) -> Rgb | None:
        """The emulator's own screenshot of its whole frame, or None if it did not answer the key."""
        for old in self._shots.iterdir():
            old.unlink()
        self._xdotool("key", "s")
        for _ in range(40):
            time.sleep(0.05)
            for path in self._shots.iterdir():
                if path.read_bytes()[-8:-4] == b"IEND":
                    with Image.open(path) as image:
                        return np.asarray(image.convert("RGB"))
        return None

    def _screenshots(self, awaited: str) -> Iterator[Rgb]:
        """One screenshot after another. When the time is up, the error names what was `awaited`."""
        deadline = time.monotonic() + _TIMEOUT_SECONDS
        while time.monotonic() < deadline:
            if self._process.poll() is not None:
                raise EmulatorError(f"FS-UAE ended with status {self._process.returncode}")
            if (shot := self.screenshot()) is not None:
                yield shot
        raise EmulatorError(f"no {awaited} came in {_TIMEOUT_SECONDS} seconds")

    def _is_shown(self, shot: Rgb) -> bool:
        return self._shown is not None and np.array_equal(shot, self._shown)

    def next_picture(self) -> Rgb:
        """Waits for a new picture that stands still. The loader's screen is of one colour."""
        shots = self._screenshots("new and steady picture")
        last, repeats = None, 0
        while True:
            shot = next(shots)
            middle = shot[64:-128, 64:-64]
            if (middle == middle[0, 0]).all() or self._is_shown(shot):
                last = None
                time.sleep(0.3)
                continue
            repeats = repeats + 1 if last is not None and np.array_equal(shot, last) else 0
            last = shot
            if repeats == 2:
                self._shown = shot
                return shot


@contextmanager
def _running(command: list[str], environment: dict[str, str]) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(2)
            except subprocess.TimeoutExpired:
                process.kill()


@contextmanager
def booted(disk: bytes, standard: str, **settings: object) -> Iterator[FsUae]:
    """Run FS-UAE with a disk in its drive, and stop it afterwards. `settings` are more of its options."""
    with tempfile.TemporaryDirectory() as scratch, virtual_display((320, 240)) as display:
        image, shots = Path(scratch, "disk.adf"), Path(scratch, "shots")
        image.write_bytes(disk)
        shots.mkdir()
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": scratch,
            "DISPLAY": display,
            "ALSOFT_DRIVERS": "null",
            "LP_NUM_THREADS": "0",
        }
        own = {"floppy_drive_0": image, "screenshots_output_dir": shots, "ntsc_mode": int(standard == "NTSC")}
        flags = [f"--{name}={value}" for name, value in (_SETTINGS | own | settings).items()]
        with _running(["fs-uae", *flags], environment) as process:
            yield FsUae(process, environment, shots)
