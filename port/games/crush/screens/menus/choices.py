"""What the coaches have chosen for an exhibition game."""

from dataclasses import dataclass, field

from port.engine.chance import Chance
from port.engine.contract import Controller
from port.errors import InputError
from port.games.crush.rules.arena import Arena
from port.games.crush.rules.arena_files import own_arenas
from port.games.crush.rules.buying import buy_team
from port.games.crush.rules.setup import READY_MADE, TREASURIES, MatchSetUp, TeamSetUp, squad_price
from port.games.crush.rules.species import SpeciesName, species
from port.games.crush.rules.state import COLOUR_COUNT, SQUAD_SIZE, TURNS

_NAMES = "Red Giants", "Solar Flares", "Void Dogs"


@dataclass
class TeamChoices:
    """What has been chosen so far for one team."""

    name: str
    controller: Controller
    colour: int
    bought: list[SpeciesName] = field(default_factory=list)
    """What a human coach has bought. It is kept while a computer has the team."""


class ExhibitionChoices:
    """What has been chosen so far on the exhibition screen. It lasts from game to game."""

    def __init__(self, seed: int, arena: Arena | None = None, turns: int = TURNS) -> None:
        self.seed = seed
        """The seed by which computers buy their teams."""
        self.teams = [
            TeamChoices(name, "normal" if seat else "human", seat) for seat, name in enumerate(_NAMES)
        ]
        self.treasury, self.arena, self.clock, self.turns = TREASURIES[0], 0, 0, turns
        self.arenas = list(own_arenas())
        if arena:
            self.take_arena(arena)

    def take_arena(self, arena: Arena) -> None:
        """Choose an arena. One from a file joins the list, in place of any earlier one of its name."""
        if arena not in self.arenas:
            self.arenas = [
                each for each in self.arenas if each in own_arenas() or each.name != arena.name
            ] + [arena]
        self.arena = self.arenas.index(arena)

    def squad(self, seat: int) -> tuple[SpeciesName, ...]:
        """A team's players: what a person has bought, or what its computer would buy."""
        team = self.teams[seat]
        if team.controller == "human":
            return tuple(team.bought)
        return buy_team(team.controller, self.treasury, Chance(self.seed).stream(2000 + seat))

    def money_left(self, seat: int) -> int:
        return self.treasury - squad_price(self.squad(seat))

    def why_not_buy(self, seat: int, kind: SpeciesName) -> str | None:
        """Why a team cannot buy a player."""
        if self.teams[seat].controller != "human":
            return "The computer buys its own players."
        if len(self.squad(seat)) == SQUAD_SIZE:
            return "The team is full. Release a player to buy another."
        if species(kind).cost > self.money_left(seat):
            return f"That player costs {species(kind).cost}K, which is more than is left."
        return None

    def recolour(self, seat: int, step: int) -> None:
        """Give a team the next colour, forwards or backwards, that no team wears."""
        worn, team = {team.colour for team in self.teams}, self.teams[seat]
        while team.colour in worn:
            team.colour = (team.colour + step) % COLOUR_COUNT

    def take_ready_made(self, seat: int, name: str) -> None:
        """Give a team a ready-made squad, and its name unless one was typed or a rival has it."""
        team = self.teams[seat]
        team.bought = list(READY_MADE[name])
        if team.name in (*_NAMES, *READY_MADE) and all(other.name != name for other in self.teams):
            team.name = name

    def set_up(self) -> MatchSetUp:
        """The game as it is chosen. Raises InputError, in words for the player, if it cannot be played."""
        entries = [
            TeamSetUp(team.name.strip() or _NAMES[seat], team.controller, team.colour, self.squad(seat))
            for seat, team in enumerate(self.teams)
        ]
        for entry in entries[:2]:
            if not entry.squad:
                raise InputError(f"{entry.name} has no players. Buy some, or take a ready-made team.")
        set_up = MatchSetUp(entries, self.arenas[self.arena], self.treasury, self.clock, self.turns)
        set_up.check()
        return set_up
