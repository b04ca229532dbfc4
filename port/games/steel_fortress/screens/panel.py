"""The panel on the left: the ARMS BOX, the players, a report, and three buttons."""

from collections.abc import Collection

from chipset.geometry import Rect
from port.games.steel_fortress.rules.events import Fought
from port.games.steel_fortress.rules.position import (
    is_fortress,
    reinforcements,
    total_armies,
)
from port.games.steel_fortress.rules.state import ARMS_VALUES, Card
from port.games.steel_fortress.rules.view import View
from port.games.steel_fortress.screens import art
from port.games.steel_fortress.screens import pens as p
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.look import Look
from port.toolkits.intuition.text import own_typeface

AREA = Rect(0, p.MAP.y, p.MAP.x, p.MAP.height)
ALL = 0
"""The value of the ARMS BOX with which one click places as many armies as there is room for."""
ARMS_BOXES = {value: Rect(7 + 27 * index, 28, 26, 26) for index, value in enumerate((*ARMS_VALUES, ALL))}
BUTTONS = {
    name: Rect(4, 411 + 26 * index, 112, 25) for index, name in enumerate(("cards", "hidden", "end turn"))
}
_REPORT = Rect(4, 290, 112, 117)


def draw_arms_box(canvas: Canvas, look: Look, arms: int, view: View | None) -> None:
    look.well(canvas, Rect(4, 4, 112, 72))
    look.label(canvas, Rect(9, 8, 24, 18), str(arms or "All"), p.ORANGE)
    look.label(canvas, Rect(30, 8, 82, 18), "ARMS BOX", p.WHITE, "right")
    for value, area in ARMS_BOXES.items():
        chosen = value == arms
        canvas.fill(area, p.RED if chosen else p.CRIMSON)
        canvas.frame(area, p.ORANGE if chosen else p.INK)
        canvas.bevel(area.inset(1, 1), *((p.INK, p.PINK) if chosen else (p.RED, p.INK)))
        look.label(canvas, area, str(value or "All"), p.WHITE, "centre")
    if view and view.to_place:
        canvas.text(Rect(9, 56, 72, 17), "To place", look.small, p.STEEL)
        look.label(canvas, Rect(80, 56, 30, 17), str(view.to_place), p.ORANGE, "right")
    elif view:
        text = f"Round {view.round}" if view.round else "Setting up"
        canvas.text(Rect(8, 56, 104, 17), text, look.small, p.STEEL, "centre")


def _draw_players(canvas: Canvas, look: Look, view: View) -> None:
    columns = Rect(6, 0, 26, 10), Rect(32, 0, 30, 10), Rect(62, 0, 26, 10), Rect(88, 0, 26, 10)
    for area, heading in zip(columns, ("Land", "Army", "Card", "Pay"), strict=True):
        canvas.text(area.moved(0, 83), heading, own_typeface("narrow/7"), p.STEEL, "centre")
    for seat, player in enumerate(view.players):
        row = Rect(6, 94 + 32 * seat, 108, 32)
        if seat == view.current:
            canvas.fill(row, p.SEA)
            canvas.frame(row, p.ORANGE)
        canvas.draw(row.x + 2, row.y + 2, *art.badge(seat, seat + 1))
        name = Rect(row.x + 41, row.y + 2, 66, 17)
        look.label(canvas, name, player.name, p.SHADE if player.defeated else p.WHITE)
        if player.defeated:
            canvas.ghost(Rect(row.x + 2, row.y + 2, 36, 17), p.DARK)
            canvas.text(Rect(row.x, row.y + 20, row.width, 10), "conquered", look.small, p.SHADE, "centre")
            continue
        figures = (
            view.owners.count(seat),
            total_armies(view, seat),
            player.cards,
            f"+{reinforcements(view, seat)}",
        )
        for area, figure in zip(columns, figures, strict=True):
            face = look.small if look.small.width(str(figure)) <= area.width else own_typeface("narrow/7")
            canvas.text(
                area.moved(0, row.y + 21),
                str(figure),
                face,
                p.WHITE if area is columns[1] else p.LIGHT_BLUE,
                "centre",
            )


def _draw_territory(canvas: Canvas, look: Look, view: View, territory: int) -> None:
    land, owner = view.board.territories[territory], view.owners[territory]
    members = view.board.zones[land.zone]
    look.label(canvas, Rect(3, 5, 106, 18), land.name, p.WHITE, "centre")
    canvas.fill(Rect(5, 25, 102, 14), p.zone_pens(view.board)[land.zone])
    canvas.text(Rect(5, 25, 102, 14), land.zone, look.small, p.INK, "centre")
    lines = [f"Zone pays {view.board.pay[land.zone]}", "On the coast" if land.coastal else "Landlocked"]
    if owner is not None:
        held = sum(view.owners[each] == owner for each in members)
        lines += ["", view.players[owner].name, f"has {held} of {len(members)}"]
        if is_fortress(view, territory):
            lines.append("Fortress")
    look.paragraph(canvas, Rect(3, 44, 106, 70), "\n".join(lines), p.STEEL, "centre")


def _draw_battle(canvas: Canvas, look: Look, view: View, fight: Fought) -> None:
    sides = (
        (fight.source, fight.attack_dice, True, "General" if fight.general else ""),
        (fight.target, fight.defence_dice, False, "Commander" if fight.commander else ""),
    )
    for row, (territory, dice, attacker, card) in enumerate(sides):
        y = 4 + 55 * row
        look.label(canvas, Rect(3, y, 106, 18), view.board.name_of(territory), p.WHITE, "centre")
        art.draw_dice(canvas, 57 - 23 * len(dice) // 2, y + 20, dice, attacker, fight.wins_of(attacker))
        canvas.text(Rect(3, y + 43, 106, 10), card, look.small, p.ORANGE, "centre")


def draw_panel(
    look: Look,
    view: View | None,
    arms: int,
    report: Fought | Card | int | None,
    enabled: Collection[str],
    hint: str = "",
) -> Canvas:
    """Draw the panel. Its `report` is a roll, a card just played or a territory; with none, `hint` shows."""
    canvas = Canvas.blank(AREA.width, AREA.height)
    look.plate(canvas, canvas.rect)
    draw_arms_box(canvas, look, arms, view)
    look.well(canvas, Rect(4, 79, 112, 209))
    look.well(canvas, _REPORT)
    if view:
        _draw_players(canvas, look, view)
        if isinstance(report, Fought):
            _draw_battle(canvas.part(_REPORT), look, view, report)
        elif isinstance(report, Card):
            art.draw_card(canvas, _REPORT.x + 24, _REPORT.y + 18, report)
            look.label(canvas, Rect(_REPORT.x, _REPORT.y + 80, _REPORT.width, 18), report, p.WHITE, "centre")
        elif report is not None:
            _draw_territory(canvas.part(_REPORT), look, view, report)
        else:
            look.paragraph(canvas, _REPORT.inset(3, 24), hint, p.STEEL, "centre")
    for name, area in BUTTONS.items():
        look.button(canvas, area, name.capitalize(), enabled=name in enabled)
    return canvas
