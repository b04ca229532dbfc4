"""Steel Fortress as the command line and the launcher know it."""

from port.engine.description import GameDescription, Option, title_tune_role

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
    originals={"the display font": ("moose.font",), **title_tune_role("steel-fortress")},
    always_ours="the maps, pictures and sounds",
)
