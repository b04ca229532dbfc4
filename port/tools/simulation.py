"""Games between computers and bots, with no display."""

import signal
import sys
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import dataclass, field
from math import sqrt
from multiprocessing import active_children, get_context
from typing import Any, NamedTuple

from port import games
from port.engine.chance import Chance
from port.engine.host import MatchHost
from port.errors import InputError
from port.tools.seat_specs import bots_for, controllers_for

_Z_95 = 1.959964
_GAMES_AHEAD = 8
"""How many games are queued for each process, so that one long game does not leave the others idle."""


class Outcome(NamedTuple):
    """How one simulated game ended."""

    winner: int | None
    """An index into the list of seats as it was given, or None for a draw."""
    rounds: int
    allies: tuple[int, ...] = ()
    """The indices of any who won together with the winner."""
    first_player_won: bool = False


@dataclass(frozen=True)
class Simulation:
    """A series of games. Each depends only on its number, so they can be played in any order."""

    game: str
    seats: Sequence[str]
    """Levels, or bots as FILE.py:CLASS."""
    seed: int
    turn_cap: int
    options: Mapping[str, Any] = field(default_factory=dict)

    def play(self, number: int) -> Outcome:
        """Play one game. The seats rotate from game to game, as far as the rules allow."""
        rules = games.rules_of(self.game)
        first = rules.first_seat(controllers_for(rules, self.seats, allow_human=False), number)
        given = [option for option in rules.description.simulate_options if option.name in self.options]
        if any(option.fixes_seats for option in given):
            first = 0
        seats = _rotated(self.seats, first)
        rotated = {each.name: _rotated(self.options[each.name], first) for each in given if each.per_seat}
        start, seed = rules.factory_for({**self.options, **rotated}), Chance(self.seed).stream(number).seed
        game = start(seed, controllers_for(rules, seats, allow_human=False))
        opener = game.turn[1]
        MatchHost(game, games.opponents_of(self.game), bots=bots_for(rules, seats)).run(self.turn_cap)
        winner = None if game.winner is None else (game.winner + first) % len(seats)
        allies = tuple((seat + first) % len(seats) for seat in game.winners if seat != game.winner)
        return Outcome(winner, min(game.turn[0], self.turn_cap), allies, opener in game.winners)

    def outcomes(self, count: int, jobs: int = 1) -> Iterator[Outcome]:
        """Play so many games, in order, on so many processes."""
        if min(jobs, count) == 1:
            yield from map(self.play, range(count))
            return
        package = games.PACKAGES[self.game]
        with ProcessPoolExecutor(min(jobs, count), get_context("spawn"), _prepare_worker, (package,)) as pool:
            running: deque[Future[Outcome | str]] = deque()
            try:
                for number in range(count):
                    running.append(pool.submit(self._play_in_worker, number))
                    if len(running) > _GAMES_AHEAD * jobs:
                        yield _result(running.popleft())
                while running:
                    yield _result(running.popleft())
            except BaseException:
                for worker in active_children():  # or leaving would wait for their games
                    worker.terminate()
                raise

    def _play_in_worker(self, number: int) -> Outcome | str:
        """Play one game. An InputError comes back as its text, since not every kind can be pickled."""
        try:
            return self.play(number)
        except InputError as error:
            return str(error)


def _rotated(items: Sequence[Any], first: int) -> list[Any]:
    return [*items[first:], *items[:first]]


def _prepare_worker(package: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the main process, which ends the workers
    sys.stdout = sys.stderr  # what a bot prints must not spoil the JSON
    games.register(package)


def _result(future: "Future[Outcome | str]") -> Outcome:
    if isinstance(outcome := future.result(), str):
        raise InputError(outcome)
    return outcome


def wilson_interval(count: int, games_played: int) -> tuple[float, float]:
    """The 95% interval of a share, by Wilson's method, which also holds for few games and for 0% or 100%."""
    share, spread = count / games_played, _Z_95**2 / games_played
    middle = (share + spread / 2) / (1 + spread)
    half = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return max(middle - half, 0), min(middle + half, 1)
