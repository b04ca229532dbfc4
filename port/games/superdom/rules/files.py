"""Saves: the original's `.ssg`, and beside it a side file with what that forgets. See docs/files.md."""

import os
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import astuple, replace

from port.engine.contract import Controller
from port.engine.documents import Document, open_document
from port.errors import DamagedError, InputError, error_context
from port.files import MEGABYTE, read_file, write_file
from port.games.superdom.rules import ssg, years
from port.games.superdom.rules.board import COMPUTER, HUMAN, PLACES, RuleSet, Tile
from port.games.superdom.rules.events import GameEnded
from port.games.superdom.rules.game import Superdom
from port.games.superdom.rules.state import RANGES, GameSettings, Phase, Side, State
from port.games.superdom.rules.twister import MersenneTwister

VERSION = 1
SIZE_LIMIT = MEGABYTE
_NOUN = "side-file"
_PHASES = list(Phase)
"""The phases by their numbers in a `.ssg`. Rockbox takes the number of OVER to mean the surrender test."""


class _SideFile(Document):
    sha256: str
    player: Controller
    difficulty: Controller
    spoilage: bool
    persistent_units: bool
    rules: RuleSet
    year: int
    current: int
    locked: tuple[int, int]
    chance: MersenneTwister
    cursor: int


class LoadedSsg(NamedTuple):
    """A game from a `.ssg`, and what came of the side file beside it."""

    game: Superdom
    cursor: int = 0
    has_side_file: bool = False
    """Whether a side file was used."""
    warning: str | None = None
    """Why a side file that is there was not used."""


def side_file(path: Path) -> Path:
    """The path of a save's side file."""
    return path.with_name(f"{path.name}.json")


def to_ssg(game: Superdom) -> bytes:
    """A game as the bytes of the original's save."""
    state = game.state
    return ssg.write(
        ssg.SavedGame(
            _PHASES.index(state.phase) if state.odd_phase is None else state.odd_phase,
            [list(astuple(side)[:10]) for side in state.sides],
            [ssg.SavedTile(tile.owner == HUMAN, tile.items, tile.men) for tile in state.board],
            [getattr(state.settings, name) for name in RANGES],
        )
    )


def from_ssg(data: bytes, seed: int = 0, settings: GameSettings | None = None) -> Superdom:
    """The game in a `.ssg`. `seed` and `settings` supply what the file forgets.

    An unknown phase resumes at the surrender test.
    """
    saved = ssg.read(data)
    settings = replace(settings or GameSettings(), **dict(zip(RANGES, saved.settings, strict=True)))
    board = [Tile(HUMAN if tile.human else COMPUTER, tile.items, tile.men) for tile in saved.tiles]
    sides = Side(*saved.sides[HUMAN]), Side(*saved.sides[COMPUTER])
    state = State(settings, board, sides, "human", 1, Phase.PRODUCTION, HUMAN, MersenneTwister(seed))
    game = Superdom.checked(state)
    if saved.phase in range(3):
        state.phase = _PHASES[saved.phase]
    else:
        state.odd_phase, game.opening = saved.phase, years.begin_year(state)
    return game


def write_ssg(path: Path, game: Superdom, cursor: int = 0) -> None:
    """Write the save and its side file. `cursor` is a place."""
    state, settings, data = game.state, game.state.settings, to_ssg(game)
    rest = _SideFile(
        *(f"rasterfront-{_NOUN}", VERSION, game.name, game.rules_version),
        sha256=sha256(data).hexdigest(),
        player=state.player,
        difficulty=settings.difficulty,
        spoilage=settings.spoilage,
        persistent_units=settings.persistent_units,
        rules=settings.rules,
        year=state.year,
        current=state.current,
        locked=(state.sides[HUMAN].locked, state.sides[COMPUTER].locked),
        chance=state.chance,
        cursor=cursor,
    )
    write_file(path, data)
    write_file(side_file(path), msgspec.json.encode(rest) + b"\n")


def read_ssg(path: Path, seed: int = 0, settings: GameSettings | None = None) -> LoadedSsg:
    """Read a save with its side file, if one fits. Raises InputError for a damaged save."""
    data, beside = read_file(path, SIZE_LIMIT), side_file(path)
    with error_context(path):
        game = from_ssg(data, seed, settings)
    if not os.path.exists(beside):  # noqa: PTH110 - Path.exists raises for a name that is too long
        return LoadedSsg(game)
    try:
        rest = read_side_file(beside)
        with error_context(beside):
            return _with_side_file(data, rest)
    except InputError as error:
        return LoadedSsg(game, warning=f"{error}; the save is loaded without it")


def read_side_file(path: Path) -> _SideFile:
    text = read_file(path, SIZE_LIMIT)
    with error_context(path):
        return open_document(text, _SideFile, _NOUN, VERSION, Superdom.name, Superdom.rules_version)


def _with_side_file(data: bytes, rest: _SideFile) -> LoadedSsg:
    if rest.sha256 != sha256(data).hexdigest():
        raise InputError("belongs to another save")
    if rest.cursor not in PLACES:
        raise DamagedError("its cursor is off the board")
    settings = GameSettings(
        difficulty=rest.difficulty,
        spoilage=rest.spoilage,
        persistent_units=rest.persistent_units,
        rules=rest.rules,
    )
    state = from_ssg(data, settings=settings).state
    state.player, state.year, state.chance = rest.player, rest.year, rest.chance
    state.current = rest.current
    state.sides[HUMAN].locked, state.sides[COMPUTER].locked = rest.locked
    game = Superdom.checked(state)
    if game.winner is not None:
        game.opening = [GameEnded(game.winner)]
    return LoadedSsg(game, rest.cursor, has_side_file=True)
