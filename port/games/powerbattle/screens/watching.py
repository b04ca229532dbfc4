"""A game that nobody at the screen controls, through the eyes of whoever is moving."""

from collections.abc import Mapping, Sequence

from chipset.amiga import Screen
from port.engine.updates import Status, Update
from port.games.powerbattle.rules.hexes import geometry_of
from port.games.powerbattle.rules.orders import UnitOrder
from port.games.powerbattle.rules.state import Unit
from port.games.powerbattle.rules.views import View
from port.games.powerbattle.screens import colours, sheets
from port.games.powerbattle.screens.animation import animate_order, battle_events
from port.games.powerbattle.screens.display import GameDisplay
from port.games.powerbattle.screens.icons import overlay_image
from port.games.powerbattle.screens.map_viewport import MapViewport
from port.games.powerbattle.screens.messages import show_message
from port.games.powerbattle.screens.model.map_contents import unit_icon
from port.games.powerbattle.screens.model.program_terms import order_message
from port.games.powerbattle.screens.model.wording import activity_of
from port.games.powerbattle.screens.original.watching import WatchedMap
from port.games.powerbattle.screens.panel import Panel
from port.toolkits.audio.stream import Stream
from port.toolkits.launch import Launch
from port.toolkits.program import Flow

_READING_SECONDS = 0.3
_LOCKED = "This game has passwords, and is not over. Press P and give yours to see your side."


class PowerBattleSpectator:
    """Shows a recorded game: the map as one seat knows it, following the unit that was last ordered."""

    def __init__(self, display: GameDisplay) -> None:
        self._display = display
        self._display.preferences.buttons = False
        self.viewport: MapViewport | None = None
        self._caption = ""
        self._followed: dict[int | None, int] = {}
        """The unit that each seat last gave an order to."""

    @property
    def screen(self) -> Screen:
        return self._display.screen

    @property
    def sound(self) -> Stream | None:
        return self._display.sounds

    def show(self, view: View, status: Status, caption: str) -> None:
        self._caption = caption
        self._draw(view, status)

    def tell(self, update: Update[View]) -> Flow[None]:
        view, events = update.view, battle_events(update.events)
        if self.viewport and update.order and update.sender == view.seat:
            if isinstance(update.order, UnitOrder):
                self._followed[view.seat] = update.order.unit
            yield from animate_order(self.viewport, update.order, events)
        news = next((event.text for event in reversed(events) if event.text), "")
        self._draw(view, update.status, news)
        if news:
            yield from self._display.desktop.pause(_READING_SECONDS)

    def _draw(self, view: View, status: Status, news: str = "") -> None:
        own, unit = view.units, _followed_unit(view, self._followed)
        viewport = self.viewport
        if viewport is None or viewport.geometry is not geometry_of(view.width, view.height):
            viewport = self.viewport = MapViewport(self._display, view)
            is_new_seat = True
        else:
            is_new_seat = view.seat != viewport.view.seat
            viewport.set_view(view)
        if own and (is_new_seat or (unit and not viewport.shows(unit.hex))):
            viewport.centre_on((unit or own[0]).hex)
        viewport.show_instead({unit.hex: unit_icon(view.tables, unit)} if unit else {})
        viewport.marks = [(unit.hex, overlay_image(self._display.assets, sheets.SELECTION))] if unit else ()
        viewport.draw()
        panel, name = Panel(viewport), view.names[view.current if view.seat is None else view.seat]
        panel.add_heading(f"{name} T{status.turn[0]}", menu=False)
        if view.seat is None:
            panel.add_paragraph(_LOCKED, colours.SAND, 7)
        else:
            _describe_side(panel, viewport, unit, own, news)
        panel.finish()
        show_message(self._display, self._caption)


def _followed_unit(view: View, followed: Mapping[int | None, int]) -> Unit | None:
    return next((each for each in view.units if each.number == followed.get(view.seat)), None)


class OriginalSpectator:
    """Shows a recorded game on the original screen. Its captions go in the window's title."""

    def __init__(self, display: GameDisplay) -> None:
        self._display, self.title_text = display, ""
        self.viewport: WatchedMap | None = None
        self._followed: dict[int | None, int] = {}

    @property
    def screen(self) -> Screen:
        return self._display.screen

    @property
    def sound(self) -> Stream | None:
        return self._display.sounds

    def show(self, view: View, status: Status, caption: str) -> None:
        self.title_text = (
            f"{caption}. {_LOCKED}" if view.seat is None else f"{view.names[view.seat]}, {caption}"
        )
        self._draw(view)

    def tell(self, update: Update[View]) -> Flow[None]:
        view, events, message = update.view, battle_events(update.events), ""
        if self.viewport and update.order and update.sender == view.seat:
            if isinstance(update.order, UnitOrder):
                self._followed[view.seat] = update.order.unit
            message = order_message(update.order, events)
            yield from animate_order(self.viewport, update.order, events)
        self._draw(view, message)

    def _draw(self, view: View, message: str = "") -> None:
        if self.viewport is None or self.viewport.contents.known.geometry is not geometry_of(
            view.width, view.height
        ):
            self.viewport = WatchedMap(self._display, view)
        self.viewport.set_view(view)
        self.viewport.marks = ()
        self.viewport.show_unit(_followed_unit(view, self._followed) or next(iter(view.units), None), message)


def _describe_side(
    panel: Panel, viewport: MapViewport, unit: Unit | None, own: Sequence[Unit], news: str
) -> None:
    view = viewport.view
    panel.add_hex(unit.hex if unit else viewport.middle, None)
    if unit:
        panel.add_unit(unit, activity_of(view, unit), colours.WHITE, "")
    cities = sum(each.is_city for each in own)
    panel.add_note(f"Cities {cities:<3} Units {len(own) - cities}", colours.SKY)
    panel.add_note(f"Round  {view.round:<3} Tech  {view.tech}", colours.SKY)
    panel.add_paragraph(news, colours.SAND, 3)


def spectator(launch: Launch) -> PowerBattleSpectator | OriginalSpectator:
    """The spectator of the screen that the user has chosen."""
    display = GameDisplay(launch)
    return OriginalSpectator(display) if display.is_original else PowerBattleSpectator(display)
