"""The screen after a game: who won and how, the whole map, and graphs of the war."""

from collections.abc import Sequence

from chipset.geometry import Rect
from port.games.powerbattle.rules.views import View
from port.games.powerbattle.screens import colours, title_screens
from port.games.powerbattle.screens.briefing import goal_text
from port.games.powerbattle.screens.display import GameDisplay
from port.games.powerbattle.screens.graphs import draw_graphs
from port.games.powerbattle.screens.small_print import LINE, lines_of, small_print
from port.games.powerbattle.screens.whole_map import draw_token, whole_map
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.gadgets import Button, distinct_hotkeys
from port.toolkits.intuition.text import own_typeface
from port.toolkits.program import Flow
from port.wording import listed

_LEGEND_COLUMN = 76


def headline(view: View, people: Sequence[int]) -> str:
    """VICTORY, DEFEAT or DRAW, as the people who played see it."""
    assert view.ending
    winners = view.ending.verdict.winners
    return "DRAW" if not winners else "DEFEAT" if people and not set(people) & set(winners) else "VICTORY"


def caption(view: View) -> str:
    """Who has won, and how."""
    assert view.ending
    verdict, terms = view.ending.verdict, view.terms
    if not verdict.winners:
        return "Nobody is left." if verdict.reason == "conquest" else "Time is up, and nobody leads."
    how = {
        "conquest": "no enemy is left",
        "resignation": f"{view.names[view.current]} has resigned",
        "cities": f"{terms.cities_to_win} cities are enough",
        "turn limit": "the lead at the turn limit",
        "goal": f"the goal was to {goal_text(verdict.goal, terms, view.tables)}" if verdict.goal else "",
    }[verdict.reason]
    winners = listed([view.names[seat] for seat in verdict.winners])
    return f"{winners} won in round {view.round}: {how}."


def _draw_legend(canvas: Canvas, area: Rect, view: View) -> None:
    columns = min(area.width // _LEGEND_COLUMN, len(view.names))
    left = area.x + (area.width - _LEGEND_COLUMN * columns) // 2
    for seat, name in enumerate(view.names):
        x, y = left + _LEGEND_COLUMN * (seat % columns), area.y + (LINE + 1) * (seat // columns)
        draw_token(canvas, x + 4, y + 3, seat, 7)
        place = Rect(x + 11, y, _LEGEND_COLUMN - 12, LINE)
        canvas.text(place, name, own_typeface("narrow/7"), colours.LIGHT_GREY)


def _picture(display: GameDisplay, view: View, title: str, foot: int) -> Canvas:
    """All but the buttons, which have the last rows, from `foot` on."""
    assert view.ending
    _, _, width, height = display.desktop.rect
    canvas, text = Canvas.blank(width, height, colours.NAVY), caption(view)
    top = title_screens.draw_headline(canvas, 3, title, scale=1 if height < 256 else 2) + 3
    words = Rect(4, top, width - 8, LINE * min(len(lines_of(text, width - 8)), 2))
    small_print(canvas, words, text, colours.SAND, "centre")
    legend_height = (LINE + 1) * -(-len(view.names) // (width // _LEGEND_COLUMN))
    _draw_legend(canvas, Rect(0, foot - legend_height, width, legend_height), view)
    body = Rect(4, words.bottom + 3, width - 8, foot - legend_height - words.bottom - 6)
    tile_map = view.ending.tiles.cells.reshape(view.height, view.width)
    well = body._replace(width=body.width * 5 // 8)
    picture = whole_map(display.assets, tile_map, well.width - 2, well.height - 2, view.ending.units)
    place = picture.rect.moved(*(a - b for a, b in zip(well.centre, picture.rect.centre, strict=True)))
    canvas.fill(well, colours.BLACK)
    canvas.pens[place.slices] = picture.pens
    canvas.bevel(well, colours.BLACK, colours.DEEP)
    graphs = Rect(well.right + 4, body.y, body.right - well.right - 4, body.height)
    draw_graphs(canvas.part(graphs), view.ending.censuses)
    return canvas


def show_ending(display: GameDisplay, view: View, title: str, labels: Sequence[str], first: str) -> Flow[str]:
    """Returns the label that is pressed, or nothing if the screen changes. Enter presses `first`."""
    _, _, width, height = display.open_for_requesters().rect
    display.prompt = caption(view).removesuffix(".")
    area = Rect(0, height - (rows := 20 if height < 400 else 30), width, rows)
    canvas = _picture(display, view, title, area.y)
    display.desktop.show(canvas.pens)
    pitch = min((width - 4) // len(labels), 126)
    left = (width - pitch * len(labels)) // 2
    buttons = [
        Button(Rect(left + pitch * index + 1, 2, pitch - 2, rows - 5), label, hotkey=hotkey)
        for index, (label, hotkey) in enumerate(zip(labels, distinct_hotkeys(labels), strict=True))
    ]
    return (yield from title_screens.pressed_label(display, canvas, area, buttons, labels.index(first)))
