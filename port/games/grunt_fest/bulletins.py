"""The door's tables as files that a board can show: each as ANSI, and as plain text."""

from collections.abc import Callable
from pathlib import Path

from chipset.geometry import Rect
from port.games.grunt_fest.hall import HallOfFame
from port.games.grunt_fest.roster import RosterFile
from port.games.grunt_fest.screens import results, tables
from port.games.grunt_fest.screens.text_screen import PROMPT_ROW, TextScreen, plain_lines
from port.shared_files import prepare_shared_file, write_shared_text
from port.toolkits.ansi.ans import write_ans
from port.toolkits.ansi.console import Console
from port.toolkits.ansi.page import COLUMNS


def write_bulletins(folder: Path, hall: HallOfFame, today: str) -> None:
    """Write the Hall of Fame, the officers and the day's table. Raises InputError on failure."""
    entries, roster = hall.entries(), RosterFile(hall).read()
    pages: dict[str, Callable[[TextScreen], None]] = {
        "hall": lambda screen: results.draw_hall(screen, entries),
        "officers": lambda screen: tables.draw_officers(screen, roster),
        "daily": lambda screen: tables.draw_daily(screen, roster, today),
    }
    with hall.locked():
        for name, draw in pages.items():
            coloured, plain = TextScreen(Console(), None), TextScreen(Console(ansi=False), None)
            draw(coloured)
            draw(plain)
            picture = write_ans(coloured.page.cut(Rect(0, 0, COLUMNS, PROMPT_ROW)))
            text = "".join(f"{line}\r\n" for line in plain_lines(plain.page)).encode("ascii")
            for suffix, data in ((".ans", picture), (".asc", text)):
                prepare_shared_file(path := folder / f"gfest-{name}{suffix}")
                write_shared_text(path, data)
