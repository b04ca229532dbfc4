"""The user's key bindings, which come between the keyboard and everything else."""

from port.toolkits.keys import parse_key
from port.toolkits.program import FocusLost, Input, KeyDown, KeyUp, Typed
from port.toolkits.settings import ACTIONS, Settings


def inputs_for(meaning: str) -> tuple[KeyDown] | tuple[KeyDown, Typed]:
    """The press of a key or of one of the window's actions, and then any character that it types."""
    key, character = parse_key(f"ctrl+shift+{ACTIONS[meaning]}" if meaning in ACTIONS else meaning)
    return (key, Typed(character)) if character and not key.amiga else (key,)


class Bindings:
    """Replaces each key that the user has bound with the key that it stands for."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._held: dict[str, str] = {}
        self._last_was_bound = False

    def translate(self, event: Input) -> list[Input]:
        match event:
            case KeyDown(name):
                bound = (
                    meaning for key, meaning in self._settings.keys.items() if parse_key(key)[0] == event
                )
                self._last_was_bound = (meaning := next(bound, None)) is not None
                if meaning is None:
                    return [event]
                inputs = inputs_for(meaning)
                self._held[name] = inputs[0].name
                return list(inputs)
            case Typed() if self._last_was_bound:
                return []
            case KeyUp(name):
                return [KeyUp(self._held.pop(name, name))]
            case FocusLost():
                self._held.clear()
        return [event]
