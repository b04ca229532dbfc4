"""Every effect that there is, by kind. Importing this enters them all in `EFFECTS`."""

from typing import TypeVar

from port.games.crush.rules import abilities
from port.games.crush.rules.effects import EFFECTS, Effect
from port.games.crush.rules.equipment import Item
from port.games.crush.rules.quirks import Quirk
from port.games.crush.rules.skills import Skill

_Kind = TypeVar("_Kind", bound=Effect)


def _all(kind: type[_Kind]) -> dict[str, _Kind]:
    return {name: effect for name, effect in EFFECTS.items() if isinstance(effect, kind)}


ABILITIES, SKILLS, ITEMS, QUIRKS = _all(abilities.Ability), _all(Skill), _all(Item), _all(Quirk)
TRAITS: dict[str, Effect] = {**SKILLS, **ITEMS, **QUIRKS}
"""What `Player.traits` may name."""
