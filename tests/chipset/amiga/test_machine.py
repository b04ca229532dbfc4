import random

import numpy as np
import pytest

from chipset.amiga import Amiga, HardwareError, Screen, software
from chipset.amiga import registers as reg
from chipset.amiga.copper_list import CopperList
from tests.support.pictures import assert_same


@pytest.mark.parametrize(("bplcon0", "cause"), [(0x6A00, "HAM"), (0xD200, "5 hires"), (0x7200, "7 lores")])
def test_what_ocs_cannot_show_is_an_error(bplcon0, cause):
    machine = Amiga()
    machine.write("BPLCON0", bplcon0)
    with pytest.raises(HardwareError, match=cause):
        machine.frame()


@pytest.mark.parametrize(
    ("mode", "planes", "cause"),
    [
        ("pal-hires", 5, "1 to 4 planes"),
        ("pal-ham", None, "HAM"),
        ("pal-hirez", None, "nearest is pal-hires"),
    ],
)
def test_impossible_screens(mode, planes, cause):
    with pytest.raises(HardwareError, match=cause):
        Screen(mode, planes)


def test_chip_ram_runs_out_and_is_reused():
    ram = Amiga().ram
    first = ram.allocate(300_000)
    with pytest.raises(HardwareError, match="out of chip RAM"):
        ram.allocate(300_000)
    ram.free(first)
    assert ram.allocate(400_000) == first
    with pytest.raises(HardwareError, match="512 KB"):
        ram.write(512 * 1024 - 1, b"ab")


def start_copper(machine, code):
    machine.ram.write(0x70000, code)
    machine.write_pointer(reg.COP1LCH, 0x70000)
    machine.write("DMACON", 0x83A0)


def test_a_copper_list_that_loops_ends_with_the_frame():
    machine = Amiga()
    start_copper(machine, bytes.fromhex("0180 0F00 0088 0000"))
    assert (machine.frame() == (255, 0, 0)).all()


def test_a_change_to_the_list_shows_in_the_next_frame():
    machine = Amiga()
    start_copper(machine, bytes.fromhex("0180 0F00 FFFF FFFE"))
    for _ in range(3):
        machine.frame()
    machine.ram.write(0x70002, b"\x00\x0f")
    assert (machine.frame() == (0, 0, 255)).all()


@pytest.mark.parametrize("seed", range(12))
def test_the_renderers_agree_on_random_machines(seed, shader):
    chance, machine = random.Random(seed), Amiga(("PAL", "NTSC")[seed % 2])
    machine.ram.write(0, chance.randbytes(512 * 1024))
    copper = CopperList()
    for high in (*range(reg.BPL1PTH, reg.BPL1PTH + 24, 4), *range(reg.SPR0PTH, reg.SPR0POS, 4)):
        copper.move_pointer(high, chance.choice([0x7FF00, chance.randrange(0x80000)]))
    copper.move(reg.DIWSTRT, 0x1800 + chance.randrange(0x1000))
    copper.move(reg.DIWSTOP, 0x0000 + chance.randrange(0x3800))
    for line in range(12, 260, 19):
        copper.wait(line)
        hires = chance.randrange(2)
        planes = chance.randrange(5 if hires else 7)
        copper.move(reg.BPLCON0, hires << 15 | planes << 12 | chance.randrange(2) << 10 | seed & reg.LACE)
        copper.move(reg.DDFSTRT, chance.randrange(0x60))
        copper.move(reg.DDFSTOP, chance.randrange(0x100))
        for register in (reg.BPLCON1, reg.BPLCON2, reg.BPL1MOD, reg.BPL2MOD, *range(0x180, 0x1C0, 2)):
            copper.move(register, chance.randrange(0x10000))
    start_copper(machine, copper.assemble())
    scan = machine.scan()
    frame = software.render(scan)
    assert len(np.unique(frame.reshape(-1, 3)[::7], axis=0)) > 50
    assert_same(shader(scan), frame)
