"""Choosing one of a local player's saved battles."""

import time
from contextlib import suppress
from pathlib import Path

from chipset.geometry import Rect
from port.engine.saves import read_save
from port.errors import InputError, printable
from port.folders import latest_first
from port.games.grunt_fest.hall import FILE_NAME
from port.games.grunt_fest.rules.game import GruntFest
from port.games.grunt_fest.screens.stage import Stage
from port.toolkits.ansi import page as p
from port.toolkits.program import Flow

_PAGE = 9


def saved_battles(saves: Path) -> list[Path]:
    return latest_first(path for path in saves.glob("*.json") if path.name != FILE_NAME)


def _row(path: Path) -> str:
    facts = "cannot be read"
    with suppress(InputError, OSError):
        game, when = read_save(path, GruntFest)[0], time.localtime(path.stat().st_mtime)
        level = next((each for each in game.controllers if each != "human"), "normal")
        facts = f"{time.strftime('%Y-%m-%d %H:%M', when)}   round {game.state.round:<3} against {level}"
    return f"{p.clean(printable(path.stem))[:22]:24}{facts}"


def choose_save(stage: Stage, paths: list[Path]) -> Flow[Path | None]:
    start, keys = 0, [("escape", "Back"), *[("m", "More")] * (len(paths) > _PAGE)]

    def draw(cursor: str) -> None:
        stage.begin("Load a battle", f"{start + 1} to {start + len(rows)} of {len(paths)}")
        stage.page.box(Rect(2, 2, 76, 19), p.GREEN, frame=p.DOUBLE)
        for index, (key, row) in enumerate(rows.items()):
            stage.item(Rect(4, 3 + 2 * index, 72, 1), key, row, key == cursor)
        stage.prompt("Which battle? Press its number, or Enter for the one that is lit.", *keys)

    while True:
        rows = {str(number): _row(path) for number, path in enumerate(paths[start : start + _PAGE], 1)}
        key = yield from stage.choose([*rows], [*dict(keys)], draw)
        if key != "m":
            return paths[start + int(key) - 1] if key in rows else None
        start = start + _PAGE if paths[start + _PAGE :] else 0
