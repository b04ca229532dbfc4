"""The menu of editors, on either screen."""

from collections.abc import Callable
from pathlib import Path

from port.games.powerbattle.screens import definer, editor_controls, title_screens
from port.games.powerbattle.screens.definer.commands import KEYS as DEFINER_KEYS
from port.games.powerbattle.screens.display import GameDisplay
from port.games.powerbattle.screens.map_editor import MapEditor
from port.games.powerbattle.screens.map_work import MapWork
from port.games.powerbattle.screens.original import controls as original_controls
from port.games.powerbattle.screens.original import workbench_menus
from port.games.powerbattle.screens.original.editor import OriginalEditor
from port.toolkits.program import Flow


class Editors:
    """Leads to the map editor and the two definers."""

    def __init__(self, display: GameDisplay, edits: Path, warn: Callable[[str], None]) -> None:
        self._display, self._edits, self._warn = display, edits, warn
        self._map_seed = 0
        self.keys: tuple[tuple[str, str], ...] | None = None
        """The keys of the editor that is open."""
        self.map_editor: MapEditor | OriginalEditor | None = None
        """The map editor that was last opened."""

    def run(self, map_seed: int) -> Flow[None]:
        """Offer the editors until the user goes back to the title. The seed is for generated maps."""
        self._map_seed, is_leaving = map_seed, False
        while not is_leaving:
            menu = self._original_menu() if self._display.is_original else self._modern_menu()
            is_leaving = yield from menu

    def _modern_menu(self) -> Flow[bool]:
        """Carry out one choice. Returns whether it was the title."""
        display, labels = self._display, ["Map editor", "Unit definer", "Hex definer", "Title"]
        choice = yield from title_screens.choose(
            display, "EDITORS", "New games use what you save here", labels
        )
        if choice == "Map editor":
            work = MapWork(display, self._edits / "maps")
            with work.guarded(self._warn):
                yield from self._edit_map(work)
                if display.is_original:
                    return (yield from self._offer_original_editors(work))
        elif choice.endswith("definer"):
            yield from self._define("units" if choice == "Unit definer" else "terrain")
        return choice == "Title"

    def _original_menu(self) -> Flow[bool]:
        work = MapWork(self._display, self._edits / "maps")
        with work.guarded(self._warn):
            return (yield from self._offer_original_editors(work))

    def _offer_original_editors(self, work: MapWork) -> Flow[bool]:
        """Run the menu of editors, which keeps its map. Returns whether it was left for the title."""
        display = self._display
        while display.is_original:
            choice, work.notice = (yield from workbench_menus.editors(display, work.notice)), ""
            if choice == "Map Editor":
                yield from self._edit_map(work)
            elif choice == "Load Map":
                yield from work.open()
            elif choice == "Save Map":
                yield from work.save(renamed=True)
            elif choice in ("Hex Editor", "Unit Editor"):
                yield from self._define("units" if choice == "Unit Editor" else "terrain")
            elif choice == "Main":
                if (yield from work.may_be_lost()):
                    return True
            elif work.is_unsaved:  # The screen has changed, and the modern menu would not keep this map.
                yield from self._edit_map(work)
        return False

    def _edit_map(self, work: MapWork) -> Flow[None]:
        """Edit until the user leaves, in whichever editor belongs to the screen."""
        display, was_original = self._display, None
        while display.is_original != was_original:
            was_original = display.is_original
            self.keys = original_controls.EDITOR_KEYS if was_original else editor_controls.KEYS
            self.map_editor = (
                OriginalEditor(display, work) if was_original else MapEditor(display, work, self._map_seed)
            )
            yield from self.map_editor.run()
        self.keys = None
        display.preferences_file.save()

    def _define(self, table: str) -> Flow[None]:
        self._display.open_for_requesters()
        self.keys, self._display.prompt = DEFINER_KEYS, "The definer"
        yield from definer.run(self._display, self._edits, table)
        self.keys = None
