"""The list of modes, and their test cards."""

import json
import re

import numpy as np
import pytest

from chipset.amiga import MODES
from chipset.amiga.modes import mode_named
from port.formats.ilbm import read_ilbm
from port.toolkits.modes import DISPLAY_MODES
from port.tools.cards import card_of, card_screen, evidence
from port.tools.cards.program import CardShow
from tests.support.driver import Driver
from tests.support.needs import reference
from tests.support.pictures import assert_same, read_rgb

WHITE, GREEN, ORANGE = (255, 255, 255), (0, 204, 0), (255, 136, 0)


def listed(cli):
    return {mode["name"]: mode for mode in json.loads(cli("modes", "--json")[1])["modes"]}


def test_the_list_agrees_with_the_reference(cli):
    modes, text = listed(cli), reference("amiga/modes.md").read_text()
    rows = re.findall(r"\| ((?:PAL|NTSC) [\w ]+) \| \$(\w{8}) \| (\d+)x(\d+) .* (\d) \| (\d+):(\d+) \|", text)
    assert len(rows) == 12
    for name, mode_id, *figures in rows:
        mode = modes[name.lower().replace(" ", "-")]
        assert mode["mode_id"] == int(mode_id, 16)
        assert [mode["width"], mode["height"], mode["planes"][1], *mode["pixel_aspect"]] == [
            *map(int, figures)
        ]
    rates = [modes[name]["refresh_hz"] for name in ("pal-ehb", "pal-ehb-laced", "ntsc-ehb", "ntsc-ehb-laced")]
    assert rates == [49.92, 50.00, 59.83, 59.94]
    assert [*modes["ntsc-hires-overscan"]["registers"].values()] == [0x155D, 0x06C7, 0x28, 0xD8]
    assert modes["pal-hires-laced"]["chip_ram_bytes"] == 640 * 512 // 8 * 4
    assert [line.split()[0] for line in cli("modes")[1].splitlines()[1:36]] == list(modes)


def test_a_mode_is_confirmed_only_by_evidence(cli, tmp_path, monkeypatch):
    results = tmp_path / "results.csv"
    results.write_text("subject,emulator,differing_pixels\nntsc-ehb,FS-UAE,0\npal-lores,FS-UAE,3\n")
    monkeypatch.setattr(evidence, "RESULTS", results)
    modes = listed(cli)
    assert modes["pal-hires-laced"]["captured_cases"] == ["lace_hires4_pal"]
    for name in ("pal-hires-laced", "ntsc-ehb"):
        assert modes[name]["confirmed"]
    for name in ("pal-lores", "pal-ehb-laced", "dblpal-hires", "fuzeplus-grey"):
        assert not modes[name]["confirmed"]
    assert "no: 3 pixels differ" in cli("modes")[1]


def test_a_mode_id_names_its_mode():
    for mode in MODES.values():
        assert mode_named(f"${mode.mode_id:08X}").name == mode.name.removesuffix("-overscan")
    assert [mode_named(name).name for name in ("0x29004", "$8004", "0x0")] == [
        *("pal-hires-laced", "pal-hires-laced", "pal-lores")
    ]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["pal-hires-lace"], "nearest is pal-hires-laced"),
        (["fuzeplus-gray"], "nearest is fuzeplus-grey"),
        (["0x29024"], "nearest is $29004, pal-hires-laced"),
        (["0x21800"], "HAM"),
        (["9004"], "in quotes"),
        (["pal-lores", "-o", "card.jpg"], ".png"),
        (["0x8004", "-o", "card.png", "--interlace", "fields"], "cannot flicker"),
    ],
)
def test_refusals(refused, tmp_path, monkeypatch, arguments, words):
    monkeypatch.chdir(tmp_path)
    assert words in refused("modes", "show", *arguments)


@pytest.mark.parametrize("name", DISPLAY_MODES)
def test_a_card_has_its_edges_and_every_pen(name):
    frame = card_of(name).frame()
    for edge in (frame[0], frame[-1], frame[:, 0], frame[:, -1]):
        assert (edge[3:-3] == WHITE).all()
        assert (edge[0] != edge[1]).any()
        assert (edge[-1] != edge[-2]).any()
    colours = len(np.unique(frame @ np.array([1 << 16, 1 << 8, 1])))
    if name == "fuzeplus-rgb565":
        assert colours >= 31 + 63 + 31
    else:
        assert colours == (1 << MODES[name].max_planes if name in MODES else 16)


@pytest.mark.parametrize(
    "name", ["pal-lores", "ntsc-lores", "ntsc-hires", "pal-lores-laced", "ntsc-hires-laced"]
)
def test_the_circle_is_round_on_the_monitor(name):
    screen = card_screen(name)
    mode, white = screen.mode, screen.bitmap.read() == 1
    x, y = mode.width // 2, mode.height // 2
    across, down = 7 << mode.hires, 7 << mode.laced
    width = np.ptp(np.flatnonzero(white[y, across:-across])) + 1
    height = np.ptp(np.flatnonzero(white[down:-down, x])) + 1
    assert width * mode.viewport.pixel_aspect / height == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("name", ["ntsc-ehb", "pal-hires-laced-overscan", "fuzeplus-4bit", "fuzeplus-rgb565"])
def test_a_card_is_written_as_png_or_ilbm(cli, tmp_path, name):
    for file in ("card.png", "card.iff"):
        assert cli("modes", "show", name, "-o", tmp_path / file)[0] == 0
    picture = read_ilbm((tmp_path / "card.iff").read_bytes())
    assert_same(read_rgb(tmp_path / "card.png"), card_of(name).frame())
    assert_same(picture.rgb(), card_of(name).frame())
    assert picture.camg == (MODES[name].mode_id if name in MODES else None)


def test_keys_step_through_the_modes_and_wrap(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "script").write_text("key right\nshot a.png\nkey left\nkey left\nshot b.png\nkey escape\n")
    assert cli("modes", "show", "0x21000", "--headless", "--script", "script")[0] == 0
    assert_same(read_rgb(tmp_path / "a.png"), card_of("pal-lores-laced").frame())
    assert_same(read_rgb(tmp_path / "b.png"), card_of("fuzeplus-grey").frame())


def test_the_fields_alternate_at_the_mode_s_rate_and_light_their_own_lamps():
    driver = Driver(CardShow("pal-lores-laced"))
    woven = driver.frame()
    driver.keys("i")
    driver.do("wait 0.01")
    for field in (0, 1, 0, 1):
        frame = driver.frame()
        assert_same(frame[field::2], woven[field::2])
        assert (tuple(frame[266, 23]) == GREEN, tuple(frame[266, 297]) == ORANGE) == (not field, field)
        driver.do("wait 0.02")
    driver.keys("s")
    driver.do("wait 0.02")
    assert_same(driver.frame(), frame)
    driver.keys("i")
    assert_same(driver.frame(), woven)


def test_a_scan_doubled_mode_does_not_flicker():
    assert Driver(CardShow("dblpal-hires-noflicker", "fields")).runner.deadline is None
