"""Unit.Iff and Misc.Iff."""

import numpy as np

from chipset.arrays import Pens
from port.games.powerbattle.rules.tables import LARGEST_CITY
from port.games.powerbattle.screens import colours, sheets
from port.toolkits import paint
from scripts.art.powerbattle.shapes import (
    BODY,
    CITIES,
    COLUMNS,
    OUTLINE,
    RIM,
    ROWS,
    SHADE,
    SHAPE,
    outlined,
    read_icons,
)
from scripts.art.sheets import read_sheet

UNIT_PALETTE = 0x446, 0xAAC, 0x001, 0xFFF
_GAME_BUTTONS: tuple[str | float | None, ...] = (
    "previous",
    "next",
    5,
    0,
    1,
    "capture",
    "zoom",
    "overview",
    "level",
    "load",
    4,
    3,
    2,
    "road",
    "sentry",
    "end",
)
_OVERVIEW_BUTTONS: tuple[str | float | None, ...] = (
    None,
    0,
    None,
    None,
    "air",
    "ground",
    "sea",
    "sub",
    4.5,
    3,
    1.5,
    None,
    "units",
    "production",
    "zoom",
    "return",
)
"""A number is an arrow, in sixths of a turn from north."""


def _bars(*levels: int) -> Pens:
    """The icon of a stack: a bar for each of air (0), surface (1) and sub (2) that it has."""
    body = np.zeros(SHAPE, np.uint8)
    for level in levels:
        body[1 + 4 * level : 3 + 4 * level, 4:10] = [[BODY], [SHADE]]
    return outlined(body)


def paint_unit_sheet() -> Pens:
    icons = dict(enumerate(read_icons("units.txt"), 1))
    icons |= dict(enumerate(read_icons("powerbattle_hidden.txt"), sheets.LEVELLED_ICONS))
    for size, city in enumerate(CITIES):
        icons[LARGEST_CITY + size] = icons[sheets.BRIGHT_CITIES + size] = np.where(
            (city == 0) & sheets.HEXAGON & ~RIM, OUTLINE, city
        )
    icons[sheets.UNEXPLORED] = sheets.HEXAGON * np.uint8(OUTLINE)
    for phase in (0, 1):
        icons[sheets.OUT_OF_SIGHT + phase] = (sheets.HEXAGON & (phase == (ROWS + COLUMNS) % 2)) * np.uint8(
            OUTLINE
        )
    icons[sheets.RANGE_MARK] = outlined(paint.box(SHAPE, 6, 5, 7, 6) * np.uint8(BODY))
    icons |= {
        sheets.STACKS + index: _bars(*levels)
        for index, levels in enumerate(((1, 2), (0, 2), (0, 1), (0, 1, 2)))
    }
    icons[sheets.BRACKETS] = (RIM & (abs(COLUMNS - 6.5) > 2)) * np.uint8(BODY)
    sheet = np.zeros((283, 320), np.uint8)
    for number, icon in icons.items():
        sheet[sheets.icon_cell(number).slices] = icon
    return sheet


def _button(sign: str | float | None, pressed: bool = False) -> Pens:
    """A button with a named sign, an arrow, or nothing on it."""
    pens = np.full((13, 13), colours.NAVY if sign is None else colours.SLATE, np.uint8)
    pens[0], pens[:, 0] = (colours.BLACK,) * 2 if pressed else (colours.GREY,) * 2
    pens[-1], pens[:, -1] = (colours.GREY,) * 2 if pressed else (colours.BLACK,) * 2
    if isinstance(sign, str):
        shape = np.pad(read_sheet("buttons.txt")[sign] > 0, ((3, 3), (2, 2)))
    elif sign is not None:
        across, down = np.indices((13, 13))[::-1] - 6
        turn = (
            sign * np.pi / 3
            if sign % 3 in (0, 1.5)
            else (sign + (0.25 if sign % 3 == 2 else -0.25)) * np.pi / 3
        )
        ahead, aside = (
            across * np.sin(turn) - down * np.cos(turn),
            np.abs(across * np.cos(turn) + down * np.sin(turn)),
        )
        shape = ((ahead > -0.1) & (ahead + aside < 4.4)) | (
            (np.abs(ahead) < 4.1) & (aside < 1.1) & (ahead < 0)
        )
    else:
        return pens
    pens[paint.shifted(shape, 1, 1)] = colours.BLACK
    pens[shape] = colours.RED if sign == "end" else colours.WHITE if isinstance(sign, str) else colours.SAND
    return pens


def paint_misc_sheet() -> Pens:
    sheet = np.zeros((283, 320), np.uint8)
    for index, players in enumerate(sheets.SHARED):
        cell = sheet[sheets.shared_cell(index).slices]
        for place, player in enumerate(players):
            top = (12 - 3 * len(players)) // 2 + 3 * place
            cell[max(top - 1, 0) : top + 3, 3:11] = colours.BLACK
            cell[top : top + 2, 4:10] = 4 * player + 3
    for overview, signs in enumerate((_GAME_BUTTONS, _OVERVIEW_BUTTONS)):
        rows = [np.hstack([_button(sign) for sign in signs[at : at + 8]]) for at in (0, 8)]
        sheet[sheets.buttons_cell(bool(overview)).slices] = np.vstack(rows)
    sheet[64:77, :26] = np.hstack([_button(None), _button(None, pressed=True)])
    return sheet
