"""What the title bar and the dispatches say."""

from collections.abc import Sequence

from port.engine.contract import Event
from port.games.steel_fortress.rules import events as e
from port.games.steel_fortress.rules.state import Phase
from port.games.steel_fortress.rules.view import View

ABOUT = (
    "A reconstruction, from its manual, of the game that John M Haubrich Jr wrote for the Amiga in 1991.\n\n"
    "The maps, pictures, fonts, dice and computer players are Rasterfront's own. "
    "Europe's coastlines are from Natural Earth.\n\n"
    "Revised 31 December 2026"
)
RULES = {
    "balanced": ("Balanced start", "No fortress is attacked in round 1, and later players get more armies."),
    "two_pairs": ("Two pairs of dice", "As in Risk, the second-best dice are compared too."),
    "choose_advance": ("Choose who moves in", "After a capture, you choose how many more armies move in."),
    "regroup": ("Regroup", "A turn ends with one move through your own territories."),
}
"""Each choice of a rule set: its label, and what it does."""
TEMPERAMENTS = {
    "steady": "it leans no way",
    "bold": "it storms at poorer odds, with a thinner garrison",
    "wary": "it keeps a strong garrison, and waits for good odds",
    "grasping": "it goes for whole zones",
    "warlike": "it goes for armies, and spoils others' zones",
    "seafaring": "it likes the coast, and long marches",
}


def _armies(count: int) -> str:
    return f"{count} {'army' if count == 1 else 'armies'}"


def prompt(view: View, selected: int | None) -> str:
    """What the player whose turn it is should do next, given any territory selected to attack."""
    name = view.players[view.current].name
    match view.phase:
        case Phase.FORTRESS:
            return f"{name}: select your FORTRESS TERRITORY"
        case Phase.CLAIM:
            return f"{name}: claim an unoccupied territory  [Ctrl+U: quick set-up]"
        case Phase.HIDE:
            return f"{name}: select your HIDDEN ARMY TERRITORY"
        case Phase.ADVANCE:
            return f"{name}: how many more armies move in?"
        case Phase.REGROUP if selected is not None:
            return f"{name}: regroup where from {view.board.name_of(selected)}?"
        case Phase.REGROUP:
            return f"{name}: regroup from where? Or End turn again"
        case Phase.PLAY:
            lead = f"*** ADMIRAL MODE ***  {name}" if view.admiral else name
            if selected is not None:
                return f"{lead}: attack where from {view.board.name_of(selected)}?"
            return f"{lead}: attack from where? Or end the turn"
    return f"{name}: place {_armies(view.to_place)} on your territories"


def battle(view: View, rolls: Sequence[e.Fought]) -> str:
    """One line for all the rolls of a battle, with the cards that were played and both sides' losses."""
    first, killed = rolls[0], sum(roll.killed for roll in rolls)
    cards = ", with a General" if any(roll.general for roll in rolls) else ""
    if any(roll.commander for roll in rolls):
        cards += ", against a Commander"
    source, target = view.board.name_of(first.source), view.board.name_of(first.target)
    attack = f"{view.players[view.current].name} attacks {target} from {source}"
    return f"{attack}{cards}: kills {killed}, loses {sum(roll.lost for roll in rolls)}"


def describe(view: View, event: Event) -> str | None:
    """One line about an event, or None for one that is not reported."""
    who = view.players[getattr(event, "seat", view.current)].name
    match event:
        case e.FortressBuilt(_, territory):
            return f"{who} builds a fortress in {view.board.name_of(territory)}"
        case e.Placed(_, territory, armies):
            return f"{who} puts {_armies(armies)} in {view.board.name_of(territory)}"
        case e.ArmiesLost(_, armies):
            return f"{who} gives up {_armies(armies)}"
        case e.Hid():
            return f"{who} has hidden an army"
        case e.BroughtOut(_, territory, armies, destroyed):
            lost = f" ({destroyed} lost)" if destroyed else ""
            return f"{who} brings {_armies(armies)} out of hiding in {view.board.name_of(territory)}{lost}"
        case e.TurnBegan(_, number):
            return f"Round {number}: {who}'s turn"
        case e.FortBonusPaid(_, armies, spare):
            rest = f", and {spare} to place" if spare else ""
            return f"FORT BONUS: {who}'s fortress gains {_armies(armies)}{rest}"
        case e.AdmiralSailed():
            return f"*** ADMIRAL MODE ***  {who} may attack by sea"
        case e.AgentStruck(_, _, territory, armies):
            return f"{who}'s Agent destroys {_armies(armies)} in {view.board.name_of(territory)}"
        case e.TroopsRaised(_, armies):
            return f"{who} plays Troops for {_armies(armies)}"
        case e.Fought(source, target):
            met = ", against a Commander" if event.commander else ""
            return f"{who} attacks {view.board.name_of(target)} from {view.board.name_of(source)}{met}"
        case e.Captured(_, _, target, armies, loser):
            prize = f"{view.players[loser].name}'s {view.board.name_of(target)}"
            return f"{who} takes {prize} with {_armies(armies)}"
        case e.Marched(_, _, target, armies):
            return f"{who} moves {_armies(armies)} to {view.board.name_of(target)}"
        case e.Conquered(_, victim):
            return f"{who} has conquered {view.players[victim].name}!"
        case e.Reinforced(_, armies):
            return f"{who} ends the turn and receives {_armies(armies)}"
    return None


def per_cent(chance: float) -> str:
    """A chance, which reads as 0% or 100% only if it is."""
    return (
        f"{chance:.0%}" if chance in (0, 1) or 0.005 < chance < 0.995 else "<1%" if chance < 0.5 else ">99%"
    )
