"""The scrolling view. The blitter shifts what stays in sight, and stamps whoever is in motion."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product

import numpy as np

from chipset.amiga import blits
from chipset.amiga.bitmap import Bitmap
from chipset.arrays import Pens
from chipset.geometry import Rect
from port.games.crush.rules.arena import ARENA_SIZE, DIRECTIONS, coordinates
from port.games.crush.rules.state import Player
from port.games.crush.screens import pens as p
from port.games.crush.screens.camera import VIEW, Camera
from port.games.crush.screens.figures import JERSEY, Stamp, figure, ghost, visual_effect
from port.games.crush.screens.overview import draw_overview
from port.games.crush.screens.scene import Announcement, MatchScene, Note, Point, tile_centre
from port.games.crush.screens.scenery import Scenery
from port.games.crush.screens.shading import shaded
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.text import display_typeface, own_typeface, system_typeface

_HANDS = [(9 * (x - 1), 7 * (y - 1)) for x, y in (coordinates(ARENA_SIZE + 1 + step) for step in DIRECTIONS)]
"""Where the ball is held, by facing."""
_NOTE_WIDTH = 380


@cache
def _tinted(name: str, pen: int | None) -> Stamp:
    pens, mask = visual_effect(name)
    inked = np.isin(pens, (p.TAN, JERSEY) if name == "fist" else (p.WHITE, JERSEY))
    return (pens if pen is None else np.where(inked, np.uint8(pen), pens)), mask


@lru_cache(maxsize=256)
def _tag(text: str, pen: int, is_small: bool = False) -> Stamp:
    """A few characters on black, with the corners off."""
    face = system_typeface() if len(text) < 5 and not is_small else own_typeface("narrow/7")
    canvas = Canvas.blank(face.width(text) + 3, face.height + 1 + (face.height < 8), p.BLACK)
    canvas.draw(2, 1, pen, face.mask(text))
    mask = np.ones(canvas.pens.shape, bool)
    mask[np.ix_((0, -1), (0, -1))] = False
    return canvas.pens, mask


@cache
def _cursor() -> Stamp:
    canvas = Canvas.blank(p.TILE_WIDTH + 2, p.TILE_HEIGHT + 2, p.STEEL)
    canvas.frame(canvas.rect, p.BLACK, 4)
    canvas.frame(canvas.rect.inset(1, 1), p.WHITE, 2)
    canvas.pens[8:-8] = canvas.pens[:, 9:-9] = p.STEEL
    return canvas.pens, canvas.pens != p.STEEL


@lru_cache(maxsize=4)
def _box(box: Announcement) -> Pens:
    large, small = display_typeface(), system_typeface()
    canvas = Canvas.blank(max(large.width(box.heading), small.width(box.text), 180) + 40, 54, p.BLACK)
    canvas.frame(canvas.rect.inset(2, 2), box.pen, 2)
    canvas.text(Rect(0, 9, canvas.rect.width, 20), box.heading, large, box.pen, "centre")
    canvas.text(Rect(0, 33, canvas.rect.width, 11), box.text, small, p.WHITE, "centre")
    return canvas.pens


@lru_cache(maxsize=2)
def _note(note: Note) -> Pens:
    face = system_typeface()
    lines = [(part, pen) for text, pen in note.lines for part in face.wrap(text, _NOTE_WIDTH - 20)]
    rows = [(note.heading, p.TAN), *lines]
    canvas = Canvas.blank(_NOTE_WIDTH, 12 * len(rows) + 16 + 10 * bool(note.footing), p.BLACK)
    canvas.frame(canvas.rect.inset(2, 2), p.STEEL, 2)
    for row, (text, pen) in enumerate(rows):
        canvas.text(Rect(10, 8 + 12 * row, _NOTE_WIDTH - 20, 12), text, face, pen)
    canvas.text(
        Rect(10, 9 + 12 * len(rows), _NOTE_WIDTH - 20, 9), note.footing, own_typeface("narrow/7"), p.STEEL
    )
    return canvas.pens


def _pictures(scene: MatchScene, player: Player, pose: str, at: Point) -> Iterator[tuple[Stamp, Point]]:
    drawn = ghost if scene.pitch.is_unseen(player) else figure
    yield drawn(player.species, pose, player.facing, p.TEAMS[player.team]), at
    if player.status == "stunned":
        yield visual_effect("stars"), at
    if player.status in ("down", "stunned"):
        yield _tag(player.status[:4].upper(), p.TEAMS[player.team], True), (at[0], at[1] + 11)
    if player.index == scene.pitch.state.carrier:
        yield visual_effect("ball"), (at[0] + _HANDS[player.facing][0], at[1] + _HANDS[player.facing][1])


def _still(scene: MatchScene) -> Iterator[tuple[Stamp, Point]]:
    """The pictures of all that is not moving, from the floor up, each with its middle."""
    state = scene.pitch.state
    still = [(each, tile_centre(each.tile)) for each in state.players if each.tile is not None]
    still = [(each, at) for each, at in still if each.index not in scene.poses]
    for player, at in still:
        if player.tile in scene.pitch.layout.nodes:  # it hides the node's rings, among which he would be lost
            yield visual_effect("stand"), at
        if player.index in (state.carrier, scene.selected):
            yield visual_effect("halo" if player.index == state.carrier else "ring"), at
        yield from _pictures(scene, player, "stand" if player.status == "standing" else "down", at)
    if state.loose_ball is not None and scene.flying_ball is None:
        yield visual_effect("ball"), tile_centre(state.loose_ball)
    if scene.cursor is not None:
        yield _cursor(), tile_centre(scene.cursor)
    for player, (x, y) in still:
        if scene.overhead:
            text = f"{scene.overhead} {scene.shown_attribute(player, scene.overhead):02}"
            yield _tag(text, p.WHITE), (x, y - p.TILE_HEIGHT // 2 + 1)
    for mark in scene.marks:
        x, y = tile_centre(mark.tile)
        if mark.visual_effect:  # it is raised so as not to hide a player
            yield (
                _tinted(mark.visual_effect, mark.pen),
                (x, y - 17 * (mark.tile in scene.pitch.occupants or mark.visual_effect == "arrow")),
            )
        if mark.label:
            yield _tag(mark.label, p.WHITE), (x, y + p.TILE_HEIGHT // 2 - 1)


def _moving(scene: MatchScene) -> Iterator[tuple[Stamp, Point]]:
    for index, pose in scene.poses.items():
        if index == scene.pitch.state.carrier:
            yield visual_effect("halo"), pose.at
        yield from _pictures(scene, scene.pitch.players[index], *pose)
    if scene.flying_ball:
        yield visual_effect("ball", sum(scene.flying_ball) // 16), scene.flying_ball
    yield from ((visual_effect(name, frame), at) for name, frame, at in scene.visual_effects)


class ArenaView:
    """Draws the part of the arena that the camera is on."""

    def __init__(self, desktop: Desktop, scenery: Scenery, camera: Camera) -> None:
        self._desktop, self._scenery, self._camera = desktop, scenery, camera
        self._drawn_at = camera.at
        ram = desktop.screen.machine.ram
        self._image, self._shape = (Bitmap(ram, p.TILE_WIDTH, p.TILE_HEIGHT, depth) for depth in (4, 1))
        self._stamped: list[Rect] = []
        self._shaded: tuple[object, Pens] | None = None

    def _area(self, stamp: Stamp, at: Point) -> Rect:
        (x, y), (height, width) = self._camera.on_screen(at), stamp[1].shape
        return Rect(x - width // 2, y - height // 2, width, height)

    def _floor(self, scene: MatchScene) -> Pens:
        state = scene.pitch.state
        arena = self._scenery.picture(state.untried_pads, state.live_goal)
        if scene.shading is None:
            return arena
        key = scene.shading, tuple(state.untried_pads), state.live_goal
        if self._shaded is None or self._shaded[0] != key:
            self._shaded = key, shaded(arena, scene.shading)
        return self._shaded[1]

    def _draw_overview(self, scene: MatchScene) -> None:
        canvas, self._drawn_at = draw_overview(scene, self._camera), self._camera.at
        if scene.box:
            self._draw_box(canvas, scene, _box(scene.box))
        self._show(canvas.pens[self._camera.window.slices])

    def draw(self, scene: MatchScene) -> None:
        if self._camera.shows_all:
            self._draw_overview(scene)
            return
        window, (x, y) = self._camera.window, self._camera.at
        canvas = Canvas(self._floor(scene)[window.moved(x, y).slices].copy())
        moving = [(stamp, self._area(stamp, at)) for stamp, at in _moving(scene)]
        pictures = [(stamp, self._area(stamp, at)) for stamp, at in _still(scene)]
        # Objects are not clipped.
        if scene.box or scene.note or any(area.overlap(window) != area for _, area in moving):
            pictures, moving = pictures + moving, []
        for stamp, area in pictures:
            if not area.overlap(window).empty:
                canvas.draw(area.x - window.x, area.y, *stamp)
        if scene.box:
            self._draw_box(canvas, scene, _box(scene.box))
        elif scene.note:
            self._draw_note(canvas, scene, _note(scene.note))
        self._show(canvas.pens)
        for (pens, mask), area in moving:
            screen = self._desktop.screen
            self._image.write(0, 0, pens)
            self._shape.write(0, 0, mask.view(np.uint8))
            blits.stamp(screen.machine, self._image, self._shape, screen.bitmap, area.x, area.y)
            self._stamped.append(area)

    def _draw_box(self, canvas: Canvas, scene: MatchScene, pens: Pens) -> None:
        """Draw an announcement at the top, or at the bottom if the action is at the top."""
        tile = None if scene.selected is None else scene.pitch.players[scene.selected].tile
        low = tile is not None and 0 <= tile_centre(tile)[1] - self._camera.target[1] < 110
        area = Rect((canvas.rect.width - pens.shape[1]) // 2, 246 if low else 20, *pens.shape[::-1])
        canvas.draw(area.x, area.y, pens, np.ones(pens.shape, bool))

    def _draw_note(self, canvas: Canvas, scene: MatchScene, pens: Pens) -> None:
        """Draw a note in the corner where it hides least: the selected player, a pointer, or anybody."""
        camera, (height, width), state = self._camera, pens.shape, scene.pitch.state
        weights = {each.tile: 9 if each.index == scene.selected else 1 for each in state.players if each.tile}
        weights |= {mark.tile: 5 for mark in scene.marks if mark.visual_effect == "arrow"}

        def hidden(area: Rect) -> int:
            covered = area.moved(camera.target[0] + camera.window.x, camera.target[1]).inset(-18, -24)
            return sum(weight for tile, weight in weights.items() if covered.contains(*tile_centre(tile)))

        corners = product((4, VIEW.height - height - 4), (4, canvas.rect.width - width - 4))
        canvas.pens[min((Rect(x, y, width, height) for y, x in corners), key=hidden).slices] = pens

    def _show(self, pens: Pens) -> None:
        desktop, window, (x, y) = self._desktop, self._camera.window, self._camera.at
        while self._stamped:
            desktop.restore_backdrop(self._stamped.pop())
        dx, dy = self._drawn_at[0] - x, self._drawn_at[1] - y
        self._drawn_at = x, y
        if dx or dy:
            spare = 16 * bool(dx)  # a shifted blit is a word wider, and is slow if its rows then overlap
            desktop.scroll(window._replace(x=window.x + spare * (dx > 0), width=window.width - spare), dx, dy)
        if dx and dy:  # two strips come in, and the box round both would be the whole view
            top = 0 if dy > 0 else max(window.height + dy, 0)
            desktop.show(pens[top : top + abs(dy)], window.x, top)
        desktop.show(pens, window.x, 0)
