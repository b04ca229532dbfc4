"""The NEW GAME requester: who plays, on which map, and under which rules."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from chipset.geometry import Rect
from port.engine.contract import Controller
from port.errors import InputError, printable
from port.games.steel_fortress.rules.map_files import board_of, open_map, own_maps
from port.games.steel_fortress.rules.rule_set import RuleSet
from port.games.steel_fortress.rules.setup import Terms, temperaments, usual_name
from port.games.steel_fortress.screens import pens as p
from port.games.steel_fortress.screens import words
from port.games.steel_fortress.screens.players import PlayerRows
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.file_requester import choose_file
from port.toolkits.intuition.gadgets import Button, Cycle, Toggle
from port.toolkits.intuition.requester import Requester, ask, button_row, centred
from port.toolkits.intuition.string_gadget import StringGadget
from port.toolkits.program import Flow

_WIDTH = 464


class NewGameSetup(NamedTuple):
    """The requester's values. It has a controller for all six seats, used or not."""

    terms: Terms
    players: int = 4
    names: Sequence[str] = ("",) * 6
    """The names that were typed. A seat with none has its usual name."""
    controllers: Sequence[Controller] = ("human", "normal", "normal", "normal", "normal", "normal")

    def names_for(self, seed: int) -> list[str]:
        seats = enumerate(zip(self.names, self.controllers, temperaments(seed), strict=True))
        return [
            name or usual_name(seat, controller, temperament)
            for seat, (name, controller, temperament) in seats
        ]


class NewGameRequester(Requester):
    """Chooses a game. Each computer's name and temperament are those that the seed gives it."""

    def __init__(self, desktop: Desktop, last: NewGameSetup, seed: int, maps_drawer: Path) -> None:
        self._seed, self._maps_drawer, area = seed, maps_drawer, centred(desktop, _WIDTH, 412)
        self._number = StringGadget(Rect(250, 38, 36, 24), str(last.players), limit=1, digits=True)
        self._rows = PlayerRows(74, last.names_for(seed), last.controllers, temperaments(seed))
        self._usual = last._replace(names=("",) * 6).names_for(seed)
        self._maps = list(dict.fromkeys([*own_maps().values(), last.terms.map]))
        names = [board_of(each).name for each in self._maps]
        self._map = Cycle(Rect(58, 254, 200, 24), names, self._maps.index(last.terms.map))
        self._map_file = Button(Rect(266, 254, 186, 24), "Map from a file...")
        self._rules = {
            name: Toggle(Rect(12 + 224 * (index % 2), 284 + 29 * (index // 2), 216, 24), label)
            for index, (name, (label, _)) in enumerate(words.RULES.items())
        }
        for name, toggle in self._rules.items():
            toggle.on = getattr(last.terms.rules, name)
        self._start, self._load, self._back = buttons = button_row(area, ("START!", "LOAD GAME", "Back"), 112)
        gadgets = [
            self._number,
            *self._rows.gadgets,
            self._map,
            self._map_file,
            *self._rules.values(),
            *buttons,
        ]
        super().__init__(
            desktop,
            "NEW GAME",
            area,
            gadgets,
            accept=self._start,
            cancel=self._back,
            decorate=self._draw_labels,
        )
        self.explanations = {toggle: words.RULES[name][1] for name, toggle in self._rules.items()}
        for kind, temperament in zip(self._rows.kinds, temperaments(seed), strict=True):
            self.explanations[kind] = f"A computer here is {temperament}: {words.TEMPERAMENTS[temperament]}."

    @property
    def _most_players(self) -> int:
        return board_of(self._maps[self._map.index]).most_players

    def _draw_labels(self, canvas: Canvas) -> None:
        look = self._desktop.look
        look.label(canvas, Rect(12, 38, 230, 24), "Number of players", align="right")
        look.label(
            canvas,
            Rect(294, 38, 74, 24),
            f"(2 to {self._most_players})",
            p.INK if self._start.enabled else p.CRIMSON,
        )
        self._rows.draw(canvas, look)
        look.label(canvas, Rect(12, 254, 40, 24), "Map")
        text = self.explanation or "With none of the four pressed, the rules are the manual's."
        look.paragraph(canvas, Rect(12, 346, _WIDTH - 24, 22), text, p.INK, "centre")

    def _setup(self) -> NewGameSetup:
        typed = [gadget.text.strip() for gadget in self._rows.names]
        names = [name * (name != usual) for name, usual in zip(typed, self._usual, strict=True)]
        rules = RuleSet(**{name: toggle.on for name, toggle in self._rules.items()})
        return NewGameSetup(
            Terms(self._maps[self._map.index], rules),
            int(self._number.text or 0),
            names,
            self._rows.controllers,
        )

    def _rename(self) -> None:
        """Give each seat whose name has not been typed the usual one for its controller."""
        setup = self._setup()
        self._usual = setup._replace(names=("",) * 6).names_for(self._seed)
        for gadget, name in zip(self._rows.names, setup.names_for(self._seed), strict=True):
            gadget.set(name)

    def _open_map(self) -> Flow[None]:
        if path := (yield from choose_file(self._desktop, "A MAP FILE", "Open", self._maps_drawer)):
            try:
                self._maps.append(open_map(path))
            except InputError as error:
                yield from ask(self._desktop, "NOT LOADED", printable(error))
            else:
                self._map.labels, self._map.index = (
                    [board_of(each).name for each in self._maps],
                    len(self._maps) - 1,
                )

    def run(self) -> Flow[NewGameSetup | str]:
        """Return the new game's set-up, or else "load" or "back"."""
        while True:
            count = int(self._number.text or 0)
            self._start.enabled = 2 <= count <= self._most_players
            for index, gadget in enumerate(self._rows.gadgets):
                gadget.enabled = self._start.enabled and index // 2 < count
            worked = yield from self.wait()
            if worked is self._number:
                self._number.set(self._number.text)
            elif worked in self._rows.kinds:
                self._rename()
            elif worked is self._map_file:
                yield from self._open_map()
            elif worked is self._start:
                return self._setup()
            elif worked in (self._load, self._back):
                return "load" if worked is self._load else "back"
