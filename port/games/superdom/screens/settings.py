"""The ten settings."""

from typing import Any

from msgspec.structs import replace

from port.games.superdom.rules.state import RANGES, GameSettings
from port.toolkits.program import Flow
from port.toolkits.rockbox.device import Device
from port.toolkits.rockbox.lists import LEFT, ListView, choose_value

_FIELDS = {
    "Computer starting farms": "computer_farms",
    "Computer starting factories": "computer_factories",
    "Human starting farms": "human_farms",
    "Human starting factories": "human_factories",
    "Starting cash": "starting_cash",
    "Starting food": "starting_food",
    "Computer difficulty": "difficulty",
    "Food spoilage": "spoilage",
    "Persistent units": "persistent_units",
    "Moves per turn": "moves_per_turn",
}
_LEVELS = {"easy": "Easy", "normal": "Intermediate", "hard": "Hard"}


def _labels(field: str, added_level: str) -> dict[Any, str]:
    if field in RANGES:
        return {value: str(value) for value in RANGES[field]}
    if field == "difficulty":
        return _LEVELS | {added_level: _LEVELS.get(added_level, added_level.title())}
    return {False: "Disabled", True: "Enabled"}


def change_settings(device: Device, settings: GameSettings, added_level: str) -> Flow[GameSettings]:
    """Show the settings menu, and return the settings as the player leaves them.

    `added_level` joins the list of difficulties, if the original lacks it.
    """
    menu = ListView(device, "Super Domination Settings", list(_FIELDS))
    while (row := (yield from menu.choose(LEFT))) is not None:
        title = menu.rows[row]
        field = _FIELDS[title]
        labels = _labels(field, added_level)
        values = list(labels)
        current = values.index(getattr(settings, field))
        chosen = yield from choose_value(device, title, list(labels.values()), current)
        settings = replace(settings, **{field: values[chosen]})
    return settings
