"""Choosing one of a local player's saved or unfinished battles."""

from collections.abc import Callable, Sequence
from pathlib import Path

from chipset.geometry import Rect
from port.engine.unfinished import Summary, UnfinishedGame, describe_files, unfinished_games
from port.errors import printable
from port.folders import latest_first
from port.games.grunt_fest.hall import FILE_NAME
from port.games.grunt_fest.screens.text_screen import TextScreen
from port.toolkits.ansi import page as p
from port.toolkits.program import Flow

_PAGE = 9


def saved_battles(saves: Path) -> list[Path]:
    """The files in a folder that may be saves, the latest first."""
    return latest_first(
        path for path in saves.glob("*.json") if not path.name.startswith(Path(FILE_NAME).stem)
    )


def _row(game: UnfinishedGame) -> str:
    return p.clean(f"{game.date}   {game.progress:11}{game.players[:18]:19}{printable(game.path.stem)[:17]}")


def _pick(
    screen: TextScreen, heading: str, question: str, games: Sequence[UnfinishedGame], *keys: tuple[str, str]
) -> Flow[UnfinishedGame | str]:
    """Return a battle from a list with pages, or else "escape" or one of the other `keys`."""
    start, keys = 0, (("escape", "Back"), *keys)
    if len(games) > _PAGE:
        keys = *keys, ("m", "More")

    def draw(cursor: str) -> None:
        screen.begin(heading, f"{start + 1} to {start + len(page)} of {len(games)}")
        screen.page.box(Rect(2, 2, 76, 19), p.GREEN, frame=p.DOUBLE)
        for index, (key, game) in enumerate(page.items()):
            screen.draw_menu_item(Rect(4, 3 + 2 * index, 72, 1), key, _row(game), key == cursor)
        screen.prompt(f"{question} Press its number, or Enter for the one that is lit.", *keys)

    while True:
        page = {str(number): game for number, game in enumerate(games[start : start + _PAGE], 1)}
        key = yield from screen.choose([*page], [*dict(keys)], draw)
        if key != "m":
            return page.get(key, key)
        start = start + _PAGE if games[start + _PAGE :] else 0


def choose_save(screen: TextScreen, saves: Path, summarise: Callable[[Path], Summary]) -> Flow[Path | None]:
    """List every save, and return the file that is chosen, or None."""
    if games := describe_files(saves, saved_battles(saves), summarise):
        chosen = yield from _pick(screen, "Load a battle", "Which battle?", games)
        return None if isinstance(chosen, str) else chosen.path
    return None


def choose_unfinished(
    screen: TextScreen, saves: Path, summarise: Callable[[Path], Summary]
) -> Flow[Path | None]:
    """Return the file to open, or None. If there is only one, it is returned without asking."""
    games = unfinished_games(saves, summarise)
    if len(games) == 1:
        return games[0].path
    while games:
        chosen = yield from _pick(screen, "Continue a battle", "Which battle?", games, ("d", "Delete one"))
        if chosen != "d":
            return None if isinstance(chosen, str) else chosen.path
        if not isinstance(
            chosen := (yield from _pick(screen, "Delete a battle", "Delete which?", games)), str
        ):
            question = f"Delete the battle of {chosen.date} for good? Press Y or N."
            screen.prompt(question, ("y", "Delete it"), ("n", "Keep it"), ink=p.YELLOW)
            if (yield from screen.any_key()) == "y":
                chosen.delete()
        games = unfinished_games(saves, summarise)
    return None
