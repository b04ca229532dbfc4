"""What `info` tells of the Hall of Fame and the careers."""

from pathlib import Path
from typing import Any

import msgspec

from port.games.grunt_fest.hall import read_entries
from port.games.grunt_fest.roster import read_roster


def _hall_of_fame(path: Path) -> dict[str, Any]:
    return {"leaders": [msgspec.structs.asdict(entry) for entry in read_entries(path)]}


def _careers(path: Path) -> dict[str, Any]:
    roster = read_roster(path)
    return {"careers": len(roster.careers), "daily_tables": len(roster.daily)}


KINDS = {"hall-of-fame": _hall_of_fame, "careers": _careers}
