"""The screen between two people's turns, which hides the map."""

from port.engine.exit_match import ExitMatch
from port.engine.hot_seat import HandOver, HotSeat
from port.games.powerbattle.rules.state import NAME_LENGTH
from port.games.powerbattle.rules.views import View
from port.games.powerbattle.screens import title_screens
from port.games.powerbattle.screens.display import GameDisplay
from port.games.powerbattle.screens.file_commands import FILE_COMMANDS, FileCommands
from port.games.powerbattle.screens.original.workbench_menus import between_players
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.forms import FormField, fill_in
from port.toolkits.program import Flow

_COMMANDS = {
    "Begin": "begin",
    "Send": "send",
    "Save": "save",
    "Load": "open",
    "Title": "leave",
    "Quit": "quit",
}


def hand_over(
    display: GameDisplay, hot_seat: HotSeat[View], stop: HandOver, files: FileCommands
) -> Flow[None]:
    """Hide the map, and carry out the one button that is pressed. Begin admits the player."""
    view = hot_seat.bystander.view()
    name, caption = view.names[stop.seat], f"Round {view.round}: it is your turn"
    if stop.turn_file == "sent":
        caption = "Sent. Load the reply when it comes"
    display.sounds.stop_effect()
    if display.is_original:
        choice = yield from between_players(display, f"{name}\n{caption}", stop.may_send)
    else:
        labels = ["Begin", "Send", "Save", "Load", "Title", "Quit"]
        if not stop.may_send:
            labels.remove("Send")
        backdrop = title_screens.darkness(display)
        label = yield from title_screens.choose_button(display, backdrop, name, caption, stop.seat, labels)
        if not label:
            return
        choice = _COMMANDS[label]
    if choice == "send":
        yield from files.send()
    elif choice == "screen":
        display.switch_screen()
    elif choice in FILE_COMMANDS:
        yield from files.run(choice)
    elif choice.startswith("save and ") and not (yield from files.save()):
        return
    elif choice == "save and leave":
        raise ExitMatch("title")
    elif stop.has_password:
        yield from _ask_password(display.desktop, hot_seat, name)
    else:
        hot_seat.admit()


def _ask_password(desktop: Desktop, hot_seat: HotSeat[View], name: str) -> Flow[None]:
    text, field = f"{name}, enter your password.", FormField("Password", "", NAME_LENGTH, secret=True)
    while (answer := (yield from fill_in(desktop, "PASSWORD", text, [field]))) and not hot_seat.admit(
        answer[0]
    ):
        text = "That is not your password."
