"""Steel Fortress as the command line and the launcher know it."""

from port.engine.description import GameDescription, GameMode, Option, title_tune_role

_GAME_OPTIONS = (
    Option("map", "europe, meridia, or a map file", str, metavar="NAME"),
    Option("balanced", "a start that does not favour the first player"),
    Option("two-pairs", "house rule: compare the second-best dice too"),
    Option("choose-advance", "house rule: choose how many armies move in"),
    Option("regroup", "house rule: end a turn with one move of armies"),
)
DESCRIPTION = GameDescription(
    name="steel-fortress",
    title="Steel Fortress",
    blurb="Amiga, 1991. Conquer Europe.",
    seat_counts=range(2, 7),
    levels=("random", "easy", "normal", "hard", "expert"),
    has_passwords=True,
    play_options=_GAME_OPTIONS,
    simulate_options=_GAME_OPTIONS,
    modes=(
        GameMode("The conquest of Europe", "The game of the manual, for two to six players.", "restart"),
        GameMode(
            "A balanced start",
            "Europe, with a start that does not favour the first player.",
            "restart",
            {"balanced": True},
        ),
        GameMode(
            "Meridia",
            "Our own map: a ring of land round an inland sea, whose isles give a short way to everybody.",
            "restart",
            {"map": "meridia"},
        ),
        GameMode(
            "House rules",
            "Two pairs of dice count, you choose how many armies move in, and a move ends the turn.",
            "restart",
            {"two-pairs": True, "choose-advance": True, "regroup": True},
        ),
    ),
    about_originals="The original's moose.font takes the place of our font in headings and on buttons. "
    "We know of no place where its author has published the game, and have found only its manual.",
    originals={"the display font": ("moose.font",), **title_tune_role("steel-fortress")},
    always_ours="the maps, pictures and sounds",
)
