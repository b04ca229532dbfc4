"""The requesters that begin a quick battle, a scenario or a lesson."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias, cast

from port.engine.chance import Chance
from port.engine.contract import Controller
from port.errors import InputError, printable
from port.games.powerbattle.description import DESCRIPTION
from port.games.powerbattle.rules.views import View
from port.games.powerbattle.screens.briefing import aims
from port.games.powerbattle.screens.display import GameDisplay
from port.games.powerbattle.screens.map_choice import MapPreview
from port.games.powerbattle.setups.scenario import Scenario, open_scenario
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.gadgets import Cycle
from port.toolkits.intuition.list_gadget import ListGadget
from port.toolkits.intuition.requester import Requester, button_row
from port.toolkits.intuition.save_requesters import SaveRequesters
from port.toolkits.program import Flow

LEVELS = cast(tuple[Controller, ...], DESCRIPTION.levels[1:])
_MOST_LISTED = 100
TryOut: TypeAlias = Callable[[Scenario, Sequence[Controller]], View]
"""The first player's view of a scenario's start. Raises InputError if it cannot be played."""


class ChosenScenario(NamedTuple):
    """A scenario, and who plays each of its seats."""

    scenario: Scenario
    controllers: Sequence[Controller]


def _draw_start(preview: MapPreview, canvas: Canvas, view: View, explanation: str) -> None:
    preview.draw_view(canvas, view, explanation or " ".join(aims(view)))


def choose_quick_battle(
    display: GameDisplay, make: Callable[[int, Sequence[Controller]], Scenario], seed: int, try_out: TryOut
) -> Flow[ChosenScenario | None]:
    """Ask for the opponent, and show the map. `make` takes a map's seed and the controllers."""
    preview, opponents = MapPreview(display), cast(tuple[Controller, ...], (*LEVELS, "human"))
    labels = [f"Against {level}" for level in LEVELS]
    level = Cycle(
        preview.row(1, 5, 0, 195), [*labels, "Against a friend"], LEVELS.index("normal"), hotkey="o"
    )
    count = Cycle(preview.row(2, 5, 0, 195), ["One on one", "Three players", "Four players"], hotkey="p")
    start, another, cancel = button_row(preview.area, ("Start", "New map", "Cancel"), hotkeys=True)

    def decorate(canvas: Canvas) -> None:
        _draw_start(preview, canvas, view, box.explanation)

    gadgets = level, count, start, another, cancel
    box = Requester(
        display.desktop, "QUICK BATTLE", preview.area, gadgets, accept=start, cancel=cancel, decorate=decorate
    )
    box.explanations = {
        level: "Who has the other side. No computer has a bonus, or sees more than you would.",
        count: "Everyone has the same land and army. With three or four, each has two fronts.",
    }
    with box:
        while True:
            controllers: list[Controller] = ["human", *[opponents[level.index]] * (count.index + 1)]
            chosen = ChosenScenario(make(seed, controllers), controllers)
            view = try_out(*chosen)
            if (gadget := (yield from box.wait())) in (start, cancel):
                return chosen if gadget is start else None
            if gadget is another:
                seed = Chance(seed).next()


class ScenarioList:
    """The requester that lists scenarios, with the map and goal of the one that is selected."""

    def __init__(
        self, display: GameDisplay, title: str, ours: Sequence[Scenario], try_out: TryOut, folder: Path | None
    ) -> None:
        """With a `folder`, the user's scenarios there follow ours, and any file or level can be chosen."""
        self._display, self._title, self._try_out, self._folder = display, title, try_out, folder
        self._preview = preview = MapPreview(display)
        self._entries: list[Scenario | Path] = [
            *ours,
            *sorted(folder.glob("*.json") if folder else ())[:_MOST_LISTED],
        ]
        top, last = preview.row(0, 2, 0, 195), preview.row(1, 2, 0, 195)
        self._level = Cycle(last, ["Enemy as designed", *(f"Enemy: {level}" for level in LEVELS)], hotkey="e")
        height = (last.y - 3 if folder else last.bottom) - top.y
        self._list = ListGadget(top._replace(height=height), self._rows(), 0)
        self._chosen: ChosenScenario | None = None
        self._shown: View | str = ""
        """The start of the selected scenario, or why it cannot be played."""

    def _rows(self) -> list[tuple[str, str]]:
        return [
            (printable(each.stem), "file") if isinstance(each, Path) else (each.title, "")
            for each in self._entries
        ]

    def _look_at(self, entry: Scenario | Path) -> None:
        try:
            scenario = open_scenario(entry) if isinstance(entry, Path) else entry
            controllers = _with_level(scenario, LEVELS[self._level.index - 1] if self._level.index else None)
            self._shown = self._try_out(scenario, controllers)
            self._chosen = ChosenScenario(scenario, controllers)
        except InputError as error:
            self._shown, self._chosen = printable(error).removeprefix(f"{printable(entry)}: "), None

    def _decorate(self, canvas: Canvas) -> None:
        if isinstance(self._shown, View):
            _draw_start(self._preview, canvas, self._shown, "")
        else:
            self._preview.draw_nothing(canvas, self._shown[:1].upper() + self._shown[1:])

    def _add_file(self, folder: Path) -> Flow[None]:
        def check(path: Path) -> Path:
            open_scenario(path)
            return path

        first = folder if folder.is_dir() else Path.home()
        if path := (yield from SaveRequesters(self._display.desktop, first / "-", "SCENARIO").load(check)):
            self._entries += [] if path in self._entries else [path]
            self._list.set(self._rows())
            self._list.selected = self._entries.index(path)
            self._list.scroll(self._list.selected)

    def run(self, selected: int = 0) -> Flow[ChosenScenario | None]:
        """Return what is to be played, or None if the player cancels."""
        folder, listing = self._folder, self._list
        listing.select(selected)
        buttons = button_row(
            self._preview.area, ("Start", "File", "Cancel") if folder else ("Start", "Cancel"), hotkeys=True
        )
        start = buttons[0]
        cancel = buttons[-1]
        gadgets = [listing, *([self._level] if folder else []), *buttons]
        desktop, area = self._display.desktop, self._preview.area
        with Requester(
            desktop, self._title, area, gadgets, accept=start, cancel=cancel, decorate=self._decorate
        ) as box:
            box.focus = listing
            while True:
                self._look_at(self._entries[listing.selected or 0])
                start.enabled = self._chosen is not None
                gadget = yield from box.wait()
                if gadget is cancel:
                    return None
                if self._chosen and (gadget is start or (gadget is listing and listing.opened)):
                    return self._chosen
                if folder and gadget is buttons[1]:
                    yield from self._add_file(folder)
                    box.focus = listing


def _with_level(scenario: Scenario, level: Controller | None) -> list[Controller]:
    """A scenario's controllers, with any `level` for the computers that are not the first player's allies."""
    team = scenario.players[0].team
    return [
        level
        if level and each.controller != "human" and not (team and each.team == team)
        else each.controller
        for each in scenario.players
    ]
