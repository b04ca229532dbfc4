"""The champions' screen: the cup, the side that won it, and its star."""

import numpy as np

from chipset.geometry import Rect
from port.games.crush.league import schedule
from port.games.crush.league.results import CompetitionView
from port.games.crush.screens.menus import style as s
from port.games.crush.screens.menus import widgets as w
from port.games.crush.screens.menus.page import MenuPage
from port.games.crush.screens.pens import BLACK, BROWN, STEEL, TAN, TEAMS, WHITE
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.program import Flow

_BANNER, _SIDE, _FOOT = Rect(44, 2, 552, 38), Rect(44, 296, 552, 62), Rect(244, 364, 152, 36)
_RECORD, _STAR = Rect(4, 62, 180, 212), Rect(456, 62, 180, 212)
_GOLD = (BLACK, BROWN, TAN, s.AMBER, s.AMBER, WHITE)
_STONE = (BLACK, s.DARK, s.SHADE, s.SHADE, STEEL, s.SHINE)
_OUTLINE = (
    *((0, 62), (3, 65), (7, 62), (9, 57), (45, 55), (70, 47), (90, 33), (104, 15), (110, 9), (120, 8)),
    *((124, 16), (129, 17), (134, 8), (150, 10), (162, 22), (169, 40), (175, 42), (176, 52), (182, 52)),
    *((183, 47), (211, 47), (212, 58), (222, 58)),
)
"""The cup's radius, by the row."""
_PLINTH = 176
_DITHER = np.array([[0, 2], [3, 1]]) / 4


def _draw_cup(canvas: Canvas, centre: int, top: int, season: int) -> None:
    y, x = np.mgrid[:223, -100:101]
    radius = np.interp(y, [row for row, _ in _OUTLINE], [width for _, width in _OUTLINE])
    ring = (np.hypot(abs(x) - 60, (y - 50) / 1.2) - 25) / 5
    body, handles = abs(x) <= radius, abs(ring) <= 1
    across = np.where(body, x / radius, ring * np.sign(x))
    tilt = np.where(body, np.clip(np.gradient(radius, axis=0), -1, 1), (50 - y) / 60)
    gleam = 1.9 * np.exp(-(((across + 0.42) / 0.13) ** 2)) + 0.9 * np.exp(-(((across - 0.8) / 0.1) ** 2))
    light = 1.2 + 2.3 * np.sqrt(np.clip(1 - across**2, 0, 1)) - 0.7 * across + 0.6 * tilt + gleam
    step = np.clip(light + _DITHER[y % 2, x % 2] - 0.4, 1, 5).astype(int)
    pens = np.where(y < _PLINTH, np.array(_GOLD)[step], np.array(_STONE)[step]).astype(np.uint8)
    band = body & (y >= 24) & (y < 38)
    pens[band] = np.where(step >= 5, WHITE, np.where(step > 1, TEAMS[0], BROWN))[band]
    pens[body & np.isin(y, (9, 23, 38))] = BROWN
    for dx, dy in ((-1, 0), (1, 0), (0, -1), (0, 1), (2, 2)):
        canvas.draw(centre - 100 + dx, top + dy, BLACK, body | handles)
    canvas.draw(centre - 100, top, pens, body | handles)
    plate = Rect(centre - 38, top + 188, 77, 18)
    canvas.fill(plate, s.AMBER)
    canvas.bevel(plate, WHITE, BROWN)
    w.fine_print(canvas, plate, f"Season {season}", BLACK)


def _draw(competition: CompetitionView) -> Canvas:
    canvas, index = s.backdrop(), competition.champions[-1]
    club, (record,) = competition.clubs[index], schedule.standings([index], competition.fixtures)
    for x in (100, 540):
        s.pipe(canvas, x, _BANNER.bottom, _SIDE.y - _BANNER.bottom, upright=True)
    s.pipe(canvas, 320, _SIDE.bottom, 6, upright=True)
    for area in (_BANNER, _RECORD, _STAR, _SIDE, _FOOT):
        s.panel(canvas, area, s.AMBER if area is _BANNER else s.SHINE)
    s.window(canvas, _BANNER.inset(8, 6))
    s.heading(
        canvas, _BANNER.inset(12, 6), f"{club.name} win the {competition.options.form}!", align="centre"
    )
    _draw_cup(canvas, 320, _SIDE.y - 223, competition.season)
    figures = {
        "Games": record.games,
        "Won": record.wins,
        "Drawn": record.draws,
        "Lost": record.losses,
        "Tiles rushed": record.tally.tiles_rushed,
        "Checks landed": record.tally.checks_landed,
        "Carnage": record.tally.kills + record.tally.injuries,
        "Titles": competition.champions.count(index),
    }
    rows = [[(name, s.SHINE), (str(figure), WHITE)] for name, figure in figures.items()]
    w.table(canvas, _RECORD.inset(7, 7), [w.Column("Their season", 110, "left"), w.Column("", 40)], rows, 21)
    s.window(canvas, inner := _STAR.inset(7, 7))
    if star := max(club.members, key=lambda each: each.experience, default=None):
        line = Rect(inner.x + 3, inner.y + 4, inner.width - 6, 20)
        s.heading(canvas, line, "Their star", align="centre")
        w.draw_portrait(canvas, inner.x + 29, inner.y + 26, star.species, TEAMS[0])
        s.heading(canvas, line.moved(0, 142), star.name, WHITE, "centre")
        s.write(canvas, line.moved(0, 158), f"{star.species}, {star.rank.name}", s.SHINE, "centre")
        s.write(canvas, line.moved(0, 171), f"{star.experience} experience", s.SHINE, "centre")
    s.window(canvas, _SIDE.inset(7, 6))
    side = club.starters()
    for place, member in enumerate(side):
        cell = Rect(320 - 59 * len(side) // 2 + 59 * place, _SIDE.y + 8, 59, 46)
        w.draw_player(canvas, cell, member.species, TEAMS[0], member.name)
    return canvas


def show_champions(desktop: Desktop, competition: CompetitionView) -> Flow[bool]:
    """Show the latest champions. Returns False for Quit."""
    desktop.screen.set_palette(s.palette([competition.clubs[competition.champions[-1]].colour]))
    (on,) = w.buttons(_FOOT.inset(0, 6), ["Continue"], 128)
    with MenuPage(desktop, [on], on, on, picture=_draw(competition).pens) as page:
        return (yield from page.wait()) is on
