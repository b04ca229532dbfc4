"""The options menu, and the rules in brief."""

from collections.abc import Sequence

from chipset.geometry import Rect
from port.engine.contract import Controller
from port.games.crush.screens import pens as p
from port.games.crush.screens.controls import KEYS
from port.games.crush.screens.stage import SPEEDS, Stage
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.gadgets import Button, Cycle
from port.toolkits.intuition.requester import TOP, Requester, button_row
from port.toolkits.program import Flow

_COACHES: tuple[Controller, ...] = "human", "easy", "normal", "hard", "random"
_PAGES: dict[str, Sequence[tuple[str, str]]] = {
    "THE GAME": (
        (
            "Aim",
            "Carry the ball into the live goal. The first goal wins; without one, the game is drawn.",
        ),
        ("Entering", "At the start of your turn, one more of your players warps in."),
        (
            "Bins",
            "One of the eight hides the ball, and the rest give a mild shock. Step on a foot pad, a white "
            "dot on the map, to try its bin.",
        ),
        ("Goal", "When the ball is found, only the goal in the opposite corner stays lit."),
        ("Nodes", "A pulsing node warps a player to another, and uses up his AP."),
        ("Traps", "A flashing trap can kill. Go round it, or jump it."),
        ("Clock", "If there is one, it runs only while you can act. A time-out stops it for the turn."),
    ),
    "ACTIONS": (
        ("Move", "10 AP a tile. Click once for the path, and again on it to go. Red dots risk a reaction."),
        (
            "Check",
            "20 AP. The figure under the fist is the chance of felling him. Team-mates beside him help.",
        ),
        ("Jump", "30 AP, over one tile. A bad landing is a fall."),
        ("Grab", "20 AP with the step onto the ball. A miss ends that player's turn."),
        ("Hand off", "10 AP, to a team-mate beside the carrier, before the carrier has moved with it."),
        ("Hurl", "20 AP. The ball flies off at random, and your turn ends."),
        ("Falls", "Getting up takes half his AP. A stun costs a turn; the hurt and the dead leave."),
    ),
    "ATTRIBUTES": (
        ("AP", "Action points, to spend each turn. You may switch between players and come back."),
        ("CH", "Checking, in attack and in defence."),
        ("ST", "Strength: how badly those he fells are harmed."),
        ("TG", "Toughness: how well he stands a fall or a shock."),
        ("RF", "Reflexes: the chance of a free check on an opponent who steps beside him."),
        ("JP", "Jumping: the chance of landing well."),
        ("HD", "Hands: the chance of grabbing the ball."),
        ("DA", "Dodging: the chance that a check misses him."),
        ("Ability", "Each species has one. The side bar (S) describes it."),
    ),
    "KEYS": (*KEYS, ("Mouse", "Drag the view, rest at its edge, or click the map, to scroll")),
}


def show_help(desktop: Desktop) -> Flow[None]:
    area, look, page = Rect(20, 8, 600, 304), desktop.look, 0
    _, close, on = buttons = button_row(area, ("Back", "Close", "Next"), hotkeys=True)

    def decorate(canvas: Canvas) -> None:
        sheet = Rect(10, TOP, area.width - 20, area.height - TOP - 42)
        look.well(canvas, sheet)
        y, indent = sheet.y + 9, max(look.small.width(term) for term, _ in rows) + 26
        for term, text in rows:
            body = Rect(sheet.x + indent, y, sheet.width - indent - 10, 44)
            look.paragraph(canvas, body._replace(x=sheet.x + 10), term, p.TAN)
            look.paragraph(canvas, body, text, p.WHITE)
            y += 11 * len(look.small.wrap(text, body.width)) + 9

    pressed = on
    while pressed is not close:
        title, rows = list(_PAGES.items())[page]
        title = f"{title}  ({page + 1} of {len(_PAGES)})"
        with Requester(desktop, title, area, buttons, accept=pressed, cancel=close, decorate=decorate) as box:
            pressed = yield from box.pressed()
        page = (page + (1 if pressed is on else -1)) % len(_PAGES)


def choose(stage: Stage, stand_in: Controller, by_file: bool) -> Flow[tuple[str, list[Controller]]]:
    """Returns a command, and who is to coach each team. A.I. Control gives the team to `stand_in`.

    Hand-overs are offered if the game could go `by_file`.
    """
    state, preferences, look = stage.scene.pitch.state, stage.preferences, stage.desktop.look
    is_human = state.teams[state.current].controller == "human"
    swap = "A.I. Control" if is_human else "Take Control"
    labels = {"swap": swap, "save": "Save", "load": "Load", "help": "Help", "exit": "Exit Game", "": "Resume"}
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
    stops = Cycle(Rect(314, TOP + 96, 116, 24), ("Off", "On"), int(stage.hands_over))
    settings = ({"Hand over": stops} if by_file else {}) | {"Sound": sound, "Speed": speed}

    def decorate(canvas: Canvas) -> None:
        for index, (team, gadget) in enumerate(zip(state.teams, coaches, strict=True)):
            plate = gadget.area._replace(x=174, width=134)
            look.well(canvas, plate)
            canvas.text(plate, team.name, look.small, p.TEAMS[index], "centre")
        for label, gadget in settings.items():
            look.label(canvas, gadget.area._replace(x=174, width=130), label, align="right")

    gadgets, resume = [*buttons.values(), *coaches, *settings.values()], buttons[""]
    area = Rect(98, 46, 444, TOP + 194)
    with Requester(
        stage.desktop, "OPTIONS", area, gadgets, accept=resume, cancel=resume, decorate=decorate
    ) as box:
        pressed = yield from box.pressed()
    preferences.sound, preferences.speed = bool(sound.index), speed.labels[speed.index]
    stage.hands_over = bool(stops.index)
    controllers = [_COACHES[each.index] for each in coaches]
    if pressed is buttons["swap"]:
        controllers[state.current] = stand_in if is_human else "human"
    return next(command for command, button in buttons.items() if button is pressed), controllers
