"""What the command line and the launcher know of a game. It imports nothing heavy, so --help stays quick."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

TITLE_TUNE = "the title tune"
"""The role of a user's module, in any game that has music."""


def title_tune_role(game: str) -> dict[str, tuple[str, ...]]:
    """The entry of `originals` for a title tune, with a module's name as either kind of machine writes it."""
    return {TITLE_TUNE: (f"{game}.mod", f"mod.{game}", "title.mod", "mod.title")}


@dataclass(frozen=True)
class Option:
    """A command-line flag of one game. With neither `parse` nor `choices` it is a switch."""

    name: str
    """The flag without its dashes."""
    help: str
    parse: Callable[[str], Any] | None = None
    """Converts the value, and raises ArgumentTypeError for a bad one."""
    choices: Sequence[Any] | None = None
    metavar: str | None = None
    per_seat: bool = False
    """Whether its value has an item for each seat. A simulation rotates those with the seats."""
    fixes_seats: bool = False
    """Whether it gives the seats different parts to play, so that a simulation does not rotate them."""


@dataclass(frozen=True)
class GameMode:
    """One way to play a game, or one of its scenarios, as the launcher offers it."""

    title: str
    summary: str
    first_screen: str | None = None
    """With `options`, what its program is given in its `Launch`."""
    options: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class GameDescription:
    """One game's names, seats, levels, options, original files and launcher entry."""

    name: str
    """The game's name on the command line and in files."""
    title: str
    blurb: str
    """One short line for the launcher."""
    seat_counts: range
    levels: tuple[str, ...] = "random", "easy", "normal", "hard"
    """Its computer players, the weakest first."""
    simulated_level: str = "hard"
    """The level that `simulate` sets against `random` when it is given no seats."""
    stand_in: str = "normal"
    """The level that plays for a person who leaves it to the computer, and for a bot that is not there."""
    built_in_levels: tuple[str, ...] = ()
    """The levels that are part of its rules, and so cannot give orders for a person's seat."""
    has_passwords: bool = False
    """Whether its screens let people choose passwords, and ask for them."""
    matches: str = ""
    """What it has been held equal to, in a few words for the launcher. Nothing, for a reconstruction."""
    play_options: tuple[Option, ...] = ()
    """Its own flags of `play`. Their values reach its program in `Launch.options`."""
    simulate_options: tuple[Option, ...] = ()
    """Its own flags of `simulate`. Their values reach its rules in `Game.factory_for`."""
    modes: tuple[GameMode, ...] = ()
    runs_in_terminal: bool = False
    """Whether its `program` also has `terminal_program` and `door_program`."""
    save_kinds: tuple[str, ...] = ()
    """The kinds of file, besides our own JSON, that hold its saved games. Each is also their extension."""
    commands: tuple[str, ...] = ()
    """The modules in its package that are commands of its own, each with `configure` and `run`."""
    originals: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For each role that a user's original file can take, the names that the file may have."""
    editable: tuple[str, ...] = ()
    """The roles that its own tools can change. An edit has the first of the names, and outranks originals."""
    always_ours: str = "everything"
    """What no original file replaces, in words for the user."""
    about_originals: str = "It has no original files that could be used."
    """What its original files change and where they have been published, in words for the user."""

    @property
    def set_up_options(self) -> list[Option]:
        """The options that shape a game itself: those that both `play` and `simulate` take."""
        return [option for option in self.play_options if option in self.simulate_options]

    @property
    def original_names(self) -> list[str]:
        return [name for names in self.originals.values() for name in names]

    def edited_file(self, role: str, edits: Path | None) -> Path | None:
        """The user's edit for a role, if the folder of edits has one."""
        if edits is None or role not in self.editable:
            return None
        path = edits / self.originals[role][0]
        return path if os.path.lexists(path) else None
