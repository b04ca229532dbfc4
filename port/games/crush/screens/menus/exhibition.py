"""The exhibition screen: three teams, the players' market, the arena and the clock."""

from pathlib import Path

from chipset.geometry import Rect
from port.engine.contract import Controller
from port.errors import InputError, printable
from port.games.crush.description import TURN_CHOICES
from port.games.crush.rules.arena_files import open_arena
from port.games.crush.rules.setup import READY_MADE, TREASURIES, MatchSetUp, squad_price
from port.games.crush.rules.species import SPECIES_NAMES, SpeciesName
from port.games.crush.rules.state import CLOCKS, COLOUR_COUNT, SQUAD_SIZE, TEAM_NAME_LENGTH
from port.games.crush.screens.menus import style as s
from port.games.crush.screens.menus import widgets as w
from port.games.crush.screens.menus.choices import ExhibitionChoices
from port.games.crush.screens.menus.page import MenuPage
from port.games.crush.screens.pens import BLACK, JERSEYS, STEEL, TEAMS, WHITE
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.forms import choose
from port.toolkits.intuition.gadgets import Button, Cycle, Gadget
from port.toolkits.intuition.requester import ask
from port.toolkits.intuition.save_requesters import SaveRequesters
from port.toolkits.intuition.string_gadget import StringGadget
from port.toolkits.program import Flow

COACHES: dict[Controller, str] = {
    "human": "Human",
    "easy": "Easy CPU",
    "normal": "Normal CPU",
    "hard": "Hard CPU",
    "expert": "Expert CPU",
}
CLOCK_LABELS = [f"{name}: {f'{each}s a player' if each else 'no clock'}" for name, each in CLOCKS.items()]
TURN_LABELS = [f"{each} turns" for each in TURN_CHOICES]
_CONTROLLERS = list(COACHES)
_MARKET, _ARENA = Rect(4, 82, 420, 182), Rect(432, 82, 204, 182)
_SQUAD, _FOOT = Rect(4, 270, 632, 90), Rect(4, 366, 632, 34)


class TeamBox:
    """The gadgets of one team: its name, coach and colour."""

    def __init__(self, seat: int, choices: ExhibitionChoices) -> None:
        team, x = choices.teams[seat], 4 + 214 * seat
        self.zone = w.ClickZone(Rect(x, 2, 204, 72), hotkey=str(seat + 1))
        self.name = StringGadget(Rect(x + 60, 9, 136, 20), team.name, TEAM_NAME_LENGTH)
        self.coach = Cycle(
            Rect(x + 8, 33, 108, 20), list(COACHES.values()), _CONTROLLERS.index(team.controller)
        )
        self.colour = Cycle(Rect(x + 120, 33, 76, 20), list(JERSEYS), team.colour)
        self.gadgets: list[Gadget] = [self.name, self.coach, self.colour, self.zone]


