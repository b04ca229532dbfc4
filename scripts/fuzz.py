"""Damages real files at random and feeds them to the readers: `python -m scripts.fuzz --seconds 60`.

A finding is any exception but InputError, a RuntimeWarning or a slow file. Each is kept in the output folder.
"""

import argparse
import io
import random
import re
import sys
import time
import traceback
import warnings
from collections.abc import Sequence
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path

from PIL import Image

from port.errors import InputError
from port.formats import kinds
from port.formats.archives.detection import deep_kind_of
from port.formats.archives.lha_methods import crc16
from port.formats.media import open_medium
from port.formats.save_state import read_save_state
from port.formats.virtual_paths import locate
from port.formats.wrappings import unwrap
from port.frontend.stepper import Stepper
from port.resources import DATA
from port.toolkits.program import KeyDown
from port.tools.animating import make_anim
from port.tools.browser.tiles import tile_of
from port.tools.convert import Converter
from port.tools.describe import describe
from port.tools.disk_making import DiskOptions, make_disk
from port.tools.fact_lines import as_lines
from port.tools.fitting import Fitting
from port.tools.reading_options import reading_of
from port.tools.stills import images_of
from port.tools.viewer.program import Viewer
from scripts import fuzz_documents
from scripts.environment import ROOT
from scripts.sandbox import sandbox

_REFERENCE = ROOT.parent / "shared" / "reference"
_FITTINGS = [
    *map(Fitting.named, ("pal-ehb", "ntsc-hires", "pal-ham")),
    Fitting.named("pal-lores", "line-palettes"),
    Fitting.named("ntsc-lores", "half-brite", "ordered"),
]
_DISKS = [_REFERENCE.parent / "faults" / name for name in ("long-names.adz", "partitions.hdf.gz")]
_SLOW_SECONDS = 10
_EDGES = [
    b"\0\0",
    b"\xff\xff",
    b"\x7f\xff",
    b"\x80\0",
    b"\0\1",
    b"\xff\xff\xff\xff",
    b"\0\0\0\0",
    b"\x18",
    b"\x20",
]


def mutated(data: bytes, chance: random.Random) -> bytes:
    """A file's bytes with a few random changes."""
    if kinds.kind_of(data[:128], len(data)) == "save state" and chance.random() < 0.6:
        return _with_a_changed_frame(data, chance)
    result = bytearray(data)
    for _ in range(chance.choice((1, 1, 2, 4, 16))):
        # Headers are small and decide the most, so they get the most attention.
        at = chance.randrange(min(len(result), chance.choice((64, 160, 1024, len(result)))) or 1)
        change = chance.choice((chance.randbytes(1), bytes([chance.randrange(9)]), chance.choice(_EDGES)))
        if chance.random() < 0.12:
            del result[at : chance.choice((at + 1, len(result)))]
        else:
            result[at : at + len(change)] = change
    if len(result) == len(data) and kinds.kind_of(data[:128], len(data)) in ("adf", "hard disk"):
        _mend_a_header(result, chance)
    if len(result) == len(data) and data.startswith(b"DMS!"):
        _mend_a_track(result, chance)
    return bytes(result)


def _with_a_changed_frame(state: bytes, chance: random.Random) -> bytes:
    """A save state with other registers and copper instructions, whose chunks are all still sound."""
    registers_at, ram_at = state.index(b"CHIP") + 16, state.index(b"CRAM")
    result, size = bytearray(state), int.from_bytes(state[ram_at + 4 : ram_at + 8])
    ram = bytearray(read_save_state(state).chip_ram)
    copper_list = int.from_bytes(state[registers_at + 0x80 : registers_at + 0x84]) % (len(ram) - 1024) & ~1
    result[registers_at - 1] = chance.choice((0, 1, 3, 7))
    for _ in range(chance.choice((1, 4, 32))):
        at = registers_at + 2 * chance.randrange(176)
        result[at : at + 2] = chance.randbytes(2)
        at = copper_list + 4 * chance.randrange(64)
        ram[at : at + 4] = chance.randrange(0x40, 0x200, 2).to_bytes(2) + chance.randbytes(2)
    result[ram_at : ram_at + size + -size % 4] = b"CRAM" + (len(ram) + 12).to_bytes(4) + bytes(4) + ram
    return bytes(result)


