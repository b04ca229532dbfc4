"""A person's turn: choosing players, modes and tiles, which come out as orders."""

from port.engine.contract import Order
from port.games.crush.rules import legality, movement
from port.games.crush.rules import orders as o
from port.games.crush.rules.arena import ARENA_SIZE, CORNERS, SOLID, coordinates
from port.games.crush.rules.state import Player
from port.games.crush.screens import targets
from port.games.crush.screens.controls import Command
from port.games.crush.screens.display import GameDisplay
from port.games.crush.screens.log_lines import summary
from port.games.crush.screens.pens import WHITE
from port.games.crush.screens.scene import ActionMode, Note, TileMark, tile_centre
from port.games.crush.screens.shading import shading_for
from port.games.crush.screens.tutorial import advice_for
from port.toolkits.keys import ARROWS

_CANNOT_ACT = {
    "deck": "is waiting to warp in",
    "down": "is down until your next turn",
    "stunned": "is stunned",
    "hurt": "is hurt, and out of the game",
    "dead": "is dead",
    "blob": "is a blob",
    "ejected": "has been ejected",
    "sick": "is sick, and out of the game",
    "absent": "will not play unless he is first",
}


def _can_act(player: Player) -> bool:
    return player.status == "standing" and player.ap > 0


class HumanTurn:
    """What a person has selected in his turn. It begins with the carrier, or whoever just warped in."""

    def __init__(self, display: GameDisplay) -> None:
        self._scene, self._camera = display.scene, display.camera
        self._mode: ActionMode = "move"
        self._path: list[int] = []
        self._quarry: int | None = None
        """The tile of the opponent whom the path leads up to, if it does."""
        self._preferences, self._summary = display.preferences, summary(display.scene.pitch)
        self._notice = ""
        self._targets: dict[ActionMode, dict[int, targets.TargetChoice]] = {}
        wanted = self._scene.pitch.state.carrier, self._scene.selected
        self._player = max(
            self._squad, key=lambda each: (_can_act(each), *(each.index == one for one in wanted))
        )
        self.select(self._player)

    @property
    def _squad(self) -> list[Player]:
        return self._scene.pitch.squad(self._scene.pitch.state.current)

    @property
    def has_something_to_cancel(self) -> bool:
        return bool(self._path) or self._mode != "move"

    @property
    def left_on_nodes(self) -> list[Player]:
        """The players who stand on a warp node, and could still step off it."""
        pitch = self._scene.pitch
        on_nodes = (each for each in self._squad if each.tile in pitch.layout.nodes)
        return [
            each
            for each in on_nodes
            if any(isinstance(order, o.Step) for order in legality.orders_for(pitch, each))
        ]

    def put_away_summary(self) -> None:
        self._summary = self._scene.note = None

    def resume(self) -> None:
        """Go on after orders. One who has reached his quarry aims at him, and one with no AP gives way."""
        player = self._player = self._scene.pitch.players[self._player.index]
        quarry = self._quarry
        if _can_act(self._player) or not any(map(_can_act, self._squad)):
            self.select(self._player)
        else:
            self._select_next(1)
        if self._player is player and quarry in self._targets["check"]:
            self._mode, self._scene.cursor = "check", quarry

    def select(self, player: Player) -> None:
        self._player, self._mode, self._path, self._quarry = player, "move", [], None
        self._shading = shading_for(self._scene.pitch, player)
        self._targets = targets.targets_for(self._scene.pitch, player)
        self._scene.selected = player.index
        self._put_cursor(player.tile)

    def _put_cursor(self, tile: int | None) -> None:
        self._scene.cursor = tile
        if tile is not None:
            self._camera.follow(tile_centre(tile))

    def _select_next(self, direction: int) -> None:
        squad = self._squad[::direction]
        after = squad.index(self._player) + 1
        ring = squad[after:] + squad[:after]
        self.select(max(ring, key=lambda each: (each.tile is not None, _can_act(each))))

    def obey(self, command: Command) -> list[Order]:
        """Act on a command, and return any orders that it completes."""
        scene, (name, number) = self._scene, command
        self._notice = self._notice if name.startswith("point") and number == scene.cursor else ""
        match name:
            case "point" | "point away":
                scene.cursor = number if name == "point" else None
            case "left" | "right" | "up" | "down":
                self._move_cursor(*ARROWS[name])
            case "click":
                scene.cursor = number
                return self._click(number)
            case "act" if scene.cursor is not None:
                return self._click(scene.cursor)
            case "select" if number < len(self._squad):
                self.select(self._squad[number])
            case "next" | "previous":
                self._select_next(1 if name == "next" else -1)
            case "move" | "cancel" | "escape":
                self._mode, self._path, self._quarry = "move", [], None
            case "check" | "jump" | "ball":
                self._choose_mode(next(mode for mode in targets.MODE_PROMPTS if mode == name))
            case "shading":
                self._preferences.shading = not self._preferences.shading
            case "end" | "end now":
                return [o.EndTurn()]
            case "time-out":
                self._notice = legality.why_illegal(scene.pitch, o.CallTimeOut()) or ""
                return [] if self._notice else [o.CallTimeOut()]
        return []

    def _move_cursor(self, across: int, down: int) -> None:
        tiles = self._scene.cursor, self._player.tile, self._camera.tile_at(*self._camera.window.centre)
        x, y = coordinates(next((tile for tile in tiles if tile is not None), 0))
        self._put_cursor(
            min(max(y + down, 0), ARENA_SIZE - 1) * ARENA_SIZE + min(max(x + across, 0), ARENA_SIZE - 1)
        )

    def _choose_mode(self, mode: ActionMode) -> None:
        """Enter a mode with the cursor on a target. Choosing it again goes to the next target."""
        if not (tiles := list(self._targets[mode])):
            self._notice = targets.why_no_target(self._scene.pitch, self._player, mode)
            return
        cursor = self._scene.cursor
        index = tiles.index(cursor) + 1 if mode == self._mode and cursor in tiles else 0
        if mode != self._mode and self._scene.pitch.state.is_tutorial:
            advised = advice_for(self._scene.pitch, self._player).tile
            index = tiles.index(advised) if advised in tiles else 0
        self._mode, self._path = mode, []
        self._put_cursor(tiles[index % len(tiles)])

    def _click(self, tile: int) -> list[Order]:
        pitch, player = self._scene.pitch, self._player
        other = pitch.occupants.get(tile)
        if self._mode != "move" and tile in self._targets[self._mode]:
            self._quarry = None
            return [self._targets[self._mode][tile].order]
        if other and other.team == player.team:
            self.select(other)
        elif tile in self._targets["check"]:
            self._mode, self._path, self._quarry = "check", [], None
        elif self._mode != "move" or not _can_act(player):
            pass
        elif walk := self._path_up_to(tile):
            self._quarry = self._quarry if tile == self._quarry else None
            return [o.Step(player.index, to) for to in walk[: targets.steps_left(pitch, player)]]
        else:
            self._plan_path(tile, other)
        return []

    def _path_up_to(self, tile: int | None) -> list[int]:
        """The part of the path that a click on a tile would walk. For the quarry's, it is all of it."""
        if tile in self._path:
            return self._path[: self._path.index(tile) + 1]
        return self._path if tile == self._quarry else []

    def _plan_path(self, tile: int, other: Player | None) -> None:
        """Show the way to a tile, or to the side of the opponent who is on it."""
        pitch, player = self._scene.pitch, self._player
        before, near = movement.routes(pitch, player), pitch.layout.neighbours[tile]
        self._quarry = other.tile if other else None
        if other:
            beside = (each for each in before if each in near and not movement.ends_a_walk(pitch, each))
            tile = next(beside, tile)
        self._path = movement.path_to(before, tile) if targets.steps_left(pitch, player) else []
        if self._path:
            return
        if other and other.status != "standing":
            self._notice = f"{other.name} is down, and cannot be checked. Click a free tile."
        elif other and tile == player.tile:
            self._notice = targets.why_no_target(pitch, player, "check")
        elif pitch.refuses(player, tile):
            self._notice = f"{player.name} refuses to set foot there. Click another tile."
        elif pitch.layout.tiles[tile] in SOLID:
            self._notice = "Nobody can go there. Click a tile of the floor."
        else:
            self._notice = "The way there is blocked. Click another tile, or jump."

    def _advice(self) -> str:
        scene, player, state = self._scene, self._player, self._scene.pitch.state
        if self._mode != "move":
            choice = None if scene.cursor is None else self._targets[self._mode].get(scene.cursor)
            return choice.prompt if choice else targets.MODE_PROMPTS[self._mode]
        if scene.cursor is not None and (walk := self._path_up_to(scene.cursor)):
            return targets.path_prompt(scene.pitch, player, walk)
        if self._path:
            return "Click on the path to go that far, or elsewhere for another path."
        if not any(map(_can_act, self._squad)):
            return "Nobody has AP left. Click END, or press E, to end the turn."
        if scene.is_late(player):
            return f"{player.name} is late, and has yet to turn up. Press N for the next."
        if not _can_act(player):
            return f"{player.name} {_CANNOT_ACT.get(player.status, 'has no AP left')}. Press N for the next."
        if state.is_tutorial:
            return "Do as the note says. Click a tile, or use the arrows and Enter."
        if state.live_goal is None:
            return "Search the foot pads. Click a tile, or use the arrows and Enter."
        if state.carrier == player.index:
            return f"Click a tile to plan a move. Run for the {CORNERS[state.live_goal]} goal!"
        if state.carrier is None:
            return "Click a tile to plan a move. Step onto the ball to grab it (B)."
        ours = state.players[state.carrier].team == player.team
        return f"Click a tile to plan a move. {'Guard your' if ours else 'Stop the'} carrier (B finds him)."

    def update_scene(self) -> None:
        """Put the marks, the buttons' states and the prompt in the scene."""
        scene = self._scene
        scene.mode, scene.prompt = self._mode, self._notice or self._advice()
        scene.unusable = {mode for mode, found in self._targets.items() if not found}
        if self._mode == "move":
            scene.marks = targets.path_marks(scene.pitch, self._player, self._path)
        else:
            scene.marks = [choice.mark for choice in self._targets[self._mode].values()]
        scene.shading = self._shading if self._preferences.shading else None
        scene.note = self._summary
        if scene.pitch.state.is_tutorial:
            heading, text, tile = advice_for(scene.pitch, self._player)
            scene.note = Note(heading, ((text, WHITE),))
            scene.marks += [] if tile is None or self._mode != "move" else [TileMark(tile, "arrow")]
