"""Counts and lists in English, for messages."""

from collections.abc import Iterable


def counted(count: int, noun: str) -> str:
    """A number with its noun, such as "1 game", "2 cities" or "1,024 files"."""
    plural = f"{noun[:-1]}ies" if noun.endswith("y") and noun[-2] not in "aeou" else f"{noun}s"
    return f"{count:,} {noun if count == 1 else plural}"


def listed(names: Iterable[str], conjunction: str = "and") -> str:
    """Some names as a phrase, such as A, B and C. Each is given once."""
    *first, last = list(dict.fromkeys(names)) or [""]
    return f"{', '.join(first)} {conjunction} {last}" if first else last
