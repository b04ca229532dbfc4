"""The state of a person's turn: what they know, the active unit, and what they have been told."""

from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias

from port.engine.contract import Event, Order
from port.games.powerbattle.rules import legality, movement, orders, production
from port.games.powerbattle.rules.events import BattleEvent, JourneyHalted, ReportEntry
from port.games.powerbattle.rules.state import Unit
from port.games.powerbattle.rules.views import View, known_world
from port.games.powerbattle.screens.model.unit_plans import Attack, UnitPlans
from port.games.powerbattle.screens.model.wording import activity_of
from port.wording import counted

Aim: TypeAlias = Literal["strike", "journey", "patrol", "board", "rally"]

_WARNING_ROUNDS = 5
"""How long before the turn limit each turn begins with a warning."""


class HumanTurn:
    """One seat's turn as its screens hold it. Every answer is worked out from that seat's view."""

    def __init__(self, view: View, opening_events: Sequence[Event] = ()) -> None:
        """`opening_events` are those of the order that began the turn. Its upkeep is in no report."""
        assert view.seat is not None
        self.seat = view.seat
        self._active: int | None = None
        self._place = 0
        """Where the active unit is, or last was, in the player's list."""
        self.pointed: int | None = None
        """The hex that the player is pointing at or aiming at."""
        self.aiming: Aim | None = None
        """What a hex is being chosen for."""
        self.forcing = False
        """Whether the next move is a forced attack."""
        self.other_index = 0
        """Which of the other units in a hex the panel describes."""
        self.notice = ""
        """The latest news or refusal."""
        self.news: list[BattleEvent] = [*view.report]
        """The combat report, and all that has happened since."""
        self.news += [
            event
            for event in opening_events
            if isinstance(event, BattleEvent) and ReportEntry.of(event, self.seat) not in view.report
        ]
        self._made = [f"{event.text}." for event in self.news if event.kind in ("built", "news")]
        self.halts: list[JourneyHalted] = []
        """The journeys that have been halted in this turn."""
        self.marked: set[int] = set()
        """The units, or else the cities, that the next order goes to."""
        self.is_automatic = False
        """Whether units are moving by themselves, so that the map should not follow each."""
        self.has_seen_new_types = False
        self._visited: list[int] = []
        """The units that have been active in this turn, in the order in which each first was."""
        self._last_hex: int | None = None
        self._step_news = ""
        self._told_at_checkpoints: list[tuple[int, int]] = []
        self._reasons: dict[int, str] = {}
        self._set_view(view)

    def _set_view(self, view: View) -> None:
        self.view, self.world = view, known_world(view)
        self._note_place()
        self._plans: UnitPlans | None = None
        self._idle: list[Unit] | None = None

    def _note_place(self) -> None:
        places = (place for place, unit in enumerate(self.view.units) if unit.number == self._active)
        self._place = next(places, self._place)
        self._last_hex = self.active.hex if self.active else self._last_hex

    def note_order(self, events: Sequence[BattleEvent], view: View) -> None:
        """Take in what one of the player's own orders has led to."""
        self.news += events
        lines = [event.text for event in events if event.text]
        if len(lines) > 2:
            lines = [f"Ctrl+D has {len(lines) - 2} more", *lines[-2:]]
        self.notice = self._step_news = ". ".join(lines)
        self._set_view(view)
        if self.active is None:
            self.aiming, self.forcing = None, False

    def note_halt(self, halt: JourneyHalted) -> None:
        """Add the reason for a halt to whatever the unit's last step brought."""
        self.notice = f"{self._step_news}. {halt.reason}" if self._step_news else halt.reason
        self._step_news, self._reasons[halt.unit] = "", self.notice
        self.halts.append(JourneyHalted(halt.unit, halt.unit_type, self.notice))

    def note_checkpoint(self) -> None:
        """Remember how much has been told, so that undo can forget the rest."""
        self._told_at_checkpoints.append((len(self.news), len(self.halts)))

    def note_undo(self, view: View) -> None:
        """Go back to the view of the last checkpoint."""
        news, halts = self._told_at_checkpoints.pop()
        del self.news[news:], self.halts[halts:]
        self.aiming, self.forcing, self._reasons = None, False, {}
        self._set_view(view)

    def take_reason_for_halt(self, unit: Unit) -> str:
        """Why a unit has halted in this turn, if it has. It is told once."""
        return self._reasons.pop(unit.number, "")

    def own_unit(self, number: int | None) -> Unit | None:
        """The player's unit or city with this number, if there is one."""
        unit = None if number is None else self.world.units.get(number)
        return unit if unit and unit.owner == self.seat else None

    @property
    def active(self) -> Unit | None:
        """The unit or city that commands go to."""
        return self.own_unit(self._active)

    def select(self, unit: Unit | None) -> None:
        """Make a unit the active one. An aim or a forced attack that was meant for another is called off."""
        number = unit.number if unit else None
        if number != self._active:
            self._active, self.aiming, self.forcing = number, None, False
            self._place, self._plans = 0, None
            self._note_place()
            if number is not None and number not in self._visited:
                self._visited.append(number)

    @property
    def group(self) -> list[Unit]:
        """The units that an order goes to: the marked, or else the active one."""
        marked = [unit for unit in self.view.units if unit.number in self.marked]
        return marked or ([self.active] if self.active else [])

    def mark(self, units: Iterable[Unit]) -> None:
        """Mark just these, leaving out cities unless there is nothing else."""
        given = list(units)
        self.marked = {unit.number for unit in [each for each in given if not each.is_city] or given}

    def toggle_mark(self, unit: Unit) -> None:
        """Mark or unmark one more. Units and cities are never marked together."""
        alike = {each.number for each in self.view.units if each.is_city == unit.is_city}
        self.marked = (self.marked & alike) ^ {unit.number}

    @property
    def idle(self) -> list[Unit]:
        """The units and cities that the modern screen asks orders for."""
        if self._idle is None:
            self._idle = [unit for unit in self.view.units if self.is_idle(unit)]
        return self._idle

    def is_idle(self, unit: Unit) -> bool:
        """As `needs_orders`, but a unit that can only strike is not idle unless it has a target."""
        if not self.needs_orders(unit):
            return False
        if unit.is_city or not self.can_strike(unit) or self.can_move(unit):
            return True
        targets = UnitPlans(self.view, self.world, unit).targets_at_hand
        return bool(targets) or self.allows(orders.Capture(unit.number))

    def _visited_idle(self) -> tuple[list[Unit], list[Unit]]:
        """The idle units that were first active before the active one was, and those after it."""
        idle, visited = {unit.number: unit for unit in self.idle}, self._visited
        place = visited.index(self._active) if self._active in visited else len(visited)
        before, after = (
            [idle[each] for each in part if each in idle] for part in (visited[:place], visited[place + 1 :])
        )
        return before, after

    def nearest_idle(self) -> Unit | None:
        """The nearest that has not been active yet. After those, the ones that were passed over, in order."""
        before, after = self._visited_idle()
        active = [unit for unit in self.idle if unit.number == self._active]
        fresh = [unit for unit in self.idle if unit.number not in self._visited]
        if fresh and not (after and active):
            origin = fresh[0].hex if self._last_hex is None else self._last_hex
            return min(fresh, key=lambda unit: self.world.geometry.distance(origin, unit.hex))
        return next(iter(after + before + active), None)

    def previous_idle(self) -> Unit | None:
        """The way back through those that `nearest_idle` has led to."""
        before, after = self._visited_idle()
        fresh = [unit for unit in self.idle if unit.number not in self._visited]
        return others[-1] if (others := after + fresh + before) else self.nearest_idle()

    def next_unit(self, direction: int, any_unit: bool = False) -> Unit | None:
        """The unit after the active one, or with -1 before it: any, or the first that needs orders."""
        listed, first = self.view.units, self._place + (direction > 0 and self.active is not None)
        units = (*listed[first:], *listed[:first])[::direction]
        return next((unit for unit in units if any_unit or self.needs_orders(unit)), None)

    def allows(self, order: Order) -> bool:
        """Whether the rules would accept an order now."""
        return legality.why_illegal(self.world, order) is None

    def sees_enemy_at(self, hex: int) -> bool:
        return any(self.world.is_enemy(self.seat, unit.owner) for unit in self.world.at(hex))

    def needs_orders(self, unit: Unit) -> bool:
        """Whether a unit is awake with something that it could do, or a city is whole and makes nothing."""
        world = self.world
        if unit.stance != "awake" or unit.work or unit.carrier is not None:
            return False
        if unit.is_city:
            is_idle = not unit.product and unit.hits >= world.type(unit).hits
            return is_idle and bool(production.products(world, unit))
        return self.can_strike(unit) or self.can_move(unit) or self.allows(orders.Capture(unit.number))

    def can_strike(self, unit: Unit) -> bool:
        world = self.world
        has_shots = unit.shots_fired < world.type(unit).shots
        return bool(legality.strike_range(world, unit)) and has_shots and not world.protected

    def can_move(self, unit: Unit) -> bool:
        neighbours = self.world.geometry.neighbours[unit.hex]
        return any(self.allows(orders.Move(unit.number, hex)) for hex in neighbours)

    def hexes_in_range(self) -> list[int]:
        """Where the active unit's strike can fall, while it is being aimed."""
        if not (unit := self.active) or self.aiming != "strike":
            return []
        hexes, distances = self.world.geometry.disc(unit.hex, legality.strike_range(self.world, unit))
        in_range: list[int] = hexes[distances >= legality.MIN_RANGE].tolist()
        return in_range

    @property
    def plans(self) -> UnitPlans | None:
        """The active unit's paths and attacks."""
        if self._plans is None and (unit := self.active):
            self._plans = UnitPlans(self.view, self.world, unit)
        return self._plans

    def attack_on(self, hex: int) -> Attack | None:
        """The attack that choosing a hex would make the active unit set out on."""
        if not self.plans or self.marked or self.aiming not in (None, "strike"):
            return None
        return self.plans.attack_on(hex, True if self.aiming else False if self.forcing else None)

    def attacks_by_stepping(self, hex: int) -> bool:
        """Whether the active unit's step into a hex is an attack without being forced."""
        unit = self.active
        return bool(unit and movement.is_attack(self.world, unit, orders.Move(unit.number, hex)))

    def activity(self, unit: Unit) -> str:
        return activity_of(self.view, unit)

    def calendar(self) -> str:
        """The turn, the round and the tech, as a sentence."""
        view, text = self.view, f"Turn {self.view.turns + 1}, round {self.view.round}"
        if view.terms.turn_limit:
            text += f" of {view.terms.turn_limit}"
        if self.world.protected:
            text += f", protected until round {view.rules.protected_rounds + 1}"
        text += f", tech {view.tech}"
        if view.turns_left > 1:
            text += f"; {view.turns_left - 1} more in a row"
        return f"{text}."

    def opening_notice(self) -> str:
        """What a turn begins with: the latest things made, or else the date; and how many cities are idle."""
        sentences = self._made[-2:] or [self.calendar()]
        if 0 <= (left := self.view.terms.turn_limit - self.view.round) < _WARNING_ROUNDS:
            sentences.insert(0, f"{counted(left + 1, 'round')} to go." if left else "This is the last round!")
        if idle := sum(unit.is_city and self.needs_orders(unit) for unit in self.world.owned(self.seat)):
            sentences.append(f"{idle} {'city makes' if idle == 1 else 'cities make'} nothing.")
        return " ".join(sentences)
