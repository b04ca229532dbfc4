"""The computer's play. The original's levels are part of the rules, and only ask for their turn."""

from collections.abc import Generator

from port.engine.chance import Chance
from port.engine.computers import Opponent
from port.engine.contract import Controller, Order
from port.games.superdom.opponent.expert import Expert
from port.games.superdom.rules.orders import PlayOriginal
from port.games.superdom.rules.state import View


class OriginalLevel:
    """One of the original's levels. Its one order has the rules play its part of the phase."""

    def decide(self, view: View) -> Generator[None, None, Order]:
        yield
        return PlayOriginal()


def create(level: Controller, chance: Chance) -> Opponent[View]:
    return Expert() if level == "expert" else OriginalLevel()
