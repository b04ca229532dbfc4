"""Grunt Fest as the command line and the launcher know it."""

from port.arguments import whole_number
from port.engine.description import GameDescription, GameMode, Option

_BAUD = whole_number(110, 115200, "a modem's speed,")
_USABLE = Option("usable-cards", "house rule: deal only cards that the platoon can use")

DESCRIPTION = GameDescription(
    name="grunt-fest",
    title="Grunt Fest",
    blurb="A BBS door, 1994. Cards.",
    seat_counts=range(2, 3),
    levels=("random", "easy", "normal", "hard", "expert"),
    play_options=(
        Option("baud", "draw at a modem's speed, such as 2400 or 14400", _BAUD, metavar="N"),
        _USABLE,
    ),
    simulate_options=(_USABLE,),
    modes=(
        GameMode("Play now", "One battle against the computer, at once.", "p"),
        GameMode("New battle", "One battle, for which you choose your side and the computer's level.", "n"),
        GameMode("Campaign", "Linked battles, in which your survivors fight on.", "a"),
        GameMode("Daily battle", "Everybody gets the same deal today, and one try.", "d"),
        GameMode("Duel for two", "Two people at this screen, who take turns.", "u"),
        GameMode("Career", "Your rank, your medals and the roll of officers.", "r"),
        GameMode(
            "At 2400 baud", "The game as a caller saw it, drawn at a modem's speed.", None, {"baud": 2400}
        ),
    ),
    runs_in_terminal=True,
    always_ours="the screens and the font",
)
