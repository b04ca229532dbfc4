"""The overviews: the map from afar, with the player's units or what each city is making."""

from collections import Counter

from port.games.powerbattle.rules.tables import BattleType
from port.games.powerbattle.screens import colours, sheets
from port.games.powerbattle.screens.controls import command_of, move_camera
from port.games.powerbattle.screens.help import show_help
from port.games.powerbattle.screens.icons import icon_image
from port.games.powerbattle.screens.map_viewport import MapViewport
from port.games.powerbattle.screens.messages import show_message
from port.games.powerbattle.screens.model.map_contents import Icon
from port.games.powerbattle.screens.panel import ClickArea, Panel
from port.toolkits.program import Flow, MouseDown, MouseMove, Typed

_HINT = "u units, p production, 1-4 filters, z zoom. Click to go there; Esc returns."


class Overview:
    """The map from afar. Its filters, the battle types that are shown, last from one use to the next."""

    def __init__(self, viewport: MapViewport, filters: set[BattleType]) -> None:
        self._map, self._filters = viewport, filters

    def _entries(self, subject: str) -> list[tuple[int, int, int]]:
        """The number and hex of each of the player's units or cities, and the type to show for it."""
        view = self._map.view
        own = [unit for unit in view.units if unit.is_city == (subject == "production")]
        entries = [(unit.number, unit.hex, unit.product if unit.is_city else unit.kind) for unit in own]
        return [
            entry for entry in entries if not entry[2] or view.tables.units[entry[2]].battle in self._filters
        ]

    def run(self, subject: str) -> Flow[int | None]:
        """Show the "overview", "units" or "production". Returns the number of what was clicked, if any."""
        viewport, display = self._map, self._map.display
        zoom, middle, geometry = viewport.zoom, viewport.middle, viewport.geometry
        viewport.show_all()
        viewport.show_instead({})
        chosen = None
        while True:
            click_areas = self._draw(subject)
            while isinstance(event := (yield from display.desktop.next_input()), MouseMove):
                pass
            command = command_of(event, click_areas) or ""
            if isinstance(event, Typed) and event.character in "1234":
                command = f"filter {int(event.character) - 1}"
            if command.startswith("filter "):
                self._filters ^= {BattleType(int(command[-1]))}
            elif command in ("units", "production"):
                subject = command
            elif command == "help":
                yield from show_help(display.desktop)
            elif command in ("cancel", "confirm", "overview"):
                break
            elif isinstance(event, MouseDown) and (hex := viewport.hex_at(event.x, event.y)) is not None:
                distances = {number: geometry.distance(hex, at) for number, at, _ in self._entries(subject)}
                near = [
                    number for number, distance in distances.items() if distance * viewport.picture.size <= 8
                ]
                middle = hex
                chosen = min(near, key=distances.__getitem__, default=None) if subject != "overview" else None
                break
            else:
                yield from move_camera(viewport, command, event, click_areas)
        viewport.set_zoom(zoom)
        viewport.centre_on(middle)
        return chosen

    def _draw(self, subject: str) -> list[ClickArea]:
        viewport, view, entries = self._map, self._map.view, self._entries(subject)
        owners = (view.seat or 0,)
        marked = [] if subject == "overview" else entries
        viewport.marks = [
            (hex, icon_image(viewport.display.assets, Icon(kind or sheets.BRACKETS, owners)))
            for _, hex, kind in marked
        ]
        viewport.draw()
        panel = Panel(viewport)
        panel.add_heading(subject.capitalize(), menu=False)
        for battle in BattleType:
            on = battle in self._filters
            panel.add_note(
                f"{battle + 1} {battle.name.capitalize():8}{'shown' if on else 'left out'}",
                colours.SAND if on else colours.GREY,
                f"filter {battle:d}",
            )
        panel.add_tallies(
            [
                (
                    Icon(kind or sheets.BRACKETS, owners),
                    count,
                    view.tables.units[kind].name if kind else "idle",
                )
                for kind, count in Counter(kind for _, _, kind in entries).most_common()
            ]
        )
        show_message(viewport.display, _HINT)
        return panel.finish(overview=True)
