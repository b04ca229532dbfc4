"""Import reads each original with its game's reader. Our own art stands in for the originals."""

import gzip

import numpy as np
import pytest

from port import games
from port.errors import InputError
from port.formats.bmp import write_bmp
from port.formats.diskfont import read_size, write_contents
from port.formats.ilbm import read_ilbm, write_ilbm
from port.formats.png import write_png
from port.formats.rockbox_config import chosen_font
from port.formats.svx import Sound
from port.formats.virtual_paths import locate
from port.formats.wav import write_wav
from port.games.powerbattle.description import SOUNDS
from port.games.powerbattle.file_formats.map_layout import write_map
from port.games.powerbattle.rules.default_map import own_map
from port.games.powerbattle.rules.table_files import TABLE_FILES
from port.games.powerbattle.screens.assets import GameAssets
from port.resources import DATA
from port.toolkits.settings import Settings
from port.tools.launcher import importing
from port.tools.launcher.program import Launcher
from port.tools.originals import launch_of
from tests.support.driver import Driver
from tests.support.iff import random_picture, zipped


def ours(path):
    return (DATA / path).read_bytes()


HEX = ours("powerbattle/Hex.Iff")
LARGE, SMALL = ours("fonts/bastion/16"), ours("fonts/raster/8")
GOOD = {
    "moose.font": write_contents({"moose/8": read_size(SMALL), "moose/16": read_size(LARGE)}),
    "moose/16": LARGE,
    "moose/8": SMALL,
    **{f"{sheet}.Iff": ours(f"powerbattle/{sheet}.Iff") for sheet in ("Hex", "Unit", "Misc", "Help")},
    "gtbmenu/8": SMALL,
    **{file.name: file.ours() for file in TABLE_FILES.values()},
    "Default.map": write_map(own_map()),
    **{name: ours(f"powerbattle/sounds/{name}.8svx") for name in SOUNDS.values()},
    "superdom_boarditems.240x320x16.bmp": ours("superdom/boarditems.bmp"),
    "default_icons.bmp": ours("superdom/icons.bmp"),
    "08-Schumacher-Clean.fnt": ours("superdom/system.fnt"),
    "15-Adobe-Helvetica.fnt": ours("superdom/ui.fnt"),
}


def other_hex_sheet():
    picture = read_ilbm(HEX)
    picture.pens = picture.pens ^ 1
    return picture


@pytest.fixture
def folder_of(tmp_path_factory):
    def make(files):
        folder = tmp_path_factory.mktemp("source")
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        return folder

    return make


@pytest.fixture
def installed(home):
    return lambda: {path.name: path.read_bytes() for path in home.glob("assets/**/*") if path.is_file()}


def game_assets(*paths):
    return GameAssets(launch_of("powerbattle", pytest.fail, paths).assets)


def test_every_role_has_a_reader_and_a_good_file_is_installed(cli, folder_of, home):
    status, output, errors = cli("import", folder_of(GOOD))
    assert (status, errors) == (0, "")
    assert "was found" not in output
    written = [path.read_bytes() for path in home.glob("assets/**/*") if path.is_file()]
    assert sorted(written) == sorted(GOOD.values())
    for game in filter(games.original_names, games.NAMES):
        assert set(games.original_readers_of(game)) == set(games.DESCRIPTIONS[game].originals)


@pytest.mark.parametrize(
    "spoil",
    [lambda data: data[: len(data) // 2], lambda data: data[:60], lambda _: b"", lambda _: b"<html>" * 99],
    ids=["half", "header", "empty", "text"],
)
def test_no_bad_file_replaces_a_good_one_and_each_is_named(cli, folder_of, installed, spoil):
    cli("import", folder_of(GOOD))
    before = installed()
    source = folder_of({name: spoil(data) for name, data in GOOD.items()})
    status, output, errors = cli("import", source)
    assert (status, installed()) == (2, before)
    assert [name for name in GOOD if "/" not in name and f"{source / name}: " not in errors] == []
    assert "nothing was changed" in output


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("hex.iff", HEX[:400], "cut short"),
        ("hex.iff", gzip.compress(HEX)[:400], "cut short"),
        ("hex.iff", write_ilbm(random_picture(1, 4)), "at least 112 x 996"),
        ("unit.iff", HEX, "in 4 pens"),
        ("amiga_Hex.png", write_png(read_ilbm(HEX))[:900], "damaged"),
        ("air.wav", write_wav(Sound(np.zeros((1, 999), np.int8), 8000))[:500], "cut short"),
        ("default_icons.bmp", write_bmp(np.zeros((5, 5), np.uint16)), "not a column"),
        ("superdom.rock", bytes(999), "no sheet of board icons"),
    ],
    ids=range(8),
)
def test_the_good_files_beside_a_bad_one_are_installed(cli, folder_of, installed, name, data, cause):
    status, _, errors = cli("import", folder_of({name: data, "Misc.Iff": GOOD["Misc.Iff"]}))
    assert (status, installed()) == (2, {"misc.iff": GOOD["Misc.Iff"]})
    assert (errors.count("\n"), name in errors, cause in errors) == (1, True, True)


@pytest.mark.parametrize(
    ("bad", "good"), [("a/Hex.Iff", "b/Hex.Iff"), ("b/Hex.Iff", "a/Hex.Iff"), ("Hex.Iff", "Hex.png")]
)
def test_a_good_copy_is_preferred_to_a_bad_one(cli, folder_of, bad, good):
    picture = other_hex_sheet()
    archive = zipped({bad: HEX[:400], good: write_png(picture) if "png" in good else write_ilbm(picture)})
    status, output, errors = cli("import", folder_of({"all.zip": archive}))
    assert (status, bad in errors, good in output) == (0, True, True)
    assert np.array_equal(game_assets().hexes, picture.pens)


