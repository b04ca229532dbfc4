"""A quick battle: equal armies, face to face, on a small generated map."""

from collections.abc import Sequence

from port.engine.contract import Controller
from port.games.powerbattle.maps.battlefield import OWNED_EACH, generate_battlefield
from port.games.powerbattle.rules.rule_sets import RuleSetName
from port.games.powerbattle.rules.setup import team_numbers, usual_names
from port.games.powerbattle.setups.scenario import CITY, Placement, Scenario, ScenarioPlayer

_ARMY = "Panzer", "H. Panzer", "Panzer", "Mech Inf", "AntiTank", "Infantry", "Infantry", "Artillery"
"""From the front backwards."""
_AIRCRAFT, _PRODUCTS = ("Fighter", "Bomber"), ("H. Panzer", "Panzer", "Mech Inf")
_TECH, _PRODUCTION_FACTOR, _TURN_LIMIT = 45, 5, 60
_CITY_SHARES = {2: 80, 3: 60, 4: 50}
"""By the number of sides. More than four need 40."""
_BRIEFING = (
    "The armies are equal and already face each other, and your cities are at work. Scout with the Fighter, "
    "strike with the tanks and guns, and send infantry to the free cities."
)


def quick_battle(
    seed: int, controllers: Sequence[Controller], rules: RuleSetName = "program", teams: Sequence[int] = ()
) -> Scenario:
    """`teams` only decide the share of the cities that wins."""
    sides = len(set(team_numbers(teams))) or len(controllers)
    field = generate_battlefield(seed, len(controllers))
    width = field.tile_map.shape[1]
    first_players = [
        *((name, hex, "") for name, hex in zip(_ARMY, field.camp, strict=False)),
        *((name, hex, "") for name, hex in zip(_AIRCRAFT, field.camp[len(_ARMY) :], strict=False)),
        *((CITY, hex, product) for hex, product in zip(field.cities[:OWNED_EACH], _PRODUCTS, strict=True)),
    ]
    return Scenario(
        title="Quick battle",
        briefing=_BRIEFING,
        rules=rules,
        turn_limit=_TURN_LIMIT,
        city_share=_CITY_SHARES.get(sides, 40),
        production_factor=_PRODUCTION_FACTOR,
        players=tuple(
            ScenarioPlayer(name, controller, tech=_TECH)
            for name, controller in zip(usual_names(controllers), controllers, strict=True)
        ),
        units=tuple(
            Placement(seat + 1, name, (image[hex] % width, image[hex] // width), makes=product)
            for seat, image in enumerate(field.images.tolist())
            for name, hex, product in first_players
        ),
    ).with_map(field.tile_map)
