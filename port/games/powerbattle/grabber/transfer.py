"""Sheets between a painter's folder and the user's folder of edits."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

import numpy as np

from chipset.amiga import MODES
from chipset.rgb12 import to_rgb
from port.errors import InputError, error_context
from port.files import read_file, unused_name, write_file
from port.formats.archives.opening import MAX_ENTRIES
from port.formats.ilbm import write_ilbm
from port.formats.kinds import MAX_BYTES
from port.formats.picture import Picture
from port.formats.png import write_png
from port.formats.virtual_paths import VirtualPath, folded, locate
from port.games.powerbattle.description import DESCRIPTION
from port.games.powerbattle.grabber import checks
from port.games.powerbattle.grabber.cells import FULL_SIZES
from port.games.powerbattle.grabber.guide import guide
from port.games.powerbattle.screens import sheets
from port.games.powerbattle.screens.assets import GameAssets, own_sheet

Warn = Callable[[object], None]
_PAL_LORES = MODES["pal-lores"].mode_id


def _names(sheet: str) -> list[str]:
    return [folded(name) for name in DESCRIPTION.originals[f"the {sheet} sheet"]]


def _modified(place: VirtualPath) -> int:
    with error_context(place):
        return place.outer_file.stat().st_mtime_ns


def _depth(place: VirtualPath, top: VirtualPath) -> int:
    return sum(folded(name) != "data" for name in place.below(top))


def _find(folder: Path, warn: Warn) -> dict[str, VirtualPath]:
    """The three sheets in a folder: those nearest its top or its Data drawer, and of two such the newer."""
    top = locate(folder)
    if not top.holds_files:
        raise InputError(
            f"{folder}: is a file; give the folder that holds Data/Hex.Iff, Unit.Iff and Misc.Iff"
        )
    files, found = list(islice(top.files(warn), MAX_ENTRIES)), {}
    for sheet in sheets.SIZES:
        places = [place for place in files if folded(place.name) in _names(sheet)]
        if places:
            nearest = min(_depth(place, top) for place in places)
            found[sheet], *older = sorted(
                (place for place in places if _depth(place, top) == nearest),
                key=lambda each: (-_modified(each), _names(sheet).index(folded(each.name))),
            )
            for place in older:
                warn(f"{place} is passed over, as it is no newer than {found[sheet]}")
    if missing := [f"Data/{sheet}.Iff" for sheet in sheets.SIZES if sheet not in found]:
        raise InputError(
            f"{folder}: it has no {' and no '.join(missing)}; all three sheets are needed, "
            "as IFF or indexed PNG, and `grab --export` writes a set to start from"
        )
    return found


def _as_ilbm(sheet: str, picture: Picture) -> bytes:
    """A sheet as an ILBM of its full size and own depth, in the colours that the Amiga shows."""
    (width, height), planes = FULL_SIZES[sheet], sheets.SIZES[sheet][2]
    pens = picture.pens[:height, :width]
    pens = np.pad(pens, ((0, height - pens.shape[0]), (0, width - pens.shape[1])))
    return write_ilbm(Picture(pens, to_rgb(checks.colours_of(sheet, picture)), planes, _PAL_LORES))


def _write_all(files: dict[Path, bytes]) -> None:
    """Write all the files or none: nothing is replaced until every one is whole on the disk."""
    drafts = {path: path.with_name(f".{path.name}.{os.urandom(6).hex()}.new") for path in files}
    try:
        for path, data in files.items():
            with error_context(path):
                if path.is_dir():
                    raise InputError("is a folder, not a file")
            try:
                write_file(drafts[path], data)
            except InputError as error:
                raise InputError(str(error).replace(drafts[path].name, path.name)) from error
        for path, draft in drafts.items():
            with error_context(path):
                draft.replace(path)
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def grab(folder: Path, assets: GameAssets, edits: Path, warn: Warn) -> Iterator[str]:
    """Install all three sheets, or none. The error names the first fault of each."""
    cautions: list[object] = []
    places, pictures, faults = _find(folder, cautions.append), {}, []
    for sheet, place in places.items():
        try:
            data = place.unwrapped()[0]
            with error_context(place):
                picture = checks.read_sheet(sheet, data, assets.tables)
                for fault in checks.palette_faults(sheet, picture, (assets.sheets[sheet], own_sheet(sheet))):
                    raise InputError(fault)
            pictures[sheet] = picture
        except InputError as error:
            faults.append(str(error))
    if {"Hex", "Misc"} <= set(pictures):
        faults += [f"{places['Misc']}: {fault}" for fault in checks.misc_faults(pictures)]
    if faults:
        raise InputError(f"{'; '.join(faults)}. Nothing was installed")
    _write_all({edits / f"{sheet}.Iff": _as_ilbm(sheet, picture) for sheet, picture in pictures.items()})
    warnings_about = [
        f"{places[sheet]}: {doubt}" for sheet, doubt in checks.warnings_about(pictures, assets.tables)
    ]
    for caution in (*cautions, *warnings_about):
        warn(caution)
    yield from (f"Grabbed {place}" for place in places.values())
    yield f"Installed in {edits}. In a running game, F5 reloads the sheets."


def export(folder: Path, assets: GameAssets, force: bool) -> Iterator[str]:
    """Write the sheets in use and the guide. Without `force`, it stops at any that may be the user's work."""
    data = folder / "Data"
    files = {data / f"{sheet}.Iff": _as_ilbm(sheet, picture) for sheet, picture in assets.sheets.items()}
    files[folder / "Guide.png"] = write_png(guide(assets))
    with error_context(folder):
        if folder.exists() and not folder.is_dir():
            raise InputError("is a file, not a folder")
        present = sorted([*folder.glob("*"), *folder.glob("[Dd][Aa][Tt][Aa]/*")])
    names = {"guide.png", *(name for sheet in sheets.SIZES for name in _names(sheet))}
    for path in present:
        if not force and folded(path.name) in names and read_file(path, MAX_BYTES) != files.get(path):
            raise InputError(
                f"{path}: is already there and may be your work; export to another folder, or add --force"
            )
    _write_all(files)
    yield from (f"Wrote {path}" for path in files)
    yield f"Paint the sheets, keeping the pens in order, and then run: rasterfront grab {folder}"


def reset(edits: Path) -> Iterator[str]:
    """Take the grabbed sheets out of use. They are put aside, since they may be the only copy."""
    grabbed = [path for sheet in sheets.SIZES if os.path.lexists(path := edits / f"{sheet}.Iff")]
    if not grabbed:
        yield "No grabbed sheets are installed."
        return
    aside = unused_name(edits / "old-sheets")
    with error_context(aside):
        aside.mkdir()
        for path in grabbed:
            path.rename(aside / path.name)
    yield f"The grabbed sheets are out of use, and kept in {aside}"
