"""A module as it plays: its pattern, four level meters, its samples' names and its place in time."""

from bisect import bisect_right

from chipset.amiga import Amiga, Screen
from chipset.geometry import Rect
from port.errors import printable
from port.formats.module import CHANNELS, PERIODS, ROWS, Cell, Module
from port.toolkits.audio.mixer import player_of
from port.toolkits.audio.song import PlayedRow
from port.toolkits.audio.track import note_index
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.look import Look
from port.tools.modules import note_if_cut_off

KEYS = (
    ("Left, right", "The position before, and the next"),
    ("Up, down, Home", "Ten seconds back or on; the start"),
    ("1 to 4; 0", "Mute a channel, or hear it again; hear all"),
    ("Click", "Seek on the bar, or mute on a meter"),
    ("Enter", "Pause, or play on"),
    ("Space, Backspace", "The next file, and the one before"),
    ("E", "Export it as a WAV file"),
    ("T, right click", "The thumbnails"),
    ("Esc; Q", "Back to the thumbnails, or quit; quit"),
)
_FACE, _INK, _WHITE, _SHADE, _WELL, _AMBER, _BLUE, _DIM, _GREEN, _RED = range(10)
_PALETTE = 0x99A, 0x000, 0xFFF, 0x556, 0x012, 0xFC3, 0x6AF, 0x347, 0x3C4, 0xE43
_SAMPLES, _BAR, _PATTERN = Rect(8, 30, 624, 126), Rect(8, 184, 624, 16), Rect(8, 236, 624, 250)
_METERS = [Rect(48 + 146 * channel, 208, 140, 20) for channel in range(CHANNELS)]
_NOTES = "C- C# D- D# E- F- F# G- G# A- A# B-".split()  # noqa: SIM905
_PITCH, _ROWS_EITHER_SIDE, _FRAME_SECONDS, _FALL_SECONDS, _SEGMENTS = 11, 10, 0.04, 0.6, 17


def _note_name(period: int) -> str:
    octave = 1
    while period and not 110 <= period <= 880:
        period, octave = (period // 2, octave - 1) if period > 880 else (period * 2, octave + 1)
    above, note = divmod(note_index(PERIODS, period), 12)
    return f"{_NOTES[note]}{max(octave + above, 0)}" if period else "---"


def _clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(seconds), 60))


