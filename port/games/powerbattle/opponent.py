"""PowerBattle has no computer player but `random`, which the engine supplies."""

from typing import NoReturn

from port.engine.chance import Chance
from port.engine.contract import Controller
from port.errors import InputError


def create(level: Controller, _chance: Chance) -> NoReturn:
    raise InputError(f"PowerBattle has no {level} computer player")
