"""ProTracker modules of 31 samples, and the Soundtracker's older ones of 15."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np
from construct import Bytes, Int8ub, Int16ub, Struct

from port.errors import DamagedError, UnsupportedError
from port.formats.module_signature import FOUR_CHANNEL_TAGS, TAG_AT, other_channel_count

ROWS, CHANNELS, MAX_POSITIONS = 64, 4, 128
PERIODS = (
    *(856, 808, 762, 720, 678, 640, 604, 570, 538, 508, 480, 453),
    *(428, 404, 381, 360, 339, 320, 302, 285, 269, 254, 240, 226),
    *(214, 202, 190, 180, 170, 160, 151, 143, 135, 127, 120, 113),
)
"""The periods of the notes from C-1 to B-3, with no finetune."""
_PATTERN_BYTES = 4 * CHANNELS * ROWS
_SAMPLE = Struct(
    "name" / Bytes(22),
    "words" / Int16ub,
    "finetune" / Int8ub,
    "volume" / Int8ub,
    "loop_start" / Int16ub,
    "loop_words" / Int16ub,
)
_USUAL_TIMER = 0x78


def _header(samples: int) -> Struct:
    return Struct(
        "title" / Bytes(20),
        "samples" / _SAMPLE[samples],
        "length" / Int8ub,
        "timer" / Int8ub,
        "positions" / Bytes(MAX_POSITIONS),
    )


class Cell(NamedTuple):
    """What one channel does on one row. A period or sample of 0 is none."""

    period: int = 0
    sample: int = 0
    effect: int = 0
    parameter: int = 0


Pattern = list[list[Cell]]


@dataclass
class Sample:
    """One of a module's instruments."""

    name: str = ""
    data: bytes = b""
    volume: int = 64
    finetune: int = 0
    """From -8 to 7, in eighths of a semitone."""
    loop: range = range(0)
    """The bytes that repeat. It is empty if none do."""


@dataclass
class Module:
    """A song: patterns of notes, the order in which they play, and the samples."""

    title: str
    samples: list[Sample]
    positions: list[int]
    """The number of the pattern at each position of the song."""
    patterns: list[Pattern]
    tracker: str = "M.K."
    """Its tag, or for a module of 15 samples the name of its tracker."""
    tempo: float = 125
    timing: Literal["cia", "vertical blank"] = "cia"
    """With the vertical blank, every Fxx sets the speed, and there are 50 ticks a second."""
    warnings: list[str] = field(default_factory=list)

    @property
    def cells(self) -> list[Cell]:
        """The cells of every pattern that is played."""
        return [cell for number in set(self.positions) for row in self.patterns[number] for cell in row]


def _text(raw: bytes) -> str:
    return "".join(each if each.isprintable() else " " for each in raw.decode("latin-1")).rstrip()


def _patterns(data: bytes) -> list[Pattern]:
    high, low = np.frombuffer(data, ">u2").reshape(-1, 2).T
    fields = np.stack([high & 0xFFF, high >> 8 & 0x10 | low >> 12, low >> 8 & 15, low & 0xFF], axis=1)
    rows = fields.reshape(-1, ROWS, CHANNELS, 4).tolist()
    return [[[Cell(*cell) for cell in row] for row in pattern] for pattern in rows]


def _pattern_count(table: bytes, length: int, room: int) -> int:
    """Patterns that only the unused end of the table names are stored too, unless that end is rubbish."""
    played, named = max(table[:length]) + 1, max(each for each in table if each < MAX_POSITIONS) + 1
    return played if room == played * _PATTERN_BYTES or room <= (named - 1) * _PATTERN_BYTES else named


