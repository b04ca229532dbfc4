"""Compiles a score into a ProTracker module.

A score is TOML: a `title`, a `tempo`, an `order` of sections, and a table for each section. A section is one
pattern. It has `chords`, one for each bar of 16 rows, and takes any part that it lacks from the section
that it is `like`.

- `melody` is an instrument, and notes such as `C#5:4`, where 4 is the length in rows and `r` a rest.
- `bass` and `harmony` are an instrument and a figure for one bar, in degrees of its chord such as `5:2`.
- `drums` has a letter of DRUMS or a dot for each row of a bar, and `fill` takes its place in the last bar.
  A small letter is a soft stroke.
"""

import tomllib
from collections.abc import Iterator

from port.formats.module import CHANNELS, PERIODS, ROWS, Cell, Module, Pattern, write_module
from scripts.art.music.instruments import DRUM_NOTE, INSTRUMENTS, Instrument
from scripts.art.sheets import SOURCES

BAR = 16
DRUMS = {"K": "kick", "S": "snare", "H": "hat", "T": "tom", "C": "cymbal"}
_MELODY, _BASS, _DRUMS, _HARMONY = range(CHANNELS)
"""Effects borrow the last channel, so it has the part that is missed least."""
_LETTERS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_DEGREES = {"1": 0, "4": 5, "5": 7, "7": 10, "8": 12}
_LOWEST_ROOTS = {"tuba": 33, "synthbass": 33, "slapbass": 31, "power": 40}
_LOWEST_ROOT = 53
_VIBRATO, _FADE, _SET_VOLUME, _BREAK, _SPEED = 4, 0xA, 0xC, 0xD, 0xF


def _pitch_class(name: str) -> int:
    return _LETTERS[name[0]] + name[1:].count("#") - name[1:].count("b")


def _events(part: str) -> tuple[str, list[tuple[str, int]]]:
    instrument, *tokens = part.replace("|", " ").split()
    return instrument, [(token.partition(":")[0], int(token.partition(":")[2])) for token in tokens]


class _Compiler:
    """Fills patterns, and gathers the instruments that they use."""

    def __init__(self) -> None:
        self.instruments: dict[str, Instrument] = {}

    def _number_of(self, name: str) -> int:
        if name not in self.instruments:
            self.instruments[name] = INSTRUMENTS[name](name)
        return list(self.instruments).index(name) + 1

    def _note(self, cells: list[Cell], name: str, pitch: int, rows: int, has_vibrato: bool = False) -> None:
        """Add a note. One that would sound for ever fades in its last row, so that it ends with no click."""
        number, (sample, lowest) = self._number_of(name), self.instruments[name]
        assert 0 <= pitch - lowest < len(PERIODS) - 1, f"{name} cannot play {pitch}"
        held = [Cell(PERIODS[pitch - lowest], number)]
        held += [Cell(0, 0, _VIBRATO, 0x62) if has_vibrato and row > 2 else Cell() for row in range(1, rows)]
        if sample.loop:
            held[-1] = held[-1]._replace(effect=_FADE, parameter=-(-sample.volume // 5))
        cells += held

    def _melody(self, part: str) -> list[Cell]:
        (name, events), cells = _events(part), list[Cell]()
        for note, rows in events:
            if note == "r":
                cells += [Cell()] * rows
            else:
                self._note(cells, name, _pitch_class(note[:-1]) + 12 * (int(note[-1]) + 1), rows, rows > 4)
        return cells

    def _accompaniment(self, part: str, chords: list[str]) -> list[Cell]:
        (name, events), cells = _events(part), list[Cell]()
        lowest = _LOWEST_ROOTS.get(name, _LOWEST_ROOT)
        for chord in chords:
            root, is_minor = lowest + (_pitch_class(chord) - lowest) % 12, chord.endswith("m")
            played = f"{name} minor" if is_minor and f"{name} minor" in INSTRUMENTS else name
            for degree, rows in events:
                if degree == "r":
                    cells += [Cell()] * rows
                else:
                    self._note(cells, played, root + (_DEGREES | {"3": 4 - is_minor})[degree], rows)
        return cells

    def _stroke(self, letter: str) -> Cell:
        if letter == ".":
            return Cell()
        cell = Cell(PERIODS[DRUM_NOTE], self._number_of(name := DRUMS[letter.upper()]))
        soft = cell._replace(effect=_SET_VOLUME, parameter=self.instruments[name].sample.volume // 2)
        return soft if letter.islower() else cell

    def pattern(self, section: dict[str, str]) -> Pattern:
        chords = section["chords"].split()
        strokes = section["drums"] * (len(chords) - 1) + section.get("fill", section["drums"])
        tracks = {
            _MELODY: self._melody(section["melody"]),
            _BASS: self._accompaniment(section["bass"], chords),
            _DRUMS: list(map(self._stroke, strokes)),
            _HARMONY: self._accompaniment(section["harmony"], chords),
        }
        assert {len(each) for each in tracks.values()} == {BAR * len(chords)}, f"uneven parts in {section}"
        rows = [list(row) for row in zip(*tracks.values(), strict=True)]
        if len(rows) < ROWS:
            _add_effect(rows[-1], _BREAK, 0)
        return rows + [[Cell()] * CHANNELS for _ in range(ROWS - len(rows))]


def _add_effect(row: list[Cell], effect: int, parameter: int) -> None:
    channel = next(number for number, cell in enumerate(row) if not (cell.effect or cell.parameter))
    row[channel] = row[channel]._replace(effect=effect, parameter=parameter)


def compile_score(text: str) -> Module:
    score, compiler = tomllib.loads(text), _Compiler()
    order = score["order"].split()
    names = list(dict.fromkeys(order))

    def section(name: str) -> dict[str, str]:
        own: dict[str, str] = score[name]
        return (section(own["like"]) if "like" in own else {}) | own

    patterns = [compiler.pattern(section(name)) for name in names]
    _add_effect(patterns[0][0], _SPEED, score["tempo"])
    samples = [each.sample for each in compiler.instruments.values()]
    return Module(score["title"], samples, [names.index(name) for name in order], patterns)


def build() -> Iterator[tuple[str, bytes]]:
    for path in sorted((SOURCES / "music").glob("*.toml")):
        game, _, tune = path.stem.rpartition("-")
        yield f"{game}/music/{tune}.mod", write_module(compile_score(path.read_text("utf-8")))