def _mend_a_header(disk: bytearray, chance: random.Random) -> None:
    """Change a header block and put its checksum right, or the reader would never look further."""
    headers = [
        at for at in range(0, len(disk), 512) if bytes(disk[at : at + 4]) in (b"\0\0\0\2", b"\0\0\0\x10")
    ]
    at = chance.choice(headers or [0])
    field = at + chance.choice((8, 308, 324, 432, 468, 496, 504, 508, 4 * chance.randrange(128)))
    disk[field : field + 4] = chance.choice(
        (chance.choice(headers or [0]) // 512, chance.getrandbits(32), 2)
    ).to_bytes(4)
    disk[at + 20 : at + 24] = bytes(4)
    total = sum(int.from_bytes(disk[word : word + 4]) for word in range(at, at + 512, 4))
    disk[at + 20 : at + 24] = (-total % 2**32).to_bytes(4)


def _mend_a_track(archive: bytearray, chance: random.Random) -> None:
    """Change a DMS track's sizes, mode or bits and put its CRCs right, so that it is unpacked."""
    at = chance.choice([found.start() for found in re.finditer(rb"TR\0[\0-O]", archive)] or [0])
    place = min(at + chance.choice((7, 8, 10, 12, 13, 20, 21, 22, 24)), len(archive) - 1)
    archive[place] = chance.choice((chance.randrange(8), chance.randrange(256)))
    end = at + 20 + int.from_bytes(archive[at + 6 : at + 8])
    archive[at + 16 : at + 18] = crc16(archive[at + 20 : end]).to_bytes(2)
    archive[at + 18 : at + 20] = crc16(archive[at : at + 18]).to_bytes(2)


def exercise(path: Path, chance: random.Random) -> bool:
    """Use a file in each way that a user can. Returns whether it was readable at all."""
    with suppress(InputError):
        size = [chance.choice((1, 8, 17, 320, 65535)), chance.randint(1, 300), chance.randint(1, 8)]
        reading = reading_of(
            [path], size, chance.random() < 0.5, chance.randrange(3), chance.choice((None, path))
        )
        describe(locate(path), reading)
    try:
        list(as_lines(describe(locate(path))))
    except InputError:
        return False
    with suppress(InputError):
        for image in islice(images_of(open_medium(locate(path)).content), 20):
            image.picture.rgb()
    for to in (chance.choice(("png", "ppm", "bmp", "ilbm", "gif")), "wav"):
        fitting = chance.choice(_FITTINGS) if chance.random() < 0.4 else None
        split = not fitting and chance.random() < 0.2
        output = path.parent / ("split" if split else "out") / chance.randbytes(1).hex()[0] / to
        converter = Converter([path], output, to, fitting, force=True, split=split)
        for job in islice(converter.jobs, 2):
            with suppress(InputError):
                converter.convert(job)
    with suppress(InputError):
        if chance.random() < 0.3:
            make_anim([path], path.parent / "out.anim", None, None, True, None)
    with suppress(InputError):
        make_disk([path], path.parent / "out.adf", DiskOptions(chance.choice((None, "ffs"))))
    with suppress(InputError):
        tile_of(locate(path), (146, 100), with_preview=True)
        viewer = Viewer(path, lambda _: None)
        with closing(Stepper(viewer.run())) as stepper:
            stepper.post(KeyDown("space" if viewer.browser else chance.choice("oif")))
            stepper.advance(0.3)
            viewer.screen.frame()
    return True


def _kind_of(data: bytes) -> kinds.Kind:
    return deep_kind_of(data[: kinds.HEAD_BYTES], len(data), lambda count: data[:count])


def corpus(folders: Sequence[Path]) -> list[bytes]:
    """The readable files in some folders, and the contents of those that are packed."""
    files = [path.read_bytes() for folder in folders for path in sorted(folder.rglob("*")) if path.is_file()]
    files = [data for data in files if _kind_of(data) not in ("unknown", "json")]
    return files + [inner for data in files if (inner := unwrap(data)[0]) is not data]


def pillow_samples() -> dict[str, bytes]:
    """A small file of each kind and variant that Pillow can write. A name's first word is its kind."""
    pixels = Image.frombytes("RGB", (6, 6), random.Random(1).randbytes(108)).resize(
        (48, 48), Image.Resampling.NEAREST
    )
    more = {"save_all": True, "append_images": [pixels.rotate(90), pixels.rotate(180)], "duration": 80}
    variants: dict[str, tuple[str, dict[str, object]]] = {
        "jpeg": ("RGB", {}),
        "jpeg progressive CMYK": ("CMYK", {"progressive": True}),
        "gif": ("P", {}),
        "gif animated": ("RGB", more),
        "pcx": ("P", {}),
        "pcx of one bit": ("1", {}),
        "pcx in true colour": ("RGB", {}),
        "tga": ("RGB", {}),
        "tga with alpha and runs": ("RGBA", {"compression": "tga_rle"}),
        "tga with a palette": ("P", {}),
        "tiff": ("RGB", {}),
        "tiff pages in LZW": ("RGB", more | {"compression": "tiff_lzw"}),
        "webp": ("RGB", {}),
        "webp animated": ("RGB", more),
        "ppm": ("RGB", {}),
        "ppm of one bit": ("1", {}),
        "ico": ("RGBA", {}),
        "ico of bitmaps": ("RGBA", {"bitmap_format": "bmp"}),
        "sgi": ("RGB", {}),
        "msp": ("1", {}),
        "xbm": ("1", {}),
        "qoi": ("RGB", {}),
        "avif": ("RGB", {}),
        "avif animated": ("RGB", more),
    }
    Image.init()
    samples = {}
    for name, (mode, options) in variants.items():
        if (kind := name.split()[0].upper()) in Image.SAVE:
            pixels.convert(mode).save(stream := io.BytesIO(), kind, **options)
            samples[name] = stream.getvalue()
    return samples


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m scripts.fuzz", description=__doc__)
    parser.add_argument(
        "folders",
        nargs="*",
        type=Path,
        default=[DATA, *(_REFERENCE / name for name in ("iff", "more-files", "fuzeplus", "amiga/snapshots"))],
    )
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("-o", "--output", type=Path, default=Path("fuzz-findings"))
    parser.add_argument("--documents", action="store_true", help="damage our own formats instead")
    options = parser.parse_args()
    warnings.simplefilter("error", RuntimeWarning)
    files, chance = [*corpus(options.folders), *pillow_samples().values()], random.Random(options.seed)
    files += [unwrap(path.read_bytes())[0] for path in _DISKS if path.is_file()]
    documents = fuzz_documents.corpus()
    end, tried, readable, findings = time.monotonic() + options.seconds, 0, 0, set()
    while time.monotonic() < end:
        if options.documents:
            source = chance.choice(documents)
            name, data = source.name, fuzz_documents.mutated(source.read_bytes(), chance)
        else:
            name, data = "file", mutated(chance.choice(files), chance)
        tried, finding = tried + 1, None
        with sandbox() as folder:
            (path := folder / name).write_bytes(data)
            start = time.process_time()
            try:
                readable += (fuzz_documents.exercise if options.documents else exercise)(path, chance)
            except Exception as error:
                where = traceback.extract_tb(error.__traceback__)[-1]
                finding = f"{type(error).__name__} at {Path(where.filename).name}:{where.lineno}: {error}"
            if time.process_time() - start > _SLOW_SECONDS:
                finding = f"{time.process_time() - start:.0f} seconds of processor time"
        if finding and finding.split(": ")[0] not in findings:
            findings.add(finding.split(": ")[0])
            options.output.mkdir(parents=True, exist_ok=True)
            (options.output / f"{options.seed}-{tried}-{name}").write_bytes(data)
            print(f"{options.seed}-{tried}-{name}: {finding}", flush=True)
    print(f"{tried} files tried, {readable} still readable, {len(findings)} findings")
    return bool(findings)


if __name__ == "__main__":
    sys.exit(main())
