"""What `info` tells of Rasterfront's own files. Each goes through its real reader, and no secret is told."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from tqdm import tqdm

from port import games
from port.engine.documents import Label, decode
from port.engine.game import Game
from port.engine.recording import play_back
from port.engine.results import read_results, standings
from port.engine.saves import read_save
from port.engine.turn_files import read_turn_file
from port.errors import InputError, UnsupportedError, error_context
from port.formats.scene import run_scene
from port.formats.text import decode_text
from port.formats.virtual_paths import VirtualPath
from port.toolkits.settings import Settings

_Facts = dict[str, Any]


class _Label(Label):
    ram: Any = None
    """Only a scene has this field."""


def _position(game: Game[Any]) -> _Facts:
    turn = {} if game.turn[0] == game.round else {"turn": game.turn[0]}
    return {"round": game.round, **turn, "seats": list(game.controllers)}


def _save(path: Path, name: str) -> _Facts:
    return _position(read_save(path, games.rules_of(name))[0])


def _recording(path: Path, name: str) -> _Facts:
    steps = tqdm(play_back(path, games.rules_of(name)), unit=" orders", disable=None, delay=1, leave=False)
    orders = [step.order for step in steps]
    return {"orders": len(orders), "diverges": not all(orders)}


def _turn(path: Path, name: str) -> _Facts:
    loaded = read_turn_file(path, games.rules_of(name))
    game, serial = loaded.game, loaded.serial
    return {"kind": "turn file", "number": serial, **_position(game), "seat_to_play": game.turn[1] + 1}


def _results(path: Path, name: str) -> _Facts:
    total = standings(results := read_results(path, name))[-1]
    return {"games": len(results), "won": total.won, "lost": total.lost, "drawn": total.drawn}


_READERS: dict[str, Callable[[Path, str], _Facts]] = {
    "save": _save,
    "recording": _recording,
    "turn": _turn,
    "results": _results,
}


def _on_disk(file: VirtualPath) -> Path:
    if file.disk_path is None:
        raise UnsupportedError("it is read only as a plain file, so extract it first")
    return file.disk_path


def _reader_for(label: _Label) -> Callable[[Path], _Facts]:
    """One of the engine's readers, or one from the KINDS in the game's own `documents`."""
    if (kind := label.kind) is None:
        raise UnsupportedError("JSON, but not a file of Rasterfront's")
    if not isinstance(label.game, str) or label.game not in games.NAMES:
        raise InputError(
            f"a {kind[:40]} of {str(label.game)[:40]}, which is none of {', '.join(games.NAMES)}"
        )
    if kind in _READERS:
        return lambda path: _READERS[kind](path, label.game)
    own: dict[str, Callable[[Path], _Facts]] = getattr(
        games.optional_part_of(label.game, "documents"), "KINDS", {}
    )
    if kind not in own:
        raise UnsupportedError(f"a {kind[:40]!r} file may be from a newer Rasterfront")
    return own[kind]


def describe_game_file(file: VirtualPath) -> _Facts | None:
    """The facts of a file in one of the original games' own formats, or None if no game knows it."""
    for name in games.NAMES:
        describe = getattr(games.optional_part_of(name, "documents"), "describe", None)
        if describe and (facts := describe(file)):
            return dict(facts)
    return None


def describe_document(file: VirtualPath) -> _Facts:
    """The facts of a JSON file: a save, a turn file, a recording, a scene, or a game's own kind."""
    with error_context(file):
        label, path = decode(decode_text(file.read()).encode(), _Label), _on_disk(file)
        read = None if label.ram is not None else _reader_for(label)
    if read:
        facts = {"kind": str(label.kind).replace("-", " "), "game": label.game, "version": label.version}
        return facts | read(path)
    scene = run_scene(path)[0]
    return {
        "kind": "scene",
        "standard": scene.standard,
        "writes": len(scene.writes or ()),
        "blits": len(scene.blits or ()),
    }


def describe_hosted_game(file: VirtualPath) -> _Facts:
    from port.network.hosted_file import restore

    with error_context(file):
        path = _on_disk(file)
    header, game, _ = restore(path)
    facts = {"kind": "hosted game", "game": header.game, "version": header.version}
    return facts | _position(game) | {"invited_seats": [seat + 1 for seat in sorted(header.invitees)]}


def describe_settings(file: VirtualPath) -> _Facts:
    """The settings that a file would give. What is wrong in it is a warning, as it is in play."""
    with error_context(file):
        path = _on_disk(file)
    settings = Settings.read(path)
    values = {
        name: [f"{key} = {meaning}" for key, meaning in value.items()] if isinstance(value, dict) else value
        for name, value in settings.values().items()
    }
    return {"kind": "settings", **values, "warnings": settings.faults}
