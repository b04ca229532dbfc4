import random

import numpy as np
import pytest

from chipset.amiga import Amiga, blits
from chipset.amiga.bitmap import Bitmap
from chipset.geometry import Rect


@pytest.fixture
def machine():
    machine = Amiga()
    machine.write("DMACON", 0x8240)
    return machine


def noisy(machine, width, height, depth=3):
    bitmap = Bitmap(machine.ram, width, height, depth)
    bitmap.write(0, 0, np.random.default_rng(width).integers(0, 1 << depth, (height, width), np.uint8))
    return bitmap


@pytest.mark.parametrize("within_one", [False, True])
def test_copies_match_array_slices(machine, within_one):
    chance, source = random.Random(1), noisy(machine, 80, 12)
    target = source if within_one else noisy(machine, 96, 12)
    for _ in range(200):
        width, height = chance.randint(1, 80), chance.randint(1, 12)
        area, to = (
            Rect(chance.randint(0, 80 - width), chance.randint(0, 12 - height), width, height) for _ in "ab"
        )
        expected = target.read()
        expected[to.slices] = source.read(area)
        blits.copy(machine, source, area, target, to.x, to.y)
        assert np.array_equal(target.read(), expected)


def test_an_object_is_cut_out_by_its_mask(machine):
    image, mask, target = noisy(machine, 21, 5), noisy(machine, 21, 5, 1), noisy(machine, 64, 8)
    for x in range(44):
        expected = target.read()
        np.copyto(expected[2:7, x : x + 21], image.read(), where=mask.read() > 0)
        blits.stamp(machine, image, mask, target, x, 2)
        assert np.array_equal(target.read(), expected)


@pytest.mark.parametrize("end", [(39, 25), (25, 39), (0, 11), (11, 0), (39, 3), (3, 39), (20, 0), (20, 20)])
def test_a_line_stays_within_half_a_pixel(machine, end):
    target = Bitmap(machine.ram, 40, 40, 3)
    blits.line(machine, target, (20, 20), end, 5)
    ys, xs = np.nonzero(target.read() == 5)
    dx, dy = end[0] - 20, end[1] - 20
    assert len(xs) == max(abs(dx), abs(dy)) + 1
    assert target.read()[end[1], end[0]] == 5
    assert (2 * abs((xs - 20) * dy - (ys - 20) * dx) <= max(abs(dx), abs(dy))).all()


def test_an_overlapping_blit_in_the_wrong_direction_smears(machine):
    machine.ram.write(0, bytes.fromhex("1234 0000 0000 0000"))
    for register, value in (
        ("BLTCON0", 0x09F0),
        ("BLTAFWM", -1),
        ("BLTALWM", -1),
        ("BLTDPTL", 4),
        ("BLTSIZE", 0x46),
    ):
        machine.write(register, value)
    assert machine.ram.read(0, 16) == bytes.fromhex("1234 0000") * 4
