"""The user's settings, and the TOML file that keeps them. See docs/settings.md."""

from collections.abc import Iterator, MutableMapping
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias, get_type_hints

import msgspec
from msgspec import Meta

from port.errors import InputError, UnsupportedError, error_context
from port.files import MEGABYTE, read_file, write_file
from port.formats.text import lines_of
from port.owned_files import saving_lock
from port.toolkits.gamepad import BUTTONS, GAMEPAD_ACTIONS
from port.toolkits.keys import parse_key

VERSION = 3
ACTIONS = {
    "help": "h",
    "full-screen": "f",
    "aspect": "a",
    "crt": "c",
    "player": "p",
    "panel": "b",
    "mute": "m",
    "screenshot": "s",
    "inspector": "i",
    "scene": "d",
}
"""What the window does for every program, and the letter that does it with Ctrl and Shift."""
Aspect: TypeAlias = Literal["auto", "whole", "true"]
ASPECTS: dict[Aspect, str] = {"auto": "Automatic", "whole": "Whole numbers", "true": "True"}
"""The ways to scale, with their labels."""
_ALLOWED = {
    "scale": "a whole number from 0 to 8",
    "full_screen": "true or false",
    "aspect": '"auto", "whole" or "true"',
    "crt": "true or false",
    "panel": "true or false",
    "volume": "a whole number from 0 to 100",
    "music_volume": "a whole number from 0 to 100",
    "effects_volume": "a whole number from 0 to 100",
    "stereo_separation": "a whole number from 0 to 100",
    "animation_speed": "a number from 0.25 to 8",
    "pointer_speed": "a whole number from 1 to 10",
}
"""The settings outside the tables of bindings, and what each one's type allows, in words."""
_TABLES = {"keys": 'w = "up"', "gamepad": 'x = "space"'}
"""The tables of bindings, each with an example of a line."""
_IN_VERSION_1 = {"scale", "full_screen", "aspect", "crt", "volume", "animation_speed"}
_MAX_LINES, _LONGEST_LINE, _MAX_FAULTS = 2000, 1000, 20


@dataclass
class Settings:
    """The user's settings. The window follows a change to any of them at once; `save` makes it last."""

    scale: Annotated[int, Meta(ge=0, le=8)] = 0
    """How many window pixels a hires, laced pixel takes; 0 is as many as the desktop allows."""
    full_screen: bool = False
    aspect: Aspect = "auto"
    crt: bool = False
    panel: bool = True
    """Whether a program's side panel is shown."""
    volume: Annotated[int, Meta(ge=0, le=100)] = 100
    music_volume: Annotated[int, Meta(ge=0, le=100)] = 70
    effects_volume: Annotated[int, Meta(ge=0, le=100)] = 100
    stereo_separation: Annotated[int, Meta(ge=0, le=100)] = 30
    """100 is the Amiga's, with each channel wholly on one side, which is harsh on headphones."""
    animation_speed: Annotated[int, Meta(ge=1, le=8)] | Annotated[float, Meta(ge=0.25, le=8)] = 1
    keys: dict[str, str] = field(default_factory=dict)
    """The bindings: for each key that is pressed, the key or the one of ACTIONS that it stands for."""
    pointer_speed: Annotated[int, Meta(ge=1, le=10)] = 5
    """How fast a gamepad's stick moves the pointer."""
    gamepad: dict[str, str] = field(default_factory=dict)
    """For each of a gamepad's buttons that the user has bound, the key or the action that it stands for."""
    path: Path | None = None
    faults: list[str] = field(default_factory=list)
    """What was wrong in the file when it was read."""

    def __post_init__(self) -> None:
        self._unchanged = deepcopy(self.values())
        """Each value as it was last read or saved. Only what differs from this is written."""

    def values(self) -> dict[str, Any]:
        """The settings, by their names in the file."""
        return {name: getattr(self, name) for name in (*_ALLOWED, *_TABLES)}

    @classmethod
    def read(cls, path: Path) -> "Settings":
        """Read the file, if there is one. What is wrong has its usual value, and the rest still counts."""
        try:
            reader = _Reader(_lines_in(path))
        except InputError as error:
            return cls(path=path, faults=[str(error)])
        return cls(**reader.values, path=path, faults=[f"{path}: {fault}" for fault in reader.faults])

    def bind(self, key: str, meaning: str, table: str = "keys") -> None:
        """Make a key, or a button in the table "gamepad", stand for a key or action. Raises InputError."""
        _check_binding(table, key, meaning)
        getattr(self, table)[key] = meaning

    def refresh(self) -> None:
        """Take up what has been edited in the file since it was read, unless there is a fault in it."""
        if self.path and not (fresh := Settings.read(self.path)).faults:
            vars(self).update(vars(fresh))

    def save(self, *only: str) -> None:
        """Write the settings that have changed, or the named ones among them. Raises InputError on failure.

        The rest of the file stays as it is now, with whatever the user or another window has put there.
        """
        changes = {
            name: value
            for name, value in self.values().items()
            if value != self._unchanged[name] and (not only or name in only)
        }
        if self.path is None or not changes:
            return
        with saving_lock():
            write_file(self.path, self._file_with(self.path, changes).encode())
        self._unchanged.update(deepcopy(changes))

    def _file_with(self, path: Path, changes: dict[str, Any]) -> str:
        """The file's present text, in today's version and with the changes made."""
        import tomlkit
        from tomlkit.exceptions import TOMLKitError

        lines = _lines_in(path)
        stored = _Reader(lines)
        try:
            document = tomlkit.parse("\n".join(lines))
        except (TOMLKitError, RecursionError) as error:
            stored.faults.append(_not_toml(error))
        if stored.faults:
            raise InputError(
                f"the settings last only for now, until this is mended: {path}: {stored.faults[0]}"
            )
        for name, value in (stored.values | {"version": VERSION} | changes).items():
            if name not in _TABLES and document.get(name) != value:
                document[name] = value
        for name in _TABLES:
            if name in changes:
                _write_bindings(document.setdefault(name, {}), self._unchanged[name], changes[name])
        return tomlkit.dumps(document)


