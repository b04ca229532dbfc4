"""Shows what has happened, for as long as the original does."""

from collections.abc import Iterable

from port.engine.contract import Event
from port.games.superdom.rules import events as e
from port.games.superdom.rules.board import HUMAN, coordinates
from port.games.superdom.screens import words
from port.games.superdom.screens.board import BoardScreen
from port.games.superdom.screens.words import counted
from port.toolkits.program import Flow, Timer
from port.toolkits.rockbox.device import Device
from port.toolkits.rockbox.messages import draw_message, pause, splash


def narrate(
    device: Device, screen: BoardScreen, events: Iterable[Event], you: int | None = HUMAN
) -> Flow[None]:
    """Show each event as the original does: as the board that it left, or as a message.

    `you` is the side of the one person here, or None if there are two.
    """
    for event in events:
        match event:
            case e.Bought(board=board):
                yield from screen.show(board, 1)
            case e.Moved(side, board=board) if you not in (side, None):
                yield from screen.show(board, 1)
            case e.Nuked(side, board=board) | e.Attacked(side, won=True, board=board):
                yield from screen.show(board, 2 if you in (side, None) else 1)
            case e.GameEnded(winner):
                yield from _ending(device, words.ending(winner, you))
            case _ if message := _message(event, you):
                yield from splash(device, *message)


def _message(event: Event, you: int | None) -> tuple[str, int] | None:
    """An event's message and the seconds that it stays, or None if the original has none."""
    match event:
        case e.Spoiled(side) | e.Fed(side) | e.Starved(side) if you is None:
            own = _message(event, side)
            return own and (f"{words.SIDES[side]}: {own[0]}", own[1])
        case e.Attacked(side) if you in (side, None):
            return words.ATTACK_FAILED, 1
        case e.Attacked(place=place):
            return f"You beat off an enemy assault at {coordinates(place)}", 2
        case e.MoveBought(side, moves) if you in (side, None):
            return f"{counted(moves, 'move', 'moves')} left this year", 1
        case e.NukeAnnounced(source=source, target=target):
            return f"Sirens! A nuke from {coordinates(source)} is heading for {coordinates(target)}", 2
        case e.Spoiled(side, food) if you in (side, None):
            return f"Rats and damp ruin {food} of your food", 2
        case e.Fed(side, men) if you in (side, None):
            return f"Rations for the year take {men} food", 2
        case e.Starved(side, died) if you in (side, None):
            return f"Your stores are empty. Hunger takes {counted(died, 'man', 'men')}.", 2
        case e.Starved(died=died):
            return f"The enemy's stores are empty. Hunger takes {counted(died, 'man', 'men')}.", 1
        case e.YearEnded(news) if you == HUMAN:
            return words.NEWS[news], 2
    return None


def _ending(device: Device, text: str) -> Flow[None]:
    """Show the closing message. Keys that were meant for earlier ones do not skip its first second."""
    draw_message(device, text)
    device.display.update()
    timer = Timer(1)
    device.buttons.forget()
    while (yield from device.read("The game is over", timer)):
        device.buttons.forget()
    yield from pause(device, 3)
