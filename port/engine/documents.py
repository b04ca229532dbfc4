"""The JSON envelope of saves and recordings: what the file is, its version, and whose game."""

from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import msgspec

from port.errors import DamagedError, InputError, UnsupportedError

T = TypeVar("T")


class Document(msgspec.Struct):
    format: str
    version: int
    game: str
    rules_version: int


class _Label(msgspec.Struct):
    format: Any = None
    version: Any = None
    game: Any = None
    rules_version: Any = None


def decode(data: bytes, kind: type[T], hook: Callable[[type, Any], Any] | None = None) -> T:
    try:
        return msgspec.json.decode(data, type=kind, dec_hook=hook)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise DamagedError(str(error)) from error
    except RecursionError as error:
        raise DamagedError("its JSON is nested too deeply") from error


def checked(value: T, faults: Callable[[T], Iterator[str]]) -> T:
    """Refuse what is well formed but impossible, by the first of its faults."""
    if fault := next(faults(value), None):
        raise DamagedError(fault)
    return value


def open_document(
    data: bytes, kind: type[T], noun: str, version: int, game: str, rules_version: int | None = None
) -> T:
    """Check the envelope before the contents, so that a foreign or newer file is not called damaged."""
    data = data.removeprefix(BOM_UTF8)
    if not data.lstrip().startswith(b"{"):
        raise InputError(f"not a Rasterfront {noun}" if data else "the file is empty")
    label = decode(data, _Label)
    if label.format != f"rasterfront-{noun}":
        ours, other = str(label.format).partition("-")[::2]
        known = f"a {other[:40]} file of {str(label.game)[:40]}, " * (ours == "rasterfront")
        raise InputError(f"{known}not a Rasterfront {noun}")
    if label.game != game:
        raise InputError(f"a {noun} of {str(label.game)[:40]}, not of {game}")
    if type(label.version) is not int or label.version < 1:
        raise DamagedError("it has no version number")
    if label.version > version:
        raise UnsupportedError(f"{noun} version {label.version} is from a newer Rasterfront")
    if rules_version and type(label.rules_version) is int and label.rules_version > rules_version:
        raise UnsupportedError(f"rules version {label.rules_version} is from a newer Rasterfront")
    return decode(data, kind)
