"""Draws a person's turn: the map with its marks, the panel, the notice and the prompt."""

from port.games.powerbattle.rules.fuel import is_lost_by_waiting
from port.games.powerbattle.rules.journeys import NO_BASE
from port.games.powerbattle.rules.orders import Capture
from port.games.powerbattle.rules.state import Unit
from port.games.powerbattle.screens import colours, sheets
from port.games.powerbattle.screens.decals import outline, tag
from port.games.powerbattle.screens.forecast_box import forecast_lines, show_forecast
from port.games.powerbattle.screens.goal_marks import goal_marks, show_advice
from port.games.powerbattle.screens.icons import MaskedImage, icon_image, overlay_image
from port.games.powerbattle.screens.map_picture import Decals
from port.games.powerbattle.screens.map_viewport import MapViewport, dot
from port.games.powerbattle.screens.messages import show_message, show_notice
from port.games.powerbattle.screens.model.badges import Decal
from port.games.powerbattle.screens.model.human_turn import HumanTurn
from port.games.powerbattle.screens.model.map_contents import Icon, unit_icon
from port.games.powerbattle.screens.model.panel_contents import panel_contents
from port.games.powerbattle.screens.model.unit_plans import Attack, PathStep
from port.games.powerbattle.screens.model.wording import group_name
from port.games.powerbattle.screens.panel import COMMAND_ROW_HEIGHT, UNIT_HEIGHT, ClickArea, Panel

_AIMING = {
    "strike": "Choose a target: click, or Tab or move and press Enter. Esc calls it off.",
    "journey": "Choose a hex: click, or move and press Enter. Esc calls it off.",
    "patrol": "Choose the patrol's far end: click, or move and press Enter. Esc calls it off.",
    "board": "Choose a carrier: click, or Tab and Enter. Esc calls it off.",
    "rally": "Choose the rally point: click, or move and press Enter. The city itself ends it.",
}


def _without_holes(turn: HumanTurn, hexes: set[int]) -> set[int]:
    """Some hexes, and the occupied ones among them, whose outline would look like the active unit's ring."""
    around = turn.world.geometry.neighbours
    occupied = {unit.hex for unit in turn.world.state.units} if hexes else set()
    return hexes | {hex for hex in occupied if sum(near in hexes for near in around[hex]) >= 4}


def _decals(turn: HumanTurn) -> Decals:
    """The outlines of the marked units, or else of the active one's reach, fuel and targets."""
    geometry, plans = turn.world.geometry, turn.plans
    layers: list[dict[int, Decal]] = []
    if turn.marked:
        layers = [{unit.hex: Decal("marked") for unit in turn.group}]
    elif plans and turn.aiming == "strike":
        layers = [outline(geometry, set(turn.hexes_in_range()), Decal("range"))]
    elif plans:
        layers = [
            outline(geometry, _without_holes(turn, plans.reach), Decal("reach")),
            outline(geometry, plans.safe_range, Decal("range")),
        ]
    if plans and not turn.marked:
        layers.append(dict.fromkeys(plans.targets_at_hand, Decal("target")))
    decals: dict[int, tuple[Decal, ...]] = {}
    for layer in layers:
        decals |= {hex: (*decals.get(hex, ()), decal) for hex, decal in layer.items()}
    return decals


def _pointed_path(turn: HumanTurn, attack: Attack | None) -> list[PathStep]:
    """The steps that choosing the hex that is pointed at would lead to."""
    plans, hex = turn.plans, turn.pointed
    if not plans or hex is None or plans.unit.is_city or turn.marked or turn.aiming == "strike":
        return []
    if attack:
        return plans.timed(attack.approach)
    return [] if turn.sees_enemy_at(hex) and not turn.aiming else plans.path_to(hex)


def _path_marks(path: list[PathStep]) -> list[tuple[int, MaskedImage]]:
    """A dot for each step, the turn's number where each of several ends, and red beyond return."""
    marks = []
    for place, step in enumerate(path):
        ends_turn = path[-1].turn > 1 and (step is path[-1] or path[place + 1].turn > step.turn)
        pen = colours.WHITE if step.is_safe else colours.RED
        if not step.is_safe and (not place or path[place - 1].is_safe):
            marks.append((step.hex, tag("x", colours.WHITE, colours.RED)))
        else:
            marks.append((step.hex, tag(str(step.turn), pen) if ends_turn else dot(pen)))
    return marks


def _order_marks(turn: HumanTurn, unit: Unit) -> list[int]:
    """Where a unit's journey or standing order leads."""
    if unit.standing and unit.standing.task == "board":
        return [carrier.hex] if (carrier := turn.own_unit(unit.standing.target)) else []
    places = (unit.standing.target, unit.standing.origin) if unit.standing else (unit.goal,)
    return [hex for hex in places if hex is not None]