class ModuleView:
    """Plays a module once through. The picture follows the song's own times, so it needs no audio device."""

    def __init__(self, name: str, module: Module, machine: Amiga) -> None:
        self._name, self._module = name, module
        self.mixer, self._loaded = player_of(module)
        self.song, self.seconds, self.is_paused = self._loaded.song, 0.0, False
        note_if_cut_off(module, self.song)
        self.screen = Screen("pal-hires-laced", 4, machine=machine)
        self.desktop = Desktop(self.screen, Look(_INK, _WHITE, _FACE, _SHADE, _WELL, _AMBER), _PALETTE)
        self._backdrop, self._drawn_row = self._draw_backdrop(), (-1, Canvas.blank(1, 1))
        self._seek(0)

    @property
    def _index(self) -> int:
        return bisect_right(self.song.rows, self.seconds + 1e-6, key=lambda row: row.seconds) - 1

    @property
    def seconds_to_change(self) -> float | None:
        return None if self.is_paused or self.seconds >= self.song.seconds else _FRAME_SECONDS

    def advance(self, seconds: float) -> None:
        self.seconds = min(self.seconds + seconds * (not self.is_paused), self.song.seconds)

    def _seek(self, seconds: float) -> None:
        self.seconds = min(max(seconds, 0), self.song.seconds)
        if self.is_paused:
            self.mixer.stop_music()
        else:
            self.mixer.play_music(self._loaded, False, self.seconds)

    def key(self, name: str) -> None:
        rows = self.song.rows
        if name in ("left", "right") and rows:
            starts = [0, *(n for n in range(1, len(rows)) if rows[n].position != rows[n - 1].position)]
            wanted = bisect_right(starts, self._index) - (2 if name == "left" else 0)
            self._seek(rows[starts[max(wanted, 0)]].seconds if wanted < len(starts) else self.song.seconds)
        elif name in ("up", "down", "home"):
            self._seek(0 if name == "home" else self.seconds + (10 if name == "down" else -10))
        elif name == "enter":
            has_ended = self.seconds >= self.song.seconds
            self.is_paused = not (self.is_paused or has_ended)
            self._seek(0 if has_ended else self.seconds)
        elif name in ("0", "1", "2", "3", "4"):
            self.mixer.muted = self.mixer.muted ^ {int(name) - 1} if name != "0" else set()

    def click(self, x: int, y: int) -> None:
        if _BAR.contains(x, y):
            self._seek(self.song.seconds * (x - _BAR.x) / _BAR.width)
        for channel, meter in enumerate(_METERS):
            if meter.contains(x, y):
                self.key(str(channel + 1))

    def _draw_backdrop(self) -> Canvas:
        canvas, look = Canvas.blank(*self.desktop.rect[2:], _FACE), self.desktop.look
        look.plate(canvas, canvas.rect)
        look.label(canvas, Rect(10, 4, 400, 22), printable(self._module.title or self._name))
        canvas.text(Rect(410, 4, 220, 22), printable(self._module.tracker), look.small, _INK, "right")
        for area in (_SAMPLES, _BAR, _PATTERN, *_METERS):
            look.well(canvas, area)
        for number, sample in enumerate(self._module.samples):
            x, y = self._place_of(number)
            canvas.text(Rect(x, y, 18, _PITCH), f"{number + 1:02X}", look.small, _DIM)
            canvas.text(Rect(x + 22, y, 180, _PITCH), sample.name, look.small, _BLUE)
        return canvas

    @staticmethod
    def _place_of(sample: int) -> tuple[int, int]:
        return _SAMPLES.x + 6 + 206 * (sample // 11), _SAMPLES.y + 3 + _PITCH * (sample % 11)

    def _draw_row(self, now: PlayedRow) -> Canvas:
        """All that changes only with the row."""
        canvas, small = Canvas(self._backdrop.pens.copy()), self.desktop.look.small
        number = self._module.positions[now.position]
        place = f"Position {now.position + 1}/{len(self._module.positions)}   Pattern {number}"
        pace = f"Speed {now.speed}   Tempo {2.5 / now.tick_seconds:.0f}"
        canvas.text(Rect(10, 162, 480, 16), f"{place}   {pace}", small, _INK)
        middle = _PATTERN.y + 4 + _PITCH * _ROWS_EITHER_SIDE
        canvas.fill(Rect(_PATTERN.x + 2, middle + 3, _PATTERN.width - 4, _PITCH + 4), _DIM)
        for row in range(max(now.row - _ROWS_EITHER_SIDE, 0), min(now.row + _ROWS_EITHER_SIDE + 1, ROWS)):
            y = middle + _PITCH * (row - now.row) + 5 * (1 + (row > now.row) - (row < now.row))
            canvas.text(Rect(18, y, 24, _PITCH), f"{row:02}", small, _WHITE if row % 4 == 0 else _SHADE)
            for meter, cell in zip(_METERS, self._module.patterns[number][row], strict=True):
                self._draw_cell(canvas, meter.x + 24, y, cell, row == now.row)
        return canvas

    def _draw_cell(self, canvas: Canvas, x: int, y: int, cell: Cell, is_current: bool) -> None:
        effect = f"{cell.effect:X}{cell.parameter:02X}" if cell.effect or cell.parameter else "..."
        parts = (0, _note_name(cell.period), _BLUE), (36, f"{cell.sample:02X}", _GREEN), (64, effect, _AMBER)
        for offset, text, pen in parts:
            is_blank = text in ("---", "00", "...")
            pen = _SHADE if is_blank else _WHITE if is_current else pen
            canvas.text(
                Rect(x + offset, y, 30, _PITCH),
                text.replace("00", "..") if is_blank else text,
                self.desktop.look.small,
                pen,
            )

    def _last_note(self, channel: int) -> tuple[float, int]:
        """A meter's level, which leaps at a note and falls as ProTracker's do, and the note's sample."""
        for row in reversed(self.song.rows[max(self._index - 40, 0) : self._index + 1]):
            if (cell := row.cells[channel]).period:
                samples = self._module.samples
                volume = samples[cell.sample - 1].volume if 0 < cell.sample <= len(samples) else 64
                volume = min(cell.parameter, 64) if cell.effect == 0xC else volume
                return volume / 64 - (self.seconds - row.seconds) / _FALL_SECONDS, cell.sample
        return 0, 0

    def draw(self, news: str) -> None:
        small, is_sounding = self.desktop.look.small, self.seconds_to_change is not None
        if self._drawn_row[0] != self._index:
            self._drawn_row = self._index, self._draw_row(self.song.rows[self._index])
        canvas = Canvas((self._drawn_row[1] if self.song.rows else self._backdrop).pens.copy())
        time = f"{'Paused  ' if self.is_paused else ''}{_clock(self.seconds)} / {_clock(self.song.seconds)}"
        canvas.text(Rect(470, 162, 160, 16), time, small, _INK, "right")
        bar = _BAR.inset(3, 3)
        canvas.fill(bar._replace(width=round(bar.width * self.seconds / (self.song.seconds or 1))), _BLUE)
        for channel, meter in enumerate(_METERS):
            if channel in self.mixer.muted:
                canvas.text(meter, f"{channel + 1} is muted", small, _RED, "centre")
                continue
            level, sample = self._last_note(channel) if is_sounding else (0, 0)
            for segment in range(_SEGMENTS):
                pen = (
                    _DIM
                    if segment >= level * _SEGMENTS
                    else (_GREEN, _AMBER, _RED)[(segment > 9) + (segment > 13)]
                )
                canvas.fill(Rect(meter.x + 3 + 8 * segment, meter.y + 4, 6, 12), pen)
            if level > 0 and 0 < sample <= len(self._module.samples):
                canvas.text(Rect(*self._place_of(sample - 1), 18, _PITCH), f"{sample:02X}", small, _AMBER)
        warning = next((f"Warning: {each}" for each in self._module.warnings), "")
        hint = "Arrows seek, 1 to 4 mute, Enter pauses. F1 lists the keys."
        canvas.text(Rect(10, 490, 620, 16), news or warning or hint, small, _INK, "centre")
        self.desktop.show(canvas.pens)
