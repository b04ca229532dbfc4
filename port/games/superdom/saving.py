"""Opening and writing saves, in any folder."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from port.engine.exit_match import ExitMatch
from port.engine.loaded import LoadedGame
from port.engine.saves import SIZE_LIMIT, open_save
from port.engine.unfinished import Summary, summarise_save, summary_of, unfinished_games
from port.errors import InputError, printable
from port.files import read_file
from port.folders import AUTOSAVE, unfinished_files
from port.formats.text import json_in
from port.games.superdom.rules.files import read_ssg, to_ssg, write_ssg
from port.games.superdom.rules.game import Superdom
from port.games.superdom.rules.state import GameSettings
from port.owned_files import OwnedFile
from port.toolkits.launch import Launch
from port.toolkits.program import Flow
from port.toolkits.rockbox.browser import ask_save_path, browse
from port.toolkits.rockbox.continue_list import choose_unfinished
from port.toolkits.rockbox.device import Device
from port.toolkits.rockbox.graphics import BLACK
from port.toolkits.rockbox.messages import complain, splash

_FLAGS = {"opponent": "difficulty", "rules": "rules"}


def with_flags(settings: GameSettings, launch: Launch) -> GameSettings:
    """The settings, with those that the command line gives in their place."""
    given = {field: launch.options[flag] for flag, field in _FLAGS.items() if flag in launch.options}
    return replace(settings, **given)


def summarise(path: Path) -> Summary:
    """Describe an autosave or a `.ssg`, for a list of saves."""
    if json_in(read_file(path, SIZE_LIMIT)):
        return summarise_save(path, Superdom)
    return summary_of(read_ssg(path).game)


class GameToPlay(NamedTuple):
    """A game to play, and the tile that the cursor starts on."""

    loaded: LoadedGame[Superdom]
    cursor: int = 0
    side_file_is_unused: bool = False


class SaveFiles:
    """Opens and writes one program's saves, through Rockbox's file browser and keyboard."""

    def __init__(self, device: Device, launch: Launch, seed: int) -> None:
        self._device, self._launch, self._seed = device, launch, seed
        self._suggested_path = launch.saves / "Savegame.ssg"
        self._own: OwnedFile | None = None
        """The save that this game came from or last went to, which is replaced without a question."""

    def read(self, path: Path) -> GameToPlay:
        """Read a `.ssg` or an autosave. The command line's flags outrank what either remembers."""
        data = read_file(path, SIZE_LIMIT)
        if json_in(data):
            opened = GameToPlay(open_save(path, Superdom))
        else:
            game, cursor, _, warning = read_ssg(path, self._seed)
            opened = GameToPlay(LoadedGame(game, {}, source=data), cursor, bool(warning))
            if warning:
                self._launch.warn(warning)
        state = opened.loaded.game.state
        state.settings = with_flags(state.settings, self._launch)
        self._own = OwnedFile(path.absolute(), data)
        return opened

    def continue_game(self) -> Flow[None]:
        """List the unfinished games, and raise ExitMatch with the one that is chosen, if any."""
        listing = partial(unfinished_games, self._launch.saves, summarise)
        if path := (yield from choose_unfinished(self._device, listing)):
            yield from self.open(path)

    def open(self, start: Path | None = None) -> Flow[None]:
        """Raise ExitMatch with the game in a file, or in one that is chosen from a folder."""
        path = start or self._suggested_path.parent
        if start is None or os.path.isdir(start):  # noqa: PTH112 - this one never raises
            autosaves = [each.name for each in unfinished_files(path)]
            chosen = yield from browse(self._device, path, (".ssg", AUTOSAVE, *autosaves))
            if chosen is None:
                return
            path = chosen
        self._device.cleared(paper=BLACK)
        self._device.draw_status_bar()
        try:
            loaded = self.read(path)
        except InputError as error:
            yield from complain(self._device, printable(error).replace(f"{printable(path.parent)}/", "", 1))
            return
        if loaded.side_file_is_unused:
            yield from complain(self._device, "The side file does not fit this save, so it is not used")
        raise ExitMatch(loaded)

    def _is_own(self, path: Path) -> bool:
        """Whether a file is this game's save, and no other window has written to it since."""
        with suppress(InputError):
            return self._own is not None and self._own.path == path and self._own.is_intact
        return False

    def save(self, game: Superdom, cursor: int) -> Flow[None]:
        path = yield from ask_save_path(self._device, self._suggested_path, self._is_own)
        if path is None:
            yield from splash(self._device, "Cancelled")
            return
        try:
            write_ssg(path, game, cursor)
        except InputError as error:
            yield from complain(self._device, f"Error in save: {printable(error)}")
            return
        self._suggested_path, self._own = path, OwnedFile(path, to_ssg(game))
        yield from splash(self._device, "Game saved")
