"""How a computer buys its team."""

from collections.abc import Sequence

from port.engine.chance import Chance
from port.engine.contract import Controller
from port.games.crush.rules.species import SPECIES_NAMES, SpeciesName, species
from port.games.crush.rules.state import SQUAD_SIZE

_NOISE: dict[Controller, float] = {"easy": 0.7, "normal": 0.25, "hard": 0.1, "expert": 0.02}
"""How far chance sways what each level buys."""
_USUAL_RUNNERS = 0, 1, 3, 6
_RUNNERS = {"expert": (0, 1, 2, 3, 4, 7)}
"""The places in a squad that go to runners."""
_MOST_BLOCKERS_OF_A_KIND = 2
_FAVOUR = 1.3
"""How much more a club thinks of a species that it favours."""


def runner_rating(name: SpeciesName) -> float:
    """How good a species is at carrying the ball. The best come to about 1."""
    scores = species(name).attributes
    return (
        scores["AP"] + 0.5 * scores["HD"] + 0.6 * scores["DA"] + 0.7 * scores["CH"] + 0.3 * scores["TG"]
    ) / 165


def blocker_rating(name: SpeciesName) -> float:
    """How good a species is at checking. The best come to about 1."""
    scores = species(name).attributes
    return (
        scores["CH"] + 0.5 * scores["ST"] + 0.4 * scores["TG"] + 0.4 * scores["RF"] + 0.5 * scores["AP"]
    ) / 155


def all_round_rating(name: SpeciesName) -> float:
    """The expert's view of a blocker, who must also keep up, stay on his feet and sometimes carry."""
    scores = species(name).attributes
    fighting = 1.2 * scores["CH"] + 0.2 * scores["ST"] + 0.7 * scores["TG"] + 0.4 * scores["RF"]
    return (fighting + 0.6 * scores["AP"] + 0.3 * scores["HD"] + 0.5 * scores["DA"]) / 200


def best_buy(
    level: Controller,
    runner: bool,
    allowance: float,
    chance: Chance,
    favoured: Sequence[SpeciesName] = (),
    squad: Sequence[SpeciesName] = (),
) -> SpeciesName | None:
    """The species that a level likes best as a runner or a blocker, if it can afford any."""
    blocking = all_round_rating if level == "expert" else blocker_rating
    noise, merit = _NOISE.get(level, _NOISE["easy"]), runner_rating if runner else blocking
    affordable = [name for name in SPECIES_NAMES if species(name).cost <= allowance]
    if level == "expert" and not runner:
        affordable = [
            each for each in affordable if squad.count(each) < _MOST_BLOCKERS_OF_A_KIND or each in favoured
        ]
    swayed = {
        name: merit(name) * (1 + noise * chance.fraction()) * (_FAVOUR if name in favoured else 1)
        for name in affordable
    }
    return max(swayed, key=swayed.__getitem__, default=None)


def buy_team(
    level: Controller, treasury: int, chance: Chance, favoured: Sequence[SpeciesName] = ()
) -> tuple[SpeciesName, ...]:
    """A squad in its order of warping in: runners and blockers by turns, with money kept for nine."""
    cheapest, squad = min(species(each).cost for each in SPECIES_NAMES), list[SpeciesName]()
    for place in range(SQUAD_SIZE):
        allowance = min(
            treasury - cheapest * (SQUAD_SIZE - place - 1), 1.35 * treasury / (SQUAD_SIZE - place)
        )
        wanted = [favoured[place % len(favoured)]] if favoured else []
        if name := best_buy(
            level, place in _RUNNERS.get(level, _USUAL_RUNNERS), allowance, chance, wanted, squad
        ):
            squad.append(name)
            treasury -= species(name).cost
    return tuple(squad)
