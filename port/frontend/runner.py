"""Steps a program that has a screen, and takes the keys that are the same in every program."""

import time
from collections.abc import Callable

from chipset.amiga import Amiga
from chipset.display import ProgramScreen
from chipset.framebuffer import Framebuffer
from chipset.fuzeplus import Lcd
from port.errors import InputError
from port.files import unused_name
from port.folders import user_folder
from port.frontend.audio_recorder import AudioRecorder
from port.frontend.bindings import Bindings
from port.frontend.help_screen import HelpScreen
from port.frontend.stepper import Stepper
from port.toolkits.audio.stream import Levels, Stream
from port.toolkits.program import FocusLost, Input, KeyDown, Program, Typed, banner_of, side_panel_of
from port.toolkits.settings import ASPECTS, Settings

_FUNCTION_KEYS = {"f1": "h", "f7": "m", "f8": "d", "f9": "i", "f11": "f", "f12": "s"}


class Runner(Stepper):
    """Runs a program that has a screen. The window and input scripts both go through `post` and `advance`."""

    def __init__(
        self,
        program: Program,
        report: Callable[[str], None],
        now: float = 0,
        settings: Settings | None = None,
    ) -> None:
        self.settings, self.casing = settings or Settings(), False
        self._bindings = Bindings(self.settings)
        self.report = report
        self._program = self._overlay = program
        self._took_key = self._is_muted = False
        self.recorder: AudioRecorder | None = None
        super().__init__(program.run(), now)

    @property
    def title(self) -> str:
        return self._program.title

    @property
    def sound(self) -> Stream | None:
        return self._program.sound

    @property
    def levels(self) -> Levels:
        settings = self.settings
        volume = 0 if self._is_muted else settings.volume / 100**2
        music, effects = volume * settings.music_volume, volume * settings.effects_volume
        return Levels(music, effects, settings.stereo_separation / 100)

    def record_until_now(self) -> None:
        """Give any recorder what has played, before anything can change it."""
        if self.recorder:
            self.recorder.listen(self.sound, self.levels, self.now)

    @property
    def screen(self) -> ProgramScreen:
        return (self._overlay if self.overlaid else self._program).screen

    @property
    def side_panel(self) -> Lcd | None:
        return side_panel_of(self._program) if self.settings.panel and not self.overlaid else None

    @property
    def banner(self) -> tuple[str, ...]:
        return banner_of(self._program)

    @property
    def _machine(self) -> Amiga | None:
        """The Amiga whose frame is on the screen, if it is an Amiga's."""
        return None if isinstance(screen := self.screen, Lcd) else screen.machine

    @property
    def speed(self) -> float:
        return self.settings.animation_speed

    def post(self, event: Input) -> None:
        for meant in self._bindings.translate(event):
            self.post_unbound(meant)

    def post_unbound(self, event: Input) -> None:
        """Post an input that the user's key bindings do not apply to."""
        self.record_until_now()
        if isinstance(event, KeyDown):
            self._took_key = self._window_key(event)
        if not (self._took_key and isinstance(event, KeyDown | Typed)):
            super().post(event)

    def _send(self, event: Input | None) -> None:
        self.record_until_now()
        was_overlaid = self.overlaid
        super()._send(event)
        if was_overlaid and not self.overlaid:
            self._took_key = True

    def _window_key(self, key: KeyDown) -> bool:
        """Act on one of the window's own keys, and return whether this is one."""
        match key.name if key.amiga and key.shift else _FUNCTION_KEYS.get(key.name):
            case "h" if not self.overlaid:
                self._open_overlay(HelpScreen(self._program))
            case "i" | "d" if self._machine is None and not self.overlaid:
                self.report("The inspector and scenes are for the Amiga display")
            case "i" if not self.overlaid and self._machine:
                from port.frontend.inspector import Inspector

                ram = self.screen.chip_ram if isinstance(self.screen, Framebuffer) else None
                self._open_overlay(Inspector(self._machine, self.report, ram))
            case "f":
                self._change(full_screen=not self.settings.full_screen)
            case "a":
                aspects = list(ASPECTS)
                aspect = aspects[(aspects.index(self.settings.aspect) + 1) % len(aspects)]
                self.report(f"Aspect: {ASPECTS[aspect]}")
                self._change(aspect=aspect)
            case "c":
                self._change(crt=not self.settings.crt)
            case "b":
                self._change(panel=not self.settings.panel)
            case "m":
                self._is_muted = not self._is_muted
                self.report("Sound off" if self._is_muted else "Sound on")
            case "p":
                self.casing = not self.casing
            case "s" | "d" as name:
                self._save(as_scene=name == "d")
            case _:
                return False
        return True

    def _change(self, **changes: object) -> None:
        vars(self.settings).update(changes)
        try:
            self.settings.save(*changes)
        except InputError as error:
            self.report(str(error))

    def _open_overlay(self, program: Program) -> None:
        self._send(FocusLost())
        self._overlay = program
        self.overlay(program.run())

    def _save(self, as_scene: bool) -> None:
        from port.formats.scene import write_scene
        from port.frontend.screenshot import save_screenshot

        screen, folder, name = self.screen, user_folder("screenshots"), time.strftime("%Y%m%d-%H%M%S")
        try:
            if as_scene and self._machine:
                write_scene(path := unused_name(folder / f"{name}.json"), self._machine)
                self.report(f"Saved the scene {path}")
            else:
                path, native = save_screenshot(screen, folder, name)
                self.report(f"Saved {path} and its {native.suffix}")
        except InputError as error:
            self.report(f"No {'scene' if as_scene else 'screenshot'}: {error}")
