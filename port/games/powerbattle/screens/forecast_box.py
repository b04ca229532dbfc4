"""The forecast of an attack on the screen: a box for the enemy that is pointed at, or a line for each."""

from chipset.geometry import Rect
from port.games.powerbattle.rules.forecast import SideOdds
from port.games.powerbattle.rules.state import Unit
from port.games.powerbattle.screens import colours, sheets
from port.games.powerbattle.screens.icons import icon_image, overlay_image
from port.games.powerbattle.screens.map_viewport import MapViewport
from port.games.powerbattle.screens.model.human_turn import HumanTurn
from port.games.powerbattle.screens.model.map_contents import unit_icon
from port.games.powerbattle.screens.model.unit_plans import Attack
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.text import own_typeface

_WIDTH, _ROW, _BAR = 204, 13, 40
_MOST_ROWS, _MOST_STRIKES = 3, 2
_MOVE_KEYS = "563214"


def percent(chance: float) -> str:
    """A chance in words that never round the possible to 0% or the uncertain to 100%."""
    if 1e-9 < chance < 0.01 or 0.99 < chance < 1 - 1e-9:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance:.0%}"


def _keys_for(turn: HumanTurn, unit: Unit, attack: Attack) -> str:
    around = turn.world.geometry.neighbours[unit.hex]
    if attack.is_strike:
        return "x"
    key = _MOVE_KEYS[around.index(attack.target)] if attack.target in around else "Ent"
    is_plain = turn.forcing or (attack.target in around and turn.attacks_by_stepping(attack.target))
    return key if is_plain else f"a {key}"


def forecast_lines(turn: HumanTurn) -> list[str]:
    """A small table of the attacks that the active unit can make at once, for a player who uses the keys.

    It has every close combat, as a single key begins one, and then the nearest strikes.
    """
    if not (plans := turn.plans) or turn.aiming or turn.marked or turn.world.protected:
        return []
    lines, heading = list[str](), f"{'Key':6}{'Enemy':11}Loses Dies"
    for hex in plans.targets_at_hand:
        if len(lines) >= _MOST_STRIKES and turn.world.geometry.distance(plans.unit.hex, hex) > 1:
            break
        if attack := turn.attack_on(hex):
            ours, theirs, _ = attack.forecast
            unit = max((each.unit for each in theirs.units), key=lambda unit: unit.is_city)
            name = (unit.name or turn.world.type(unit).name)[:9] + ("+" if len(theirs.units) > 1 else "")
            losses = "".join(
                f"{side.loss:5.1f}{percent(side.destroyed):>5}"
                for side in (theirs, ours)[: 2 - attack.is_strike]
            )
            lines.append(f"{_keys_for(turn, plans.unit, attack):6}{name:11}{losses}")
    if max(map(len, lines), default=0) > len(heading):  # close combat has our own losses too
        heading += "  You  Die"
    return [heading, *lines] if lines else []


def _heading(turn: HumanTurn, attack: Attack) -> str:
    if turn.world.protected:
        return "No violence yet"
    when = f" in turn {attack.turn}" if attack.turn > 1 else ""
    return (
        f"{'Strike' if attack.is_strike else 'Attack'}{when}{'' if attack.forecast.is_exact else ', about'}"
    )


def _rows(side: SideOdds) -> list[SideOdds]:
    """A row for each unit or, for a large stack, for its first and for all together."""
    each = [
        SideOdds((odds,), odds.destroyed)
        for odds in sorted(side.units, key=lambda odds: not odds.unit.is_city)
    ]
    return each if len(each) <= _MOST_ROWS else [each[0], side]


def show_forecast(viewport: MapViewport, turn: HumanTurn, attack: Attack, foot: int) -> None:
    """Put the box over the half of the map that the target is not in, clear of its lowest `foot` rows."""
    display, face, tables = viewport.display, own_typeface("narrow/7"), turn.view.tables
    rows = _rows(attack.forecast.theirs) + ([] if attack.is_strike else _rows(attack.forecast.ours))
    canvas = Canvas.blank(_WIDTH, 12 + _ROW * len(rows), colours.NAVY)
    canvas.frame(canvas.rect, colours.LIGHT_GREY)
    canvas.text(Rect(3, 3, 125, 7), _heading(turn, attack), face, colours.SAND)
    canvas.text(Rect(0, 3, _WIDTH - 3, 7), "Loses HP  Dies", face, colours.LIGHT_GREY, "right")
    for place, row in enumerate(rows):
        y, unit = 11 + _ROW * place, row.units[0].unit
        canvas.draw(3, y, *overlay_image(display.assets, sheets.BLUE_SLOT))
        canvas.draw(3, y, *icon_image(display.assets, unit_icon(tables, unit)))
        name = f"All {len(row.units)}" if len(row.units) > 1 else unit.name or tables.units[unit.kind].name
        canvas.text(
            Rect(19, y + 3, 56, 7), name, face, colours.WHITE if unit.owner == turn.seat else colours.SKY
        )
        most = max(sum(tables.units[each.unit.kind].hits for each in row.units), row.hits, 1)
        bar = Rect(77, y + 4, _BAR, 5)
        canvas.fill(bar.inset(-1, -1), colours.BLACK)
        canvas.fill(bar._replace(width=round(_BAR * row.hits / most)), colours.RED)
        canvas.fill(bar._replace(width=round(_BAR * (row.hits - row.loss) / most)), colours.SKY)
        canvas.text(Rect(120, y + 3, 51, 7), f"{row.loss:.1f} of {row.hits}", face, colours.WHITE, "right")
        pen = colours.RED if row.destroyed >= 0.5 else colours.WHITE
        canvas.text(Rect(172, y + 3, _WIDTH - 175, 7), percent(row.destroyed), face, pen, "right")
    area = display.layout.map
    is_low = viewport.on_screen(attack.target)[1] > area.centre[1]
    y = area.y + 2 if is_low else max(area.bottom - foot - canvas.rect.height - 2, 0)
    display.desktop.show(canvas.pens, area.centre[0] - _WIDTH // 2, y)
