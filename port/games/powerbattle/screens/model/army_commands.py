"""The modern screen's commands: the program's, with standing orders, groups, attacks by click and undo."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from port.engine.contract import IllegalOrderError, Order
from port.engine.seat import Seat
from port.games.powerbattle.rules import cargo, combat, legality, movement, orders, production
from port.games.powerbattle.rules.events import JourneyHalted
from port.games.powerbattle.rules.fuel import is_airborne, is_lost_by_waiting
from port.games.powerbattle.rules.journeys import NO_BASE, NO_RETURN, travel
from port.games.powerbattle.rules.standing_orders import obey
from port.games.powerbattle.rules.state import Unit
from port.games.powerbattle.rules.views import View
from port.games.powerbattle.screens.model.commands import TurnCommands, TurnPresenter
from port.games.powerbattle.screens.model.human_turn import Aim, HumanTurn
from port.games.powerbattle.screens.model.unit_plans import Attack
from port.games.powerbattle.screens.model.wording import idle_summary
from port.toolkits.match_loop import await_host
from port.toolkits.program import Flow
from port.wording import counted, listed

_TASKS: dict[str, orders.Task] = {"explore": "explore", "return": "return", "rest": "rest"}
_AIMS: dict[str, Aim] = {"patrol": "patrol", "board": "board", "go to": "journey"}
_GROUP_STANCES: dict[str, orders.Stance] = {
    "wait": "waiting",
    "wait and next": "waiting",
    "sentry": "sentry",
    "prepare": "boarding",
}


class ArmyPresenter(TurnPresenter, Protocol):
    """What these commands need of the modern screen, besides."""

    def confirm(self, title: str, question: str, is_usual: bool = False) -> Flow[bool]:
        """Ask yes or no. Enter says yes only if that `is_usual`."""

    def show_undone(self, view: View) -> None:
        """Show the position that undo has returned to."""


class ArmyCommands(TurnCommands):
    """Carries out one command on the modern screen. All the orders that it gives are undone together."""

    def __init__(self, turn: HumanTurn, seat: Seat[View], presenter: ArmyPresenter) -> None:
        super().__init__(turn, seat, presenter)
        self._screen, self._has_checkpoint = presenter, False

    def _give(self, order: Order | None) -> Flow[bool]:
        is_first = not (self._has_checkpoint or isinstance(order, orders.EndTurn))
        if order and is_first and self._turn.allows(order):
            self._seat.checkpoint()
            self._turn.note_checkpoint()
            self._has_checkpoint = True
        return super()._give(order)

    def _next_unit(self, direction: int, any_unit: bool = False) -> Unit | None:
        if any_unit:
            return self._turn.next_unit(direction, any_unit)
        return self._turn.nearest_idle() if direction > 0 else self._turn.previous_idle()

    def _needs_orders(self, unit: Unit) -> bool:
        return self._turn.is_idle(unit)

    def select(self, unit: Unit | None) -> Flow[None]:
        turn = self._turn
        if unit and (reason := turn.take_reason_for_halt(unit)) and not turn.notice:
            turn.notice = f"{turn.world.type(unit).name}: {reason}"
        return super().select(unit)

    def select_first(self) -> Flow[None]:
        """Begin with a unit that has halted and needs orders, and say what is new."""
        turn, view = self._turn, self._turn.view
        halted = (turn.own_unit(halt.unit) for halt in turn.halts)
        first = next((unit for unit in halted if unit and turn.is_idle(unit)), None) or turn.nearest_idle()
        turn.notice = ""
        yield from self.select(first)
        others = {
            halt.unit: halt
            for halt in turn.halts
            if not (unit := turn.own_unit(halt.unit)) or not turn.is_idle(unit)
        }
        notices = [
            turn.notice,
            *(f"{view.tables.units[halt.unit_type].name}: {halt.reason}" for halt in [*others.values()][:2]),
        ]
        notices = [*filter(None, notices)] or [turn.opening_notice() if view.turns else ""]
        if kinds := production.just_unlocked(turn.world, turn.seat):
            notices.insert(
                0, f"New: {listed(view.tables.units[kind].name for kind in kinds)}! Press ? for more."
            )
        turn.notice = " ".join(notices)

    def run(self, command: str) -> Flow[None]:
        turn, group = self._turn, self._turn.group
        if command == "end turn":
            yield from self._end_turn()
        elif command == "end turn now":
            yield from self._give(orders.EndTurn())
        elif command == "undo":
            yield from self._undo()
        elif command.startswith("mark"):
            self._mark(command)
        elif command in ("next active", "previous active") and turn.aiming in ("strike", "board"):
            yield from self._next_target(1 if command == "next active" else -1)
        elif command in _TASKS:
            yield from self._assign(group, _TASKS[command])
        elif command in ("patrol", "board", "rally") or (command == "go to" and turn.marked):
            yield from self._aim(command, group)
        elif command == "wake":
            yield from self._wake(group)
        elif turn.marked and command in _GROUP_STANCES:
            yield from self._order_each(
                [orders.SetStance(unit.number, _GROUP_STANCES[command]) for unit in group]
            )
        elif turn.marked and command in ("level", "confirm") and not turn.aiming and group[0].is_city:
            if choice := (yield from self._screen.ask_product(group[0])):
                yield from self._order_each([orders.Produce(unit.number, choice.product) for unit in group])
        else:
            yield from super().run(command)

    def _end_turn(self) -> Flow[None]:
        turn = self._turn
        at_risk = [unit for unit in turn.view.units if is_lost_by_waiting(turn.view, turn.world, unit)]
        questions = [f"{idle_summary(turn.idle)}."] if turn.idle else []
        if at_risk:
            names = listed(turn.world.type(unit).name for unit in at_risk[:3])
            questions.append(f"By not moving, {names} will be left without the fuel to land.")
        if not questions or (
            yield from self._screen.confirm("END TURN", "\n".join([*questions, "End the turn?"]), True)
        ):
            yield from self._give(orders.EndTurn())
        elif at_risk or not (turn.active and turn.is_idle(turn.active)):
            yield from self.select(at_risk[0] if at_risk else turn.nearest_idle())

    def _undo(self) -> Flow[None]:
        turn, before = self._turn, self._turn.world.units
        try:
            self._seat.undo()
            if refused := (yield from await_host(self._seat)):
                raise IllegalOrderError(refused)
        except IllegalOrderError as refusal:
            turn.notice = str(refusal)
            return
        self._screen.show_undone(self._seat.view())
        changed = [unit for unit in turn.view.units if before.get(unit.number) != unit]
        turn.notice = "Undone."
        yield from self.select(min(changed, key=lambda unit: unit.carrier is not None, default=turn.active))

    def _mark(self, command: str) -> None:
        turn, unit = self._turn, self._turn.active
        if command == "mark idle":
            turn.mark(turn.idle)
            turn.notice = "" if turn.idle else "Nothing needs orders."
        elif unit and command == "mark type":
            turn.mark(
                each
                for each in turn.view.units
                if each.carrier is None and (each.kind == unit.kind or (each.is_city and unit.is_city))
            )
        elif unit:
            turn.toggle_mark(unit)

    def _targets(self) -> list[int]:
        """The hexes that Tab goes through while a strike or a carrier is being chosen."""
        turn, unit = self._turn, self._turn.group[0]
        if turn.aiming == "strike":
            return (
                [hex for hex in turn.plans.targets_at_hand if turn.plans.attack_on(hex, strikes=True)]
                if turn.plans
                else []
            )
        carriers = {each.hex for each in turn.view.units if self._carries_any(each, turn.group)}
        return sorted(carriers, key=lambda hex: (turn.world.geometry.distance(unit.hex, hex), hex))

    def _carries_any(self, carrier: Unit, units: Iterable[Unit]) -> bool:
        world = self._turn.world
        return any(
            cargo.can_carry(world, carrier, unit)
            and cargo.room(world, carrier) >= cargo.space_needed(world.type(unit))
            for unit in units
        )

    def _next_target(self, direction: int) -> Flow[None]:
        turn = self._turn
        if targets := self._targets():
            place = targets.index(turn.pointed) if turn.pointed in targets else min(-direction, 0)
            turn.pointed = targets[(place + direction) % len(targets)]
            yield from self._screen.show_hex(turn.pointed)

    def _aim(self, command: str, group: Sequence[Unit]) -> Flow[None]:
        turn = self._turn
        if not group:
            return
        if group[0].is_city != (command == "rally") and command != "go to":
            turn.notice = "A city cannot move." if group[0].is_city else "Only a city has a rally point."
            return
        turn.aiming = "rally" if group[0].is_city else _AIMS[command]
        turn.pointed = (turn.active or group[0]).hex
        if command == "board" and not self._targets():
            turn.aiming, turn.notice = None, "You have nothing with room to carry that."
        elif command == "board":
            turn.pointed = None
            yield from self._next_target(1)

    def _wake(self, group: Sequence[Unit]) -> Flow[None]:
        for unit in group:
            yield from self._give(orders.SetStance(unit.number, "awake"))
            if unit.is_city:
                yield from self._give(orders.Assign(unit.number, "rally"))
        self._turn.notice, self._turn.marked = "The orders are cancelled." if group else "", set()

    def _order_each(self, given: Sequence[Order]) -> Flow[None]:
        turn, done, refusal = self._turn, 0, ""
        for order in given:
            if (yield from self._give(order)):
                done += 1
            else:
                refusal = turn.notice
        turn.notice = (
            f"{done} of {len(given)} have the order. {refusal}".strip() if len(given) > 1 else refusal
        )
        turn.marked = set()
        yield from self._move_on()

    def _assign(self, group: Sequence[Unit], task: orders.Task, target: int | None = None) -> Flow[None]:
        """Give some units a standing order, and have them begin on it."""
        turn, halts, refusal = self._turn, len(self._turn.halts), ""
        if target is not None and task != "board":
            group = sorted(group, key=lambda unit: turn.world.geometry.distance(unit.hex, target))
        turn.is_automatic = len(group) > 1
        for unit in group:
            if reason := legality.why_illegal(turn.world, orders.Assign(unit.number, task, target)):
                refusal = reason
            elif turn.own_unit(unit.number):
                standing = orders.StandingOrder(task, target, unit.hex if task == "patrol" else None)
                yield from self._follow(obey(lambda: turn.view, unit.number, standing, is_new=True))
        turn.is_automatic, turn.marked = False, set()
        reasons = [halt.reason for halt in turn.halts[halts:]]
        units = [turn.own_unit(unit.number) for unit in group]
        busy = sum(
            bool(unit and ((unit.standing and unit.standing.task == task) or unit.carrier is not None))
            for unit in units
        )
        if len(group) > 1:
            turn.notice = f"{busy} of {len(group)} have the order. {refusal}".strip()
        elif group:
            turn.notice = refusal or (
                reasons[-1]
                if reasons
                else f"{turn.world.type(group[0]).name}: {turn.activity(units[0] or group[0])}."
            )
        if busy or not (refusal or reasons) or len(group) > 1:
            yield from self._move_on()

    def _follow(self, steps: Iterable[Order | JourneyHalted]) -> Flow[None]:
        for step in steps:
            if isinstance(step, JourneyHalted):
                self._turn.note_halt(step)
            elif not (yield from self._give(step)):
                return

    def choose_hex(self, hex: int, selects: bool) -> Flow[None]:
        turn, unit, aiming, group = self._turn, self._turn.active, self._turn.aiming, self._turn.group
        own = [each for each in turn.world.at(hex) if each.owner == turn.seat]
        carrier = next((each for each in own if self._carries_any(each, group)), None)
        if aiming in ("patrol", "board", "rally") or (turn.marked and (aiming or not (selects and own))):
            turn.aiming = None
            yield from self._send_group(
                group, hex, aiming, carrier if aiming == "board" or not aiming else None
            )
            return
        turn.marked = set()
        is_in_city = turn.world.in_own_city(turn.seat, hex)
        if (
            unit
            and carrier
            and not (selects or aiming or is_in_city or hex == unit.hex or unit.carrier is not None)
        ):
            yield from self._assign([unit], "board", carrier.number)
        elif (
            unit
            and not aiming
            and not (selects and own and own != [unit])
            and (attack := turn.attack_on(hex))
        ):
            turn.forcing = False
            yield from self._attack(unit, attack)
        elif unit and not aiming and not own and not unit.is_city and turn.sees_enemy_at(hex):
            turn.forcing, turn.notice = False, self._why_no_attack(unit, hex)
        else:
            yield from super().choose_hex(hex, selects)

    def _why_no_attack(self, unit: Unit, hex: int) -> str:
        world = self._turn.world
        if world.geometry.distance(unit.hex, hex) <= 1:
            return legality.why_illegal(world, orders.Move(unit.number, hex, forced=True)) or ""
        is_gun = legality.strike_range(world, unit) >= legality.MIN_RANGE
        refusal = legality.why_not_fire(world, unit, hex) if is_gun else combat.why_not_attack(world)
        return refusal or "It knows no way to attack there. With m it goes as near as it can."

    def _send_group(
        self, group: Sequence[Unit], hex: int, aiming: str | None, carrier: Unit | None
    ) -> Flow[None]:
        turn = self._turn
        if group and group[0].is_city:
            yield from self._order_each(
                [orders.Assign(city.number, "rally", None if hex == city.hex else hex) for city in group]
            )
            whose = group[0].name if len(group) == 1 else counted(len(group), "city")
            is_ended = [city.hex for city in group] == [hex]
            turn.notice = "It has no rally point." if is_ended else f"New units of {whose} will go there."
        elif carrier and (aiming == "board" or not turn.world.in_own_city(turn.seat, hex)):
            yield from self._assign(group, "board", carrier.number)
            if cargo.loads_only_in_cities(
                turn.view.rules, turn.world.type(carrier)
            ) and not turn.world.is_city_site(hex):
                turn.notice += f" The {turn.world.type(carrier).name} loads only in a city."
        elif aiming == "board":
            turn.notice = "Nothing there has room to carry that."
        else:
            yield from self._assign(group, "patrol" if aiming == "patrol" else "go", hex)

    def _attack(self, unit: Unit, attack: Attack) -> Flow[None]:
        """Close in and attack. A journey that cannot get there in this turn will halt before the enemy."""
        turn, number = self._turn, unit.number
        if attack.approach and not attack.is_strike:
            yield from self.travel(unit, attack.target, forced=True)
        elif attack.is_strike:
            if attack.approach:
                halts = len(turn.halts)
                yield from self._journey(unit, attack.approach[-1], "searched", forced=False)
                if len(turn.halts) > halts or not turn.allows(orders.Fire(number, attack.target)):
                    yield from self._move_on()
                    return
            yield from self._order_unit(orders.Fire(number, attack.target))
        else:
            yield from self._order_unit(orders.Move(number, attack.target, forced=True))

    def _order_unit(self, order: Order | None) -> Flow[None]:
        """Ask before a step that would take a unit past its point of no return, or its last fuel."""
        turn, plans = self._turn, self._turn.plans
        if (
            isinstance(order, orders.Move)
            and plans
            and turn.world.type(plans.unit).fuel
            and turn.allows(order)
        ):
            unit, fuel_range = plans.unit, plans.fuel_range
            attacks = movement.is_attack(turn.world, unit, order)
            hex, fuel = next(fuel_range.along([order.to], attacks))
            falls = turn.world.type(unit).flies and not fuel
            crosses = fuel_range.can_return(unit.hex, unit.fuel) and not fuel_range.can_return(hex, fuel)
            if (falls or crosses) and not (yield from self._confirm_no_return(unit, falls)):
                return
        yield from super()._order_unit(order)

    def _confirm_no_return(self, unit: Unit, falls: bool = False) -> Flow[bool]:
        name = self._turn.world.type(unit).name
        fate = "use its last fuel, and be lost" if falls else "not have the fuel to get back to a base"
        return self._screen.confirm("NO RETURN", f"The {name} will {fate}. Go on all the same?")

    def travel(
        self, unit: Unit, goal: int, route: orders.Route = "searched", forced: bool = False
    ) -> Flow[None]:
        """A unit that halts at its point of no return stays active, so that the warning is seen with it."""
        if (yield from self._journey(unit, goal, route, forced)):
            yield from self._move_on()

    def _journey(self, unit: Unit, goal: int, route: orders.Route, forced: bool) -> Flow[bool]:
        """Returns whether the next unit may be chosen."""
        turn, plans, halts = self._turn, self._turn.plans, len(self._turn.halts)
        if route == "searched" and plans and (path := plans.path_to(goal)) and not path[0].is_safe:
            if not (yield from self._confirm_no_return(unit)):
                return False
            route = "one-way"
        before = turn.view
        yield from self._follow(travel(lambda: turn.view, unit.number, goal, True, route, forced))
        moved = turn.own_unit(unit.number)
        if moved and moved.goal == goal and turn.view is not before:
            turn.notice = f"The {turn.world.type(unit).name} goes on next turn."
        if moved and turn.halts[halts:] and turn.halts[-1].reason.endswith((NO_RETURN, NO_BASE)):
            notice = turn.notice
            if is_airborne(turn.world, moved) and notice.endswith(NO_RETURN):
                yield from self._give(orders.Assign(unit.number, "hover"))
                notice += " It will turn for home, unless you send it on."
            turn.notice = notice
            return False
        return turn.view is not before or unit.stance != "awake"
