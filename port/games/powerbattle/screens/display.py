"""The machine that the game runs on: a screen in the chosen mode, with the samples in its chip RAM."""

from chipset.amiga import MODES, Amiga, Screen
from port.errors import InputError
from port.games.powerbattle.screens import colours
from port.games.powerbattle.screens.assets import GameAssets
from port.games.powerbattle.screens.layout import ScreenLayout, layout_for
from port.games.powerbattle.screens.original.layout import Layout, screen_height
from port.games.powerbattle.screens.preferences import Preferences, PreferencesFile
from port.games.powerbattle.screens.sounds import Sounds
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.look import Look
from port.toolkits.launch import Launch
from port.toolkits.modes import mode_option

GAME_MODES = [name for name, mode in MODES.items() if not mode.half_brite]


class GameDisplay:
    """What all of PowerBattle's screens draw on and with: the screen, assets, sounds and preferences.

    The modern screen stays open throughout. The original one gives way to a Workbench screen for its menus
    and for all requesters, so whatever draws on it opens it first.
    """

    def __init__(self, launch: Launch) -> None:
        """Open the screen with the user's preferences, edits and originals."""
        self.preferences_file = PreferencesFile(
            launch.saves.parent / "powerbattle-preferences.json", launch.warn
        )
        self.preferences = self.preferences_file.preferences
        mode = mode_option(launch.mode).name if launch.mode else self.preferences.mode
        if launch.mode and mode not in GAME_MODES:
            raise InputError("--mode: PowerBattle has 16 colours, so no half-brite modes")
        self.assets = GameAssets(launch.assets, launch.edits)
        for complaint in self.assets.complaints:
            launch.warn(complaint)
        if "screen" in launch.options:
            self.preferences.screen = launch.options["screen"]
            self.preferences_file.save()
        self.prompt = ""
        """What the window's title says on the original screen, which has no room for our words."""
        self._opened: tuple[str, int | None] | None = None
        self._machine = Amiga()
        self.sounds = Sounds(self._machine, self.assets.samples, self.preferences)
        self.set_mode(mode if mode in GAME_MODES else Preferences().mode)

    @property
    def is_original(self) -> bool:
        return self.preferences.screen == "original"

    def switch_screen(self) -> None:
        """Change between the modern screen and the original, and remember that."""
        self.preferences.screen = "modern" if self.is_original else "original"
        self.preferences_file.save()
        self.open_game_screen()

    def set_mode(self, mode: str) -> None:
        """Play in one of GAME_MODES from now on."""
        self.mode = mode
        self.open_game_screen()

    def open_game_screen(self) -> Desktop:
        """Bring up the screen that the map is shown on."""
        self.open(self.mode, self.original_layout.height if self.is_original else None)
        return self.desktop

    def open_for_requesters(self) -> Desktop:
        """Bring up the screen for our menus and requesters, which never lie over the original screen."""
        if not self.is_original:
            return self.open_game_screen()
        if self.open(f"{MODES[self.mode].standard.name.lower()}-hires"):
            self.desktop.show(Canvas.blank(*self.desktop.rect[2:], colours.GREY).pens)
            self.prompt = ""
        return self.desktop

    def open(self, mode: str, rows: int | None = None) -> bool:
        """Open a new, empty screen, unless that is the one on show. Returns whether it did."""
        if self._opened == (mode, rows):
            return False
        self.screen = Screen(mode, 4, rows, machine=self._machine)
        look = Look(
            ink=colours.BLACK,
            shine=colours.WHITE,
            face=colours.LIGHT_GREY,
            shade=colours.DARK_GREY,
            dark=colours.NAVY,
            accent=colours.RED,
        )
        self.desktop = Desktop(self.screen, look, self.assets.palette)
        if self._opened:  # by a key, perhaps, whose character is still to come
            self.desktop.swallow_character()
        self._opened = mode, rows
        return True

    def reload_sheets(self) -> str | None:
        """Read the sheets again. If one cannot be used nothing changes, and the reason is returned."""
        assets = self.assets.with_fresh_sheets()
        if assets.complaints:
            return assets.complaints[0].rpartition("; ")[0]
        self.assets = assets
        self.screen.set_palette(assets.palette)
        return None

    @property
    def layout(self) -> ScreenLayout:
        """Of the modern screen."""
        return layout_for(self.desktop.rect.width, self.desktop.rect.height, self.preferences.panel_on_left)

    @property
    def original_layout(self) -> Layout:
        mode, preferences = MODES[self.mode], self.preferences
        return Layout(
            mode.width, screen_height(mode.height), preferences.original_buttons, preferences.panel_on_left
        )