def _marks(viewport: MapViewport, turn: HumanTurn, path: list[PathStep]) -> list[tuple[int, MaskedImage]]:
    assets, unit = viewport.display.assets, turn.active
    marks = _path_marks(path)
    if unit:
        marks.append((unit.hex, overlay_image(assets, sheets.SELECTION)))
        marks += [(hex, tag("+", colours.BLACK, colours.SAND)) for hex in _order_marks(turn, unit)]
    if viewport.zoom:  # where there are no outlines
        marks += [(hex, dot(colours.RED)) for hex in turn.hexes_in_range()]
        marks += [(each.hex, dot(colours.SAND)) for each in (turn.group if turn.marked else ())]
    if turn.aiming and turn.pointed is not None:
        marks.append((turn.pointed, icon_image(assets, Icon(sheets.BRACKETS, (1,)))))
    return marks


def _warning(turn: HumanTurn, path: list[PathStep]) -> str:
    """Of fuel: for the path that is pointed at, or else for the active unit as it stands."""
    if not (plans := turn.plans) or turn.marked:
        return ""
    unit, fuel_range = plans.unit, plans.fuel_range
    if turn.world.type(unit).fuel and not fuel_range.can_return(unit.hex, unit.fuel):
        return NO_BASE if turn.world.type(unit).flies else ""
    if path and not path[-1].is_safe:
        return "That is past its point of no return."
    return "It must turn for home now, to land." if is_lost_by_waiting(turn.view, turn.world, unit) else ""


def _attack_prompt(attack: Attack) -> str:
    if attack.turn > 1 and not attack.approach:
        return "It has too few moves left to attack in this turn."
    if attack.turn > 1:
        return "Click to set out. It halts before the enemy, in a later turn."
    if attack.is_strike:
        action = "close in and strike" if attack.approach else "strike"
        return f"Click to {action}. For close combat, press a first."
    return "Click to attack. The odds count only what you see, and no enemy as a veteran."


def _prompt(turn: HumanTurn) -> str:
    """What the player can do next, and with which keys."""
    unit = turn.active
    if turn.aiming:
        return _AIMING[turn.aiming]
    if turn.marked:
        what = "its rally point" if turn.group[0].is_city else "a hex"
        return f"{group_name(turn.group)} marked. Click {what}, or j for orders. Esc unmarks."
    if turn.forcing:
        return "The next move attacks whatever is there. Enter attacks in this hex."
    if unit is None:
        return "Nothing more needs orders. * or Ctrl+E ends the turn; h is help."
    if unit.is_city:
        return "Enter or a click chooses what it makes, y its rally point. Tab is next."
    if turn.allows(Capture(unit.number)):
        return "This city is free: s captures it, and uses up the unit."
    if unit.carrier is not None:
        return "Move it out to unload it. Tab is next."
    if turn.world.cargo(unit):
        return "Click where it should go, or a blue slot to unload. Tab is next."
    if turn.can_move(unit):
        return "Click where it should go. j has orders, Space waits, Tab is next, h is help."
    if turn.can_strike(unit):
        return "It cannot move. Click an enemy in range, or x aims. Space waits."
    return "It can go no further this turn. Tab is next; * ends the turn."


def draw_panel(viewport: MapViewport, turn: HumanTurn) -> list[ClickArea]:
    """Draw the panel alone. Returns its click areas."""
    panel, contents = Panel(viewport), panel_contents(turn, viewport.middle)
    panel.add_heading(contents.heading)
    panel.add_hex(contents.hex, contents.active.unit.hex if contents.active else None)
    if contents.active:
        panel.add_unit(*contents.active, colours.WHITE, "level")
    if contents.beside:
        panel.add_slots(contents.beside)
    if contents.other and panel.room >= UNIT_HEIGHT:
        panel.add_unit(*contents.other, colours.SAND, "other unit")
    if panel.room >= COMMAND_ROW_HEIGHT:
        panel.add_command_row(len(turn.idle))
    return panel.finish()


def draw_turn(
    viewport: MapViewport, turn: HumanTurn, hint: str = "", blinked: bool = False
) -> list[ClickArea]:
    """Draw the whole screen, with any `hint` in place of the prompt. Returns the panel's click areas."""
    display, unit = viewport.display, turn.active
    viewport.show_instead({unit.hex: None if blinked else unit_icon(turn.view.tables, unit)} if unit else {})
    attack = None if turn.pointed is None else turn.attack_on(turn.pointed)
    path = _pointed_path(turn, attack)
    viewport.show_decals(_decals(turn))
    viewport.marks = [*goal_marks(turn), *_marks(viewport, turn, path)]
    viewport.draw()
    click_areas = draw_panel(viewport, turn)
    show_advice(display, turn)
    notices = [turn.notice, *(() if attack else forecast_lines(turn))]
    if "point of no return" not in turn.notice:
        notices.append(_warning(turn, path))
    foot = show_notice(display, "\n".join(filter(None, notices)))
    if attack:
        show_forecast(viewport, turn, attack, foot)
    show_message(
        display,
        hint or (_attack_prompt(attack) if attack and not turn.aiming else _prompt(turn)),
        colours.SKY if hint else colours.WHITE,
    )
    return click_areas
