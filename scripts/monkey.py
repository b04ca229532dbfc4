"""Sends seeded random keys and clicks to the games and tools, and reports each crash and dead end."""

import argparse
import random
import sys
import traceback
import zlib
from collections import deque
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from unittest.mock import patch

from port import games
from port.files import write_file
from port.frontend.gamepad.controls import GamepadControls
from port.frontend.runner import Runner
from port.resources import DATA
from port.toolkits import program as p
from port.toolkits.assets import Assets
from port.toolkits.gamepad import BUTTONS
from port.toolkits.keys import NAMED_KEYS, parse_key
from port.toolkits.launch import Launch
from port.toolkits.settings import Settings
from port.tools.cards.program import CardShow
from port.tools.launcher.program import Launcher
from port.tools.replay.program import Replay
from port.tools.replay.seekable import SeekableRecording
from port.tools.viewer.program import Viewer
from scripts.environment import ROOT
from scripts.sandbox import sandbox

_KEYS = [
    *sorted(NAMED_KEYS - {"f8", "f12"}),
    *"abcdefghijklmnopqrstuvwxyz0123456789*+-.,/[]{}~\\KPNABCHLRTUW?!é",
]
_FAVOURITES = "enter", "space", "tab", "escape", "up", "down", "left", "right"
_STUCK = 1500
"""Events with no change on the screen that count as a dead end."""
_SAMPLES = ROOT / "tests" / "samples"


def _launch(name: str, folder: Path, seed: int) -> Launch:
    return Launch(folder / "saves" / name, Assets(), seed, warn=lambda _: None)


def _game(name: str, folder: Path, seed: int) -> p.Program:
    return games.program_of(name, _launch(name, folder, seed))


def _replay(folder: Path, seed: int) -> p.Program:
    """A replay of one of the games' sample recordings. The seed chooses the game."""
    name = list(games.NAMES)[seed % len(games.NAMES)]
    return Replay(SeekableRecording(_SAMPLES / name / "recording-v1.json"), _launch(name, folder, seed))


def _launcher(folder: Path, seed: int) -> p.Program:
    """The launcher, with a save and a recording of each game to list."""
    for name in games.NAMES:
        for sample, place in (("save", f"{name}/autosave"), ("recording", f"{name}-recordings/1_old")):
            if (source := _SAMPLES / name / f"{sample}-v1.json").exists():
                write_file(folder / "saves" / f"{place}.json", source.read_bytes())
    return Launcher(Settings(path=folder / "settings.toml"), lambda _: None, seed)


TOOLS: dict[str, Callable[[Path, int], p.Program]] = {
    "launcher": _launcher,
    "launcher-drops": _launcher,
    "gamepad": _launcher,
    "replay": _replay,
    "powerbattle-original": lambda folder, seed: games.program_of(
        "powerbattle", replace(_launch("powerbattle", folder, seed), options={"screen": "original"})
    ),
    "viewer": lambda _folder, _seed: Viewer(DATA, lambda _: None),
    "cards": lambda _folder, _seed: CardShow("pal-lores"),
}


def start(subject: str, folder: Path, seed: int) -> p.Program:
    """A game or a tool, by name, that keeps its files in a folder."""
    return TOOLS[subject](folder, seed) if subject in TOOLS else _game(subject, folder, seed)


def _gesture(chance: random.Random, width: int, height: int) -> list[p.Input]:
    roll, x, y = chance.random(), chance.randrange(width), chance.randrange(height)
    if roll < 0.55:
        name = chance.choice(_FAVOURITES if roll < 0.27 else _KEYS)
        key, character = parse_key(chance.choices(("", "shift+", "ctrl+"), (88, 5, 7))[0] + name)
        events: list[p.Input] = [key]
        if character and not key.amiga:
            events.append(p.Typed(character))
        if roll > 0.01:  # now and then a key is left down
            events.append(p.KeyUp(key.name))
        return events
    button: p.MouseButton = "right" if roll > 0.95 else "left"
    if roll > 0.65:
        end = (x, y) if chance.random() < 0.9 else (chance.randrange(width), chance.randrange(height))
        return [p.MouseMove(x, y), p.MouseDown(x, y, button), p.MouseMove(*end), p.MouseUp(*end, button)]
    others: list[p.Input] = [
        p.MouseMove(x, y),
        p.Wheel(chance.choice((-3, 3))),
        p.MouseDown(x, y),
        p.FocusLost(),
    ]
    return [chance.choice(others)]


