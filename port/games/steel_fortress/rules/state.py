"""The whole state of a game, and the manual's numbers. Field names are the save format."""

from enum import StrEnum
from typing import Annotated, Literal, TypeAlias

import msgspec

from port.engine.chance import Chance
from port.engine.contract import Controller
from port.engine.counters import Counter, cap
from port.games.steel_fortress.rules.board import Board
from port.games.steel_fortress.rules.map_files import MOST_TERRITORIES, board_of
from port.games.steel_fortress.rules.orders import Attack, StandingOrders
from port.games.steel_fortress.rules.rule_set import MANUAL, RuleSet


class Card(StrEnum):
    """The six kinds of bonus card."""

    ADMIRAL = "Admiral"
    AGENT = "Agent"
    COMMANDER = "Commander"
    FORT_BONUS = "Fort Bonus"
    GENERAL = "General"
    TROOPS = "Troops"


class Phase(StrEnum):
    """What the game is waiting for. The first four are the set-up."""

    FORTRESS = "fortress"
    CLAIM = "claim"
    MUSTER = "muster"
    """Placing the rest of the starting armies, in fives."""
    HIDE = "hide"
    PLAY = "play"
    BONUS = "bonus"
    """Placing armies that came from cards; play then goes on."""
    DEFEND = "defend"
    ADVANCE = "advance"
    """Choosing how many armies move in, under that house rule."""
    REGROUP = "regroup"
    """The move at the end of a turn, under that house rule."""
    REINFORCE = "reinforce"
    """Placing the armies that end a turn."""
    OVER = "over"


DECK = {
    Card.ADMIRAL: 10,
    Card.AGENT: 8,
    Card.COMMANDER: 3,
    Card.FORT_BONUS: 8,
    Card.GENERAL: 3,
    Card.TROOPS: 16,
}
STARTING_ARMIES = {2: 40, 3: 35, 4: 30, 5: 25, 6: 20}
ARMS_VALUES = (1, 5, 10)
"""The numbers of armies that one click can place, as chosen in the ARMS BOX."""
MAX_ARMIES = 99
CLUMP = 5
"""How many starting armies a player places in one turn."""
MIN_HAND = 3
AGENT_KILLS = 4
FORT_BONUS_ARMIES = 5
TROOPS_ARMIES = 3
NAME_LENGTH = 10
OPEN_SET_UP = (Phase.FORTRESS, Phase.CLAIM, Phase.MUSTER)
"""The phases before anybody has a secret."""
SETTING_UP = (*OPEN_SET_UP, Phase.HIDE)
PLACING = (Phase.MUSTER, Phase.BONUS, Phase.REINFORCE)
_ARMIES_FOR_EACH_PLACE = {2: 9, 3: 3, 4: 1, 5: 1, 6: 1}
"""What a balanced start gives a player for each one who goes earlier, by the number of players."""
GRAPH_ROUNDS = 500
"""The rounds for which the totals of armies are kept."""

Temperament: TypeAlias = Literal["steady", "bold", "wary", "grasping", "warlike", "seafaring"]
Totals: TypeAlias = tuple[
    tuple[Annotated[int, msgspec.Meta(ge=0, le=MOST_TERRITORIES * MAX_ARMIES)], ...], ...
]
_Territory: TypeAlias = Annotated[int, msgspec.Meta(ge=0, lt=MOST_TERRITORIES)]
_Count: TypeAlias = Annotated[int, msgspec.Meta(ge=0, le=MAX_ARMIES)]


def starting_armies(rules: RuleSet, players: int, seat: int) -> int:
    return STARTING_ARMIES[players] + rules.balanced * _ARMIES_FOR_EACH_PLACE[players] * seat


class Player(msgspec.Struct, forbid_unknown_fields=True):
    """One player, secrets included."""

    name: Annotated[str, msgspec.Meta(min_length=1, max_length=NAME_LENGTH)]
    controller: Controller
    reserve: _Count
    """Starting armies not yet handed over for placing."""
    fortress: _Territory | None = None
    hideout: _Territory | None = None
    """None before it is chosen, and again once the hidden armies are used or destroyed."""
    hand: list[Card] = []
    conquests: _Count = 0
    defeated: bool = False
    standing_orders: StandingOrders | msgspec.UnsetType = msgspec.UNSET
    """Left out of a save until the player has given some."""
    temperament: Temperament = "steady"
    """How a computer plays in this seat."""


class State(msgspec.Struct, forbid_unknown_fields=True):
    """A whole game. `owners` and `armies` have an item for each territory."""

    chance: Chance
    players: list[Player]
    owners: list[int | None]
    armies: list[_Count]
    deck: list[Card]
    """In no order: each card is drawn from it by chance."""
    phase: Phase = Phase.FORTRESS
    current: int = 0
    """The seat whose turn it is; at the end, the winner."""
    round: Counter = 0
    """0 during the set-up."""
    to_place: Annotated[int, msgspec.Meta(ge=0, le=200)] = 0
    hidden_force: _Count = 0
    """The armies from the last Troops play by anyone."""
    admiral: bool = False
    """Whether an Admiral has been played in this turn."""
    has_attacked: bool = False
    attack: Attack | None = None
    """The attack that awaits its defence."""
    map: str = ""
    """The text of the map's file, or nothing for Europe."""
    rules: RuleSet = MANUAL
    advance: tuple[_Territory, _Territory] | None = None
    """From where, and into where, the attacker may send more armies."""
    totals: Totals | None = None
    """Each player's armies as each of the latest rounds began. A game begun under rules 1 keeps none."""

    def __post_init__(self) -> None:
        cap(self, "round")

    @property
    def board(self) -> Board:
        return board_of(self.map)
