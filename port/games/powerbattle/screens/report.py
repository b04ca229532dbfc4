"""The report of a turn: a summary, and then all that happened. Each line leads to its place on the map."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from chipset.geometry import Rect
from port.games.powerbattle.rules.events import BattleEvent
from port.games.powerbattle.rules.tables import LARGEST_CITY
from port.games.powerbattle.rules.views import View
from port.games.powerbattle.screens import colours, sheets
from port.games.powerbattle.screens.display import GameDisplay
from port.games.powerbattle.screens.icons import overlay_image
from port.games.powerbattle.screens.map_viewport import MapViewport
from port.games.powerbattle.screens.small_print import small_print
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.gadgets import Button
from port.toolkits.intuition.list_gadget import ListGadget
from port.toolkits.intuition.requester import Requester
from port.toolkits.program import Flow

_TALLIES_HEIGHT, _BUTTONS_HEIGHT, _ROW, _MAP_ROWS = 27, 21, 12, 64
"""Heights in pixels. `_MAP_ROWS` is the least of the map that stays open above the report."""


class ReportLine(NamedTuple):
    """A line of the report, and the hex that it is about."""

    text: str
    at: int | None


class Summary(NamedTuple):
    """What some events have cost and brought a seat."""

    losses: list[ReportLine]
    kills: list[ReportLine]
    """Enemies that were seen to be destroyed, by anyone. Cities are among them."""
    cities_lost: list[ReportLine]
    cities_taken: list[ReportLine]
    built: list[ReportLine]


def summarise(view: View, events: Sequence[BattleEvent]) -> Summary:
    summary = Summary([], [], [], [], [])
    cities = {unit.hex: unit.name for unit in view.units if unit.is_city}
    for event in events:
        is_own, is_city = event.owner == view.seat, event.unit_type >= LARGEST_CITY
        name = "a city" if is_city else view.tables.units[event.unit_type].name
        city = cities.get(event.at or 0)
        if event.kind == "destroyed" and is_own:
            cause = ", out of fuel" if event.cause == "fuel" else ""
            line = ReportLine(f"Lost {name}{cause}", event.at)
            (summary.cities_lost if is_city else summary.losses).append(line)
        elif event.kind == "destroyed" and view.is_enemy(event.owner):
            summary.kills.append(ReportLine(f"Destroyed {name}", event.at))
        elif event.kind == "captured" and is_own:
            summary.cities_taken.append(ReportLine(f"Took {city or name}", event.at))
        elif event.kind == "built":
            summary.built.append(ReportLine(f"New {name}{f' in {city}' if city else ''}", event.at))
    return summary


def report_lines(
    view: View, events: Sequence[BattleEvent], wrap: Callable[[str], list[str]]
) -> list[ReportLine]:
    """The summary's lines, and then those of every event that has words."""
    first = [line for group in summarise(view, events) for line in group]
    told = [ReportLine(event.text, event.at) for event in events if event.text and event.kind != "built"]
    rest = []
    for (text, at), repeats in groupby(told):
        count = len(list(repeats))
        rows = wrap(f"{text} (x{count})" if count > 1 else text)
        rest += [ReportLine(f"  {part}" if row else part, at) for row, part in enumerate(rows)]
    rule = [ReportLine("-- As it happened --", None)] if first and rest else []
    return [*first, *rule, *rest] or [ReportLine("Nothing to report.", None)]


def _draw_tallies(canvas: Canvas, display: GameDisplay, summary: Summary) -> None:
    losses, kills, cities_lost, cities_taken, built = map(len, summary)
    cities = " ".join(f"{sign}{count}" for sign, count in (("+", cities_taken), ("-", cities_lost)) if count)
    tallies = (
        ("Losses", str(losses), colours.RED),
        ("Kills", str(kills), colours.SAND),
        ("Cities", cities or "0", colours.RED if cities_lost > cities_taken else colours.SAND),
        ("New units", str(built), colours.SKY),
    )
    look, width = display.desktop.look, (canvas.rect.width - 8) // len(tallies)
    for index, (label, figure, pen) in enumerate(tallies):
        cell = Rect(5 + width * index, 4, width - 2, _TALLIES_HEIGHT - 6)
        canvas.fill(cell, colours.NAVY)
        small_print(canvas, cell._replace(y=cell.y + 2), label, colours.LIGHT_GREY, "centre")
        place = Rect(cell.x, cell.y + 10, cell.width, 10)
        canvas.text(place, figure, look.small, colours.GREY if figure == "0" else pen, "centre")


def _look_at(viewport: MapViewport, hex: int, open_rows: int) -> None:
    """Show a hex, ringed, in the middle of the map's first rows."""
    viewport.centre_on(hex)
    viewport.y += (viewport.display.layout.map.height - open_rows) // 2
    viewport.marks = [(hex, overlay_image(viewport.display.assets, sheets.SELECTION))]
    viewport.draw()


def show_report(
    display: GameDisplay, view: View, events: Sequence[BattleEvent], viewport: MapViewport | None
) -> Flow[int | None]:
    """Returns the hex that the player goes to, if any. A `viewport` above it shows each line's place."""
    desktop = display.open_for_requesters()
    look, screen = desktop.look, desktop.rect
    width, summary = min(screen.width, 480), summarise(view, events)
    lines = report_lines(view, events, lambda text: look.small.wrap(text, width - 58))
    frame = _TALLIES_HEIGHT + _BUTTONS_HEIGHT + 6
    rows = min(max(len(lines), 3), (screen.height - _MAP_ROWS - frame) // _ROW, 16)
    height = frame + _ROW * rows
    area = Rect(
        (screen.width - width) // 2, (screen.height - height) // (1 if viewport else 2), width, height
    )
    listing = ListGadget(
        Rect(5, _TALLIES_HEIGHT, width - 10, _ROW * rows + 6), [(line.text, "") for line in lines]
    )
    close = Button(Rect(width - 55, height - 18, 50, 14), "OK", hotkey="o")
    go = Button(close.area.moved(-82, 0)._replace(width=78), "Go there", hotkey="g", enabled=False)
    plate = Canvas.blank(width, height)
    look.plate(plate, plate.rect)
    _draw_tallies(plate, display, summary)
    hint = "Click a line, or press Down, to see where. Ctrl+D opens this again."
    small_print(plate, Rect(6, go.area.y, go.area.x - 8, 14), hint)
    camera = viewport and (viewport.x, viewport.y)
    with Requester(
        desktop, "", area, (listing, go, close), accept=close, cancel=close, backdrop=plate.pens
    ) as box:
        box.focus, place = listing, None
        while (gadget := (yield from box.wait())) is not close:
            place = None if listing.selected is None else lines[listing.selected].at
            if gadget is go or listing.opened:
                break
            go.enabled = place is not None
            if viewport and place is not None:
                _look_at(viewport, place, area.y)
    if viewport and camera:
        viewport.x, viewport.y = camera
    return None if gadget is close else place
