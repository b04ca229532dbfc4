"""The facts that `info` finds, as lines of text."""

import textwrap
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from port import games


def _phrase(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key.replace('_', ' ')} {_phrase(each)}" for key, each in value.items())
    if isinstance(value, tuple):
        return " x ".join(map(str, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)


def as_lines(facts: dict[str, Any]) -> Iterator[str]:
    """Lay out the facts in two columns, a name and its value."""
    documents = games.optional_part_of(facts["game"], "documents") if "game" in facts else None
    own_lines = getattr(documents, "LINES", {})
    for key, value in facts.items():
        if key == "chunks":
            runs = (
                (name, [chunk["size"] for chunk in run])
                for name, run in groupby(value, lambda chunk: chunk["id"])
            )
            text = " ".join(
                f"{name}({sizes[0]})" if len(sizes) == 1 else f"{name}*{len(sizes)}" for name, sizes in runs
            )
            lines = textwrap.wrap(text, 62)
        elif key == "palette":
            lines = [" ".join(value[at : at + 8]) for at in range(0, len(value), 8)]
        elif key in own_lines:
            lines = own_lines[key](value)
        elif key == "images":
            lines = [f"{image['label']}, {image['width']} x {image['height']}" for image in value]
        elif key == "members":
            lines = [f"{member['kind']:10} {member['name']}" for member in value]
        else:
            lines = list(map(_phrase, value if isinstance(value, list) else [value]))
        for index, line in enumerate(lines):
            yield f"{'' if index else key.replace('_', ' '):16}{line}"
