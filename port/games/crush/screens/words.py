"""The words for what happens in a game."""

from port.files import slug
from port.games.crush.rules import events as e
from port.games.crush.rules.arena import UNREACHABLE
from port.games.crush.rules.pitch import Pitch
from port.games.crush.rules.turns import has_players
from port.games.crush.screens import pens as p
from port.games.crush.screens.scene import Announcement
from port.wording import counted

CHECKS: dict[e.CheckResult, str] = {
    "dodged": ", but he dodges",
    "attacker falls": " and bounces off",
    "nothing": " to no effect",
    "both fall": " and both fall",
    "pushed": " and pushes him back",
    "falls": " and fells him",
    "pushed and falls": " and flattens him",
}
"""How the sentence that tells of a check ends."""
CASUALTIES = {
    "hurt": ("INJURY!", "is hurt, and is carried off", "injury"),
    "dead": ("FATALITY!", "is dead", "death"),
    "blob": ("WARP ACCIDENT!", "has become a blob", "blob"),
    "ejected": ("EJECTED!", "is caught with illegal equipment", "whistle"),
    "sick": ("SPACE ROT!", "is sick, and is sent off", "injury"),
}
ABILITIES = {
    "Uncommon Valor": "shrugs off an injury",
    "Regeneration": "heals, and will warp in again",
    "Bloodlust": "goes for the nearest, friend or foe",
    "Deathreek": "lets out a foul cloud",
    "Resilient": "makes light of an injury",
    "Terror": "frightens an opponent off his feet",
    "Strip": "snatches at the ball",
    "Karma": "cheats death",
    "Fist of Iron": "lands a stunning blow",
    "Doomstrike": "lands a maiming blow",
    "Surge armor": "gives as good as he gets",
    "Surge gauntlets": "packs a charge in his punch",
    "Repulsor armor": "drives away all beside him",
    "Vortex armor": "drags in all around him",
    "Backfire belt": "blows up as he is checked",
    "Booster belt": "overloads his belt",
    "Medical belt": "is patched up on the spot",
    "Displacer": "warps away from the check",
    "Bouncer": "warps his attacker away",
    "Space Rot": "passes on his sickness",
    "Grit": "will come back tougher",
    "": "has something up his sleeve",
}
"""What a player does by each ability. The empty name is for one that another coach keeps secret."""
ABILITY_VISUALS = {
    "Terror": "stars",
    "Surge armor": "shock",
    "Surge gauntlets": "shock",
    "Booster belt": "shock",
    "Backfire belt": "impact",
    "Repulsor armor": "warp",
    "Vortex armor": "warp",
    "Medical belt": "warp",
    "Karma": "warp",
    "Space Rot": "cloud",
}
"""The picture that plays over the one whose trait acts."""
SHOCKS = {"bin": "an empty bin", "trap": "a trap", "surge": "a surge"}
LOOSE_BALLS = {
    "fumble": "Fumble! The ball is loose.",
    "missed grab": "The ball wriggles out of his hands.",
    "scatter": "The ball scatters.",
    "missed handoff": "The handoff is dropped!",
    "hurl": "The ball is hurled away.",
    "scurry": "The ball scurries off.",
}


def prognosis(outcome: str, games_out: int) -> str:
    """What is said of a casualty, after his name, when the Docbot has seen him."""
    if outcome in ("dead", "revived"):
        return "is revived, and misses a game" if outcome == "revived" else "cannot be revived"
    return f"is out for {counted(games_out, 'game')}" if games_out else "will be fit for the next game"


def steps_to_goal(pitch: Pitch) -> int | None:
    """The tiles from the ball to the live goal, with any jumps. None if only a warp leads there."""
    steps = UNREACHABLE if pitch.ball is None else pitch.layout.steps_to(pitch.live_goal, jump=2)[pitch.ball]
    return None if steps == UNREACHABLE else steps


def file_stem(team_name: str) -> str:
    """The start of the name of a file that is called after a team."""
    return slug(team_name.lower()) or "team"


def result_box(pitch: Pitch) -> Announcement:
    """The announcement of a finished game's result."""
    state = pitch.state
    if state.winner is None or state.carrier is None:
        anyone = any(has_players(pitch, team) for team in state.order)
        return Announcement("A DRAW", "The last turn is over" if anyone else "Nobody is left", p.WHITE)
    text = f"{state.players[state.carrier].name} wins it for {state.teams[state.winner].name}"
    return Announcement("GOAL!", text, p.TEAMS[state.winner])
