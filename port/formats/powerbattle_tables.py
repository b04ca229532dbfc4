"""PowerBattle's tables, Unit.Def and Hex.Def."""

from typing import NamedTuple

from construct import Array, Bytes, Struct, Terminated

from port.errors import UnsupportedError
from port.formats.layout import parse


class Row(NamedTuple):
    name: str
    values: tuple[int, ...]


def _table(data: bytes, rows: int, columns: int) -> list[Row]:
    """Records of bytes, then names, then column titles. Each list ends with a blank entry."""
    layout = Struct(
        "records" / Array(rows + 1, Bytes(columns)),
        "names" / Array(rows + 1, Bytes(12)),
        "titles" / Array(columns + 1, Bytes(12)),
        Terminated,
    )
    size = (rows + 1) * (columns + 12) + (columns + 1) * 12
    if len(data) != size:
        raise UnsupportedError(f"it has {len(data)} bytes, and the only layout known has {size}")
    table = parse(layout, data, "the table")
    names = ("".join(filter(str.isprintable, name.decode("latin-1"))).strip() for name in table.names)
    return [Row(name, tuple(record)) for name, record in zip(names, table.records, strict=True)][:rows]


def read_unit_table(data: bytes) -> list[Row]:
    return _table(data, 42, 46)


def read_terrain_table(data: bytes) -> list[Row]:
    return _table(data, 55, 11)
