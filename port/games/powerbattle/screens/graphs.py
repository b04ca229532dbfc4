"""Graphs of a war: one line for each player, over the rounds."""

from collections.abc import Sequence

import numpy as np

from chipset.geometry import Rect
from port.games.powerbattle.rules.state import Census
from port.games.powerbattle.screens import colours
from port.games.powerbattle.screens.icons import bright_pen
from port.games.powerbattle.screens.small_print import LINE, small_print
from port.toolkits.intuition.canvas import Canvas

_SUBJECTS = {"Cities": "cities", "Army's hit points": "strength", "Losses": "losses", "Units": "units"}
_LEAST_HEIGHT = 36


def _draw_line(canvas: Canvas, rounds: Sequence[int], values: Sequence[float], seat: int) -> None:
    """`values` are from 0 to 1. Players 5-8 have dashes, and equal lines lie a little apart."""
    _, _, width, height = canvas.rect
    levels = np.interp(np.linspace(rounds[0], rounds[-1], width), rounds, values)
    ys = (height - 1 - seat % 4 - np.rint(levels * (height - 4))).astype(int).tolist()
    for x, (y, before) in enumerate(zip(ys, [ys[0], *ys], strict=False)):
        if seat < 4 or x % 4 < 2:
            top, bottom = min(y, before + 1), max(y, before - 1)
            canvas.fill(Rect(x, top, 1, bottom - top + 1), bright_pen(seat))


def draw_graphs(canvas: Canvas, censuses: Sequence[Census]) -> None:
    """Fill a canvas with as many graphs as it has room for, one above another."""
    _, _, width, height = canvas.rect
    if not censuses:
        text = "This game was begun by an earlier release, which kept no figures for graphs."
        small_print(canvas, canvas.rect.inset(4, 4), text, colours.LIGHT_GREY)
        return
    subjects = list(_SUBJECTS.items())[: (height - LINE) // _LEAST_HEIGHT]
    pitch, rounds = (height - LINE) // len(subjects), [census.round for census in censuses]
    for row, (title, field) in enumerate(subjects):
        figures = np.array([getattr(census, field) for census in censuses])
        heading = Rect(0, pitch * row + 1, width, LINE)
        plot = Rect(0, pitch * row + LINE + 1, width, pitch - LINE - 2)
        small_print(canvas, heading, title, colours.WHITE)
        small_print(canvas, heading, str(figures.max()), colours.LIGHT_GREY, "right")
        canvas.fill(plot, colours.BLACK)
        canvas.bevel(plot, colours.BLACK, colours.DEEP)
        for seat in reversed(range(figures.shape[1])):
            _draw_line(canvas.part(plot.inset(2, 2)), rounds, figures[:, seat] / max(figures.max(), 1), seat)
    axis = Rect(0, pitch * len(subjects), width, LINE)
    small_print(canvas, axis, "Start", colours.LIGHT_GREY)
    small_print(canvas, axis, f"Round {rounds[-1]}", colours.LIGHT_GREY, "right")
