"""DOOR.SYS, DOOR32.SYS and DORINFO1.DEF, in which a board tells a door who is calling.

No error quotes a line: DOOR.SYS can hold the caller's password, and in a broken file it can be on any line.
"""

import codecs
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from port.errors import DamagedError, InputError, about
from port.files import MEGABYTE, read_file

LONGEST_NAME = 30
_MOST_READ = 16384
_KINDS = "DOOR.SYS, DOOR32.SYS or DORINFO1.DEF"
_MARKS = {codecs.BOM_UTF8: "utf-8-sig", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
_ESCAPES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
_PORT = re.compile(r"COM[0-9]+:?.*", re.IGNORECASE)


@dataclass(frozen=True)
class DropFile:
    name: str
    """The handle, or else the real name, as printable text."""
    minutes_left: int
    ansi: bool


class _Lines:
    """Numbered from 1. An empty line is an empty value, and keeps its place."""

    def __init__(self, data: bytes) -> None:
        encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), "cp437")
        text = data.decode(encoding, "replace")[:_MOST_READ].rstrip("\x1a\0 \t\r\n")
        self.values = [line.strip() for line in re.split(r"\r*\n" if "\n" in text else "\r", text)]
        if not text.strip():
            raise InputError("the file is empty")
        # Of all the first lines only a DORINFO's, the board's name, can be an empty value.
        while not self[1] and not _PORT.fullmatch(self[4]):
            del self.values[0]

    def __getitem__(self, line: int) -> str:
        return self.values[line - 1] if line <= len(self.values) else ""

    def need(self, count: int, kind: str) -> None:
        if len(self.values) < count:
            raise DamagedError(f"it stops at line {len(self.values)}, and a {kind} has at least {count}")

    def number(self, line: int, meaning: str) -> int:
        if not re.fullmatch(r"[-+]?[0-9]{1,10}", self[line]):
            raise DamagedError(f"line {line} should be {meaning}, as a whole number")
        return int(self[line])

    def minutes(self, line: int) -> int:
        return max(0, self.number(line, "the minutes left"))

    def ansi(self, line: int, plain: tuple[str, ...], graphic: tuple[str, ...]) -> bool:
        if self[line].upper() not in plain + graphic:
            raise DamagedError(f"line {line} should be the terminal's kind: {', '.join(plain + graphic)}")
        return self[line].upper() in graphic


def _name(where: str, *choices: str) -> str:
    for choice in choices:
        if name := " ".join("".join(filter(str.isprintable, _ESCAPES.sub("", choice))).split()):
            return name[:LONGEST_NAME].rstrip()
    raise DamagedError(f"lines {where} should name the caller, and are empty")


def _door_sys(lines: _Lines) -> DropFile:
    lines.need(26, "DOOR.SYS")
    minutes, ansi = lines.minutes(19), lines.ansi(20, ("NG", "7E"), ("GR", "RIP"))
    return DropFile(_name("10 and 36", lines[36], lines[10]), minutes, ansi)


def _door32_sys(lines: _Lines) -> DropFile:
    lines.need(11, "DOOR32.SYS")
    lines.number(1, "the kind of connection")
    minutes, ansi = lines.minutes(9), lines.ansi(10, ("0",), ("1", "2", "3", "4"))
    return DropFile(_name("6 and 7", lines[7], lines[6]), minutes, ansi)


def _dorinfo(lines: _Lines) -> DropFile:
    lines.need(12, "DORINFO1.DEF")
    minutes, ansi = lines.minutes(12), lines.ansi(10, ("0",), ("1", "2", "3"))
    # ENiGMA writes the handle's first word as both names.
    first, last = lines[7], "" if lines[8] == lines[7] else lines[8]
    return DropFile(_name("7 and 8", f"{first} {last}"), minutes, ansi)


_READERS: dict[str, Callable[[_Lines], DropFile]] = {
    r"door32\.sys": _door32_sys,
    r"door\.sys": _door_sys,
    r"dorinfo[0-9a-z]*\.def": _dorinfo,
}
"""By the file's name, with the one preferred in a folder first."""


def is_named_as_one(name: str) -> bool:
    return any(re.fullmatch(pattern, name.lower()) for pattern in _READERS)


def _reader(name: str, lines: _Lines) -> Callable[[_Lines], DropFile]:
    for pattern, reader in _READERS.items():
        if re.fullmatch(pattern, name.lower()):
            return reader
    if _PORT.fullmatch(lines[1]):
        return _door_sys
    if _PORT.fullmatch(lines[4]):
        return _dorinfo
    if lines[1] in ("0", "1", "2") and len(lines.values) < 26:
        return _door32_sys
    raise InputError(f"not a {_KINDS}")


def _locate(path: Path) -> Path:
    """Boards differ in the case of the name, and some give only the node's folder."""
    if path.is_dir():
        files = sorted(path.iterdir())
        for pattern in _READERS:
            match [file for file in files if re.fullmatch(pattern, file.name.lower())]:
                case [only]:
                    return only
                case [one, other, *_]:
                    raise InputError(f"holds both {one.name} and {other.name}; name the file to read")
        raise InputError(f"this folder has no {_KINDS}")
    if path.exists():
        return path
    return next(
        (file for file in sorted(path.parent.iterdir()) if file.name.lower() == path.name.lower()), path
    )


def read_drop_file(path: Path) -> DropFile:
    with about(path):
        path = _locate(path)
    data = read_file(path, MEGABYTE)
    with about(path):
        lines = _Lines(data)
        return _reader(path.name, lines)(lines)
