"""Modules as files: against openmpt123, and in `info`, `convert` and `view`."""

import gzip
import json
import random

import numpy as np
import pytest

from chipset.amiga.audio_filter import RATE
from port.api import open_file
from port.formats.module import PERIODS, Cell, Sample, read_module, write_module
from port.formats.wav import read_wav
from port.resources import DATA
from port.toolkits.audio.stream import Levels
from port.tools.viewer.program import Viewer
from tests.support.driver import Driver
from tests.support.iff import powerpacked
from tests.support.music import SQUARE, by_openmpt, likeness, module_of, read_stereo
from tests.support.needs import reference

OURS = sorted(DATA.glob("*/music/*.mod"))
OTHERS = "amiblitz3_drozerix_-_neon_techno.mod", "amiga-demo_mod.ChipTune1", "ramjamexam_mod.yellowcandy"
TUNE = DATA / "crush" / "music" / "title.mod"


@pytest.fixture
def compare(cli, tmp_path):
    def compare(path):
        assert cli("convert", path, "-o", tmp_path / "ours.wav")[0] == 0
        ours, theirs = read_stereo(tmp_path / "ours.wav"), by_openmpt(path, tmp_path)
        print(path.name, likeness(ours, theirs), (ours.shape[1] - theirs.shape[1]) / RATE)
        assert abs(ours.shape[1] - theirs.shape[1]) < RATE / 2
        assert likeness(ours, theirs) >= 0.9
        assert likeness(ours[:, 3 * RATE // 10 :], theirs) < likeness(ours, theirs)

    return compare


@pytest.mark.parametrize("path", [*OTHERS, *OURS], ids=lambda path: "-".join(str(path).split("/")[-3:]))
def test_against_openmpt(compare, path):
    compare(reference(f"more-files/music/{path}") if isinstance(path, str) else path)


@pytest.mark.parametrize("seed", range(4))
def test_random_effects_against_openmpt(compare, tmp_path, seed):
    chooser, module = random.Random(seed), read_module(TUNE.read_bytes())
    effects = [
        0x037,
        0x102,
        0x203,
        0x308,
        0x464,
        0x502,
        0x601,
        0x746,
        0x902,
        0xA02,
        0xC20,
        0xE12,
        0xE22,
        0xE55,
    ]
    effects += [0xE93, 0xEA4, 0xEB4, 0xEC3, 0xED2]
    module.positions, module.samples[0].finetune = module.positions[2:4], -5
    for row in (row for pattern in module.patterns for row in pattern):
        for channel, cell in enumerate(row):
            if chooser.random() < 0.4:
                effect = chooser.choice(
                    effects if chooser.random() < 0.97 else [0xEE1, 0xF04, 0xF07, 0xF70, 0xF99]
                )
                row[channel] = Cell(*cell[:2], *divmod(effect, 256))
    (tmp_path / "random.mod").write_bytes(write_module(module))
    compare(tmp_path / "random.mod")


def soundtracker(effect, timer):
    """A module of 15 samples, whose loop starts are in bytes."""
    notes = {
        row: [(PERIODS[(5 * row) % 24 + 2], 1, effect), (PERIODS[row // 4], 2, 0)] for row in range(0, 64, 4)
    }
    samples = [
        Sample("st-01:a", bytes(64) + SQUARE * 8, 64, 0, range(128, 384)),
        Sample("st-01:b", SQUARE * 90),
    ]
    data = write_module(module_of(notes, samples=samples, positions=[0, 0]))
    return data[:470] + bytes([2, timer]) + data[952:1080] + data[1084:]


@pytest.mark.parametrize(("effect", "timer"), [(0x137, 0x78), (0x203, 0xA0), (0x047, 0x78), (0xF04, 0x78)])
def test_fifteen_samples_against_openmpt(compare, tmp_path, effect, timer):
    (tmp_path / "old.mod").write_bytes(soundtracker(effect, timer))
    compare(tmp_path / "old.mod")


def test_info_and_the_api_also_when_packed_or_titled_like_another_format(cli, tmp_path):
    data = write_module(module_of({}))
    variants = data, gzip.compress(data), powerpacked(data), b"FORM" + data[4:], b"DOS\0" + data[4:]
    for number, each in enumerate(variants):
        (path := tmp_path / str(number)).write_bytes(each)
        facts = json.loads(cli("info", path, "--json")[1])
        assert (facts["kind"], facts["seconds"], facts["instruments"][0]["loop"]) == ("module", 7.68, [0, 32])
    assert "square" in cli("info", path)[1]
    assert len(open_file(path).wav()) == 44 + 4 * round(7.68 * RATE)


def test_split_writes_the_samples(cli, tmp_path):
    (tmp_path / "a.mod").write_bytes(write_module(module_of({})))
    assert cli("convert", tmp_path / "a.mod", "-o", tmp_path / "out", "--split")[0] == 0
    first, _ = sorted((tmp_path / "out").iterdir())
    sound = read_wav(first.read_bytes())
    assert (sound.samples.tobytes(), sound.rate) == (SQUARE, 8287)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda data: data[:1500], "patterns are cut short"),
        (lambda data: data[:950] + b"\0" + data[951:], "list of patterns"),
        (lambda data: data.replace(b"M.K.", b"8CHN"), "8 channels"),
    ],
)
def test_a_damaged_module_gets_one_line(refused, tmp_path, spoil, words):
    (tmp_path / "a.mod").write_bytes(spoil(TUNE.read_bytes()))
    assert words in refused("convert", tmp_path / "a.mod", "-o", tmp_path / "a.wav")


def test_missing_sample_data_is_a_warning_and_any_cells_play(cli, tmp_path):
    data = bytearray(write_module(module_of({})))[:-999]
    data[1084:2108] = random.Random(1).randbytes(1024)
    (tmp_path / "a.mod").write_bytes(data)
    status, _, errors = cli("convert", tmp_path / "a.mod", "-o", tmp_path / "a.wav")
    assert (status, "cut short by 999 bytes" in errors) == (0, True)


def test_the_viewer_scrolls_seeks_mutes_pauses_and_comes_to_rest():
    driver = Driver(Viewer(TUNE, print))
    mixer, first = driver.runner.sound, driver.frame()
    whole = mixer.render(14 * RATE, Levels())
    driver.do("wait 1")
    assert (driver.frame()[240:480] != first[240:480]).any()
    driver.keys("right right")
    assert likeness(mixer.render(RATE, Levels()), whole[:, round(12.8 * RATE) :]) > 0.99
    driver.keys("1 4")
    assert np.abs(mixer.render(RATE, Levels())[:, 99:]).max(axis=1).astype(bool).tolist() == [False, True]
    driver.do("key enter", "wait 1")
    assert (mixer.is_playing, driver.runner.deadline) == (False, None)
    driver.do("key enter", "click 625 190", "wait 2")
    assert driver.runner.deadline is None
