"""What `info` tells of preferences, scenarios, maps and tables."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from port.errors import InputError, error_context
from port.formats.virtual_paths import VirtualPath
from port.games.powerbattle.file_formats import map_layout, table_layouts
from port.games.powerbattle.rules.tables import own_tables
from port.games.powerbattle.screens.preferences import Preferences
from port.games.powerbattle.setups.deployment import why_unplayable
from port.games.powerbattle.setups.scenario import open_scenario


def _preferences(path: Path) -> dict[str, Any]:
    """The choices, without the version, which reading has brought up to date."""
    fields = msgspec.structs.asdict(Preferences.read(path))
    return {key: each for key, each in fields.items() if key not in ("format", "version")}


def _scenario(path: Path) -> dict[str, Any]:
    scenario = open_scenario(path)
    return {
        "title": scenario.title,
        "width": len(scenario.map[0]),
        "height": len(scenario.map),
        "players": [player.name for player in scenario.players],
        "units": len(scenario.units),
        "playable": why_unplayable(scenario, own_tables()) or "yes",
    }


KINDS = {"preferences": _preferences, "scenario": _scenario}


def describe(file: VirtualPath) -> dict[str, Any] | None:
    """The facts of a map or a table, which are known by their layout alone. A `.map` must be one."""
    if file.kind != "unknown":
        return None
    data = file.unwrapped()[0]
    with error_context(file) if file.name.lower().endswith(".map") else suppress(InputError):
        height, width = map_layout.read_map(data).shape
        return {"kind": "PowerBattle map", "width": width, "height": height}
    for name, read in (
        ("unit", table_layouts.UNIT_DEF.read),
        ("terrain", table_layouts.HEX_DEF.read),
    ):
        with suppress(InputError):
            return {"kind": f"PowerBattle {name} table", "rows": [row.name for row in read(data)]}
    return None
