"""Maps as text files, ours and users'. docs/steel-fortress-maps.md has the format.

A game keeps its map's text, so it needs the file no more. An empty text stands for Europe.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from port.errors import InputError, UnsupportedError, error_context
from port.files import MEGABYTE, read_file
from port.formats.text import decode_text, signed_lines
from port.games.steel_fortress.rules.board import EUROPE, IMPASSABLE, SEA, Board, Territory
from port.resources import DATA

SIGNATURE, VERSION, SIZE_LIMIT = "rasterfront-fortress-map", 1, 32768
COLUMNS, ROWS = 65, 41
MOST_TERRITORIES, _LEAST_TERRITORIES, _MOST_ZONES, _MOST_LINES = 60, 12, 7, 40
_LONGEST_NAME, _SMALLEST_TERRITORY, _MOST_PAY = 14, 12, 12
_GROUND = {".": SEA, "^": IMPASSABLE}
_OWN = DATA / "steel-fortress" / "maps"


def _checked_name(name: str, taken: Collection[str] = ()) -> str:
    if not (0 < len(name) <= _LONGEST_NAME and name.isprintable()):
        raise InputError(f"a name has 1 to {_LONGEST_NAME} printable characters")
    if name in taken:
        raise InputError(f"there is a second {name!r}")
    return name


class _Reader:
    """Gathers a map, line by line."""

    def __init__(self) -> None:
        self._name = "Unnamed"
        self._pay: dict[str, int] = {}
        self._independent: list[str] = []
        self._names: list[str] = []
        self._zones: list[str] = []
        self._numbers: dict[str, int] = {}
        """Of the territories, by their symbols."""
        self._lines: list[tuple[int, int]] = []
        self._rows: list[list[int]] = []

    def take(self, line: str) -> None:
        key, colon, text = (" ".join(part.split()) for part in line.partition(":"))
        if not colon:
            self._take_row(line)
        elif len(key) == 1:
            self._take_territory(key, text)
        elif key.lower() == "name":
            self._name = _checked_name(text)
        elif key.lower() in ("zone", "independent"):
            self._take_zone(text, key.lower() == "independent")
        elif key.lower() == "line":
            self._take_attack_line(text.split())
        else:
            raise InputError(f"{key[:20]!r} is not name, zone, independent, line or a territory's symbol")

    def _take_zone(self, text: str, is_independent: bool) -> None:
        if not (found := re.fullmatch(r"(.*?),? \+?([0-9]{1,2})", text)) or int(found[2]) > _MOST_PAY:
            raise InputError(f"a zone has a name, and then its pay, from 0 to {_MOST_PAY}")
        if len(self._pay) == _MOST_ZONES:
            raise InputError(f"a map has up to {_MOST_ZONES} zones")
        self._pay[_checked_name(found[1], self._pay)] = int(found[2])
        if is_independent:
            self._independent.append(found[1])

    def _take_territory(self, symbol: str, name: str) -> None:
        if not (symbol.isascii() and symbol.isalnum()) or symbol in self._numbers:
            raise InputError("each territory needs a letter or digit of its own")
        if not self._pay:
            raise InputError("a territory comes after its zone")
        if len(self._names) == MOST_TERRITORIES:
            raise InputError(f"a map has up to {MOST_TERRITORIES} territories")
        self._numbers[symbol] = len(self._names)
        self._names.append(_checked_name(name, self._names))
        self._zones.append(list(self._pay)[-1])

    def _take_attack_line(self, symbols: list[str]) -> None:
        if len(symbols) != 2 or len(set(symbols) & set(self._numbers)) != 2:
            raise InputError("an attack line has the symbols of two territories that are listed above it")
        if len(self._lines) == _MOST_LINES:
            raise InputError(f"a map has up to {_MOST_LINES} attack lines")
        self._lines.append((self._numbers[symbols[0]], self._numbers[symbols[1]]))

    def _take_row(self, line: str) -> None:
        cells = _GROUND | self._numbers
        for column, symbol in enumerate(line, 1):
            if symbol not in cells:
                raise InputError(
                    f"column {column} has {symbol!r}, which is no territory, sea (.) or rock (^)"
                )
        if len(line) != COLUMNS:
            raise InputError(f"the row has {len(line)} cells, and needs {COLUMNS}")
        self._rows.append([cells[symbol] for symbol in line])

    def board(self) -> Board:
        rows = self._rows
        if len(rows) != ROWS:
            raise InputError(f"it has {len(rows)} rows of cells, and needs {ROWS}")
        touching = {pair for line in (*rows, *zip(*rows, strict=True)) for pair in pairwise(line)}

        def joined(number: int, pairs: set[tuple[int, int]]) -> tuple[int, ...]:
            return tuple(sorted({each for pair in pairs if number in pair for each in pair} - {number}))

        territories = []
        for number, (name, zone) in enumerate(zip(self._names, self._zones, strict=True)):
            beside = joined(number, touching)
            borders = tuple(each for each in beside if each >= 0)
            territories.append(
                Territory(name, zone, SEA in beside, borders, joined(number, set(self._lines)))
            )
        return Board(self._name, territories, self._pay, self._independent, rows)


def _faults(board: Board) -> Iterator[str]:
    """What would spoil a game on a map. Only the first is reliable."""
    if len(board.all) < _LEAST_TERRITORIES:
        yield f"it has {len(board.all)} territories, and needs {_LEAST_TERRITORIES}"
    if board.most_players < 2:
        yield "it needs two zones that are not independent, for the fortresses"
    for zone, members in board.zones.items():
        if not members:
            yield f"the zone {zone} has no territory"
    sizes = Counter(cell for row in board.rows for cell in row)
    reached = [0]
    for each in reached:
        reached += [near for near in board.neighbours[each] if near not in reached]
    for each in board.all:
        if sizes[each] < _SMALLEST_TERRITORY:
            yield f"{board.name_of(each)} has {sizes[each]} cells, and needs {_SMALLEST_TERRITORY}"
    for each in board.all:
        if each not in reached:
            yield f"no border or attack line leads from {board.name_of(0)} to {board.name_of(each)}"


@lru_cache(maxsize=8)
def board_of(text: str) -> Board:
    """The board that a map's text describes, or an InputError that says what is wrong and where."""
    if not text:
        return EUROPE
    if len(data := text.encode()) > SIZE_LIMIT:
        raise UnsupportedError(f"a map may have up to {SIZE_LIMIT} bytes")
    reader = _Reader()
    for number, line in signed_lines(data, SIGNATURE, VERSION, "a Steel Fortress map"):
        with error_context(f"line {number}"):
            reader.take(line)
    board = reader.board()
    for fault in _faults(board):
        raise InputError(fault)
    return board


def open_map(path: Path) -> str:
    """The text of a map file, which has been checked."""
    data = read_file(path, MEGABYTE)
    with error_context(path):
        if not (text := re.sub(r"\r\n?", "\n", decode_text(data))):
            raise InputError("the file is empty")
        board_of(text)
    return text


def own_maps() -> dict[str, str]:
    """The texts of the maps that come with the game, by their names."""
    texts = ["", *(path.read_text("utf-8") for path in sorted(_OWN.glob("*.txt")))]
    return {board_of(text).name: text for text in texts}


def find_map(name_or_path: str) -> str:
    """The text of the map that `--map` names: one of ours, or else a file."""
    own = {name.lower(): text for name, text in own_maps().items()}
    if name_or_path.lower() in own:
        return own[name_or_path.lower()]
    if not (path := Path(name_or_path)).suffix and len(path.parts) < 2 and not path.exists():
        raise InputError(f"--map: {name_or_path[:40]!r} is no file, and not one of {', '.join(own)}")
    return open_map(path)
