"""The results of the games that have been played on this machine. The format is in docs/files.md."""

import datetime
import os
from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, get_args

import msgspec

from port.engine.contract import Controller
from port.engine.counters import Counter
from port.engine.documents import Document, GameId, open_document
from port.engine.game import Game
from port.errors import InputError, error_context
from port.files import MEGABYTE, read_file, write_file
from port.owned_files import saving_lock

VERSION, SIZE_LIMIT = 1, 8 * MEGABYTE
_BY_STRENGTH: tuple[Controller, ...] = (*get_args(Controller)[1:], "human")


class Result(msgspec.Struct, frozen=True, omit_defaults=True):
    """How one game ended for the person at this machine."""

    id: GameId
    date: Annotated[str, msgspec.Meta(max_length=10)]
    outcome: Literal["won", "lost", "drawn", "shared"]
    """A game that several people played here is "shared", and counts as nobody's own."""
    against: Controller
    """The strongest of the others. A person counts as the strongest."""
    rounds: Counter
    score: Counter = 0


class _File(Document):
    results: list[Result]


class Standing(NamedTuple):
    """The sum of some results."""

    label: str
    won: int
    lost: int
    drawn: int
    streak: int
    """The wins since the last game that was not one."""
    longest_streak: int
    quickest_win: int | None
    """In rounds."""
    best_score: int


def _standing(label: str, results: Sequence[Result]) -> Standing:
    outcomes, wins = [each.outcome for each in results], [each for each in results if each.outcome == "won"]
    streaks = [len(list(run)) * (outcome == "won") for outcome, run in groupby(outcomes)] or [0]
    quickest = min((each.rounds for each in wins), default=None)
    counts = len(wins), outcomes.count("lost"), outcomes.count("drawn")
    return Standing(
        label, *counts, streaks[-1], max(streaks), quickest, max((each.score for each in wins), default=0)
    )


def standings(results: Sequence[Result]) -> list[Standing]:
    """The standing against each level that has been met, the weakest first, and then against all."""
    own = [each for each in results if each.outcome != "shared"]
    met = {level: [each for each in own if each.against == level] for level in _BY_STRENGTH}
    rows = [
        _standing("People" if level == "human" else level.title(), games)
        for level, games in met.items()
        if games
    ]
    return [*rows, _standing("All", own)]


def table_of(results: Sequence[Result]) -> list[str]:
    """The results in lines of up to 36 characters, for a fixed-width font. The first is a heading."""
    rows = standings(results)
    lines = [f"{'Against':7}{'Won':>4}{'Lost':>5}{'Tie':>4}{'Run':>4}{'Best':>5}{'Rounds':>7}"]
    for label, won, lost, drawn, streak, longest, quickest, _ in rows:
        lines.append(f"{label:7}{won:4}{lost:5}{drawn:4}{streak:4}{longest:5}{quickest or '-':>7}")
    lines += ["", "Run: wins in a row now, and at Best.", "Rounds: those of the quickest win."]
    if rows[-1].best_score:
        lines.append(f"The best score is {rows[-1].best_score}.")
    if shared := sum(each.outcome == "shared" for each in results):
        lines.append(f"Games between people here: {shared}.")
    return lines


def results_path(saves: Path) -> Path:
    return saves.with_name(f"{saves.name}-results.json")


def read_results(path: Path, game: str) -> list[Result]:
    """The results in a file, the oldest first. There are none if there is no file."""
    if not os.path.lexists(path):
        return []
    data = read_file(path, SIZE_LIMIT)
    with error_context(path):
        return open_document(data, _File, "results", VERSION, game).results


def result_of(game: Game[Any], people: Sequence[int]) -> Result | None:
    """A game's result for the people at this machine, if it is over for them and counts."""
    if not people or game.is_practice or not (game.is_over or set(people) <= set(game.seats_out)):
        return None
    others = [each for seat, each in enumerate(game.controllers) if seat != people[0]]
    outcome: Literal["won", "lost", "drawn", "shared"] = "lost"
    if len(people) > 1:
        outcome = "shared"
    elif people[0] in game.winners:
        outcome = "won"
    elif not game.winners and people[0] not in game.seats_out:
        outcome = "drawn"
    against, today = max(others, key=_BY_STRENGTH.index), datetime.date.today().isoformat()
    return Result(game.id, today, outcome, against, game.round, game.score if outcome == "won" else 0)


class ResultKeeper:
    """Enters one game's result. A game that has one already, from an earlier ending, keeps that."""

    def __init__(self, saves: Path, warn: Callable[[str], None]) -> None:
        self._path, self._warn = results_path(saves), warn
        self._outcome: str | None = None
        self._entered: Result | None = None

    def note(self, game: Game[Any], people: Sequence[int]) -> None:
        """Look at the game after an order. A player who is out may still win with an ally."""
        if (result := result_of(game, people)) is None or result.outcome == self._outcome:
            return
        self._outcome = result.outcome
        try:
            with saving_lock():
                results = [each for each in read_results(self._path, game.name) if each != self._entered]
                if all(each.id != result.id for each in results):
                    file = _File(
                        "rasterfront-results", VERSION, game.name, game.rules_version, [*results, result]
                    )
                    write_file(self._path, msgspec.json.encode(file) + b"\n")
                    self._entered = result
        except InputError as error:
            self._warn(f"the result was not entered: {error}")
