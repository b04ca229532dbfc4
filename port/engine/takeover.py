"""Giving out the seats of a game afresh: taking over a replay, or naming the seats of a saved game."""

from collections.abc import Sequence
from typing import Any

from port.engine.contract import ChangeController
from port.engine.game import Game
from port.engine.loaded import LoadedGame
from port.engine.passwords import Password
from port.engine.saves import encode_save
from port.errors import InputError


def seats_on_offer(game: Game[Any]) -> list[int]:
    """The seats that can be taken over: a person's, if any, then the one to move if a computer had it."""
    deciding = game.deciding_seat
    if deciding is None:
        return []
    return [deciding] if deciding in game.human_seats else [*game.human_seats[:1], deciding]


def take_over(position: Game[Any], seat: int, passwords: dict[int, Password]) -> LoadedGame[Any]:
    """A copy of a position to play on from. Taking a computer's seat hands the people's to computers."""
    game = position.clone()
    source = encode_save(game, passwords)
    if seat not in game.human_seats:
        for other in game.human_seats:
            game.apply(ChangeController(other, "normal"))
        game.apply(ChangeController(seat, "human"))
    return LoadedGame(game, dict(passwords), source=source)


def reseat(loaded: LoadedGame[Any], controllers: Sequence[Any]) -> None:
    """Change who controls the seats of a loaded game.

    One with passwords refuses, as this would bypass them.
    """
    game = loaded.game
    if loaded.passwords:
        raise InputError("the saved game has passwords, so its seats stay as they are")
    if len(controllers) != len(game.controllers):
        raise InputError(f"the saved game has {len(game.controllers)} seats, not {len(controllers)}")
    for seat, controller in enumerate(controllers):
        if controller != game.controllers[seat]:
            game.apply(ChangeController(seat, controller))
