"""The games. Each is a package with `rules`, `opponent` and `screens`, imported only when wanted."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from port.engine.contract import Game
    from port.engine.seats import OpponentFactory
    from port.toolkits.program import Launch, Program

ORIGINALS = {"steel-fortress": {"moose.font": "the display font"}}
"""For each game, the original's files that can take the place of ours, and what each is."""
ALWAYS_OURS = {"steel-fortress": "the map and pictures"}
NAMES = tuple(ORIGINALS)


def _part(name: str, part: str) -> Any:
    return import_module(f"{__name__}.{name.replace('-', '_')}.{part}")


def rules_of(name: str) -> "type[Game[Any]]":
    rules: type[Game[Any]] = _part(name, "rules").GAME
    return rules


def opponents_of(name: str) -> "OpponentFactory":
    factory: OpponentFactory = _part(name, "opponent").create
    return factory


def program_of(name: str, launch: "Launch") -> "Program":
    program: Program = _part(name, "screens").create(launch)
    return program
