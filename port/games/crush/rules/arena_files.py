"""Arenas as text files, ours and users'. docs/crush-arenas.md has the format."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from port.errors import InputError, UnsupportedError, error_context
from port.files import MEGABYTE, read_file, slug
from port.formats.text import signed_lines
from port.games.crush.rules import arena as a
from port.games.crush.rules.arena import ARENA_SIZE, IDEA_LENGTH, NAME_LENGTH, TILE_SETS, Arena
from port.resources import DATA

SIGNATURE, VERSION, SIZE_LIMIT = "rasterfront-arena", 1, 65536
_FOLDER = DATA / "crush" / "arenas"
_LIMITS = {"name": NAME_LENGTH, "tiles": NAME_LENGTH, "idea": IDEA_LENGTH}


def _read_field(line: str, fields: dict[str, str]) -> None:
    key, text = (" ".join(part.split()) for part in line.split(":", 1))
    if (key := key.lower()) not in _LIMITS:
        raise InputError(f"{key[:20]!r} is not one of {', '.join(_LIMITS)}")
    if key in fields:
        raise InputError(f"it has a second {key!r}")
    if len(text) > _LIMITS[key] or not text.isprintable():
        raise InputError(f"the {key} may have up to {_LIMITS[key]} printable characters")
    if key == "tiles" and (text := text.lower()) not in TILE_SETS:
        raise InputError(f"{text!r} is not one of the tile sets: {', '.join(TILE_SETS)}")
    fields[key] = text


def _read_row(line: str) -> str:
    for column, kind in enumerate(line, 1):
        if kind not in a.KINDS + a.KINDS.lower():
            raise InputError(f"column {column} has {kind!r}, which is not one of {' '.join(a.KINDS)}")
    if len(line) != ARENA_SIZE:
        raise InputError(f"the row has {len(line)} tiles, and needs {ARENA_SIZE}")
    return line.upper()


def _design_faults(tiles: str) -> Iterator[tuple[int | None, str]]:
    """What would spoil a game in an arena, each with any tile that it is at. Only the first is reliable."""
    for tile, kind in enumerate(tiles):
        if kind not in a.SOLID and {0, ARENA_SIZE - 1} & set(a.coordinates(tile)):
            yield tile, "the arena is open here; its edge must be wall, void or bin"
    layout = a.layout_of(tiles)
    for pad in layout.pads:
        if sum(tiles[pad + step] == a.BIN for step in a.DIRECTIONS[::2]) != 1:
            yield pad, "a pad needs just one bin above, below or beside it"
    for tile in layout.bins:
        if sum(layout.bin_of(pad) == tile for pad in layout.pads) != 1:
            yield tile, "a bin needs just one pad above, below or beside it"
    for name, found in ("bins (B)", layout.bins), ("warp nodes (W)", layout.nodes):
        if len(found) != 8:
            yield found[8] if found[8:] else None, f"an arena has 8 {name}, and this has {len(found)}"
    for name, goal in zip(a.CORNERS, layout.goals, strict=True):
        if not goal:
            yield None, f"the {name} quarter has no goal (G)"
    from_nodes = layout.steps_to(layout.nodes, jump=2)
    for tile, kind in enumerate(tiles):
        if kind in a.PLAIN + a.PAD and from_nodes[tile] == a.UNREACHABLE:
            yield tile, "no walk or jump leads here from a warp node"
    for node in layout.nodes:
        if all(tiles[near] not in a.PLAIN + a.PAD for near in layout.neighbours[node]):
            yield node, "a warp node needs floor beside it"


def read_arena(data: bytes, unnamed: str = "Arena") -> Arena:
    """The arena in a file's bytes, or an InputError that says what is wrong and on which line."""
    if len(data) > SIZE_LIMIT:
        raise UnsupportedError(f"an arena may have up to {SIZE_LIMIT} bytes")
    fields, rows = dict[str, str](), dict[int, str]()
    for number, line in signed_lines(data, SIGNATURE, VERSION, "an arena"):
        try:
            if re.match(r"[^#~]*:", line):
                _read_field(line, fields)
            else:
                rows[number] = _read_row(line)
        except InputError as error:
            raise InputError(f"line {number}: {error}") from error
    if len(rows) != ARENA_SIZE:
        raise InputError(f"it has {len(rows)} rows of tiles, and needs {ARENA_SIZE}")
    name, tile_set = fields.get("name") or unnamed[:NAME_LENGTH], fields.get("tiles", TILE_SETS[0])
    arena = Arena(name, tile_set, "".join(rows.values()), fields.get("idea", ""))
    for tile, fault in _design_faults(arena.tiles):
        if tile is not None:
            x, y = a.coordinates(tile)
            raise InputError(f"line {list(rows)[y]}, column {x + 1}: {fault}")
        raise InputError(fault)
    for fault in a.faults(arena):
        raise InputError(fault)
    return arena


def open_arena(path: Path) -> Arena:
    data = read_file(path, MEGABYTE)
    with error_context(path):
        return read_arena(data, "".join(filter(str.isprintable, path.stem)))


def _own(path: Path) -> Arena:
    """One of our arenas. The tests check them, so that starting a game need not."""
    _, name, tile_set, idea, _, *rows = path.read_text("ascii").splitlines()
    name, tile_set, idea = (line.split(": ", 1)[1] for line in (name, tile_set, idea))
    return Arena(name, tile_set, "".join(rows), idea)


@cache
def own_arenas(folder: str = "") -> tuple[Arena, ...]:
    """The twenty arenas, or those of a folder among them."""
    return tuple(map(_own, sorted((_FOLDER / folder).glob("*.txt"))))


def open_floors() -> tuple[Arena, ...]:
    """The six arenas that a competition has if its rules have no home arenas."""
    return own_arenas("open")


def own_arena(name: str) -> Arena | None:
    """The one of the twenty that has a name, in any case and with or without its "The"."""
    wanted = slug(name.lower()).removeprefix("the-")
    return next(
        (each for each in own_arenas() if slug(each.name.lower()).removeprefix("the-") == wanted), None
    )


def find_arena(name_or_path: str) -> Arena:
    """The arena that `--arena` names: one of ours, or else a file."""
    if arena := own_arena(name_or_path):
        return arena
    if not (path := Path(name_or_path)).suffix and len(path.parts) < 2 and not path.exists():
        names = ", ".join(each.name for each in own_arenas())
        raise InputError(f"--arena: {name_or_path[:40]!r} is no file, and not one of {names}")
    return open_arena(path)