def read_module(data: bytes) -> Module:
    """Decode a module. Samples that are cut short give a warning, and any other damage InputError."""
    tag = data[TAG_AT : TAG_AT + 4]
    if count := other_channel_count(tag):
        raise UnsupportedError(f"a module of {count} channels, where Paula has 4")
    is_old = tag not in FOUR_CHANNEL_TAGS
    layout = _header(15 if is_old else 31)
    if len(data) < (at := layout.sizeof() + 4 * (not is_old)):
        raise DamagedError("the module's header is cut short")
    header = layout.parse(data)
    if not 1 <= header.length <= MAX_POSITIONS or max(header.positions[: header.length]) >= MAX_POSITIONS:
        raise DamagedError("the module's list of patterns is impossible")
    room = len(data) - at - sum(2 * each.words for each in header.samples)
    if (end := at + _PATTERN_BYTES * _pattern_count(header.positions, header.length, room)) > len(data):
        raise DamagedError("the module's patterns are cut short")
    positions = list(header.positions[: header.length])
    module = Module(_text(header.title), [], positions, _patterns(data[at:end]), tag.decode("latin-1"))
    for stored in header.samples:
        body, end = data[end : end + 2 * stored.words], end + 2 * stored.words
        start, size = 2 * stored.loop_start, 2 * stored.loop_words
        if is_old or start // 2 + size <= 2 * stored.words < start + size:  # it is counted in bytes
            start = start // 2 & ~1
        loop = range(start, min(start + size, len(body) & ~1)) if size > 2 else range(0)
        finetune = 0 if is_old else (stored.finetune & 15 ^ 8) - 8
        module.samples.append(
            Sample(_text(stored.name), body, min(stored.volume, 64), finetune, loop or range(0))
        )
    if end > len(data):
        module.warnings.append(f"its samples are cut short by {end - len(data):,} bytes")
    if is_old:
        _translate_soundtracker(module, header.timer)
    return module


def _translate_soundtracker(module: Module, timer: int) -> None:
    """Give a module of 15 samples the ProTracker effects and tempo that mean the same."""
    used = {cell[2:] for cell in module.cells if cell.parameter or cell.effect}
    is_ultimate = all(effect == 2 or (effect == 1 and parameter > 2) for effect, parameter in used)
    module.tracker = "Ultimate Soundtracker" if is_ultimate else "Soundtracker"
    module.timing = "vertical blank"
    if timer and timer != _USUAL_TIMER and timer < 220:
        module.tempo = 709379 * 2.5 / (122 * (240 - timer))
    for sample in module.samples:
        if sample.loop:  # only the loop was played
            sample.data, sample.loop = (
                sample.data[sample.loop.start : sample.loop.stop],
                range(len(sample.loop)),
            )
    for row in (row for pattern in module.patterns for row in pattern):
        for channel, (period, sample_number, effect, parameter) in enumerate(row):
            if is_ultimate and effect == 1:
                effect = 0
            elif is_ultimate and effect == 2:
                effect, parameter = (1, parameter & 15) if parameter & 15 else (2, parameter >> 4)
            elif effect in (0xD, 0xF):
                parameter &= 15 if effect == 0xF else 0
            row[channel] = Cell(period, sample_number, effect, parameter)


def write_module(module: Module) -> bytes:
    """A module as ProTracker saves it."""
    samples = [*module.samples, *[Sample(volume=0)] * (31 - len(module.samples))]
    stored = [
        {
            "name": each.name.encode("latin-1")[:22].ljust(22, b"\0"),
            "words": len(each.data) // 2,
            "finetune": each.finetune & 15,
            "volume": each.volume,
            "loop_start": each.loop.start // 2,
            "loop_words": max(len(each.loop) // 2, 1),
        }
        for each in samples
    ]
    title, positions = module.title.encode("latin-1")[:20].ljust(20, b"\0"), bytes(module.positions)
    fields = {"title": title, "samples": stored, "length": len(positions), "timer": 127}
    header: bytes = _header(31).build(fields | {"positions": positions.ljust(MAX_POSITIONS, b"\0")})
    period, sample, effect, parameter = np.array(module.patterns).reshape(-1, 4).T
    cells = np.stack([(sample & 0x10) << 8 | period, (sample & 15) << 12 | effect << 8 | parameter], axis=1)
    return b"".join([header, b"M.K.", cells.astype(">u2").tobytes(), *(each.data for each in samples)])
