"""Buying a team."""

from port.engine.chance import Chance
from port.engine.contract import Controller
from port.games.crush.opponent.temper import TEMPERS
from port.games.crush.rules.species import SPECIES_NAMES, SpeciesName, species
from port.games.crush.rules.state import SQUAD


def as_runner(name: SpeciesName) -> float:
    scores = species(name).attributes
    return (
        scores["AP"] + 0.5 * scores["HD"] + 0.6 * scores["DA"] + 0.7 * scores["CH"] + 0.3 * scores["TG"]
    ) / 165


def as_blocker(name: SpeciesName) -> float:
    scores = species(name).attributes
    return (
        scores["CH"] + 0.5 * scores["ST"] + 0.4 * scores["TG"] + 0.4 * scores["RF"] + 0.5 * scores["AP"]
    ) / 155


def buy_team(level: Controller, treasury: int, chance: Chance) -> tuple[SpeciesName, ...]:
    """Runners and blockers by turns, in the order of warping in, always with money kept for a full squad."""
    taste, cheapest = (
        TEMPERS.get(level, TEMPERS["easy"]).taste,
        min(species(each).cost for each in SPECIES_NAMES),
    )
    squad: list[SpeciesName] = []
    for place in range(SQUAD):
        left, merit = SQUAD - place, as_blocker if place in (2, 4, 5, 7, 8) else as_runner
        allowance = min(treasury - cheapest * (left - 1), 1.35 * treasury / left)
        swayed = {
            name: merit(name) * (1 + taste * chance.fraction())
            for name in SPECIES_NAMES
            if species(name).cost <= allowance
        }
        if swayed:
            squad.append(max(swayed, key=swayed.__getitem__))
            treasury -= species(squad[-1]).cost
    return tuple(squad)
