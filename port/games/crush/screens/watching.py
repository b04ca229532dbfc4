"""A game that nobody at the screen controls, as a bystander sees it."""

from chipset.amiga import Screen
from port.engine.updates import Status, Update
from port.games.crush.rules.arena import ARENA_SIZE
from port.games.crush.rules.pitch import Pitch
from port.games.crush.rules.state import State, View
from port.games.crush.screens import action_buttons, bar
from port.games.crush.screens.animation import Animator
from port.games.crush.screens.art import MODE
from port.games.crush.screens.controls import Command
from port.games.crush.screens.display import GameDisplay, Preferences
from port.games.crush.screens.pens import TILE_HEIGHT, TILE_WIDTH
from port.games.crush.screens.scene import tile_centre
from port.games.crush.screens.sounds import Sounds
from port.games.crush.screens.words import result_box
from port.toolkits.audio.stream import Stream
from port.toolkits.keys import ARROWS
from port.toolkits.launch import Launch
from port.toolkits.program import Flow, Input, KeyDown, MouseDown

_VIEW_COMMANDS = {"v": "overview", "b": "find ball"}


def _scenery_of(state: State) -> object:
    """What a display's scenery and palette are made from."""
    return state.arena, [team.colour for team in state.teams]


class CrushSpectator:
    """Shows a recorded game on the game screen, with all its buttons dimmed."""

    view_keys = (("Shift+arrows, the map", "Move the view"), ("V, B", "The whole arena; look at the ball"))

    def __init__(self, launch: Launch) -> None:
        self.screen = Screen(MODE, 4)
        """Another one from the first `show`, and for each arena after it."""
        self._sounds = Sounds(self.screen.machine)
        self._display: GameDisplay | None = None
        self._caption = ""

    @property
    def sound(self) -> Stream | None:
        return self._sounds

    def show(self, view: View, status: Status, caption: str) -> None:
        pitch, display, self._caption = Pitch(view.state), self._display, caption
        if display is None or _scenery_of(display.scene.pitch.state) != _scenery_of(pitch.state):
            display = self._display = GameDisplay(pitch, Preferences(), self._sounds)
            self.screen, display.scene.unusable = display.screen, set(action_buttons.BUTTONS)
            display.look_at_action()
        shown = display.scene.pitch.state
        display.scene.cut_to(pitch)
        moved = [
            now.tile
            for was, now in zip(shown.players, pitch.players, strict=False)
            if now.tile not in (None, was.tile)
        ]
        if moved[1:] or (shown.turn, shown.current, shown.over) != (*status.turn, status.is_over):
            display.scene.selected = None
            display.look_at_action()
        elif moved and moved[0] is not None:
            display.camera.follow(tile_centre(moved[0]))
        display.camera.arrive()
        self._draw(display)

    def tell(self, update: Update[View]) -> Flow[None]:
        if display := self._display:
            yield from Animator(display).play(update.events)
            display.scene.cut_to(Pitch(update.view.state))
            self._draw(display)

    def move_view(self, event: Input) -> bool:
        if (display := self._display) is None:
            return False
        camera = display.camera
        match event:
            case KeyDown(name, False, True) if name in ARROWS:
                across, down = ARROWS[name]
                camera.head_for(camera.at[0] + across * 3 * TILE_WIDTH, camera.at[1] + down * 3 * TILE_HEIGHT)
            case KeyDown(name, False) if name in _VIEW_COMMANDS:
                display.change_view(Command(_VIEW_COMMANDS[name]))
            case MouseDown(x, y, "left") if bar.MAP.contains(x, y):
                display.look_at((y - bar.MAP.y) // 2 * ARENA_SIZE + (x - bar.MAP.x) // 2)
            case MouseDown(x, y, "left") if camera.shows_all and (tile := camera.tile_at(x, y)) is not None:
                display.change_view(Command("click", tile))
            case _:
                return False
        camera.arrive()
        display.scene.hint = ""
        display.draw()
        return True

    def _draw(self, display: GameDisplay) -> None:
        scene = display.scene
        scene.prompt, scene.box = self._caption, result_box(scene.pitch) if scene.pitch.state.over else None
        display.draw()


spectator = CrushSpectator
