"""A module's way through its rows: speed, tempo, jumps, breaks, loops and delays, and where it ends."""

from collections.abc import Iterator
from typing import NamedTuple

from port.formats.module import CHANNELS, ROWS, Cell, Module

MAX_SECONDS = 30 * 60
_LONGEST_LIKELY_SONG = 8 * 60


class PlayedRow(NamedTuple):
    """One row as the song comes to it."""

    position: int
    row: int
    cells: list[Cell]
    speed: int
    """Ticks in the row."""
    repeats: int
    """How many more times EEx holds it."""
    tick_seconds: float
    seconds: float
    """When it begins."""

    @property
    def ends(self) -> float:
        return self.seconds + self.speed * (self.repeats + 1) * self.tick_seconds


class Song(NamedTuple):
    """All the rows of a module, once through."""

    rows: list[PlayedRow]
    restart: int | None
    """The index of the row with which it would go on, or None if it stops."""
    is_cia_timed: bool

    @property
    def seconds(self) -> float:
        return self.rows[-1].ends if self.rows else 0

    @property
    def is_cut_off(self) -> bool:
        return self.seconds >= MAX_SECONDS


def _tick_seconds(tempo: float) -> float:
    """A tempo of 125 is 50 ticks a second. The rounding is OpenMPT's, so that the two stay in step."""
    return 120_000 // tempo / 48_000


def _walk(module: Module, is_cia_timed: bool) -> Iterator[tuple[PlayedRow, tuple[int, ...]]]:
    """Yields rows for ever, or until F00, each with the counts of the E6x loops that it is inside."""
    position, row, speed, tempo, seconds = 0, 0, 6, module.tempo, 0.0
    loop_rows, loop_counts = [0] * CHANNELS, [0] * CHANNELS
    while True:
        cells, counts = module.patterns[module.positions[position]][row], tuple(loop_counts)
        jump = break_to = loop_to = None
        repeats = 0
        for channel, (_, _, effect, parameter) in enumerate(cells):
            high, low = divmod(parameter, 16)
            if effect == 0xB:
                jump, break_to = parameter, None
            elif effect == 0xD:
                break_to = 10 * high + low if 10 * high + low < ROWS else 0
            elif effect == 0xF and parameter >= 0x20 and is_cia_timed:
                tempo = parameter
            elif effect == 0xF and parameter:
                speed = parameter
            elif effect == 0xF and is_cia_timed:
                return
            elif (effect, high) == (0xE, 0xE):
                repeats = low
            elif (effect, parameter) == (0xE, 0x60):
                loop_rows[channel] = row
            elif (effect, high) == (0xE, 6):
                loop_counts[channel] = loop_counts[channel] - 1 if loop_counts[channel] else low
                loop_to = loop_rows[channel] if loop_counts[channel] else loop_to
        yield (
            (played := PlayedRow(position, row, cells, speed, repeats, _tick_seconds(tempo), seconds)),
            counts,
        )
        seconds = played.ends
        if jump is not None or break_to is not None:
            position, row = position + 1 if jump is None else jump, (break_to or 0) + (repeats > 0)
        else:
            row = row + 1 if loop_to is None else loop_to
        if row >= ROWS:
            position, row = position + 1, 0
        if position >= len(module.positions):
            position = 0


def _once_through(module: Module, is_cia_timed: bool) -> Song:
    rows: list[PlayedRow] = []
    seen: dict[tuple[object, ...], int] = {}
    for played, counts in _walk(module, is_cia_timed):
        if (place := (played.position, played.row, counts)) in seen:
            return Song(rows, seen[place], is_cia_timed)
        if played.seconds >= MAX_SECONDS:
            break
        seen[place] = len(rows)
        rows.append(played)
    return Song(rows, None, is_cia_timed)


def song_of(module: Module) -> Song:
    """Play a module through, until it stops or comes to a row that it has played before.

    A file does not say whether Fxx from 20 up is a tempo. Slow tempos that make a song very long are
    taken to be pauses, written for a replayer in the vertical blank.
    """
    song = _once_through(module, module.timing == "cia")
    tempos = {cell.parameter for cell in module.cells if cell.effect == 0xF and cell.parameter >= 0x20}
    if song.seconds >= _LONGEST_LIKELY_SONG and tempos and min(tempos) < 100:
        return min(song, _once_through(module, False), key=lambda each: each.seconds)
    return song