def test_the_latest_import_is_used_whatever_its_name(cli, folder_of, installed):
    cli("import", folder_of({"Hex.Iff": HEX}))
    cli("import", folder_of({"amiga_Hex.png": write_png(other_hex_sheet())}))
    assert list(installed()) == ["amiga_hex.png"]
    assert np.array_equal(game_assets().hexes, other_hex_sheet().pens)


def test_the_assets_option_outranks_an_import_whatever_its_name(cli, folder_of):
    cli("import", folder_of({"Hex.Iff": HEX}))
    given = folder_of({"Hex.png": write_png(other_hex_sheet())})
    assert np.array_equal(game_assets(given).hexes, other_hex_sheet().pens)


def test_a_bad_file_that_is_given_or_already_installed_hides_no_good_one(cli, folder_of, home):
    cli("import", folder_of({"Hex.png": write_png(other_hex_sheet())}))
    (home / "assets/powerbattle/hex.iff").write_bytes(HEX[:400])
    loaded = game_assets(folder_of({"Hex.Iff": b"junk"}))
    assert np.array_equal(loaded.hexes, other_hex_sheet().pens)
    assert [complaint.endswith("hex.png instead") for complaint in loaded.complaints] == [True, True]


@pytest.mark.parametrize(
    ("game", "name"), [("steel-fortress", "moose.font"), ("superdom", "default_icons.bmp")]
)
def test_a_game_starts_in_spite_of_a_bad_original(cli, folder_of, game, name):
    source = folder_of({name: b"junk", "script": b"wait 1"})
    status, output, errors = cli(
        "play", game, "--headless", "--script", source / "script", "--assets", source
    )
    assert (status, "is ours instead" in errors) == (0, True)
    assert f"{name} cannot be used" in output


@pytest.mark.parametrize(("damaged", "names"), [("moose/16", []), ("moose/8", ["16", "moose.font"])])
def test_a_font_is_installed_only_if_the_size_in_use_is_whole(cli, folder_of, installed, damaged, names):
    font = {name: data for name, data in GOOD.items() if name.startswith("moose")}
    errors = cli("import", folder_of(font | {damaged: font[damaged][:200]}))[2]
    assert (sorted(installed()), damaged in errors) == (names, True)


def test_the_launcher_names_a_bad_file_and_installs_the_rest(folder_of, installed, monkeypatch):
    shown, show = [], importing.show_report
    monkeypatch.setattr(importing, "show_report", lambda *given: shown.extend(given[2]) or show(*given))
    hands = Driver(Launcher(Settings(), pytest.fail))
    hands.program._folder = folder_of({"Hex.Iff": HEX[:400], "Misc.Iff": GOOD["Misc.Iff"]})
    hands.do("key i", "key i", "click 300 372", "key enter", "wait 1")
    report = " ".join(shown)
    assert list(installed()) == ["misc.iff"]
    assert "installed 1 of its 19" in report
    assert "cut short" in report.partition("Not installed:")[2]


def test_a_search_says_where_it_stops(cli, folder_of, monkeypatch):
    monkeypatch.setattr("port.toolkits.assets.MAX_ENTRIES", 5)
    monkeypatch.setattr("port.toolkits.assets.MAX_COPIES", 3)
    errors = cli("import", folder_of({f"{number}/air": b"" for number in range(9)}))[2]
    assert "its limit of 5 files" in errors
    assert "only 3 files named air" in errors
    assert errors.count("not installed") == 3


@pytest.mark.parametrize(
    "config",
    [
        b"font: /.rockbox/fonts/Mine.fnt",
        b"volume: 1\rfont: /.rockbox/fonts/Mine.fnt\r",
        "\ufefffont: /.rockbox/fonts/Mine.fnt\r\n".encode("utf-16-le"),
        b"  FONT : /.ROCKBOX/FONTS/MINE.FNT  \n",
        b"font: /.rockbox/fonts/Old.fnt\nfont: Mine\n# font: Other\nremote font: Other\n",
        b"font: /<microSD1>/.rockbox/fonts/Mine.fnt\n",
    ],
    ids=range(6),
)
def test_rockboxs_font_setting_as_people_write_it(folder_of, config):
    folder = folder_of({"config.cfg": config, "fonts/Mine.fnt": b""})
    assert chosen_font(locate(folder / "config.cfg")).name == "Mine.fnt"


def test_a_setting_of_no_font_or_of_a_missing_one(folder_of):
    assert chosen_font(locate(folder_of({"config.cfg": b"font: -\n"}) / "config.cfg")) is None
    with pytest.raises(InputError, match="its font, Gone, is missing"):
        chosen_font(locate(folder_of({"config.cfg": b"font: Gone\n"}) / "config.cfg"))


@pytest.mark.parametrize("config", [b"font: Bad\n", b"font: Gone\n", b"\x81\x00\x90"])
def test_a_bad_font_setting_leaves_the_default_font(cli, folder_of, installed, config):
    font = GOOD["15-Adobe-Helvetica.fnt"]
    source = folder_of({"config.cfg": config, "fonts/Bad.fnt": b"RB12", "fonts/15-Adobe-Helvetica.fnt": font})
    status, _, errors = cli("import", source)
    assert (status, errors.count("\n"), installed()) == (0, 1, {"15-adobe-helvetica.fnt": font})
