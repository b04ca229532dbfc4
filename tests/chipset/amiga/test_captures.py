"""Both renderers and the blitter against frames and RAM captured from vAmiga and FS-UAE."""

import gzip
import json

import pytest

from chipset.amiga import Amiga, software
from port.formats.scene import run_scene
from tests.support.needs import CASES
from tests.support.pictures import assert_same, read_rgb

DISPLAY = sorted((CASES / "display").glob("*.json"))
BLITTER = sorted((CASES / "blitter").glob("*.json"))


def test_every_case_is_here():
    assert (len(DISPLAY), len(BLITTER)) == (50, 40)


@pytest.mark.parametrize("path", DISPLAY, ids=lambda path: path.stem)
def test_numpy_frame(path):
    case, machine = json.loads(path.read_text()), run_scene(path)[1]
    frame = machine.frame()
    assert_same(frame, read_rgb(path.with_name(case["image"])))
    if case["interlace"]:
        assert_same(frame[0::2], read_rgb(path.with_name(case["image_long"])))
        assert_same(frame[1::2], read_rgb(path.with_name(case["image_short"])))
    for _ in range(2):
        assert_same(software.render(machine.scan()), frame)


@pytest.mark.parametrize("path", DISPLAY, ids=lambda path: path.stem)
def test_shader_frame(path, shader):
    assert_same(shader(run_scene(path)[1].scan()), read_rgb(path.with_suffix(".png")))


@pytest.mark.parametrize("path", BLITTER, ids=lambda path: path.stem)
def test_blits(path):
    case, machine = json.loads(path.read_text()), Amiga()
    machine.ram.write(0, gzip.decompress(path.with_name(case["ram"]).read_bytes()))
    machine.write("DMACON", 0x8240)
    for blit in case["blits"]:
        for register, value in blit["writes"]:
            machine.write(register, int(value, 16))
        assert machine.blitter.bzero == blit["bzero"]
    expected = gzip.decompress(path.with_name(case["ram_after"]).read_bytes())
    assert machine.ram.bytes.tobytes() == expected.ljust(512 * 1024, b"\0")
