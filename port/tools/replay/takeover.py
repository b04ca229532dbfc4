"""Turning a position in a recording into a game to play."""

import os
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from port import games
from port.engine.contract import ChangeController, Game
from port.engine.saves import SIZE_LIMIT, write_save
from port.errors import about
from port.files import read_file, unused_name, write_file
from port.folders import AUTOSAVE
from port.toolkits.program import Launch, Program

PERSONS_SEAT = {"superdom": 0}
"""Games whose screens speak to one side only."""


def seats_on_offer(game: Game[Any]) -> list[int]:
    """A seat that a person had, if there is one; then the seat that is to move, if a computer had it."""
    deciding = game.deciding_seat
    if deciding is None:
        return []
    if game.name in PERSONS_SEAT:
        return [PERSONS_SEAT[game.name]]
    return [deciding] if deciding in game.people else [*game.people[:1], deciding]


def keep_autosave(saves: Path) -> Path | None:
    """The game that is taken over will replace the autosave, so make a copy, unless there is one."""
    if not os.path.lexists(autosave := saves / AUTOSAVE):
        return None
    data = read_file(autosave, SIZE_LIMIT)
    names = (saves / f"kept-{number}-{AUTOSAVE}" for number in count(1))
    copy = next(name for name in names if not os.path.lexists(name) or read_file(name, SIZE_LIMIT) == data)
    write_file(copy, data)
    return copy


def take_over(position: Game[Any], seat: int, launch: Launch) -> Program:
    """Someone who takes a computer's seat leaves the people's seats to computers."""
    game = position.load(position.save())
    if seat not in game.people:
        for other in game.people:
            game.apply(ChangeController(other, "normal"))
        game.apply(ChangeController(seat, "human"))
    path = unused_name(launch.saves / ".taken-over.json")
    write_save(path, game, {})
    try:
        return games.program_of(game.name, replace(launch, load=path))
    finally:
        with about(path):
            path.unlink()
