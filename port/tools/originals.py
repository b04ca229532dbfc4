"""Installing a user's original game files, and saying which are in use."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from port import games
from port.errors import InputError
from port.files import write_file
from port.folders import user_folder
from port.formats.diskfont import write_contents
from port.formats.media import open_font, size_files
from port.formats.places import folded
from port.toolkits.assets import Assets
from port.toolkits.program import Launch, edits_folder


def summary(game: str, assets: Assets, edits: Path | None = None) -> Iterator[str]:
    ours = []
    for role, names in games.ORIGINALS[game].items():
        place = assets.find(*names)
        if edit := games.edited_file(game, role, edits):
            yield f"{game}: {role} is your edit {edit}" + f", which outranks {place}" * bool(place)
        elif place:
            yield f"{game}: {role} is {place}"
        else:
            ours.append(f"{role} (no {names[0]} was found)")
    yield f"{game}: still ours: {', '.join([*ours, games.ALWAYS_OURS[game]])}"


def install(game: str, assets: Assets, folder: Path) -> int:
    """Copy in what was found. Returns how many originals that was."""
    found = {
        folded(place.name): place
        for names in games.ORIGINALS[game].values()
        if (place := assets.find(*names))
    }
    for name, contents in found.items():
        if not name.endswith(".font"):
            write_file(folder / name, contents.unwrapped()[0])
            continue
        family, stem = open_font(contents), name.removesuffix(".font")
        sizes = {
            place.name: place for place in size_files(contents, contents.unwrapped()[0]).values() if place
        }
        # Under names of our own making, so that none from the archive reaches the file system.
        fonts = {f"{stem}/{font.height}": (font, sizes[size]) for size, font in family.sizes.items()}
        for path, (_, place) in fonts.items():
            write_file(folder / path, place.unwrapped()[0])
        write_file(folder / name, write_contents({path: font for path, (font, _) in fonts.items()}))
    return len(found)


def _assets(game: str, paths: Sequence[Path], warn: Callable[[InputError], None]) -> Assets:
    """The paths given outrank what was imported."""
    imported = user_folder("assets", game)
    return Assets([*paths, *[imported] * imported.is_dir()], games.original_names(game), warn)


def launch_of(game: str, warn: Callable[[Any], None], paths: Sequence[Path] = (), **fields: Any) -> Launch:
    """With this user's saves and originals."""
    return Launch(user_folder("saves", game), _assets(game, paths, warn), warn=warn, **fields)


def install_all(found: Assets, path: Path) -> Iterator[str]:
    """Installs the originals of every game that were found in `path`, and yields the report."""
    installed = 0
    for game in games.NAMES:
        installed += install(game, found, user_folder("assets", game))
        in_use = found.over(_assets(game, [], lambda _: None))
        yield from summary(game, in_use, edits_folder(user_folder("saves", game)))
    yield f"Installed in {user_folder('assets')}" if installed else f"No original game files are in {path}"


def import_all(path: Path, warn: Callable[[Any], None]) -> Iterator[str]:
    return install_all(Assets([path], games.original_names(*games.NAMES), warn), path)
