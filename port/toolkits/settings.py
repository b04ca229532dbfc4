"""The user's settings, and the TOML file that keeps them. See docs/settings.md."""

import re
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from port.errors import InputError
from port.files import MEGABYTE, read_file, write_file
from port.formats.text import lines_of
from port.toolkits.keys import parse_key

VERSION = 1
ACTIONS = {
    "help": "h",
    "full-screen": "f",
    "aspect": "a",
    "crt": "c",
    "player": "p",
    "screenshot": "s",
    "inspector": "i",
    "scene": "d",
}
"""What the window does for every program, and the letter that does it with Ctrl and Shift."""
_MOST_FAULTS = 20


def _is_number(value: Any, least: float, most: float) -> bool:
    return type(value) in (int, float) and least <= value <= most


_CHECKS: dict[str, tuple[Callable[[Any], bool], str]] = {
    "scale": (lambda value: type(value) is int and 0 <= value <= 8, "a whole number from 0 to 8"),
    "full_screen": (lambda value: type(value) is bool, "true or false"),
    "aspect": (lambda value: value in ("whole", "true"), '"whole" or "true"'),
    "crt": (lambda value: type(value) is bool, "true or false"),
    "volume": (lambda value: type(value) is int and 0 <= value <= 100, "a whole number from 0 to 100"),
    "animation_speed": (lambda value: _is_number(value, 0.25, 8), "a number from 0.25 to 8"),
}


@dataclass
class Settings:
    """The window follows a change to any of these at once. Call `keep` to make it last."""

    scale: int = 0
    """How many window pixels a hires, laced one takes; 0 is as many as the desktop allows."""
    full_screen: bool = False
    aspect: str = "whole"
    crt: bool = False
    volume: int = 100
    animation_speed: float = 1
    keys: dict[str, str] = field(default_factory=dict)
    """A key that is pressed, and the key or the one of ACTIONS that it stands for."""
    path: Path | None = None
    faults: list[str] = field(default_factory=list)
    """What was wrong in the file, which is then never overwritten."""

    @classmethod
    def read(cls, path: Path) -> "Settings":
        """Whatever is wrong falls back to its usual value, and the rest still counts."""
        settings = cls(path=path)
        try:
            lines = lines_of(read_file(path, MEGABYTE)) if path.exists() else []
        except InputError as error:
            settings.faults.append(str(error))
        else:
            settings.faults = [f"{path}: line {line}: {fault}" for line, fault in settings._take(lines)]
        return settings

    def _take(self, lines: list[str]) -> Iterator[tuple[int, str]]:
        def line_of(name: str) -> int:
            start = re.compile(rf"""\s*\[*\s*["']?{re.escape(name)}["']?\s*[=.\]]""")
            return next((number for number, line in enumerate(lines, 1) if start.match(line)), 1)

        table: dict[str, Any] = {}
        for _ in range(_MOST_FAULTS):
            try:
                table = tomllib.loads("\n".join([*lines, ""]))
                break
            except (ValueError, RecursionError) as error:
                found = re.search(r"at line (\d+)", str(error))
                last = max(number for number, line in enumerate(lines, 1) if line.strip())
                number = min(int(found[1]), last) if found else last
                lines[number - 1] = ""
                yield number, f"not TOML ({str(error).partition(' (at ')[0][:80].lower()})"
        version, keys = table.pop("version", VERSION), table.pop("keys", {})
        if type(version) is not int or not 1 <= version <= VERSION:
            yield line_of("version"), f"version {str(version)[:20]} is not one that this Rasterfront knows"
        for name, value in table.items():
            if name not in _CHECKS:
                yield line_of(name), f"there is no setting {name[:40]!r}"
            elif _CHECKS[name][0](value):
                setattr(self, name, value)
            else:
                yield line_of(name), f"{name} is {_CHECKS[name][1]}, not {str(value)[:40]!r}"
        for key, meaning in keys.items() if isinstance(keys, dict) else [("keys", None)]:
            try:
                self.bind(key, meaning)
            except InputError as error:
                yield line_of(key), str(error)

    def bind(self, key: str, meaning: Any) -> None:
        if not isinstance(meaning, str):
            raise InputError('under [keys], a line is like w = "up"')
        parse_key(key)
        if meaning not in ACTIONS:
            parse_key(meaning)
        self.keys[key] = meaning

    def refresh(self) -> None:
        """Take up what has been edited in the file since it was read, unless there is a fault in it."""
        if self.path and not (fresh := Settings.read(self.path)).faults:
            vars(self).update(vars(fresh))

    def keep(self, *only: str) -> None:
        """Write these, or all, leaving the rest of the file as it is. Raises InputError if it cannot."""
        if self.path is None:
            return
        if faults := self.faults or Settings.read(self.path).faults:
            raise InputError(f"the settings last only for now, until this is mended: {faults[0]}")
        import tomlkit

        text = "\n".join(lines_of(read_file(self.path, MEGABYTE))) if self.path.exists() else ""
        document = tomlkit.parse(text)
        for name, value in {"version": VERSION, **{name: getattr(self, name) for name in _CHECKS}}.items():
            if name not in document or (name in (only or _CHECKS) and document[name] != value):
                document[name] = value
        if not only:
            bound = document.setdefault("keys", {})
            for key in set(bound) - set(self.keys):
                del bound[key]
            bound.update({key: meaning for key, meaning in self.keys.items() if bound.get(key) != meaning})
        write_file(self.path, tomlkit.dumps(document).encode())
