"""The engine noises and the explosion, made of pulses and filtered noise. All but the explosion loop."""

import numpy as np
from numpy.typing import NDArray

from scripts.art.synth import beats, eight_bit, hiss, tone


def build_sounds() -> dict[str, NDArray[np.int8]]:
    waves = {
        "DEEP": tone(2400, 60) * (0.6 + 0.4 * tone(2400, 2)) + 0.3 * hiss(2400, 30),
        "March": hiss(1200, 2) * beats(1200, 2, 11) + 0.6 * tone(1200, 54) * beats(1200, 2, 16),
        "GND": tone(400, 16) * beats(400, 8, 2) + 0.6 * hiss(400, 2) * beats(400, 4, 6),
        "air": 0.7 * hiss(640, 3) + 0.4 * tone(640, 32) + 0.2 * tone(640, 65),
        "SEA": 0.6 * hiss(1800, 4) * (0.7 + 0.3 * tone(1800, 1)) + tone(1800, 63) * beats(1800, 9, 3),
        "xpl4": (hiss(3200, 2) * beats(3200, 1, 14) + 1.4 * hiss(3200, 14) * beats(3200, 1, 4)).clip(-1, 1),
        "UWD": tone(2200, 620) * beats(2200, 1, 7) + 0.25 * hiss(2200, 24),
        "mechinf": np.sign(tone(600, 15)) * 0.4 + hiss(600, 3) * beats(600, 15, 3),
        "motor0": tone(1600, 40) * 0.6 + 0.4 * tone(1600, 81) + 0.4 * hiss(1600, 6),
        "chop1": hiss(1560, 2) * beats(1560, 10, 5) + 0.2 * tone(1560, 130),
    }
    return {name: eight_bit(wave) for name, wave in waves.items()}
