"""A turn of a troop or a warship."""

from port.games.powerbattle.opponent.crew import Crew, Orders
from port.games.powerbattle.opponent.ferries import Ferries
from port.games.powerbattle.opponent.lore import Role
from port.games.powerbattle.opponent.objectives import Aim, Objective

_FURTHEST_RETREAT = 7
"""A troop that is further from home than this mends slowly in the field."""
_ERRANDS = 3


def _holds_the_city(crew: Crew) -> bool:
    """The last troop in a city that the enemy is near stays in it, and fights from there."""
    survey, unit = crew.survey, crew.unit
    if crew.role != Role.TROOP or not survey.menaced[unit.hex] or not crew.at_home:
        return False
    others = (each for each in survey.world.at(unit.hex) if not each.is_city and each.number != unit.number)
    armed = survey.lore.blows[unit.kind] @ survey.met > 0.15 * survey.met.sum()
    return bool(armed) and not any(survey.lore.roles[each.kind] == Role.TROOP for each in others)


def command(crew: Crew, ferries: Ferries) -> Orders[None]:
    objectives = crew.objectives
    for _ in range(_ERRANDS):
        objectives.refresh()
        settling = crew.number in objectives.settlers
        if not settling:
            yield from crew.fight()
            if not crew.can_step() or _holds_the_city(crew):
                break
            if crew.needs_home(_FURTHEST_RETREAT if crew.role == Role.TROOP else 60):
                yield from crew.follow(crew.way_home())
                break
        objective = objectives.choose(crew.unit)
        if objective is None and crew.role == Role.TROOP:
            yield from ferries.muster(crew)
            break
        if crew.role == Role.WARSHIP and not _is_pressing(crew, objective):
            objective = ferries.escort_duty(crew.unit) or objective
        if objective is None or not (yield from crew.pursue(objective)) or not crew.can_step():
            break
    yield from crew.take_cover()


def _is_pressing(crew: Crew, objective: Objective | None) -> bool:
    if objective is None or objective.aim == Aim.EXPLORE:
        return False
    near = 2 * crew.survey.lore.pace[crew.unit.kind] + objective.reach
    return objective.aim == Aim.SETTLE or crew.survey.shape.distance(crew.unit.hex, objective.hex) <= near
