"""What the title bar and the dispatches say."""

from collections.abc import Sequence

from port.engine.contract import Event
from port.games.steel_fortress.rules import board
from port.games.steel_fortress.rules import events as e
from port.games.steel_fortress.rules.state import Phase, View

ABOUT = (
    "A reconstruction, from its manual, of the game that John M Haubrich Jr wrote for the Amiga in 1991.\n\n"
    "The map, pictures, fonts, dice and computer players are Rasterfront's own. "
    "Coastlines are from Natural Earth.\n\n"
    "Revised 25 December 2026"
)


def _armies(count: int) -> str:
    return f"{count} {'army' if count == 1 else 'armies'}"


def _place(territory: int) -> str:
    return board.TERRITORIES[territory].name


def prompt(view: View, selected: int | None) -> str:
    name = view.players[view.current].name
    match view.phase:
        case Phase.FORTRESS:
            return f"{name}: select your FORTRESS TERRITORY"
        case Phase.CLAIM:
            return f"{name}: claim an unoccupied territory"
        case Phase.HIDE:
            return f"{name}: select your HIDDEN ARMY TERRITORY"
        case Phase.PLAY:
            lead = f"*** ADMIRAL MODE ***  {name}" if view.admiral else name
            if selected is not None:
                return f"{lead}: attack where from {_place(selected)}?"
            return f"{lead}: attack from where? Or end the turn"
    return f"{name}: place {_armies(view.to_place)} on your territories"


def battle(view: View, rolls: Sequence[e.Fought]) -> str:
    """All the rolls of one, with the cards that were played and both sides' losses."""
    first, killed = rolls[0], sum(roll.attacker_won for roll in rolls)
    cards = ", with a General" * any(roll.general for roll in rolls)
    cards += ", against a Commander" * any(roll.commander for roll in rolls)
    attack = f"{view.players[view.current].name} attacks {_place(first.target)} from {_place(first.source)}"
    return f"{attack}{cards}: kills {killed}, loses {len(rolls) - killed}"


def news(view: View, event: Event) -> str | None:
    who = view.players[getattr(event, "seat", view.current)].name
    match event:
        case e.FortressBuilt(_, territory):
            return f"{who} builds a fortress in {_place(territory)}"
        case e.Placed(_, territory, armies):
            return f"{who} puts {_armies(armies)} in {_place(territory)}"
        case e.ArmiesLost(_, armies):
            return f"{who} gives up {_armies(armies)}"
        case e.Hid():
            return f"{who} has hidden an army"
        case e.BroughtOut(_, territory, armies, destroyed):
            lost = f" ({destroyed} lost)" if destroyed else ""
            return f"{who} brings {_armies(armies)} out of hiding in {_place(territory)}{lost}"
        case e.TurnBegan(_, number):
            return f"Round {number}: {who}'s turn"
        case e.FortBonusPaid(_, armies, spare):
            rest = f", and {spare} to place" if spare else ""
            return f"FORT BONUS: {who}'s fortress gains {_armies(armies)}{rest}"
        case e.AdmiralSailed():
            return f"*** ADMIRAL MODE ***  {who} may attack by sea"
        case e.AgentStruck(_, _, territory, armies):
            return f"{who}'s Agent destroys {_armies(armies)} in {_place(territory)}"
        case e.TroopsRaised(_, armies):
            return f"{who} plays Troops for {_armies(armies)}"
        case e.Fought(source, target):
            met = ", against a Commander" * event.commander
            return f"{who} attacks {_place(target)} from {_place(source)}{met}"
        case e.Captured(_, _, target, armies):
            return f"{who} takes {_place(target)} with {_armies(armies)}"
        case e.Conquered(_, victim):
            return f"{who} has conquered {view.players[victim].name}!"
        case e.Reinforced(_, armies):
            return f"{who} ends the turn and receives {_armies(armies)}"
    return None
