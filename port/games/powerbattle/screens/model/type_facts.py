"""What each type of unit is for, and when it unlocks. All of it is worked out from the game's own tables."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from port.engine.chance import Chance
from port.games.powerbattle.rules import blows, cargo, combat, construction, legality, movement, production
from port.games.powerbattle.rules.blow_odds import damage_chances
from port.games.powerbattle.rules.rule_sets import RuleSet
from port.games.powerbattle.rules.state import Grid, State, Unit
from port.games.powerbattle.rules.tables import BUILDABLE, CITY_TERRAIN, BattleType, RuleTables, Special
from port.games.powerbattle.rules.views import View
from port.games.powerbattle.rules.world import World
from port.wording import counted, listed

KIND_WORDS = {
    BattleType.AIR: "aircraft",
    BattleType.GROUND: "ground unit",
    BattleType.SEA: "ship",
    BattleType.SUB: "submarine",
}
_PLURALS = "aircraft", "ground units", "ships", "submarines"
_NAMED = 3
"""How many other types are named as its best targets, and as its worst enemies."""


@lru_cache(maxsize=2)
def _harm(tables: RuleTables, rules: RuleSet) -> NDArray[np.float64]:
    """By striker and target, the mean damage of one close combat or one turn's strikes, on a field."""
    ground = Grid(np.full(64, construction.FIELD, np.uint16))
    world = World(State(Chance(0), tables, 8, 8, ground, [], 10, 10, rules=rules))
    units, harm = [Unit(kind, 0, kind, 0, 1) for kind in BUILDABLE], np.zeros((BUILDABLE.stop,) * 2)

    def mean_blow(striker: Unit, target: Unit, ranged: bool) -> float:
        chances = damage_chances((*blows.strengths(world, striker, target, ranged), rules.whole_number_blows))
        return float(chances @ np.arange(len(chances)))

    for striker in units:
        stats = world.type(striker)
        for target in units:
            shots = stats.shots * (max(stats.reach, stats.levelled_reach) >= legality.MIN_RANGE)
            harm[striker.kind, target.kind] = max(
                combat.ROUNDS * mean_blow(striker, target, False),
                shots and shots * mean_blow(striker, target, True),
            )
    return harm


def _highest(view: View, scores: NDArray[np.float64]) -> str:
    kinds = [kind for kind in np.argsort(-scores, kind="stable")[:_NAMED].tolist() if scores[kind] > 0]
    return listed(view.tables.units[kind].name for kind in kinds)


def _passengers(view: View, world: World, kind: int) -> list[int]:
    carrier = Unit(1, 0, kind, 0, 1)
    return [other for other in BUILDABLE if cargo.can_carry(world, carrier, Unit(2, 0, other, 0, 1))]


def role(view: View, world: World, kind: int) -> str:
    """A type's main use, in a word or two."""
    stats, strongest = view.tables.units[kind], max(view.tables.units[kind].attack)
    if _passengers(view, world, kind) and strongest <= max(stats.defence) // 2:
        return "Ferries units"
    if stats.specials & (Special.ROAD | Special.BRIDGE):
        return "Builds works"
    if stats.reach >= legality.MIN_RANGE and stats.shots and stats.ranged_modifier > 10:
        return "Strikes from afar"
    if stats.flies and stats.city_attack > 10:
        return "Bombs cities"
    if any(view.tables.units[other].flies for other in _passengers(view, world, kind)):
        return "Carries aircraft"
    if stats.battle == BattleType.GROUND and stats.city_attack and not stats.reach:
        return "Fights vehicles" if stats.light_ground_modifier < 10 else "Takes cities"
    return f"Fights {_PLURALS[stats.attack.index(strongest)]}" if strongest else "Scouts"


def abilities(view: View, world: World, kind: int) -> list[str]:
    """Sentences on what a type can do."""
    stats, types, said = view.tables.units[kind], view.tables.units, []
    harm = _harm(view.tables, view.rules)
    shares = harm[kind] / [max(each.hits, 1) for each in types[: BUILDABLE.stop]]
    advantage = harm[kind] / np.maximum(harm.mean(axis=0), 0.1)
    if best := _highest(view, np.minimum(shares, 0.5) * advantage):
        said.append(f"It is at its best against {best}.")
    if worst := _highest(view, harm[:, kind]):
        said.append(f"It has most to fear from {worst}.")
    if (reach := max(stats.reach, stats.levelled_reach)) >= legality.MIN_RANGE and stats.shots:
        shots = "once" if stats.shots == 1 else f"{stats.shots} times"
        said.append(f"It strikes {shots} a turn, up to {reach} hexes away, with no blow in return.")
    if passengers := _passengers(view, world, kind):
        where = "only in a city" if cargo.loads_only_in_cities(view.rules, stats) else "anywhere"
        names = listed(types[other].name for other in passengers)
        what = names if len(passengers) <= 6 else listed(_PLURALS[types[each].battle] for each in passengers)
        said.append(f"It carries {what}, and loads {where}.")
    if carriers := [types[other].name for other in BUILDABLE if kind in _passengers(view, world, other)]:
        jump = ", and it has a parachute" if stats.specials & Special.PARACHUTE else ""
        said.append(f"{listed(carriers)} can carry it{jump}.")
    if stats.city_attack:
        said.append("It can capture a free city.")
    modifiers = {"in a city": stats.city_attack, "on foot": stats.light_ground_modifier}
    if changes := [
        f"{10 * tenths}% against those {who}" for who, tenths in modifiers.items() if tenths != 10
    ]:
        said.append(f"Its attack is {listed(changes)}.")
    if works := [f"a {work}" for work, rule in construction.WORKS.items() if stats.specials & rule.ability]:
        said.append(f"It can make {listed(works)}.")
    if stats.can_level:
        said.append(f"It can {'dive' if stats.battle >= BattleType.SEA else 'hide'}.")
    if stats.specials & Special.IDLE_IN_CITY:
        said.append(f"It does not {'fight' if view.rules.attacker_idles_in_city else 'defend'} from a city.")
    if stats.flies and stats.fuel:
        said.append(f"A full tank takes it {stats.fuel // 2} hexes out and back.")
    return said + _terrain_notes(view, kind)


def _terrain_notes(view: View, kind: int) -> list[str]:
    stats = view.tables.units[kind]
    if stats.flies:
        return []
    open_to_it = [
        terrain
        for number, terrain in enumerate(view.tables.terrain)
        if terrain.allows & stats.movement
        and number not in CITY_TERRAIN
        and movement.step_cost(stats, terrain) <= stats.moves
    ]
    harmful = (
        terrain
        for terrain in open_to_it
        if terrain.threat > stats.threat_defence + view.rules.one_threat_roll
    )
    names = listed(terrain.name.split(" ")[0].lower() for terrain in harmful)
    return [f"Some kinds of {names} can hurt it."] if names else []


def unlocking(view: View, world: World, kind: int) -> str:
    """When a type can be built."""
    left = production.turns_to_unlock(world, view.seat or 0, kind)
    if left > 0:
        return f"Unlocks in {counted(left, 'turn')}, at tech {view.tech + left}."
    return f"Unlocked at tech {view.tech + left}." if view.tech + left else "Can be built from the start."
