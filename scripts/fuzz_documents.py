"""The fuzzer's part for our own formats, where damage must keep the syntax to reach the checks behind it."""

import random
import re
from contextlib import closing, suppress
from pathlib import Path

from port import games
from port.errors import InputError
from port.formats.virtual_paths import locate
from port.frontend.runner import Runner
from port.resources import DATA
from port.tools.describe import describe
from port.tools.fact_lines import as_lines
from port.tools.launcher.opening import belongs_to_a_game, program_for
from scripts import monkey
from scripts.environment import ROOT

_SUFFIXES = ".json", ".hosted", ".toml", ".txt", ".map", ".def"
_LARGEST = 100_000
_TOKEN = re.compile(rb'"[^"\n]{0,40}"(?!:)|-?\d+|true|false|null|[^\s",:\[\]{}]')
_VALUES = b"0", b"1", b"2", b"-1", b"7", b"99", b"65536", b"9" * 20, b"1e999", b"null", b"true", b"[]", b'""'


def corpus() -> list[Path]:
    folders = [
        top / name for top in (DATA, ROOT / "tests" / "samples") for name in (*games.NAMES, "settings")
    ]
    paths = sorted(
        path for folder in folders for path in folder.rglob("*") if path.suffix.lower() in _SUFFIXES
    )
    return [path for path in paths if path.stat().st_size <= _LARGEST]


def mutated(data: bytes, chance: random.Random) -> bytes:
    """A text with a value or two replaced, by an extreme one or by another of its own."""
    for _ in range(chance.choice((1, 1, 2, 4))):
        tokens = list(_TOKEN.finditer(data))
        old = chance.choice(tokens)
        new = chance.choice(_VALUES) if chance.random() < 0.6 else chance.choice(tokens)[0]
        data = data[: old.start()] + new + data[old.end() :]
    return data


def exercise(path: Path, chance: random.Random) -> bool:
    """Describe a file, and play on from it for a moment if it is a game. Returns whether it was readable."""
    try:
        list(as_lines(describe(locate(path))))
    except InputError:
        return False
    if belongs_to_a_game(path):
        with (
            suppress(InputError),
            closing(Runner(program_for(path, lambda _: None, 1), lambda _: None)) as runner,
        ):
            for _ in range(30):
                monkey.poke(runner, chance)
    return True
