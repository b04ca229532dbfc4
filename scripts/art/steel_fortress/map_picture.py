"""Paints the map of Europe over its regions."""

import numpy as np

from chipset.arrays import Pens
from port.engine.chance import Chance
from port.games.steel_fortress.rules.board import EUROPE
from port.games.steel_fortress.screens import art
from port.games.steel_fortress.screens.map_painter import LEGEND, ROCK, MapPainter, edges
from port.toolkits import paint
from scripts.art.steel_fortress.regions import IMPASSABLE_SPOTS, project

BADGE_POSITIONS = {  # the middle of each territory's badge; its name goes underneath
    "Scotland": (77, 102), "Ireland": (36, 154), "Yorkshire": (104, 147), "Wales": (82, 181),
    "London": (122, 187), "Netherlands": (179, 196), "Paris": (149, 242), "Brittany": (105, 267),
    "Burgundy": (173, 272), "Gascony": (123, 333), "Marseille": (173, 348), "Berlin": (264, 162),
    "Prussia": (336, 166), "Rhine": (219, 208), "Saxony": (265, 202), "Bavaria": (253, 252),
    "Bohemia": (308, 236), "Galicia": (388, 230), "Vienna": (306, 277), "Hungary": (370, 283),
    "Trieste": (323, 328), "St. Petersburg": (476, 66), "Livonia": (404, 114), "Moscow": (500, 166),
    "Smolensk": (460, 128), "Poland": (404, 190), "Ukraine": (470, 252), "Romania": (425, 321),
    "Serbia": (380, 344), "Montenegro": (364, 388), "Bulgaria": (417, 378), "Greece": (398, 426),
    "Turkey": (467, 437), "Norway": (226, 47), "Sweden": (293, 72), "Finland": (416, 40),
    "Denmark": (233, 113), "Portugal": (34, 427), "Madrid": (73, 441), "Barcelona": (110, 397),
    "Switzerland": (224, 298), "Venice": (239, 331), "Rome": (270, 372), "Naples": (316, 408),
}  # fmt: skip
ATTACK_LINES = (
    ((96, 98), (190, 72)),
    ((72, 131), (52, 141)),
    ((46, 184), (69, 195)),
    ((112, 214), (126, 238)),
    ((133, 174), (176, 180)),
    ((222, 84), (238, 102)),
    ((244, 103), (275, 102)),
    ((336, 422), (374, 433)),
)
_RANGES = (  # mountains, as lines in the source's pixels
    (224, 436, 222, 418, 250, 414, 280, 402, 300, 396),
    (108, 468, 160, 480),
    (40, 470, 90, 474),
    (60, 520, 96, 510),
    (376, 344, 410, 352, 440, 380, 446, 404, 428, 420),
    (214, 130, 236, 84, 270, 70, 286, 96),
    (76, 186, 92, 178),
    (346, 446, 366, 466),
    (490, 584, 540, 580, 596, 560),
    (70, 628, 140, 612, 230, 602),
    (246, 484, 246, 540),
    (530, 520, 590, 526),
)
_FORESTS = "Sweden", "Finland", "St. Petersburg", "Moscow", "Smolensk", "Livonia", "Poland"


def _mountains(painter: MapPainter, chance: Chance) -> None:
    for spot in IMPASSABLE_SPOTS:
        x, y = project(*spot[:2])
        for dx, dy in ((-3, -3), (3, 1)):
            paint.stamp(painter.pens, x + dx - 5, y + dy - 2, art.map_symbol("peak"), ROCK)
    painter.taken |= edges(painter.regions)
    for line in _RANGES:
        points = np.array([project(*point) for point in zip(line[::2], line[1::2], strict=True)])
        for attempt in range(90):
            along = chance.fraction() * (len(points) - 1)
            x, y = (
                round(float(np.interp(along, range(len(points)), axis))) + chance.below(15) - 7
                for axis in points.T
            )
            painter.put("peak" if attempt < 50 else "hill", x, y, ROCK, painter.regions > 0)


def paint_map(regions: Pens) -> Pens:
    painter, chance = MapPainter(EUROPE, regions), Chance(1991)
    painter.write_names([BADGE_POSITIONS[land.name] for land in EUROPE.territories])
    painter.draw_attack_lines(ATTACK_LINES)
    painter.draw_zones_legend(LEGEND)
    painter.draw_compass(44, 296)
    _mountains(painter, chance)
    return painter.finish(np.isin(regions, [EUROPE.numbers[name] + 1 for name in _FORESTS]), chance)
