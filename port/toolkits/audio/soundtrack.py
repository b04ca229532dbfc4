"""A game's tunes and effects, in the chip RAM of its machine."""

from collections.abc import Mapping
from functools import cache
from typing import Literal, TypeAlias

from chipset.amiga import Amiga
from port.engine.description import TITLE_TUNE, GameDescription
from port.errors import UnsupportedError
from port.formats import iff
from port.formats.module import Module, read_module
from port.formats.module_signature import has_module_tag, is_old_module
from port.formats.svx import Sound, sound_of
from port.resources import DATA
from port.toolkits.assets import from_bytes
from port.toolkits.audio.mixer import Mixer
from port.toolkits.audio.replayer import LoadedModule, bytes_needed
from port.toolkits.audio.track import Block
from port.toolkits.launch import Launch

Tune: TypeAlias = Literal["title", "victory", "defeat"]
MAX_TUNE_BYTES = 160 * 1024
"""The samples of a user's title tune, which must fit beside any game's pictures and effects."""


def _fitting_tune(data: bytes) -> Module:
    if not (has_module_tag(data) or is_old_module(data, len(data))):
        raise UnsupportedError("not a ProTracker module")
    module = read_module(data)
    if (size := bytes_needed(module)) > MAX_TUNE_BYTES:
        raise UnsupportedError(
            f"its samples take {size // 1024} KB, and chip RAM has room for {MAX_TUNE_BYTES // 1024}"
        )
    return module


read_title_tune = from_bytes(_fitting_tune)


@cache
def _effect(folder: str, name: str) -> Sound:
    return sound_of(iff.read_form((DATA / folder / "sounds" / f"{name}.8svx").read_bytes()))


class Soundtrack(Mixer):
    """Everything that one game plays. It stays in chip RAM through any change of screen."""

    def __init__(
        self, machine: Amiga, game: GameDescription, volumes: Mapping[str, int] | None = None
    ) -> None:
        """`volumes` names the game's own effects, each with its volume out of Paula's 64."""
        super().__init__(machine.paula)
        self.machine, self._game, self._volumes = machine, game, volumes or {}
        self._effects = {
            name: self.load(_effect(game.name, name).samples.tobytes()) for name in self._volumes
        }
        self._tunes: dict[Tune, LoadedModule] = {}
        self.tune: Tune | None = None
        """The last that was begun, unless it has been stopped."""

    def load(self, sample: bytes) -> Block:
        address = self.machine.ram.allocate(len(sample), lasting=True)
        self.machine.ram.write(address, sample)
        return Block(address, len(sample) & ~1)

    def load_tunes(self, launch: Launch) -> None:
        """Take our tunes, with the user's module for the title if there is one. They share one block."""
        game, ram = self._game, self.machine.ram
        names: tuple[Tune, ...] = "title", "victory", "defeat"
        modules = {
            name: read_module((DATA / game.name / "music" / f"{name}.mod").read_bytes()) for name in names
        }
        if own := launch.assets.load(TITLE_TUNE, game.originals[TITLE_TUNE], read_title_tune, launch.warn):
            modules["title"] = own
        address = ram.allocate(max(map(bytes_needed, modules.values())), lasting=True)
        self._tunes = {name: LoadedModule(module, ram.bytes, address) for name, module in modules.items()}

    def play_tune(self, tune: Tune | None) -> None:
        """Change to a tune, or with None to none. Only the title's repeats."""
        if tune != self.tune:
            self.tune = tune
            if tune:
                self.play_music(self._tunes[tune], repeats=tune == "title")
            else:
                self.stop_music()

    def play(self, name: str) -> None:
        """Start one of the game's own effects."""
        period = round(self.machine.standard.clock / _effect(self._game.name, name).rate)
        self.play_effect(self._effects[name], period, self._volumes[name])
