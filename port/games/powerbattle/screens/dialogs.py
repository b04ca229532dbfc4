"""The requesters: names and passwords, the screen mode, and messages."""

from chipset.amiga import MODES
from port.engine.passwords import Password
from port.games.powerbattle.rules import orders
from port.games.powerbattle.rules.setup import GameSetup
from port.games.powerbattle.rules.state import MESSAGE_LENGTH, NAME_LENGTH
from port.games.powerbattle.rules.views import View
from port.games.powerbattle.screens.display import GAME_MODES, GameDisplay
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.forms import FormField, choose, fill_in
from port.toolkits.program import Flow

_COLOURS = "white", "yellow", "blue", "red"
_SWITCHES = {"buttons": "buttons", "side": "panel_on_left", "sound": "sound", "names": "city_names"}
"""The preference that each command turns on or off."""
PREFERENCE_COMMANDS = "grid", "mode", "screen", *_SWITCHES


def ask_names_and_passwords(
    desktop: Desktop, setup: GameSetup
) -> Flow[tuple[GameSetup, dict[int, Password]] | None]:
    """Have each person give a name and a password, unless only one plays. The names go into the set-up."""
    people = [seat for seat, controller in enumerate(setup.controllers) if controller == "human"]
    names, passwords = list(setup.names), {}
    for seat in people if len(people) > 1 else ():
        usual, text = names[seat], "The password may be empty."
        fields = [
            FormField("Name", usual, NAME_LENGTH),
            *(FormField(label, "", NAME_LENGTH, secret=True) for label in ("Password", "Again")),
        ]
        title = f"{usual.upper()}: {'black and ' if seat >= 4 else ''}{_COLOURS[seat % 4]}"
        while (answer := (yield from fill_in(desktop, title, text, fields))) and answer[1] != answer[2]:
            fields[0], text = fields[0]._replace(text=answer[0]), "The two passwords differ."
        if answer is None:
            return None
        names[seat] = answer[0].strip() or usual
        if answer[1]:
            passwords[seat] = Password.of(answer[1])
    return setup._replace(names=names), passwords


def choose_mode(display: GameDisplay) -> Flow[bool]:
    """Ask for a screen mode, and open it. Returns whether one was chosen. A star marks the Dbl modes."""
    rows = [
        (f"{name}*" if MODES[name].doubled else name, f"{MODES[name].width}x{MODES[name].height}")
        for name in GAME_MODES
    ]
    chosen = yield from choose(
        display.open_for_requesters(), "SCREEN MODE (* is not OCS)", rows, GAME_MODES.index(display.mode), 320
    )
    if chosen is not None:
        display.set_mode(GAME_MODES[chosen])
        display.preferences.mode = GAME_MODES[chosen]
    return chosen is not None


def change_preference(display: GameDisplay, command: str) -> Flow[None]:
    """Carry out one of PREFERENCE_COMMANDS, and remember the result."""
    preferences = display.preferences
    if command == "mode":
        yield from choose_mode(display)
    elif command == "screen":
        display.switch_screen()
    elif command == "grid":
        preferences.next_grid()
    else:
        name = "original_buttons" if command == "buttons" and display.is_original else _SWITCHES[command]
        setattr(preferences, name, not getattr(preferences, name))
    display.sounds.stop_effect()
    display.preferences_file.save()


def write_message(desktop: Desktop, view: View) -> Flow[orders.SendMessage | None]:
    """Ask whom a message is for, if there is a choice, and then for its text."""
    others = [seat for seat in range(len(view.names)) if seat != view.seat and seat not in view.seats_out]
    rows = [(view.names[seat], "") for seat in others]
    chosen = (yield from choose(desktop, "MESSAGE TO", rows)) if len(others) > 1 else 0
    if chosen is None:
        return None
    fields = [FormField("Text", "", MESSAGE_LENGTH)]
    answer = yield from fill_in(desktop, "MESSAGE", f"To {rows[chosen][0]}", fields)
    return orders.SendMessage(others[chosen], answer[0]) if answer else None
