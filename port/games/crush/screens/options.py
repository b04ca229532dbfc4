"""The options menu."""

from chipset.geometry import Rect
from port.engine.contract import Controller
from port.games.crush.screens import pens as p
from port.games.crush.screens.display import SPEEDS, GameDisplay
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.gadgets import Button, Cycle
from port.toolkits.intuition.requester import TOP, Requester
from port.toolkits.program import Flow

_COACHES: tuple[Controller, ...] = "human", "easy", "normal", "hard", "expert", "random"


def choose(display: GameDisplay, stand_in: Controller) -> Flow[tuple[str, list[Controller]]]:
    """Show the options. Returns a command and each team's coach; A.I. Control gives one to `stand_in`."""
    state, preferences, look = display.scene.pitch.state, display.preferences, display.desktop.look
    is_human = state.teams[state.current].controller == "human"
    swap = "A.I. Control" if is_human else "Take Control"
    labels = {
        "swap": swap,
        "save": "Save",
        "load": "Load",
        "log": "Game log",
        "help": "Help",
        "exit": "Exit Game",
        "": "Resume",
    }
    buttons = {
        command: Button(Rect(14, TOP + 6 + 30 * row, 140, 24), label, hotkey=label[0].lower())
        for row, (command, label) in enumerate(labels.items())
    }
    names = [each.capitalize() for each in _COACHES]
    coaches = [
        Cycle(Rect(314, TOP + 6 + 30 * row, 116, 24), names, _COACHES.index(team.controller))
        for row, team in enumerate(state.teams)
    ]
    sound = Cycle(Rect(314, TOP + 126, 116, 24), ("Off", "On"), int(preferences.sound))
    speed = Cycle(Rect(314, TOP + 156, 116, 24), list(SPEEDS), list(SPEEDS).index(preferences.speed))
    hand_overs = Cycle(Rect(314, TOP + 96, 116, 24), ("Off", "On"), int(display.wants_hand_overs))
    shading = Cycle(Rect(314, TOP + 186, 116, 24), ("Off", "On"), int(preferences.shading))
    settings = {"Hand over": hand_overs, "Sound": sound, "Speed": speed, "Shading": shading}

    def decorate(canvas: Canvas) -> None:
        for index, (team, gadget) in enumerate(zip(state.teams, coaches, strict=True)):
            plate = gadget.area._replace(x=174, width=134)
            look.well(canvas, plate)
            canvas.text(plate, team.name, look.small, p.TEAMS[index], "centre")
        for label, gadget in settings.items():
            look.label(canvas, gadget.area._replace(x=174, width=130), label, align="right")

    gadgets, resume = [*buttons.values(), *coaches, *settings.values()], buttons[""]
    area = Rect(98, 31, 444, TOP + 224)
    with Requester(
        display.desktop, "OPTIONS", area, gadgets, accept=resume, cancel=resume, decorate=decorate
    ) as box:
        pressed = yield from box.pressed()
    preferences.sound, preferences.speed = bool(sound.index), speed.labels[speed.index]
    display.wants_hand_overs, preferences.shading = bool(hand_overs.index), bool(shading.index)
    controllers = [_COACHES[each.index] for each in coaches]
    if pressed is buttons["swap"]:
        controllers[state.current] = stand_in if is_human else "human"
    return next(command for command, button in buttons.items() if button is pressed), controllers
