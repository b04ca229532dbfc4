"""CRUSH! as the command line and the launcher know it."""

from port.arguments import positive, whole_number
from port.engine.description import GameDescription, Option, title_tune_role

TURN_CHOICES = 20, 25, 15
"""The lengths that a game can be given. The first is the usual one."""
_GAME_OPTIONS = (
    Option("arena", "the name of one of the twenty arenas, or an arena file", str, metavar="NAME"),
    Option("turns", "the turns in a game (default: 20)", int, sorted(TURN_CHOICES)),
)
DESCRIPTION = GameDescription(
    name="crush",
    title="CRUSH!",
    blurb="DOS, 1996. A lethal sport.",
    seat_counts=range(2, 4),
    levels=("random", "easy", "normal", "hard", "expert"),
    play_options=(Option("tutorial", "begin the guided first game"), *_GAME_OPTIONS),
    simulate_options=(
        *_GAME_OPTIONS,
        Option("league", "play a league of twelve teams"),
        Option("seasons", "the league's seasons (default: 1)", positive, metavar="N"),
        Option("rounds", "games a season (default: 10)", whole_number(1, 10), metavar="N"),
    ),
    originals=title_tune_role("crush"),
    always_ours="the pictures, sounds and arenas",
)
