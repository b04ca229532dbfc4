"""The machine that the game runs on: a screen in the chosen mode, with the samples in its chip RAM."""

from chipset.amiga import MODES, Screen, paula
from chipset.amiga import registers as reg
from chipset.geometry import Rect
from port.formats.svx import Sound
from port.games.powerbattle.rules.tables import UnitType
from port.games.powerbattle.screens import sheets as p
from port.games.powerbattle.screens.kit import Kit
from port.games.powerbattle.screens.preferences import Preferences
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.look import Look

GAME_MODES = [name for name, mode in MODES.items() if not mode.half_brite]
PANEL_WIDTH = 112
_MESSAGE_HEIGHT = 16
_EXPLOSION, _EXPLOSION_PERIOD, _RATE = 7, 1000, 22050


class Stage:
    def __init__(self, kit: Kit, preferences: Preferences, mode: str) -> None:
        self.kit, self.preferences = kit, preferences
        self.sound: Sound | None = None
        self.set_mode(mode)

    def set_mode(self, mode: str) -> None:
        self.screen = Screen(mode, 4)
        look = Look(
            ink=p.BLACK, shine=p.WHITE, face=p.LIGHT_GREY, shade=p.DARK_GREY, dark=p.NAVY, accent=p.RED
        )
        self.desktop = Desktop(self.screen, look, self.kit.palette)
        ram = self.screen.machine.ram
        self._samples = {number: ram.allocate(len(sample)) for number, sample in self.kit.samples.items()}
        for number, address in self._samples.items():
            ram.write(address, self.kit.samples[number])

    def reload_sheets(self) -> str | None:
        """Read the sheets again. If one cannot be used nothing changes, and the reason is returned."""
        kit = self.kit.with_fresh_sheets()
        if kit.complaints:
            return kit.complaints[0].rpartition("; ")[0]
        self.kit = kit
        self.screen.set_palette(kit.palette)
        return None

    @property
    def panel(self) -> Rect:
        _, _, width, height = self.desktop.rect
        return Rect(0 if self.preferences.panel_on_left else width - PANEL_WIDTH, 0, PANEL_WIDTH, height)

    @property
    def map(self) -> Rect:
        _, _, width, height = self.desktop.rect
        return Rect(
            PANEL_WIDTH * self.preferences.panel_on_left, 0, width - PANEL_WIDTH, height - _MESSAGE_HEIGHT
        )

    @property
    def message(self) -> Rect:
        return self.map._replace(y=self.map.bottom, height=_MESSAGE_HEIGHT)

    def engine(self, stats: UnitType, seconds: float) -> None:
        self._play(stats.sound, 125 + 20 * stats.frequency, 24, seconds)

    def explosion(self) -> None:
        seconds = len(self.kit.samples[_EXPLOSION]) * _EXPLOSION_PERIOD / self.screen.mode.standard.clock
        self._play(_EXPLOSION, _EXPLOSION_PERIOD, 64, seconds)

    def _play(self, sample: int, period: int, volume: int, seconds: float) -> None:
        """On one left and one right channel."""
        machine = self.screen.machine
        if not self.preferences.sound or sample not in self._samples:
            self.sound = None
            return
        for offset in (0, 16):
            machine.write_pointer(reg.AUD0LCH + offset, self._samples[sample])
            for register, value in (
                (reg.AUD0LEN, len(self.kit.samples[sample]) // 2),
                (reg.AUD0PER, period),
                (reg.AUD0VOL, volume),
            ):
                machine.write(register + offset, value)
        machine.write(reg.DMACON, reg.SETCLR | 3 * reg.AUD0EN)
        self.sound = Sound((paula.mix(machine, seconds, _RATE) >> 7).astype("i1"), _RATE)
        machine.write(reg.DMACON, 3 * reg.AUD0EN)
