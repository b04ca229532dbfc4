"""The first game of docs/crush.md: the tutorial from its first check to the goal, and then a quick game."""

from collections.abc import Iterator

from port.games.crush.program import CrushProgram
from port.games.crush.rules.state import Player, State
from port.games.crush.screens.pens import TILE_WIDTH
from port.games.crush.screens.scene import tile_centre
from port.games.crush.screens.tutorial import Advice, advice_for
from scripts.first_games.reader import Reader, tries


class _Tutorial:
    """Does what the tutorial's note says."""

    def __init__(self, reader: Reader, program: CrushProgram) -> None:
        assert program.match_screen
        assert program.game
        self._reader, self._display, self.game = reader, program.match_screen.display, program.game

    @property
    def state(self) -> State:
        return self.game.state

    @property
    def _selected(self) -> Player:
        scene = self._display.scene
        return scene.pitch.players[scene.selected or 0]

    @property
    def advice(self) -> Advice:
        return advice_for(self._display.scene.pitch, self._selected)

    @property
    def is_aiming_a_check(self) -> bool:
        return self._display.scene.mode == "check"

    @property
    def is_jump_due(self) -> bool:
        return self.advice.text.startswith("Press J")

    def point(self, tile: int | None) -> tuple[int, int]:
        """Put the pointer on a tile, after scrolling to it if need be, and return where the pointer is."""
        assert tile is not None
        camera = self._display.camera
        for _ in tries(20, "scroll to a tile"):
            x, y = camera.on_screen(tile_centre(tile))
            if camera.sees(tile_centre(tile)):
                break
            across, down = x - camera.window.centre[0], 2 * (y - camera.window.centre[1])
            sideways, upright = "left" if across < 0 else "right", "up" if down < 0 else "down"
            self._reader.press(f"shift+{sideways if abs(across) > abs(down) else upright}")
            self._reader.wait(0.5)
        x += TILE_WIDTH // 2 - 2  # at the tile's edge, the pointer covers none of its figures
        self._reader.point(x, y)
        return x, y

    def click(self, tile: int | None) -> None:
        self._reader.click(*self.point(tile))

    def _end_turn(self) -> None:
        self._reader.press("e")
        if self._display.desktop.layers.any_open:
            self._reader.press("enter")

    def obey(self) -> None:
        """Make the one click, or press the keys, that the note asks for."""
        reader, advice = self._reader, self.advice
        if advice.heading == "END THE TURN":
            self._end_turn()
        elif advice.tile is None:
            reader.press("n")
        else:
            if self.is_jump_due:
                reader.press("j")
            self.click(advice.tile)
        self.await_turn()

    def await_turn(self) -> None:
        for _ in tries(60, "see a move through"):
            if self.game.is_over or self._display.scene.mode is not None:
                break
            self._reader.wait(1)


def walk(reader: Reader) -> Iterator[int]:
    program = reader.start("3", CrushProgram)
    reader.press("t")
    tutorial = _Tutorial(reader, program)
    tutorial.await_turn()
    yield 1
    yield 2  # which is only reading

    tutorial.obey()
    reader.take_picture("path")
    for _ in tries(9, "walk up to the robot"):
        if tutorial.is_aiming_a_check or tutorial.advice.heading != "1 of 4: CHECKS":
            break
        tutorial.obey()
    yield 3

    reader.take_picture("check")
    tutorial.obey()
    yield 4

    first_round = tutorial.game.round
    for _ in tries(20, "end the turn"):
        if tutorial.game.round > first_round:
            break
        tutorial.obey()
    yield 5

    for _ in tries(80, "find the ball"):
        if tutorial.state.live_goal is not None:
            break
        tutorial.obey()
    reader.take_picture("ball")
    yield 6

    for _ in tries(80, "reach the traps"):
        if tutorial.is_jump_due:
            break
        tutorial.obey()
    reader.press("j")
    reader.wait(0.5)
    tutorial.point(tutorial.advice.tile)
    reader.take_picture("jump")
    tutorial.click(tutorial.advice.tile)
    tutorial.await_turn()
    yield 7

    for _ in tries(200, "reach the goal"):
        if tutorial.game.is_over:
            break
        tutorial.obey()
    yield 8

    for _ in tries(20, "leave the tutorial"):
        reader.wait(3)
        if program.match_screen is None:
            break
        reader.press("space")
    reader.press("enter")
    assert program.match_screen
    for _ in tries(60, "reach the first turn"):
        if program.match_screen.display.scene.mode is not None:
            break
        reader.wait(1)
    reader.take_picture("quick-game")
    yield 9

    reader.press("v")
    reader.take_picture("overview")
    reader.press("v")
    yield 10
