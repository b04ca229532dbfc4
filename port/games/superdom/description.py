"""Superdom as the command line and the launcher know it."""

from port.engine.description import GameDescription, Option

_RULES = Option("rules", "whose rules to play (default: program)", choices=("program", "manual"))

DESCRIPTION = GameDescription(
    name="superdom",
    title="Superdom",
    blurb="Rockbox 3.14. Dominate.",
    seat_counts=range(2, 3),
    levels=("random", "easy", "normal", "hard", "expert"),
    stand_in="expert",
    save_kinds=("ssg",),
    built_in_levels=("easy", "normal", "hard"),
    matches="original's captures",
    play_options=(
        Option("lcd", "the LCD's depth (default: 4bit)", choices=("4bit", "rgb565", "grey")),
        Option("frame", "draw the player round the screen"),
        _RULES,
        Option("opponent", "who has the dark side", choices=("easy", "normal", "hard", "expert", "human")),
    ),
    simulate_options=(_RULES,),
    originals={
        "the board icon sheet": ("superdom_boarditems.240x320x16.bmp", "superdom.rock"),
        "the list icon sheet": ("default_icons.bmp",),
        "the system font": ("08-Schumacher-Clean.fnt",),
        "the UI font": ("15-Adobe-Helvetica.fnt",),
    },
    always_ours="the messages and the help",
)
