"""An A500's two low-pass filters: a fixed one, and the one that the power light switches."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

RATE, OVERSAMPLING = 44100, 3
"""Frames of output a second, and how many samples of a channel are averaged into each."""
_FIXED_HZ = 4421
"""One pole, of 360 ohms and 0.1 microfarads."""
_LED_HZ, _LED_Q = 3091, 0.66
"""Two poles, of 10 kilohms twice, with 6,800 and 3,900 picofarads."""
_TAPS, _LEAD = 48, 4


def _taps(has_led: bool) -> NDArray[np.float32]:
    """The circuit's response to one frame. It comes _LEAD frames late, so that it is true up to 15 kHz."""
    hertz = np.fft.rfftfreq(1024, 1 / RATE)
    response = 1 / (1 + 1j * hertz / _FIXED_HZ)
    if has_led:
        response /= 1 + 1j * hertz / _LED_HZ / _LED_Q - (hertz / _LED_HZ) ** 2
    taps = np.roll(np.fft.irfft(response * np.cos(np.pi / 2 * (hertz / hertz[-1]) ** 6)), _LEAD)[:_TAPS]
    return np.asarray(taps / taps.sum(), np.float32)


class OutputFilter:
    """Filters a stereo stream piece by piece, with no seam between the pieces."""

    def __init__(self) -> None:
        self._earlier = np.zeros((2, _TAPS - 1), np.float32)
        self._taps: dict[bool, NDArray[np.float32]] = {}

    def apply(
        self, stereo: NDArray[np.float32], led_states: Sequence[tuple[int, bool]]
    ) -> NDArray[np.float32]:
        """Filter the next piece. `led_states` cuts it into counts of frames, each with the light's state."""
        if not stereo.shape[1]:
            return stereo
        whole = np.hstack([self._earlier, stereo])
        self._earlier, outputs = whole[:, 1 - _TAPS :], {}
        for has_led in {state for _, state in led_states}:
            if has_led not in self._taps:
                self._taps[has_led] = _taps(has_led)
            outputs[has_led] = np.array([np.convolve(side, self._taps[has_led], "valid") for side in whole])
        if len(outputs) == 1:
            return outputs.popitem()[1]
        counts, states = zip(*led_states, strict=True)
        return np.where(np.repeat(states, counts), outputs[True], outputs[False])
