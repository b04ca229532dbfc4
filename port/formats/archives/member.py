"""What the archive readers return."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from port.errors import UnsupportedError

MOST_MEMBERS = 10_000


class Member(NamedTuple):
    parts: tuple[str, ...]
    """Its folders and its name, as stored. They are not to be trusted as a path."""
    size: int
    read: Callable[[], bytes] | None
    """None for a folder."""


@dataclass
class Archive:
    description: str
    members: list[Member] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def check_count(members: int) -> None:
    if members > MOST_MEMBERS:
        raise UnsupportedError(f"it has over the limit of {MOST_MEMBERS:,} members")


def split_name(name: str) -> tuple[str, ...]:
    return tuple(part for part in name.replace("\\", "/").split("/") if part not in ("", "."))
