"""Superdom as the command line and the launcher know it."""

from port.engine.description import GameDescription, GameMode, Option

_RULES = Option("rules", "whose rules to play (default: program)", choices=("program", "manual"))

DESCRIPTION = GameDescription(
    name="superdom",
    title="Superdom",
    blurb="Rockbox 3.14. Dominate.",
    seat_counts=range(2, 3),
    levels=("random", "easy", "normal", "hard", "expert"),
    simulated_level="expert",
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
    modes=(
        *(
            GameMode(f"Against {level}", summary, "play", {"opponent": level})
            for level, summary in {
                "easy": "The original's Easy computer.",
                "normal": "The original's Intermediate computer.",
                "hard": "The original's Hard computer.",
                "expert": "Our own computer, which is far stronger than the original's three.",
            }.items()
        ),
        GameMode("Two people", "Two people at this screen, who take turns.", "play", {"opponent": "human"}),
        GameMode(
            "The manual's rules", "The rules as Rockbox's manual gives them.", "play", {"rules": "manual"}
        ),
        GameMode("In full colour", "The start menu, with all of the LCD's colours.", None, {"lcd": "rgb565"}),
    ),
    about_originals="Rockbox's icons and fonts take the place of ours, and the board then equals the "
    "original's to the pixel. They are in Rockbox 3.14 for the Sansa Fuze+, which the Rockbox project "
    "publishes at rockbox.org. Import its ZIP, or a player's .rockbox folder.",
    originals={
        "the board icon sheet": ("superdom_boarditems.240x320x16.bmp", "superdom.rock"),
        "the list icon sheet": ("default_icons.bmp",),
        "the system font": ("08-Schumacher-Clean.fnt",),
        "the UI font": ("15-Adobe-Helvetica.fnt",),
    },
    always_ours="the messages and the help",
)