def poke(runner: Runner, chance: random.Random) -> None:
    """Send one random gesture, such as a key or a click, and let a little time pass."""
    for event in _gesture(chance, *runner.screen.viewport[2:4]):
        runner.post(event)
    runner.advance(runner.now + chance.choices((0, 0.02, 0.5), (60, 37, 3))[0])


def _poke_gamepad(controls: GamepadControls, runner: Runner, chance: random.Random) -> None:
    if (roll := chance.random()) < 0.55:
        controls.press(button := chance.choice([*BUTTONS, *"aaaaaab"]))
        if roll > 0.02:  # now and then a button is left down
            controls.release(button)
    else:
        tilt = (chance.uniform(-1, 1), chance.uniform(-1, 1)) if roll < 0.8 else (0, 0)
        controls.tilt(chance.choice(("leftstick", "leftstick", "dpad", "dpad", "rightstick")), tilt)
    runner.advance(runner.now + chance.choices((0.02, 0.1, 0.5), (60, 37, 3))[0])
    controls.advance()


def _poker(subject: str, runner: Runner, chance: random.Random) -> Callable[[], None]:
    """What sends one gesture to a subject. The launcher is also worked by a gamepad, and by dropped files."""
    if subject == "gamepad":
        return partial(_poke_gamepad, GamepadControls(runner), runner, chance)
    if subject != "launcher-drops":
        return partial(poke, runner, chance)
    files = sorted([*_SAMPLES.glob("*/*"), *DATA.glob("*/*")])
    return lambda: (
        poke(runner, chance) if chance.random() > 0.01 else runner.post(p.Dropped(chance.choice(files)))
    )


def run(subject: str, events: int, seed: int) -> list[str]:
    """Send so many gestures, and return the findings. A program that quits or crashes is started again."""
    chance, findings, sent = random.Random(seed), list[str](), 0
    # The browser stays in its first folder, since what lies above it differs between checkouts.
    with sandbox() as folder, patch("port.tools.browser.program.folder_above", return_value=None):
        while sent < events and len(findings) < 5:
            try:
                with closing(Runner(start(subject, folder, seed + sent), lambda _: None)) as runner:
                    pictures: deque[int] = deque(maxlen=_STUCK // 25)
                    send_gesture = _poker(subject, runner, chance)
                    while sent < events and not runner.finished:
                        sent += 1
                        send_gesture()
                        if sent % 25 == 0:
                            runner.post(p.MouseMove(0, 0))
                            pictures.append(zlib.crc32(runner.screen.frame().tobytes()))
                            stuck = pictures.count(pictures[0]) == pictures.maxlen
                            assert not stuck, "a dead end: the screen no longer changes"
            except Exception:
                sent += 1
                findings.append(f"{subject}, seed {seed}, event {sent}:\n{traceback.format_exc()}")
    return findings


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m scripts.monkey", description=__doc__)
    parser.add_argument("subjects", nargs="*", metavar="SUBJECT", help=", ".join([*games.NAMES, *TOOLS]))
    parser.add_argument("--events", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int)
    options, failed = parser.parse_args(), False
    chosen = options.subjects or [*games.NAMES, *TOOLS]
    with ProcessPoolExecutor(options.jobs) as pool:
        results = pool.map(partial(run, events=options.events, seed=options.seed), chosen)
        for name, found in zip(chosen, results, strict=True):
            print(
                *found,
                f"{name}: {len(found)} findings in up to {options.events} events",
                sep="\n",
                flush=True,
            )
            failed |= bool(found)
    sys.exit(failed)
