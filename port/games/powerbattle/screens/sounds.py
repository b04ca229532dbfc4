"""The units' engines, the explosion and the tunes."""

from collections.abc import Mapping

from chipset.amiga import Amiga
from port.games.powerbattle.description import DESCRIPTION
from port.games.powerbattle.rules.tables import UnitType
from port.games.powerbattle.screens.preferences import Preferences
from port.toolkits.audio.soundtrack import Soundtrack, Tune

_EXPLOSION, _EXPLOSION_PERIOD = 7, 1000


class Sounds(Soundtrack):
    """Plays one sample at a time, and the tunes, unless the user has turned the sound off."""

    def __init__(self, machine: Amiga, samples: Mapping[int, bytes], preferences: Preferences) -> None:
        super().__init__(machine, DESCRIPTION)
        self._samples = {number: self.load(sample) for number, sample in samples.items()}
        self._preferences = preferences

    def play_tune(self, tune: Tune | None) -> None:
        super().play_tune(tune if self._preferences.sound else None)

    def play_engine(self, stats: UnitType, seconds: float) -> None:
        self._play(stats.sound, 125 + 20 * stats.frequency, 24, seconds)

    def play_explosion(self) -> None:
        self._play(_EXPLOSION, _EXPLOSION_PERIOD, 64)

    def _play(self, sample: int, period: int, volume: int, seconds: float | None = None) -> None:
        if self._preferences.sound and sample in self._samples:
            self.play_effect(self._samples[sample], period, volume, seconds)
        else:
            self.stop_effect()
