"""Playing by file: turn files, and a ledger of those sent and opened. See docs/playing-by-file.md."""

import hashlib
from pathlib import Path
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

import msgspec

from port.engine.contract import Event, Game, Order, seen_by
from port.engine.documents import Document, open_document
from port.engine.match import Match
from port.engine.passwords import Password
from port.engine.recording import Turn, play_turns
from port.engine.saves import SIZE_LIMIT, load_game
from port.errors import DamagedError, InputError, about
from port.files import read_file, write_file

VERSION = 1
G = TypeVar("G", bound=Game[Any])


class _TurnFile(Document):
    serial: Annotated[int, msgspec.Meta(ge=1)]
    """One more with each file that is sent in a game."""
    passwords: dict[int, Password]
    state: msgspec.Raw
    recent: Annotated[list[Turn], msgspec.Meta(max_length=99)]
    """The last round's turns, as in a recording."""


class Scene(NamedTuple):
    """An order that was given while a seat was away."""

    before: bytes
    """The saved game. Show only that seat's view of it."""
    order: Order
    events: list[Event]
    """As that seat saw them."""


class Letter(NamedTuple, Generic[G]):
    game: G
    passwords: dict[int, Password]
    story: list[Scene]
    """Since the last turn of the seat that is now to play. Of a finished game, its last turn."""
    warning: str | None
    """Why it is stale, if it is."""


def is_turn_file(path: Path) -> bool:
    return b'"rasterfront-turn"' in read_file(path, SIZE_LIMIT)[:80]


class Post:
    """The ledger has a copy of the latest turn file of each game, known by its seed."""

    def __init__(self, saves: Path) -> None:
        self._folder = saves.parent / f"{saves.name}-post"

    def _entry(self, game: Game[Any]) -> Path:
        return self._folder / f"{hashlib.sha256(str(game.state.chance.seed).encode()).hexdigest()[:16]}.json"

    def _latest(self, game: Game[Any]) -> _TurnFile | None:
        try:
            return open_document(
                read_file(self._entry(game), SIZE_LIMIT), _TurnFile, "turn", VERSION, game.name
            )
        except InputError:
            return None

    def is_by_file(self, game: Game[Any]) -> bool:
        """Whether a turn file of this game has been sent or opened here."""
        return self._latest(game) is not None

    def send(self, path: Path, match: Match[Any], with_story: bool = True) -> None:
        """Write the game for whoever is now to play. A game that keeps its own report needs no story."""
        game, latest = match.game, self._latest(match.game)
        recent = [*(latest.recent if latest else ()), *match.recorded_turns] if with_story else []
        unique = list({bytes(turn.snapshot): turn for turn in recent if turn.orders}.values())
        again = latest is not None and bytes(latest.state) == game.save()
        serial = latest.serial + (not again) if latest else 1
        envelope = "rasterfront-turn", VERSION, game.name, game.rules_version
        file = _TurnFile(
            *envelope, serial, match.passwords, msgspec.Raw(game.save()), unique[-2 * len(game.controllers) :]
        )
        for each in (path, self._entry(game)):
            write_file(each, msgspec.json.encode(file) + b"\n")

    def receive(self, path: Path, rules: type[G]) -> Letter[G]:
        data = read_file(path, SIZE_LIMIT)
        with about(path):
            file = open_document(data, _TurnFile, "turn", VERSION, rules.name, rules.rules_version)
            game, story = load_game(rules, file.state, file.passwords), list[Scene]()
            seat, was_theirs = game.turn[1], False
            for turn in file.recent:
                before, mover = bytes(turn.snapshot), rules.load(bytes(turn.snapshot))
                if len(mover.controllers) != len(game.controllers):
                    raise DamagedError("its recent turns are another game's")
                playing = mover.turn[1]
                for step in play_turns([turn], rules):
                    theirs = playing == seat
                    if theirs != was_theirs and theirs == game.is_over:
                        story.clear()
                    if step.order and (game.is_over or not theirs):
                        story.append(Scene(before, step.order, seen_by(step.events, seat)))
                    was_theirs = theirs
                    before, playing = step.game.save(), step.game.turn[1]
        latest, warning = self._latest(game), None
        if latest and latest.serial > file.serial:
            warning = f"This is turn file {file.serial}, and number {latest.serial} has been here already."
        elif latest and latest.serial == file.serial and bytes(latest.state) != bytes(file.state):
            warning = f"Another turn file {file.serial} of this game has been here, with other moves in it."
        else:
            write_file(self._entry(game), data)
        return Letter(game, file.passwords, story, warning)
