"""Teams, and a new game."""

from collections.abc import Sequence
from typing import NamedTuple

from port.engine.chance import Chance
from port.engine.contract import Controller
from port.errors import InputError
from port.games.crush.rules.arena import Arena, layout_of
from port.games.crush.rules.rule_sets import LATEST_RULES
from port.games.crush.rules.species import SpeciesName, species
from port.games.crush.rules.state import SQUAD_SIZE, TEAM_NAME_LENGTH, TURNS, Player, State, Team

TREASURIES = 600, 900
"""In thousands of credits."""
READY_MADE: dict[str, tuple[SpeciesName, ...]] = {
    "Star Strikers": (
        "Dragoran",
        "Human",
        "Kurgan",
        "Human",
        "Gronk",
        "Dragoran",
        "Slith",
        "Kurgan",
        "Human",
    ),
    "Bone Grinders": ("Dragoran", "Kurgan", "Gronk", "Human", "Kurgan", "Gronk", "Kurgan", "Gronk", "Human"),
    "The Swarm": ("Nynax",) * 9,
    "Fleet Feet": (
        "Curmian",
        "Dragoran",
        "Dragoran",
        "Kurgan",
        "Human",
        "Dragoran",
        "Curmian",
        "Slith",
        "Gronk",
    ),
    "Foul Air": ("Dragoran", "Slith", "Slith", "Human", "Slith", "Gronk", "Dragoran", "Slith", "Kurgan"),
    "Spare Parts": (
        "XJS9000",
        "Curmian",
        "Gronk",
        "Dragoran",
        "Kurgan",
        "Human",
        "XJS9000",
        "Slith",
        "Nynax",
    ),
}
"""Each in the order of warping in."""
_SYLLABLES: dict[SpeciesName, tuple[str, str]] = {
    "Curmian": ("Pip Zib Kwi Flit Bix Wee Tik Nim", "o et ix a ik le"),
    "Dragoran": ("Vyr Sar Kael Zeph Thar Ix Rho Az", "ax ion ith ar eth os"),
    "Gronk": ("Grum Thok Bru Dorg Ug Krog Hulm Morg", "ak ug o ash um dor"),
    "Human": ("Ham Brick Flint Buck Steel Row Cal Mad", "mer ley son ton ock dox"),
    "Kurgan": ("Kar Vor Raz Skar Drak Gor Hak Rur", "gul rak nok gar zug ek"),
    "Nynax": ("Tch Klik Zzi Chit Nyx Skit Kri Xi", "ik ka tik ix ra ti"),
    "Slith": ("Ssa Hiss Sle Sith Osh Sul Zes Iss", "ka ith ek ul ar sk"),
    "XJS9000": ("XJ- RX- Z- K- MK- Q- TX- V-", "07 13 21 42 64 99"),
}


class TeamSetUp(NamedTuple):
    """A team as it is entered for a game."""

    name: str
    controller: Controller
    colour: int
    squad: tuple[SpeciesName, ...]


def squad_price(squad: Sequence[SpeciesName]) -> int:
    """What a squad costs, in thousands of credits."""
    return sum(species(name).cost for name in squad)


def random_name(kind: SpeciesName, chance: Chance) -> str:
    return "".join(chance.choice(sounds.split()) for sounds in _SYLLABLES[kind])


class MatchSetUp(NamedTuple):
    """Everything that is chosen for an exhibition game. A team that has bought nobody is left out."""

    teams: Sequence[TeamSetUp]
    arena: Arena
    treasury: int = TREASURIES[0]
    clock: int = 0
    turns: int = TURNS

    @property
    def entered(self) -> list[TeamSetUp]:
        """The teams that will play."""
        return [team for team in self.teams if team.squad]

    def check(self) -> None:
        """Raise InputError, in words for the player, if no game can be made of this."""
        teams = self.entered
        if not 2 <= len(teams) <= 3:
            raise InputError("A game needs two or three teams with players.")
        if len({team.colour for team in teams}) < len(teams):
            raise InputError("Each team needs a colour of its own.")
        for team in teams:
            if not (team.name.strip() and team.name.isprintable() and len(team.name) <= TEAM_NAME_LENGTH):
                raise InputError(f"A team's name has 1 to {TEAM_NAME_LENGTH} characters.")
            if len(team.squad) > SQUAD_SIZE or squad_price(team.squad) > self.treasury:
                raise InputError(f"{team.name} may have {SQUAD_SIZE} players, worth {self.treasury}K in all.")


def rematch_set_up(state: State) -> MatchSetUp:
    """The same teams, coaches, arena and clock as in a game."""
    teams = [
        TeamSetUp(
            team.name,
            team.controller,
            team.colour,
            tuple(player.species for player in state.players if player.team == index),
        )
        for index, team in enumerate(state.teams)
    ]
    return MatchSetUp(teams, state.arena, max(TREASURIES), state.clock, state.last_turn)


def new_state(seed: int, set_up: MatchSetUp) -> State:
    """An exhibition game before its kick-off. Raises InputError if the set-up is not allowed."""
    set_up.check()
    teams, players, names = [], list[Player](), Chance(seed).stream(1000)
    for index, team in enumerate(set_up.entered):
        teams.append(Team(team.name, team.controller, team.colour))
        for number, kind in enumerate(team.squad, 1):
            while (name := random_name(kind, names)) in [player.name for player in players]:
                pass
            players.append(Player(len(players), index, number, name, kind))
    return state_with_players(seed, teams, players, set_up.arena, set_up.clock, set_up.turns)


def state_with_players(
    seed: int, teams: list[Team], players: list[Player], arena: Arena, clock: int = 0, turns: int = TURNS
) -> State:
    """A game before its kick-off, of players in their order of warping in. Nothing is checked."""
    chance = Chance(seed)
    for index, team in enumerate(teams):
        team.deck = [player.index for player in players if player.team == index]
    order = chance.shuffled(range(len(teams)))
    pads = list(layout_of(arena.tiles).pads)
    return State(
        chance, arena, teams, players, order, pads, clock, turns, current=order[0], rules=LATEST_RULES, log=[]
    )