def _write_bindings(table: MutableMapping[str, str], before: dict[str, str], after: dict[str, str]) -> None:
    for key in before.keys() - after.keys():
        table.pop(key, None)
    table.update({key: meaning for key, meaning in after.items() if before.get(key) != meaning})


def _check_binding(table: str, key: str, meaning: object) -> None:
    if key in _ALLOWED:
        raise InputError(f"{key} belongs above the line [{table}]")
    if not isinstance(meaning, str):
        raise InputError(f"under [{table}], a line is like {_TABLES[table]}")
    if table == "keys":
        parse_key(key)
    elif key not in BUTTONS:
        raise InputError(f"a gamepad has no button {key[:40]!r}, but {', '.join(BUTTONS)}")
    if not (meaning in ACTIONS or (table == "gamepad" and meaning in GAMEPAD_ACTIONS)):
        parse_key(meaning)


def _lines_in(path: Path) -> list[str]:
    with error_context(path):
        if not path.exists():
            return []
    data = read_file(path, MEGABYTE)
    with error_context(path):
        if len(lines := lines_of(data)) > _MAX_LINES:
            raise UnsupportedError(f"it is over the limit of {_MAX_LINES} lines")
    # A Mac types a no-break space for Option+Space, and web pages are full of them. Nobody can see one.
    return [line.replace("\N{NO-BREAK SPACE}", " ") for line in lines]


def _not_toml(error: Exception) -> str:
    return f"not TOML ({str(error).partition(' at line ')[0][:80].lower()})"


class _Reader:
    """A settings file's good values and faults. Each line is parsed alone, so a bad one spoils no other."""

    def __init__(self, lines: list[str]) -> None:
        self.values: dict[str, Any] = {name: {} for name in _TABLES}
        self.faults: list[str] = []
        self._heading = ""
        for number, line in enumerate(lines, 1):
            try:
                with error_context(f"line {number}"):
                    for name, value in self._entries(line):
                        self._take(name, value)
            except InputError as error:
                self.faults.append(str(error))
        del self.faults[_MAX_FAULTS:]
        if self.values.pop("version", None) == 1:
            self._upgrade_version_1()

    def _entries(self, line: str) -> Iterator[tuple[str, Any]]:
        import tomlkit
        from tomlkit.exceptions import TOMLKitError

        if len(line) > _LONGEST_LINE and not line.lstrip().startswith("#"):
            raise UnsupportedError(f"it is over the limit of {_LONGEST_LINE} characters")
        is_heading = line.lstrip().startswith("[")
        try:
            table = tomlkit.parse(line if is_heading else f"{self._heading}\n{line}").unwrap()
        except (TOMLKitError, RecursionError) as error:
            raise InputError(_not_toml(error)) from error
        if is_heading:
            self._heading = line
        if line.strip() and not line.lstrip().startswith("#"):
            yield from table.items()

    def _take(self, name: str, value: Any) -> None:
        if name in _TABLES:
            for key, meaning in value.items() if isinstance(value, dict) else [(name, None)]:
                _check_binding(name, key, meaning)
                _set_once(self.values[name], key, meaning)
        elif name == "version":
            if type(value) is not int or not 1 <= value <= VERSION:
                raise InputError(f"version {str(value)[:20]} is not one that this Rasterfront knows")
            _set_once(self.values, name, value)
        elif name in _ALLOWED:
            try:
                _set_once(self.values, name, msgspec.convert(value, _TYPES[name]))
            except msgspec.ValidationError as error:
                raise InputError(f"{name} is {_ALLOWED[name]}, not {str(value)[:40]!r}") from error
        else:
            raise InputError(f"there is no setting {name[:40]!r}")

    def _upgrade_version_1(self) -> None:
        """Read "whole" as "auto" where it was only version 1's default.

        Version 1 wrote out every setting whenever one was changed. So "whole" is known to be the user's own
        choice only in a file that lacks some setting.
        """
        if self.values.get("aspect") == "whole" and self.values.keys() >= _IN_VERSION_1:
            self.values["aspect"] = "auto"


def _set_once(table: dict[str, Any], name: str, value: object) -> None:
    if name in table:
        raise InputError(f"{name} is set twice")
    table[name] = value


_TYPES = get_type_hints(Settings, include_extras=True)
