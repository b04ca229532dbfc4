"""The screens of Grunt Fest: one ANSI program, whoever shows it."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from port.toolkits.program import Launch, Program
    from port.toolkits.spectator import Spectator


def create(launch: "Launch") -> "Program":
    """On the Amiga display, which a terminal or a door has no need to import."""
    from port.games.grunt_fest.hall import FILE_NAME, Hall
    from port.games.grunt_fest.screens.program import GruntFestProgram
    from port.toolkits.ansi.amiga import AmigaTerminal
    from port.toolkits.ansi.console import Console

    program = GruntFestProgram(Console(), Hall(launch.saves / FILE_NAME), launch.seed, launch)
    return AmigaTerminal(program, launch.options.get("baud"), launch.mode)


def spectator(launch: "Launch") -> "Spectator":
    from port.games.grunt_fest.screens.watching import GruntFestSpectator

    return GruntFestSpectator(launch)
