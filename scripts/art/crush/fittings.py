"""Bins, pads, warp nodes and goals. They have much the same shapes in every tile set."""

import numpy as np

from chipset.arrays import Mask, Pens
from port.games.crush.screens import pens as p
from port.games.crush.screens.tile_sheet import PATCH
from port.toolkits.paint import Field, grown
from scripts.art.crush import tiles as t
from scripts.art.crush.tiles import TileSet, blank, inset


def _turned(facing: int) -> tuple[Field, Field]:
    """How far each pixel is to the side of the tile's middle, and ahead of it."""
    x, y = t.from_centre()
    return ((x, -y), (y, x), (-x, y), (-y, -x))[facing]


def ball_bin(style: TileSet, facing: int, ready: bool) -> Pens:
    """A drum with a lid, and a chute towards the pad. A spent one is open and dark."""
    pens, (side, ahead) = blank(), _turned(facing)
    x, y = t.from_centre()
    t.outlined(pens, t.rounded((abs(x) < 17) & (abs(y) < 14), 3), style.metal)
    tip = ahead.max() - ahead
    chute = (ahead > 0) & (abs(side) < 8 - tip / 4)
    pens[grown(chute, 2) & (tip > 0)] = style.metal[2]
    pens[chute] = p.BLACK
    pens[(tip >= abs(side)) & (tip < 6)] = p.GREEN if ready else p.SET_MID
    lamps = (abs(abs(x) - 13) < 2) & (abs(abs(y) - 10) < 2)
    pens[grown(lamps)] = p.BLACK
    pens[lamps] = p.GREEN if ready else p.SET_DARK
    radius = np.hypot(side, ahead + (2 if facing % 2 else 3))
    t.outlined(pens, radius < 9.8, style.metal)
    pens[radius < 7.2] = p.BLACK
    if ready:
        dome = radius < 6.2
        glint = np.hypot(x - x[dome].mean() + 2, y - y[dome].mean() + 2)
        pens[dome] = p.GREEN
        pens[dome & (glint > 7)] = p.SET_MID
        pens[glint < 2] = p.WHITE
    else:
        pens[(radius < 7.2) & ~np.roll(radius < 7.2, (-2, -2), (0, 1))] = p.SET_DARK
    return pens


def pad(facing: int, untried: bool) -> Pens:
    pens, (x, y) = blank(), t.from_centre()
    plate = t.rounded((abs(x) < 17) & (abs(y) < 14), 4)
    rim = p.GREEN if untried else p.SET_MID
    t.outlined(pens, plate, (rim, p.BLACK, rim))
    foot = t.DRAWINGS["foot"][:20] > 0
    feet = np.hstack([np.pad(foot, ((0, 2), (1, 2))), np.pad(foot[:, ::-1], ((2, 0), (2, 1)))])
    pens[4:26, 7:29][np.rot90(feet, -facing)] = p.WHITE if untried else p.SET_MID
    return pens


def warp_node(style: TileSet) -> Pens:
    pens, (x, y) = blank(), t.from_centre()
    radius, angle = np.hypot(x, y), np.arctan2(y, x)
    clamps = (abs(abs(x) - abs(y) - 2) < 3) & (radius < 19) & (abs(y) < 14)
    t.outlined(pens, clamps, style.metal, 1)
    t.outlined(pens, radius < 14.2, style.metal, 1)
    pens[radius < 12.4] = p.BLACK
    pens[(abs(radius - 10) < 1.3) & (np.cos(4 * angle) > -0.6)] = p.PULSE_A
    pens[(abs(radius - 6) < 1.2) & (np.cos(4 * angle) < 0.45)] = p.PULSE_B
    pens[radius < 2.6] = p.PULSE_A
    pens[radius < 1] = p.WHITE
    return pens


def _outline(mask: Mask) -> Mask:
    return mask & grown(~mask, 2)


def goal(style: TileSet, live: bool) -> Pens:
    """A chequered border, and arrows that point at a star in two rings."""
    shape = PATCH * p.TILE_HEIGHT, PATCH * p.TILE_WIDTH
    first, second = (p.PULSE_A, p.PULSE_B) if live else (style.unlit, p.SET_MID)
    pens, (rows, columns) = blank(p.SET_DARK, shape), np.indices(shape)
    across, down = t.from_centre(shape)
    x, y = abs(across), abs(down)
    pens[np.isin(columns % p.TILE_WIDTH, (0, 35)) | np.isin(rows % p.TILE_HEIGHT, (0, 29))] = p.SET_MID
    field = (x < 64) & (y < 52)
    pens[~field] = p.BLACK
    squares = ~field & ((columns // 4 + rows // 4) % 2 == 0)
    pens[squares] = first
    pens[field & ~inset(field, 2)] = p.BLACK
    radius = style.goal_radius(x, y)
    pens[grown(radius < 38, 2)] = p.BLACK
    pens[radius < 38] = p.SET_MID
    pens[_outline(radius < 38)] = first
    pens[radius < 30] = p.BLACK
    pens[_outline(radius < 30)] = second if live else p.SET_DARK
    turn = (np.arctan2(across, -down) + np.pi / 5) % (2 * np.pi / 5) - np.pi / 5
    star = np.hypot(x, y) * np.cos(abs(turn) - 0.4 * np.pi) < 7.4
    pens[star], pens[star & (turn > 0)] = first, second
    for tip in (44, 52):
        pens[(x - y >= tip - 1) & (x - y < tip + 3) & (y < 7)] = second if tip == 44 else first
    pens[inset(field, 6) & ~inset(field, 8) & (x > 44) & (y > 32)] = second
    return pens
