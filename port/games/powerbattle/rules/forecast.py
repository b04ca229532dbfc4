"""What an attack or a strike is likely to cost each side, from what the attacker's owner knows.

Give it `views.known_world(view)`. An enemy's experience is not known, so it counts as a recruit, and units
that are not seen are not counted. Every way in which the fight can go is followed, with its exact chance,
unless the stacks are large.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from msgspec.structs import replace

from port.games.powerbattle.rules import blows, combat, movement
from port.games.powerbattle.rules.blow_odds import Blow, damage_at, damage_chances, survival
from port.games.powerbattle.rules.losses import leaves_ghosts
from port.games.powerbattle.rules.state import Unit
from port.games.powerbattle.rules.tables import SMALLEST_CITY
from port.games.powerbattle.rules.world import World

_MOST_STEPS = 20_000
"""Of one blow on one branch. A fight that needs more is sampled instead."""
_SAMPLED_BLOWS, _SAMPLES = 40_000, range(20, 1000)
_NEGLIGIBLE = 1e-12
_UNSEEN = 0
"""In a roster, a unit that takes no part. No unit has this number."""
_Slot: TypeAlias = tuple[int, int, int]
"""When a blow comes: the side that strikes, and the striker's and the target's places in their lines."""
_Wounds: TypeAlias = tuple[Blow, ...] | Literal["standing", "dead"]
"""The blows that a unit has survived, sorted. `standing` is a smallest city with no hit points left."""


class UnitOdds(NamedTuple):
    """What a fight is likely to cost one unit."""

    unit: Unit
    loss: float
    """The mean of the hit points that it loses, counting no more than it has."""
    destroyed: float
    """The chance that it is destroyed, from 0 to 1."""


class SideOdds(NamedTuple):
    """What a fight is likely to cost the units of one hex."""

    units: tuple[UnitOdds, ...]
    destroyed: float
    """The chance that every one of them is destroyed."""

    @property
    def loss(self) -> float:
        return sum(each.loss for each in self.units)

    @property
    def hits(self) -> int:
        """The hit points that the side has before the fight."""
        return sum(max(each.unit.hits, 0) for each in self.units)


class Forecast(NamedTuple):
    """What a fight is likely to cost both sides."""

    ours: SideOdds
    theirs: SideOdds
    is_exact: bool = True
    """False if the stacks are so large that the fight was sampled, by a generator of its own."""


class _Branch(NamedTuple):
    """One way in which a fight can have gone so far. Units are named by their places in `_Fight.units`."""

    wounds: tuple[_Wounds, ...]
    experience: tuple[int, ...]
    lines: tuple[tuple[int, ...], ...]
    """For each side, those who are in the fight, in the order in which they strike and are struck."""
    roster: tuple[int, ...]
    """The numbers in the attacker's list that can change its side's order, if the last unit fills a gap."""


class _Ending(NamedTuple):
    """One way in which a fight can end."""

    chance: float
    wounds: tuple[_Wounds, ...]
    damage: Sequence[float]
    """To each unit that has hit points left."""


class _Fight:
    """Follows `combat.Fight` down every branch at once. A branch splits where a blow may kill."""

    def __init__(
        self, world: World, attacker: Unit, ours: list[Unit], theirs: list[Unit], ranged: bool
    ) -> None:
        self._world, self.units, self._count, self._is_ranged = world, ours + theirs, len(ours), ranged
        self._is_idle = [combat.is_idle(world, unit, unit.number == attacker.number) for unit in self.units]
        self._blows: dict[tuple[int, int, int, int], Blow] = {}
        self._sides = tuple(range(len(ours))), tuple(range(len(ours), len(self.units)))
        self._first = _Branch(
            tuple(() if unit.hits > 0 else "standing" for unit in self.units),
            tuple(unit.experience for unit in self.units),
            self._sides,
            self._roster(ours) if world.rules.last_unit_fills_gap and len(ours) > 2 else (),
        )

    def _roster(self, ours: list[Unit]) -> tuple[int, ...]:
        """The numbers of the units that may be lost, and of as many from the end of their owner's list."""
        at_risk = {each.number for unit in ours for each in (unit, *self._world.cargo(unit))}
        numbers = [unit.number for unit in self._world.owned(ours[0].owner)]
        head, tail = numbers[: -len(at_risk)], numbers[-len(at_risk) :]
        return (
            *(each for each in head if each in at_risk),
            *(each if each in at_risk else _UNSEEN for each in tail),
        )

    def _pair(self, branch: _Branch, slot: _Slot) -> tuple[int, int] | None:
        """The striker and the target of a blow, if it is struck on this branch."""
        side, rank, place = slot
        strikers, targets = branch.lines[side], branch.lines[1 - side]
        if rank >= len(strikers) or place >= len(targets) or self._is_idle[striker := strikers[rank]]:
            return None
        target = targets[place]
        return (
            None if branch.wounds[striker] == "dead" or branch.wounds[target] == "dead" else (striker, target)
        )

    def _blow(self, branch: _Branch, striker: int, target: int) -> Blow:
        key = striker, target, branch.experience[striker], branch.experience[target]
        if (blow := self._blows.get(key)) is None:
            one, other = (replace(self.units[each], experience=branch.experience[each]) for each in key[:2])
            attack, defence = blows.strengths(self._world, one, other, self._is_ranged)
            blow = self._blows[key] = attack, defence, self._world.rules.whole_number_blows
        return blow

    def _every_ending(self, slots: Sequence[_Slot]) -> list[_Ending] | None:
        """Returns None if there are too many."""
        branches, ended, steps = {self._first: 1.0}, defaultdict[_Branch, float](float), 0
        for slot in slots:
            if (steps := steps + len(branches)) > _MOST_STEPS:
                return None
            after = defaultdict[_Branch, float](float)
            for branch, weight in branches.items():
                if (pair := self._pair(branch, slot)) is None:
                    after[branch] += weight
                    continue
                survived, chance = self._survive(branch, *pair)
                if weight * chance > _NEGLIGIBLE:
                    after[survived] += weight * chance
                if weight * (1 - chance) > _NEGLIGIBLE:
                    felled = self._fell(branch, *pair)
                    (ended if _is_over(felled) else after)[felled] += weight * (1 - chance)
            branches = after
        return [
            _Ending(weight, branch.wounds, list(map(_mean_damage, self.units, branch.wounds)))
            for branch, weight in (*ended.items(), *branches.items())
        ]

    def _sampled_endings(self, slots: Sequence[_Slot]) -> Iterator[_Ending]:
        count = min(max(_SAMPLED_BLOWS // len(slots), _SAMPLES.start), _SAMPLES.stop)
        for rolls in np.random.default_rng(0).random((count, len(slots))).tolist():
            branch, damage = self._first, [0] * len(self.units)
            for slot, roll in zip(slots, rolls, strict=True):
                if (pair := self._pair(branch, slot)) and (
                    hurt := damage_at(self._blow(branch, *pair), roll)
                ):
                    damage[pair[1]] += hurt
                    if damage[pair[1]] >= self.units[pair[1]].hits:
                        branch = self._fell(branch, *pair)
                        if _is_over(branch):
                            break
            yield _Ending(1 / count, branch.wounds, damage)

    def _survive(self, branch: _Branch, striker: int, target: int) -> tuple[_Branch, float]:
        """The branch in which a blow does not take the target's last hit point, and its chance."""
        wounds, blow = branch.wounds, self._blow(branch, striker, target)
        if isinstance(before := wounds[target], str):
            return branch, float(damage_chances(blow)[0])
        hits, taken = self.units[target].hits, tuple(sorted((*before, blow)))
        chance = survival(hits, taken).chance / survival(hits, before).chance
        wounds = *wounds[:target], taken, *wounds[target + 1 :]
        return _Branch(wounds, branch.experience, branch.lines, branch.roster), chance

    def _fell(self, branch: _Branch, striker: int, target: int) -> _Branch:
        """The branch in which a blow leaves the target no hit points."""
        world, victim, side = self._world, self.units[target], int(target >= self._count)
        wounds, experience, lines = list(branch.wounds), list(branch.experience), list(branch.lines)
        if world.type(victim).hits >= world.type(self.units[striker]).hits:
            experience[striker] = min(experience[striker] + 1, combat.MAX_EXPERIENCE)
        rest, roster = [each for each in lines[side] if each != target], branch.roster
        companions = [each for each in rest if self.units[each].owner == victim.owner]
        stands = victim.kind == SMALLEST_CITY and world.rules.smallest_city_stands and companions
        wounds[target] = "standing" if stands else "dead"
        if not stands and world.rules.dead_leave_at_once:
            if leaves_ghosts(world, victim, [self.units[each] for each in companions]):
                rest = [each for each in rest if each not in companions]
            if roster and not side:
                roster = self._roster_without(roster, victim)
                rest.sort(key=lambda each: roster.index(self.units[each].number))
            lines[side] = tuple(rest)
        return _Branch(tuple(wounds), tuple(experience), tuple(lines), roster)

    def _roster_without(self, roster: tuple[int, ...], victim: Unit) -> tuple[int, ...]:
        left = list(roster)
        for lost in (*self._world.cargo(victim), victim):
            left[left.index(lost.number)] = left[-1]
            del left[-1]
        return tuple(left)

    def forecast(self, sweeps: Sequence[int], doomed: Unit | None = None) -> Forecast:
        """In each of `sweeps` that side's units strike. `doomed` is lost afterwards, however it goes."""
        sizes = [range(len(side)) for side in self._sides]
        slots = [(side, rank, place) for side in sweeps for rank in sizes[side] for place in sizes[1 - side]]
        endings = self._every_ending(slots) if min(map(len, sizes)) < 3 else None
        losses, deaths, wiped_out = [0.0] * len(self.units), [0.0] * len(self.units), [0.0, 0.0]
        for weight, all_wounds, damage in endings or self._sampled_endings(slots):
            survivors = [False, False]
            for place, (unit, wounds) in enumerate(zip(self.units, all_wounds, strict=True)):
                if doomed and unit.number == doomed.number:
                    wounds = "dead"
                losses[place] += weight * (max(unit.hits, 0) if isinstance(wounds, str) else damage[place])
                if wounds == "dead":
                    deaths[place] += weight
                else:
                    survivors[place >= self._count] = True
            for side in (0, 1):
                wiped_out[side] += weight * (not survivors[side] and bool(self._sides[side]))
        ours, theirs = (
            SideOdds(tuple(UnitOdds(self.units[each], losses[each], deaths[each]) for each in side), chance)
            for side, chance in zip(self._sides, wiped_out, strict=True)
        )
        return Forecast(ours, theirs, endings is not None)


def _is_over(branch: _Branch) -> bool:
    return any(all(branch.wounds[each] == "dead" for each in line) for line in branch.lines)


def _mean_damage(unit: Unit, wounds: _Wounds) -> float:
    return 0 if isinstance(wounds, str) else survival(unit.hits, wounds).mean_damage


def forecast_attack(world: World, attacker: Unit, hex: int) -> Forecast:
    """The close combat of a unit, and its owner's others in its hex, against the enemies in `hex`.

    The attacker may be a copy that has been put in another hex, to ask about an attack from there.
    """
    others = [
        unit
        for unit in world.at(attacker.hex)
        if unit.owner == attacker.owner and unit.number != attacker.number
    ]
    ours = world.in_list_order([attacker, *others]) if others else [attacker]
    theirs = [unit for unit in world.at(hex) if world.is_enemy(attacker.owner, unit.owner)]
    sweeps = () if world.protected or attacker.ghost else (0, 1) * combat.ROUNDS
    spent = replace(attacker, fuel=max(attacker.fuel - movement.uses_fuel(world, attacker, hex, True), 0))
    fight = _Fight(world, attacker, ours, _in_known_order(theirs), ranged=False)
    return fight.forecast(sweeps, attacker if movement.is_falling(world, spent) else None)


def forecast_strike(world: World, gun: Unit, hex: int) -> Forecast:
    """One shot from a distance at the units in a hex."""
    fight = _Fight(world, gun, [gun], _in_known_order(world.at(hex)), ranged=True)
    return fight.forecast(() if world.protected else (0,))


def _in_known_order(enemies: list[Unit]) -> list[Unit]:
    """A view numbers its enemies downwards, in the order of their list if the rules show that."""
    return sorted(enemies, key=lambda unit: abs(unit.number))
