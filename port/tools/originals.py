"""Installing a user's original game files, and saying which are in use."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from port import games
from port.engine.description import TITLE_TUNE
from port.errors import InputError, error_context
from port.files import write_file
from port.folders import user_folder
from port.formats.diskfont import write_contents
from port.formats.media import open_font, size_files
from port.formats.virtual_paths import VirtualPath, folded, locate
from port.toolkits.assets import Assets, OriginalFile
from port.toolkits.launch import Launch, edits_folder
from port.toolkits.program import Program


@dataclass
class ImportReport:
    """What an import did, in lines for the user."""

    installed: dict[str, int] = field(default_factory=dict)
    """How many originals, for each game that got any."""
    faults: list[str] = field(default_factory=list)
    """What is wrong with each file that was left out."""
    has_failed: bool = False
    """Whether there was an original of which no copy could be read."""
    details: list[str] = field(default_factory=list)
    outcome: str = ""


def _ignore(_: object) -> None:
    """A callback that drops faults which are reported elsewhere."""


def _readable_copies(
    game: str, role: str, assets: Assets, reject: Callable[[str], None]
) -> Iterator[OriginalFile[Any]]:
    names = games.DESCRIPTIONS[game].originals[role]
    if assets.find(*names):  # else the game's readers need not be imported
        yield from assets.readable(names, games.original_readers_of(game)[role], reject)


def _readable_edit(game: str, role: str, edits: Path | None) -> Path | None:
    if edit := games.DESCRIPTIONS[game].edited_file(role, edits):
        try:
            games.original_readers_of(game)[role](locate(edit))
        except InputError:
            return None
    return edit


def summary(game: str, assets: Assets, edits: Path | None = None) -> Iterator[str]:
    """Lines that say which file the game uses in each role."""
    ours = []
    for role, names in games.DESCRIPTIONS[game].originals.items():
        original = next(_readable_copies(game, role, assets, _ignore), None)
        if edit := _readable_edit(game, role, edits):
            outranks = f", which outranks {original.file}" if original else ""
            yield f"{game}: {role} is your edit {edit}{outranks}"
        elif original:
            yield f"{game}: {role} is {original.file}"
        elif unreadable := assets.find(*names):
            ours.append(f"{role} ({unreadable.name} cannot be used)")
        elif role != TITLE_TUNE:  # no original had one, so its absence is no news
            ours.append(f"{role} (no {names[0]} was found)")
    yield f"{game}: still ours: {', '.join([*ours, games.DESCRIPTIONS[game].always_ours])}"


def files_in_use(game: str) -> dict[str, str]:
    """For each of a game's roles, the name of the user's file that has it, or "" if ours has."""
    assets, edits, files = _assets(game, [], _ignore), edits_folder(user_folder("saves", game)), {}
    for role in games.DESCRIPTIONS[game].originals:
        original = next(_readable_copies(game, role, assets, _ignore), None)
        files[role] = "your edit" if _readable_edit(game, role, edits) else original.name if original else ""
    return files


def _font_files(name: str, contents: VirtualPath, reject: Callable[[str], None]) -> dict[str, bytes]:
    """The files to install for a disk font. No name from inside the font reaches the file system."""
    family, stem = open_font(contents), name.removesuffix(".font")
    for warning in family.warnings:
        reject(f"{contents}: {warning}")
    sources = {file.name: file for file in size_files(contents, contents.unwrapped()[0]).values() if file}
    sizes = {f"{stem}/{font.height}": size for size, font in family.sizes.items()}
    files = {path: sources[size].unwrapped()[0] for path, size in sizes.items()}
    return files | {name: write_contents({path: family.sizes[size] for path, size in sizes.items()})}


def _install(original: OriginalFile[Any], names: Sequence[str], folder: Path, report: ImportReport) -> None:
    """Copy one original in, in place of any that was installed under a name that would outrank it."""
    if original.name.endswith(".font"):
        files = _font_files(original.name, original.file, report.faults.append)
    else:
        files = {original.name: original.file.unwrapped()[0]}
    for name, data in files.items():
        write_file(folder / name, data)
    ranked = [folded(name) for name in names]
    for name in ranked[: ranked.index(original.name)]:
        with error_context(folder / name):
            (folder / name).unlink(missing_ok=True)


def _install_game(game: str, found: Assets, report: ImportReport) -> None:
    for role, names in games.DESCRIPTIONS[game].originals.items():
        copies = _readable_copies(game, role, found, report.faults.append)
        if best := next(copies, None):
            deque(copies, maxlen=0)  # the bad ones among the rest are named too
            _install(best, names, user_folder("assets", game), report)
            report.installed[game] = report.installed.get(game, 0) + 1
        elif found.find(*names):
            report.has_failed = True


def _assets(game: str, paths: Sequence[Path], warn: Callable[[InputError], None]) -> Assets:
    """A game's originals: those in the paths given, and after them those that were imported."""
    imported = user_folder("assets", game)
    return Assets([*paths, imported] if imported.is_dir() else paths, games.original_names(game), warn)


def _open_replay(path: Path, launch: Launch) -> Program:
    from port.tools.replay.program import Replay
    from port.tools.replay.seekable import SeekableRecording

    return Replay(SeekableRecording(path), launch)


def launch_of(game: str, warn: Callable[[Any], None], paths: Sequence[Path] = (), **fields: Any) -> Launch:
    """A game's `Launch`, with this user's saves and originals. `fields` are its other fields."""
    saves, assets = user_folder("saves", game), _assets(game, paths, warn)
    return Launch(saves, assets, warn=warn, open_replay=_open_replay, **fields)


def install_all(found: Assets, path: Path) -> ImportReport:
    """Install the best copy of each original that was found in `path`, if its game can read it."""
    report = ImportReport()
    for game in games.NAMES:
        _install_game(game, found, report)
        in_use = found.over(_assets(game, [], _ignore))
        report.details += summary(game, in_use, edits_folder(user_folder("saves", game)))
    if report.installed:
        report.outcome = f"Installed in {user_folder('assets')}"
    elif report.has_failed:
        report.outcome = f"Nothing in {path} can be used, so nothing was changed"
    else:
        report.outcome = f"No original game files are in {path}"
    return report


def import_all(path: Path, warn: Callable[[Any], None]) -> ImportReport:
    """Search `path` for the originals of every game, and install them."""
    return install_all(Assets([path], games.original_names(*games.NAMES), warn), path)
