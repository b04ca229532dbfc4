"""A team's office: roster, training, equipment and Docbot.

It opens on the roster with the first player selected. Keys 1 to 4 are the tabs, `,` and `.` select another player,
and Escape leaves. To train a player: `2`, then Enter, which learns the selected skill (at first Guard, for 20).
"""

from collections.abc import Callable
from pathlib import Path

from port.games.crush.league.office import Office
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.requester import ask
from port.toolkits.program import Flow


def run(
    desktop: Desktop, office: Office, teams: Path, changed: Callable[[], None], locked: bool = False
) -> Flow[None]:
    yield from ask(desktop, "OFFICE", f"{office.club.name} have {office.room}K left.")