class ExhibitionScreen:
    """Lets the coaches buy their teams, and choose the arena and the clock."""

    def __init__(self, desktop: Desktop, choices: ExhibitionChoices, arenas: Path) -> None:
        """`arenas` is the folder in which a user's own are first looked for."""
        self._desktop, self.choices, self.seat = desktop, choices, 0
        self._arena_files = SaveRequesters(desktop, arenas / "arena.txt", "ARENA")
        self.boxes = [TeamBox(seat, choices) for seat in range(len(choices.teams))]
        self.market = w.market(Rect(14, 89, 400, 44), lambda: TEAMS[self.seat])
        self.buy = Button(Rect(318, 141, 92, 20), "Buy", hotkey="b")
        names = [arena.name for arena in choices.arenas]
        self.arena = Cycle(Rect(440, 89, 144, 19), names, choices.arena, hotkey="a")
        self.arena_file = Button(Rect(586, 89, 42, 19), "File", hotkey="f")
        self.squad = w.CellStrip(Rect(14, 290, 468, 44), SQUAD_SIZE, self._draw_place)
        self.ready_made = Button(Rect(490, 278, 138, 22), "Ready-made team", hotkey="m")
        self.earlier = Button(Rect(490, 304, 68, 22), "Earlier", hotkey="e")
        self.later = Button(Rect(560, 304, 68, 22), "Later", hotkey="l")
        self.release = Button(Rect(490, 330, 68, 22), "Release", hotkey="r")
        self.clear = Button(Rect(560, 330, 68, 22), "Clear")
        self.back = Button(Rect(14, 371, 60, 24), "Title")
        sums = [f"Treasury {each}K" for each in TREASURIES]
        self.treasury = Cycle(Rect(80, 373, 132, 19), sums, TREASURIES.index(choices.treasury), hotkey="t")
        self.clock = Cycle(
            Rect(218, 373, 196, 19), CLOCK_LABELS, [*CLOCKS.values()].index(choices.clock), hotkey="c"
        )
        self.turns = Cycle(Rect(420, 373, 90, 19), TURN_LABELS, TURN_CHOICES.index(choices.turns), hotkey="u")
        self.start = Button(Rect(514, 371, 112, 24), "Start", hotkey="s")
        self._changes = [self.earlier, self.later, self.release, self.clear]

    @property
    def _on_show(self) -> SpeciesName:
        return SPECIES_NAMES[self.market.selected]

    def run(self) -> Flow[MatchSetUp | str]:
        """Returns the set-up, or else "title" or "quit"."""
        gadgets = [gadget for box in self.boxes for gadget in box.gadgets]
        gadgets += [
            self.market,
            self.buy,
            self.arena,
            self.arena_file,
            self.squad,
            self.ready_made,
            *self._changes,
        ]
        gadgets += [self.back, self.treasury, self.clock, self.turns, self.start]

        def decorate(canvas: Canvas) -> None:
            self._update_gadgets(page.focus)
            self._draw(canvas)

        with MenuPage(self._desktop, gadgets, self.market, self.back, decorate) as page:
            while (activated := (yield from page.wait())) not in (self.back, page.quit):
                if activated is self.start:
                    try:
                        return self.choices.set_up()
                    except InputError as error:
                        yield from ask(self._desktop, "NOT READY", printable(error))
                elif activated is self.arena_file:
                    yield from self._load_arena()
                elif activated is self.ready_made:
                    yield from self._take_ready_made()
                else:
                    self._handle(activated)
                    if isinstance(activated, w.ClickZone):
                        page.focus = self.market
        return "title" if activated is self.back else "quit"

    def _load_arena(self) -> Flow[None]:
        if arena := (yield from self._arena_files.load(open_arena)):
            self.choices.take_arena(arena)
            self.arena.labels, self.arena.index = (
                [each.name for each in self.choices.arenas],
                self.choices.arena,
            )

    def _take_ready_made(self) -> Flow[None]:
        rows = [(name, f"{squad_price(squad)}K") for name, squad in READY_MADE.items()]
        if (row := (yield from choose(self._desktop, "READY-MADE TEAMS", rows))) is not None:
            self.choices.take_ready_made(self.seat, rows[row][0])
            self.boxes[self.seat].name.set(self.choices.teams[self.seat].name)

    def _handle(self, activated: Gadget) -> None:
        choices = self.choices
        self._update_gadgets(activated)
        box, team, place = self.boxes[self.seat], choices.teams[self.seat], self.squad.selected
        team.name, team.controller = box.name.text, _CONTROLLERS[box.coach.index]
        choices.treasury, choices.arena = TREASURIES[self.treasury.index], self.arena.index
        choices.clock, choices.turns = [*CLOCKS.values()][self.clock.index], TURN_CHOICES[self.turns.index]
        if activated is box.colour:
            choices.recolour(self.seat, 1 if box.colour.index == (team.colour + 1) % COLOUR_COUNT else -1)
            box.colour.index = team.colour
        elif activated is self.buy or (activated is self.market and self.market.opened):
            if not choices.why_not_buy(self.seat, self._on_show):
                self.squad.selected = len(team.bought)
                team.bought.append(self._on_show)
        elif activated is self.squad and place < len(squad := choices.squad(self.seat)):
            self.market.selected = SPECIES_NAMES.index(squad[place])
        elif activated in (self.earlier, self.later):
            self.squad.selected += 1 if activated is self.later else -1
            team.bought.insert(self.squad.selected, team.bought.pop(place))
        elif activated is self.release:
            del team.bought[place]
        elif activated is self.clear:
            team.bought.clear()

    def _update_gadgets(self, gadget: Gadget | None) -> None:
        """Select the team that a gadget belongs to, and offer only what that team can do."""
        self.seat = next((seat for seat, box in enumerate(self.boxes) if gadget in box.gadgets), self.seat)
        choices, screen = self.choices, self._desktop.screen
        size, human = len(choices.squad(self.seat)), choices.teams[self.seat].controller == "human"
        place = self.squad.selected = min(self.squad.selected, max(size - 1, 0))
        self.buy.enabled = not choices.why_not_buy(self.seat, self._on_show)
        self.squad.enabled, self.ready_made.enabled = size > 0, human
        self.earlier.enabled, self.later.enabled = human and place > 0, human and place < size - 1
        self.release.enabled = self.clear.enabled = human and size > 0
        if screen.palette[:16] != (palette := s.palette([team.colour for team in choices.teams])):
            screen.set_palette(palette)

    @property
    def hint(self) -> str:
        choices, seat = self.choices, self.seat
        if choices.money_left(seat) < 0:
            return "The team costs too much. Release a player."
        if not choices.squad(seat):
            if seat == 2:
                return "Buy players, or nobody for a game of two teams."
            return "Pick a species and Buy, or take a ready-made team."
        if choices.teams[seat].controller != "human" and seat == 2:
            return "It buys its own. For two teams, make it Human and empty."
        if choices.teams[seat].controller == "human" and len(choices.squad(seat)) == SQUAD_SIZE:
            return "The team is full. Set its order, or Start the game."
        return (
            choices.why_not_buy(seat, self._on_show)
            or "Buy more, pick another team's box, or Start the game."
        )

    def _draw(self, canvas: Canvas) -> None:
        for x, y in ((208, 38), (422, 38), (424, 110), (424, 236)):
            s.pipe(canvas, x, y, 10 if y < 80 else 8)
        for x in (60, 150, 274, 364, 488, 578):
            for y, length in ((74, 8), (264, 6), (360, 6)):
                s.pipe(canvas, x, y, length, upright=True)
        for area in (_MARKET, _ARENA, _SQUAD, _FOOT):
            s.panel(canvas, area)
        for seat in range(len(self.boxes)):
            self._draw_team(canvas, seat)
        w.draw_species(canvas, 14, 137, self._on_show, TEAMS[self.seat], kept_clear=98)
        w.draw_arena(canvas, Rect(440, 112, 188, 145), self.choices.arenas[self.choices.arena])
        name, credit = self.choices.teams[self.seat].name, self.choices.money_left(self.seat)
        s.write(canvas, Rect(16, 276, 370, 12), f"{name}, in order of warping in".lstrip(", "), BLACK)
        left = f"{credit}K left" if credit >= 0 else f"{-credit}K over"
        s.write(canvas, Rect(390, 276, 90, 12), left, BLACK, "right")
        s.window(canvas, Rect(14, 337, 468, 17))
        s.write(canvas, Rect(20, 339, 458, 13), self.hint, s.AMBER if credit >= 0 else s.RED)

    def _draw_team(self, canvas: Canvas, seat: int) -> None:
        area, squad = self.boxes[seat].zone.area, self.choices.squad(seat)
        s.panel(canvas, area, s.AMBER if seat == self.seat else s.SHINE)
        flag = Rect(area.x + 8, 9, 48, 20)
        self._desktop.look.plate(canvas, flag, TEAMS[seat])
        s.heading(canvas, flag, str(seat + 1), WHITE, "centre")
        for place in range(SQUAD_SIZE):
            lamp = Rect(area.x + 9 + 12 * place, 58, 10, 9)
            canvas.fill(lamp, TEAMS[seat] if place < len(squad) else s.DARK)
            canvas.bevel(lamp, BLACK, s.SHINE)
        worth = f"{squad_price(squad)}K" if squad else "Sits out" if seat == 2 else "Nobody"
        s.write(canvas, Rect(area.x + 120, 57, 74, 11), worth, BLACK, "right")

    def _draw_place(self, canvas: Canvas, cell: Rect, place: int) -> None:
        squad = self.choices.squad(self.seat)
        if place < len(squad):
            w.draw_player(canvas, cell, squad[place], TEAMS[self.seat], squad[place])
            w.fine_print(canvas, Rect(cell.x + 4, cell.y + 3, 10, 8), str(place + 1), s.AMBER, "left")
        else:
            s.heading(canvas, cell, str(place + 1), STEEL, "centre")
