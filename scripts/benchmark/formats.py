"""`convert` beside ilbmtoppm, ppmtoilbm and ffmpeg, and how its cost grows with a picture's size."""

import io
import json
import shutil
import subprocess
import sys
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path
from typing import cast

import numpy as np
from PIL import Image

from chipset.arrays import Rgb
from port.formats.ilbm import read_ilbm, write_ilbm
from port.formats.media import open_medium
from port.formats.picture import Picture
from port.formats.virtual_paths import locate
from port.tools.convert import Converter
from port.tools.fitting import Fitting
from port.tools.stills import still_of
from scripts.benchmark.measure import SHARED, median_ms, report
from scripts.environment import ROOT

_ILBMTOPPM = 'ilbmtoppm "$f" > "$out/${f##*/}.ppm"'
_RACES = (  # the peer, its shell command for one file, copies of the pictures, runs, and our most as a share
    ("ilbmtoppm", _ILBMTOPPM, 1, 15, 1.2),
    ("ilbmtoppm", _ILBMTOPPM, 10, 5, 0.55),
    ("ffmpeg", 'ffmpeg -nostdin -y -i "$f" -frames:v 1 "$out/${f##*/}.ppm"', 1, 3, 0.1),
)


def _test_pictures() -> list[Path]:
    reference = SHARED / "reference" / "iff"
    if not reference.is_dir():
        report("convert the test pictures", f"not run: needs {reference}")
        return []
    entries = json.loads((reference / "expected.json").read_text("utf-8"))["pictures"]
    return [reference / entry["file"] for entry in entries if entry.get("mode")]


def _side_by_side(pictures: list[Path], folder: Path) -> None:
    quietly = partial(subprocess.run, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, cwd=ROOT)
    output = folder / "out"

    def into_an_empty_folder(arguments: list[str], check: bool) -> float:
        shutil.rmtree(output, ignore_errors=True)
        output.mkdir()
        return median_ms(partial(quietly, arguments, check=check), 1)

    for peer, line, copies, runs, most in _RACES:
        if not shutil.which(peer):
            report(f"convert beside a loop of {peer}", "not run: not installed")
            continue
        files = [
            str(shutil.copyfile(each, folder / f"{n}-{each.name}"))
            for n in range(copies)
            for each in pictures
        ]
        command = [sys.executable, "-m", "port", "convert", *files, "-o", str(output), "--to", "ppm"]
        loop = ["bash", "-c", f'out="$0"; for f in "$@"; do {line}; done', str(output), *files]
        # In turns, so that a change in the machine's load falls on both alike.
        pairs = [
            (into_an_empty_folder(command, True), into_an_empty_folder(loop, False)) for _ in range(runs)
        ]
        ours, theirs = np.median(pairs, axis=0).tolist()
        figure = f"{ours:.0f} / {theirs:.0f} ms = {ours / theirs:.2f}x"
        report(f"convert {len(files)} pictures / a loop of {peer}", figure, f"{most}x", ours <= most * theirs)


def _ham_errors(rgb: Rgb, folder: Path) -> tuple[float, float]:
    """The mean error a channel of our HAM6 of a picture, and of ppmtoilbm's as the kinder reader has it."""
    source, ours = folder / "source.png", folder / "ours.iff"
    Image.fromarray(rgb).save(source, compress_level=0)
    converter = Converter([source], ours, None, Fitting(colours="ham6"), force=True)
    converter.convert(converter.jobs[0])
    ppm = b"P6 %d %d 255\n" % rgb.shape[1::-1] + rgb.tobytes()
    theirs = subprocess.run(["ppmtoilbm", "-ham6"], input=ppm, capture_output=True, check=True).stdout
    by_netpbm = subprocess.run(["ilbmtoppm"], input=theirs, capture_output=True, check=True).stdout
    results = read_ilbm(ours.read_bytes()).rgb(), read_ilbm(theirs).rgb(), Image.open(io.BytesIO(by_netpbm))
    errors = [float(np.abs(rgb.astype(int) - np.asarray(each)).mean()) for each in results]
    return errors[0], min(errors[1:])


def _ham_beside_ppmtoilbm(pictures: list[Path], folder: Path) -> None:
    if not shutil.which("ppmtoilbm"):
        report("HAM6 beside ppmtoilbm", "not run: not installed")
        return
    stills = (still_of(cast(Picture, open_medium(locate(path)).content)) for path in pictures)
    ours, theirs = np.array([_ham_errors(each.rgb(), folder) for each in stills]).T
    report("HAM6's mean error a channel / ppmtoilbm -ham6's", f"{ours.mean():.2f} / {theirs.mean():.2f}")
    worse = [path.name for path, is_worse in zip(pictures, ours > theirs, strict=True) if is_worse]
    report(f"of {len(pictures)} pictures, ours is worse on", ", ".join(worse) or "none", "none", not worse)


def _measure_growth(folder: Path, name: str, planes: int, camg: int) -> None:
    chance, costs = np.random.default_rng(1), []
    for height in (400, 4000):
        pens = chance.integers(0, 1 << planes, (height, 160), np.uint8).repeat(4, axis=1)
        picture = Picture(pens, chance.integers(0, 256, (64, 3), np.uint8), planes, camg)
        picture.colouring = "ham6" if camg else "indexed"
        path = folder / f"{name}{height}"
        path.write_bytes(write_ilbm(picture))
        assert read_ilbm(path.read_bytes()).colouring == picture.colouring
        converter = Converter([path], folder / "out.ppm", None, None)

        def convert(converter: Converter = converter) -> None:
            (folder / "out.ppm").unlink(missing_ok=True)  # or the same bytes would not be written again
            converter.convert(converter.jobs[0])

        milliseconds = median_ms(convert, 15)
        tracemalloc.start()
        convert()
        costs.append((milliseconds, tracemalloc.get_traced_memory()[1]))
        tracemalloc.stop()
    for what, small, large in zip(("time", "memory"), *costs, strict=True):
        report(f"ten times the pixels, {name}: {what}", f"{large / small:.1f}x", "12x", large <= 12 * small)


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        if pictures := _test_pictures():
            _side_by_side(pictures, Path(folder))
            _ham_beside_ppmtoilbm(pictures, Path(folder))
        _measure_growth(Path(folder), "5 planes", 5, 0)
        _measure_growth(Path(folder), "HAM", 6, 0x800)
