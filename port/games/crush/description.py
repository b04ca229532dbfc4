"""CRUSH! as the command line and the launcher know it."""

from port.arguments import positive, whole_number
from port.engine.description import GameDescription, GameMode, Option, title_tune_role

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
    modes=(
        GameMode(
            "Tutorial", "A guided first game, which teaches pads, checks, jumps and the goal.", "tutorial"
        ),
        GameMode("Quick game", "A ready-made team against two computers, at once.", "quick game"),
        GameMode(
            "Exhibition", "One game, for which you choose the coaches, the teams and the arena.", "exhibition"
        ),
        GameMode(
            "League play",
            "Buy a team, and lead it through a series, a tournament or a league.",
            "league play",
        ),
    ),
    about_originals="None of the original's files is read. A module of your own can be the title tune.",
    originals=title_tune_role("crush"),
    always_ours="the pictures, sounds and arenas",
)
