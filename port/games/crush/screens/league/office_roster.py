"""The office's roster tab: a locker for each jersey, the selected player's card, and the line-up."""

from chipset.geometry import Rect
from port.games.crush.league.club import RANKS, ROSTER_SIZE, Member
from port.games.crush.rules.species import species
from port.games.crush.rules.state import PLAYER_NAME_LENGTH, SQUAD_SIZE
from port.games.crush.rules.traits import EFFECTS, QUIRKS
from port.games.crush.screens.league.office_model import (
    JERSEY,
    CellGrid,
    OfficeModel,
    OfficeTab,
    draw_attributes,
    risk,
)
from port.games.crush.screens.league.office_requesters import draft, show_player_details
from port.games.crush.screens.menus import style as s
from port.games.crush.screens.menus import widgets as w
from port.games.crush.screens.pens import BLACK, GREEN, STEEL, WHITE
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.forms import FormField, choose, fill_in
from port.toolkits.intuition.gadgets import Button, Gadget
from port.toolkits.intuition.requester import ask
from port.toolkits.program import Flow
from port.wording import counted


class RosterTab(OfficeTab):
    """The tab in which players are drafted, renamed, released and lined up."""

    title = "Roster"

    def __init__(self, model: OfficeModel) -> None:
        super().__init__(model)
        lockers = [Rect(11 + 52 * (n % 6), 47 + 41 * (n // 6), 52, 41) for n in range(ROSTER_SIZE)]
        self.grid = CellGrid(lockers, self._draw_locker)
        self.places = w.CellStrip(Rect(12, 310, 468, 44), SQUAD_SIZE, self._draw_place)
        self.file = Button(Rect(344, 273, 92, 20), "Figures", hotkey="f")
        self.rename = Button(Rect(440, 273, 92, 20), "Rename", hotkey="n")
        self.release = Button(Rect(536, 273, 92, 20), "Release", hotkey="r")
        self.earlier = Button(Rect(486, 310, 70, 21), "Earlier", hotkey="e")
        self.later = Button(Rect(558, 310, 70, 21), "Later", hotkey="l")
        self.pick = Button(Rect(486, 333, 70, 21), "Bench")
        self.draft = Button(Rect(558, 333, 70, 21), "Draft", hotkey="d")
        self.gadgets = [self.grid, self.file, self.rename, self.release, self.places]
        self.gadgets += [self.earlier, self.later, self.pick, self.draft]

    @property
    def _place(self) -> int | None:
        order = self.model.club.line_up
        return order.index(self.model.number) if self.model.number in order else None

    def update_gadgets(self) -> None:
        model, place = self.model, self._place
        self.grid.selected, self.file.enabled = model.number - 1, model.member is not None
        self.places.enabled = bool(model.club.line_up)
        self.places.selected = -1 if place is None else place
        free = self.file.enabled and not model.locked
        self.rename.enabled = self.release.enabled = self.pick.enabled = free
        self.earlier.enabled = free and bool(place)
        self.later.enabled = free and place is not None and place < len(model.club.line_up) - 1
        self.pick.label, self.pick.hotkey = ("Play", "p") if place is None else ("Bench", "b")
        self.draft.enabled = not model.locked and len(model.club.members) < ROSTER_SIZE

    @property
    def hint(self) -> str:
        if self.office.budget_left < 0:
            return "Over the budget: let something go before a new season."
        if not (member := self.model.member):
            return "Draft a player to fill an empty locker."
        if self._place is None:
            return f"{member.name} is on the bench. Play puts him in the nine."
        if member.games_out:
            return f"{member.name} is out. The best on the bench stands in."
        return "A green lamp marks the nine, who warp in as below."

    def handle(self, activated: Gadget) -> Flow[None]:
        model, order = self.model, self.model.club.line_up
        if activated is self.grid:
            model.number = self.grid.selected + 1
            if self.grid.opened:
                activated = self.file if model.member else self.draft
        elif activated is self.places and self.places.selected >= 0:
            model.number = order[min(self.places.selected, len(order) - 1)]
        if activated is self.draft and self.draft.enabled:
            yield from draft(model)
        elif member := model.member:
            yield from self._manage(activated, member)

    def _manage(self, activated: Gadget, member: Member) -> Flow[None]:
        desktop, place = self.model.desktop, self._place
        if activated is self.file:
            yield from show_player_details(desktop, member)
        elif activated is self.rename:
            field = FormField("Name", member.name, PLAYER_NAME_LENGTH)
            prompt = f"Type a name of up to {PLAYER_NAME_LENGTH} letters."
            if typed := (yield from fill_in(desktop, "RENAME", prompt, [field])):
                member.name = typed[0].strip() or member.name
        elif activated is self.release:
            question = f"Release {member.name} for good? That frees {member.value}K of the budget."
            if not (yield from ask(desktop, "RELEASE", question, ("Release", "Keep"), default=1)):
                self.office.release(member)
                self.model.status_message = f"{member.name} has left the team."
        elif activated in (self.earlier, self.later) and place is not None:
            self.office.line_up(member, place + (1 if activated is self.later else -1))
        elif activated is self.pick and place is not None:
            self.office.bench(member)
        elif activated is self.pick:
            nine = [self.model.club.member(number) for number in self.model.club.line_up]
            rows = [
                (f"{n} {each.name}", "out" if each.games_out else each.species)
                for n, each in enumerate(nine, 1)
            ]
            place = (
                len(nine)
                if len(nine) < SQUAD_SIZE
                else (yield from choose(desktop, "IN PLACE OF WHOM?", rows))
            )
            if place is not None:
                self.office.line_up(member, place)

    def draw(self, canvas: Canvas) -> None:
        for y in (90, 250):
            s.pipe(canvas, 330, y, 6)
        for x in (60, 170, 400, 578):
            s.pipe(canvas, x, 299, 5, upright=True)
        for area in (Rect(4, 42, 326, 257), Rect(336, 42, 300, 257), Rect(4, 304, 632, 56)):
            s.panel(canvas, area)
        s.write(canvas, Rect(273, 260, 50, 12), str(len(self.model.club.members)), BLACK, "centre")
        s.write(canvas, Rect(273, 272, 50, 12), f"of {ROSTER_SIZE}", BLACK, "centre")
        s.window(canvas, card := Rect(342, 48, 288, 221))
        if member := self.model.member:
            self._draw_card(canvas, member)
        else:
            s.heading(canvas, card, f"Nobody wears No. {self.model.number}", STEEL, "centre")

    def _draw_card(self, canvas: Canvas, member: Member) -> None:
        w.draw_portrait(canvas, 342, 48, member.species, JERSEY)
        s.heading(canvas, Rect(456, 51, 116, 20), member.name, WHITE)
        s.heading(canvas, Rect(572, 51, 52, 20), f"{member.value}K", s.AMBER, "right")
        ahead = next((rank for rank in RANKS if rank.experience > member.experience), None)
        lines = [
            (f"No. {member.number} {member.species}", "", s.SHINE),
            (member.rank.name, "", s.AMBER),
            ("Experience", f"{member.experience}", s.SHINE),
            ("To spend", f"{member.unspent}", s.SHINE),
            (f"Skills {len(member.skills)}", f"Items {len(member.items)}", s.SHINE),
            ("Ejection risk", f"{risk(member)}%", s.SHINE),
            (f"Out for {counted(member.games_out, 'game')}", "", s.RED)
            if member.games_out
            else ("Fit to play", "", GREEN),
        ]
        for row, (label, value, pen) in enumerate(lines):
            line = Rect(456, 72 + 13 * row, 168, 12)
            s.write(canvas, line, label, pen)
            s.write(canvas, line, value, WHITE, "right")
        start = member.rank.experience
        share = (member.experience - start) / (ahead.experience - start) if ahead else 1
        s.gauge(canvas, Rect(532, 87, 92, 7), share, s.AMBER)
        draw_attributes(canvas, 348, 166, member)
        self._draw_quirks(canvas, member)

    def _draw_quirks(self, canvas: Canvas, member: Member) -> None:
        """Draw five lines on a player's quirks, or on his species' ability if he has none."""
        small, lines = self.model.desktop.look.small, []
        names = [name for name in member.traits if name in QUIRKS] or [species(member.species).ability]
        for name in names:
            wrapped = small.wrap(f"{name}: {EFFECTS[name].summary}", 278)
            lines += [(line, "" if row else f"{name}:") for row, line in enumerate(wrapped)]
        if len(lines) > 5:
            lines[4:] = [("More under Figures.",) * 2]
        for row, (line, lead) in enumerate(lines):
            area = Rect(348, 212 + 11 * row, 278, 11)
            s.write(canvas, area, line)
            s.write(canvas, area, lead, s.AMBER)

    def _draw_member(self, canvas: Canvas, cell: Rect, member: Member, corner: int) -> None:
        w.draw_player(canvas, cell, member.species, JERSEY, member.name)
        w.fine_print(canvas, Rect(cell.x + 3, cell.y + 3, 12, 8), str(corner), s.AMBER, "left")
        x, y = cell.right - 10, cell.y + 3
        if member.games_out:
            canvas.fill(Rect(x, y, 7, 7), WHITE)
            canvas.fill(Rect(x + 1, y + 3, 5, 1), s.RED)
            canvas.fill(Rect(x + 3, y + 1, 1, 5), s.RED)

    def _draw_locker(self, canvas: Canvas, cell: Rect, index: int) -> None:
        if member := self.model.member_numbered(index + 1):
            self._draw_member(canvas, cell, member, member.number)
            if member.number in self.model.club.line_up:
                canvas.fill(Rect(cell.x + 4, cell.y + 13, 4, 4), GREEN)
        else:
            pen = STEEL if index == self.grid.selected else s.SHADE
            s.write(canvas, cell.moved(0, 7), str(index + 1), pen, "centre")
            for y in (7, 11, 15):
                canvas.bevel(Rect(cell.x + 14, cell.y + y, 24, 2), BLACK, pen)

    def _draw_place(self, canvas: Canvas, cell: Rect, place: int) -> None:
        club = self.model.club
        if place < len(club.line_up):
            self._draw_member(canvas, cell, club.member(club.line_up[place]), place + 1)
        else:
            s.heading(canvas, cell, str(place + 1), STEEL, "centre")
