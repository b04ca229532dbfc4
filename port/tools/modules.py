"""What `info` and `convert` make of a module."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from chipset.amiga.audio_filter import RATE
from port.formats.metadata import Tag
from port.formats.module import Module
from port.formats.svx import Sound
from port.formats.wav import stereo_wav
from port.toolkits.audio.mixer import rendered
from port.toolkits.audio.song import MAX_SECONDS, Song, song_of
from port.toolkits.audio.stream import Levels, sixteen_bit
from port.toolkits.settings import Settings

_RATE_OF_C2 = 3546895 / 428


def note_if_cut_off(module: Module, song: Song) -> None:
    if song.is_cut_off:
        module.warnings.append(f"it is cut off at the limit of {MAX_SECONDS // 60} minutes")


def module_wav(module: Module) -> bytes:
    """A module once through, with the usual stereo separation."""
    note_if_cut_off(module, song_of(module))
    levels = Levels(separation=Settings.stereo_separation / 100)
    return stereo_wav(map(sixteen_bit, rendered(module, levels)), RATE)


def sounds_in(module: Module) -> Iterator[Sound]:
    """Each sample that has any sound, at the rate of its note C-2."""
    for sample in module.samples:
        if len(sample.data) > 2:
            samples = np.frombuffer(sample.data, np.int8)[None]
            rate = round(_RATE_OF_C2 * 2 ** (sample.finetune / 96))
            tags = [Tag("name", sample.name)] if sample.name else []
            yield Sound(samples, rate, sample.loop.start, len(sample.loop), tags=tags)


def module_facts(module: Module) -> dict[str, Any]:
    note_if_cut_off(module, song := song_of(module))
    return {
        "kind": "module",
        "title": module.title,
        "tracker": module.tracker,
        "seconds": round(song.seconds, 3),
        "timing": "cia" if song.is_cia_timed else "vertical blank",
        "repeats": song.restart is not None,
        "positions": len(module.positions),
        "patterns": len(module.patterns),
        "instruments": [
            {
                "number": number,
                "name": each.name,
                "bytes": len(each.data),
                "volume": each.volume,
                "finetune": each.finetune,
                "loop": [each.loop.start, each.loop.stop] if each.loop else None,
            }
            for number, each in enumerate(module.samples, 1)
            if each.name or len(each.data) > 2
        ],
    }
