"""PowerBattle as the command line and the launcher know it."""

import re
from argparse import ArgumentTypeError
from collections.abc import Callable
from pathlib import Path

from port.arguments import whole_number
from port.engine.description import GameDescription, GameMode, Option, title_tune_role

SOUNDS = {
    0: "DEEP",
    1: "March",
    2: "GND",
    3: "air",
    5: "SEA",
    7: "xpl4",
    8: "UWD",
    10: "mechinf",
    18: "motor0",
    19: "chop1",
}
"""By the unit table's Sfx number."""
SCENARIOS = {
    "bridge": ("The Bridge", "Hold a town against an armoured corps that must cross one bridge."),
    "landing": ("The Landing", "Silence an island's guns, and put an army ashore."),
    "convoy": ("The Convoy", "Bring the grain ships past submarines and torpedo boats."),
    "siege": ("The Siege", "Take a city that lies in a ring of mountains."),
    "pincer": ("The Pincer", "Press a stronger enemy from two sides, with an ally."),
    "carriers": ("Carrier Duel", "Find the enemy's Carrier among the atolls before it finds yours."),
}
"""Ours, from the easiest, each with its title and one line for the launcher."""


def _size(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"([0-9]{1,9})[xX]([0-9]{1,9})", text)):
        raise ArgumentTypeError(f"{text!r} is not a width and a height, such as 48x48")
    return int(found[1]), int(found[2])


def _for_each_seat(least: int, most: int, meaning: str) -> Callable[[str], tuple[int, ...]]:
    number = whole_number(least, most, meaning)

    def parse(text: str) -> tuple[int, ...]:
        if len(parts := text.split(",")) not in _SEAT_COUNTS:
            raise ArgumentTypeError(f"give {meaning} for each of 2 to 8 seats, with commas between")
        return tuple(number(part.strip().removesuffix("%")) for part in parts)

    return parse


def _share(text: str) -> int:
    return whole_number(0, 100, "a percentage")(text.removesuffix("%"))


_SEAT_COUNTS = range(2, 9)
_SET_UP = (
    Option("quick", "a quick battle: a small map, with armies in place"),
    Option("scenario", f"{', '.join(SCENARIOS)}, or a file", str, metavar="NAME", fixes_seats=True),
    Option(
        "teams",
        "each seat's team, such as 1,1,2,2",
        _for_each_seat(0, 8, "a team"),
        metavar="LIST",
        per_seat=True,
    ),
    Option(
        "handicap",
        "how fast each seat's cities build, in percent, such as 150,100",
        _for_each_seat(25, 400, "a percentage"),
        metavar="LIST",
        per_seat=True,
    ),
    Option(
        "turn-limit",
        "the round after which the most cities win; 0 is none",
        whole_number(0, 999),
        metavar="N",
    ),
    Option("city-share", "the percentage of all cities that wins; 0 is none", _share, metavar="N"),
)
_RULES = Option("rules", "whose rules a new game has (default: program)", choices=("program", "manual"))

DESCRIPTION = GameDescription(
    name="powerbattle",
    title="PowerBattle",
    blurb="Amiga, 1995. A hex war.",
    seat_counts=_SEAT_COUNTS,
    levels=("random", "easy", "normal", "hard", "expert"),
    play_options=(
        _RULES,
        *_SET_UP,
        Option("tutorial", "begin the tutorial"),
        Option("screen", "the screen to use, from now on", choices=("original", "modern")),
    ),
    simulate_options=(
        _RULES,
        *_SET_UP,
        Option("size", "generate a map for each game", _size, metavar="WxH"),
        Option("map", "play on this map", Path, metavar="FILE"),
    ),
    modes=(
        GameMode("Tutorial", "Six short lessons, from moving a unit to minding its fuel.", "Tutorial"),
        GameMode("Quick battle", "A small map, with the armies in place.", "Quick battle"),
        GameMode(
            "New game", "A whole war for two to eight, on any map and under either set of rules.", "New game"
        ),
        *(
            GameMode(f"Scenario: {title}", summary, f"scenario {name}")
            for name, (title, summary) in SCENARIOS.items()
        ),
        GameMode(
            "The original screen", "The screen of version 0.8037, from now on.", None, {"screen": "original"}
        ),
        GameMode("The modern screen", "Our own screen, from now on.", None, {"screen": "modern"}),
        GameMode("Editors", "Draw maps, and change the types of unit and hex.", "Editors"),
    ),
    about_originals="The author's pictures, sounds, tables and map each take the place of ours. "
    "Timo Suoranta has published them on GitHub: the tables in data/definitions of tksuoran/PowerBattle, "
    "and the rest in src/hextiles/res/hextiles of tksuoran/erhe. Import a ZIP of either.",
    commands=("grab",),
    has_passwords=True,
    matches="0.8037 + stand-ins",
    originals={
        **{
            f"the {sheet} sheet": (f"{sheet}.Iff", f"amiga_{sheet}.png", f"{sheet}.png")
            for sheet in ("Hex", "Unit", "Misc")
        },
        "the help picture": ("Help.Iff", "Help.png"),
        "the panel font": ("gtbmenu/8",),
        "the unit table": ("Unit.Def", "unit_types.def"),
        "the terrain table": ("Hex.Def", "terrain_types.def"),
        "the map": ("Default.map", "Default", "map_old"),
        **{
            f"the sound {name}": (name, f"{name}.8svx", f"{name}.iff", f"{name}.wav")
            for name in SOUNDS.values()
        },
        **title_tune_role("powerbattle"),
    },
    editable=("the Hex sheet", "the Unit sheet", "the Misc sheet", "the unit table", "the terrain table"),
    always_ours="the other fonts",
)
