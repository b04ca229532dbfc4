import gzip
import threading
from contextlib import ExitStack, closing

import numpy as np
import pytest

from port.formats.ilbm import read_ilbm, write_ilbm
from port.formats.picture import Picture
from port.formats.virtual_paths import locate
from port.resources import DATA
from port.tools.browser import listing, page, walk
from port.tools.browser.tiles import tile_of
from port.tools.viewer import playlist
from port.tools.viewer.program import Viewer
from tests.support.driver import Driver
from tests.support.iff import random_picture, zipped
from tests.support.needs import reference
from tests.support.pictures import assert_same

BOX = 146, 100
SETTLE = "wait 600"
"""Time passes at once when nothing is left to load."""


def plain(colour, camg=0x21000, size=(320, 256)):
    return write_ilbm(Picture(np.zeros(size[::-1], np.uint8), np.array([colour] * 2, np.uint8), 1, camg))


RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)


@pytest.fixture
def folder(tmp_path):
    top = tmp_path / "top"
    top.mkdir()
    (top / "a.iff").write_bytes(plain(RED))
    (top / "b.zip").write_bytes(zipped({"in/inner.zip": zipped({"deep": plain(GREEN)}), "near": plain(BLUE)}))
    (top / "c.txt").write_text("Read me\nfirst")
    (top / "d.iff").write_bytes(plain(WHITE))
    return top


@pytest.fixture
def browsing(tmp_path):
    with ExitStack() as stack:

        def start(path):
            reports = []
            driver = Driver(Viewer(path, reports.append, export_folder=tmp_path / "out"))
            driver.reports = reports
            stack.enter_context(closing(driver.runner))
            return driver

        yield start


def names(driver):
    return ["/".join(entry.names) for entry in driver.program.browser.listing.shown]


def middle_colour(driver):
    return tuple(driver.frame()[128, 160])


def thumbnail_colour(driver, number):
    x, y = page.Grid(6, 99).place(number).moved(*page.GRID[:2]).centre
    return tuple(driver.frame()[y - 20, x])


def files_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def test_a_folder_opens_as_thumbnails_with_kinds_and_sizes(browsing, folder):
    driver = browsing(folder)
    driver.do(SETTLE)
    assert (thumbnail_colour(driver, 0), thumbnail_colour(driver, 3)) == (RED, WHITE)
    tiles = [entry.tile for entry in driver.program.browser.listing.shown]
    assert [f"{tile.kind} {tile.measure}" for tile in tiles] == [
        "ILBM 320x256",
        "ZIP 2 items",
        "Text ",
        "ILBM 320x256",
    ]
    assert [tile.size for tile in tiles] == [path.stat().st_size for path in sorted(folder.iterdir())]
    assert {GREEN, BLUE} <= {*map(tuple, tiles[1].pixels.reshape(-1, 3))}
    assert driver.runner.deadline is None


def test_keys_lead_into_nested_archives_and_back_out(browsing, folder):
    driver = browsing(folder)
    driver.keys("right enter enter enter")
    assert names(driver) == ["deep"]
    driver.keys("enter")
    assert middle_colour(driver) == GREEN
    driver.keys("escape backspace backspace backspace")
    assert driver.program.browser.listing.chosen.file.name == "b.zip"
    driver.keys("backspace")
    assert driver.program.browser.listing.chosen.file.name == "top"
    driver.keys("escape")
    assert driver.runner.finished


def test_the_mouse_chooses_opens_and_goes_back(browsing, folder):
    driver = browsing(folder)
    driver.do("click 240 120", "click 240 120")
    assert names(driver) == ["in", "near"]
    driver.do("click 240 120", "click 240 120")
    assert middle_colour(driver) == BLUE
    driver.do("click 9 9 right", "click 20 20")
    assert names(driver) == ["a.iff", "b.zip", "c.txt", "d.iff"]


def test_space_and_the_slide_show_go_through_all_that_is_below(browsing, folder):
    driver, colours = browsing(folder), []
    for step in ("key space",) * 5 + ("key backspace",) * 2 + ("key s",) + ("wait 4.01",) * 2:
        driver.do(step)
        colours.append(middle_colour(driver))
    assert colours == [RED, GREEN, BLUE, WHITE, RED, WHITE, BLUE, BLUE, WHITE, RED]


def test_a_long_search_for_the_next_picture_stops_and_can_be_taken_up(browsing, folder, monkeypatch):
    monkeypatch.setattr(playlist, "LONGEST_SEARCH", -1)
    driver = browsing(folder)
    driver.keys("end space backspace")
    assert (middle_colour(driver), "as far as" in driver.reports[-1]) == (WHITE, True)
    driver.keys("backspace")
    assert middle_colour(driver) == BLUE


def test_the_filter_takes_names_kinds_and_patterns(browsing, folder):
    driver = browsing(folder)
    for text, expected in (("ILBM", "a.iff d.iff"), ("*.t?t", "c.txt"), ("ilbm d.", "d.iff"), ("q[", "")):
        driver.do("key /", f"type {text}", "key enter", SETTLE)
        assert names(driver) == expected.split()
        driver.keys("escape")
    assert len(names(driver)) == 4


def test_all_below_lists_the_pictures_of_every_archive(browsing, folder):
    driver = browsing(folder)
    driver.do("key a", SETTLE)
    assert names(driver) == ["a.iff", "b.zip/in/inner.zip/deep", "b.zip/near", "d.iff"]
    assert thumbnail_colour(driver, 1) == GREEN


def test_zoom_makes_thumbnails_of_another_size(browsing, folder):
    driver, areas = browsing(folder), []
    for key in "-++":
        driver.do(f"key {key}", SETTLE)
        areas.append((driver.frame() == RED).all(axis=2).sum())
    assert areas[0] < areas[1] / 2 < areas[2] / 4


def test_a_lone_file_leads_to_its_folder_and_a_text_can_be_read(browsing, folder):
    driver = browsing(folder / "d.iff")
    driver.keys("t left enter")
    assert driver.runner.title.startswith("c.txt")
    assert driver.frame()[:24].std() > 0 == driver.frame()[24:, :, 0].std()
    assert not driver.reports


def test_export_writes_what_convert_does_and_replaces_nothing(browsing, cli, folder, tmp_path):
    (out := tmp_path / "out").mkdir()
    (out / "a.iff.png").write_text("mine")
    driver = browsing(folder)
    for _ in range(2):
        driver.do("key x", "key enter", SETTLE)
    made = ["a.iff-2.png", "a.iff.png", "b.zip/in/inner.zip/deep.png", "b.zip/near.png", "d.iff.png"]
    assert (files_in(out), (out / "a.iff.png").read_text()) == (made, "mine")
    assert driver.reports[-1] == f"Exported 4 files, 1 of other kinds passed over, to {out}"
    cli("convert", folder / "d.iff", "-o", tmp_path / "d.png")
    assert (out / "d.iff.png").read_bytes() == (tmp_path / "d.png").read_bytes()


def test_an_export_of_all_waits_for_the_filter_to_see_every_file(browsing, tmp_path):
    members = {f"{number:03}": plain(RED) if number % 50 == 49 else b"text" for number in range(200)}
    (tmp_path / "a.zip").write_bytes(zipped(members))
    driver = browsing(tmp_path / "a.zip")
    driver.do("key /", "type ilbm", "key enter", "key x", "key enter", SETTLE)
    assert files_in(tmp_path / "out") == ["049.png", "099.png", "149.png", "199.png"]


def test_one_file_is_exported_to_a_typed_folder_in_a_chosen_form(browsing, tmp_path):
    picture = random_picture(1, 3)
    (tmp_path / "a.zip").write_bytes(zipped({"../up": write_ilbm(picture), "x": b"other"}))
    driver = browsing(tmp_path / "a.zip")
    driver.do("key e", f"type {tmp_path / 'to'}", "key tab", "key tab", "key enter", SETTLE)
    assert_same(read_ilbm((tmp_path / "to/___/up.ilbm").read_bytes()).pens, picture.pens)
    driver.do("key right", "key e", "key tab", "key enter", SETTLE)
    assert (tmp_path / "to/x").read_bytes() == b"other"


def test_an_export_stops_at_the_limit_on_nested_archives(browsing, tmp_path, monkeypatch):
    monkeypatch.setattr(walk, "MAX_UNPACKED", len(plain(RED)))
    (tmp_path / "a.zip").write_bytes(zipped(dict.fromkeys("abc", zipped({"x": plain(RED)}))))
    driver = browsing(tmp_path / "a.zip")
    driver.do("key x", "key enter", SETTLE)
    assert files_in(tmp_path / "out") == ["a/x.png", "b/x.png"]
    assert "a.zip/c: left out" in driver.reports[-2]


def test_e_on_a_picture_exports_each_of_its_images(browsing, tmp_path):
    browsing(reference("more-files/made/two_pictures.cat")).keys("e")
    assert files_in(tmp_path / "out") == ["two_pictures.cat-001.png", "two_pictures.cat-002.png"]


def test_an_export_into_the_folder_itself_ends_and_one_into_a_file_is_refused(browsing, folder):
    driver = browsing(folder.parent)
    driver.do("key x", f"type {folder / 'a.iff'}", "key enter")
    assert "is a file, and a folder is needed" in driver.reports[-1]
    driver.do("key x", f"type {folder / 'z'}", "key enter", SETTLE, "key x", "key enter", SETTLE)
    assert len(files_in(folder / "z")) == 4


@pytest.mark.parametrize(
    ("path", "kind", "measure"),
    [
        ("iff/pictures/twelvemonkeys_A4000T_HAM8.IFF", "HAM8", "628x512"),
        ("iff/pictures/demarc_4.pal", "Palette", ""),
        ("more-files/made/three_sounds.8svx", "8SVX", None),
        ("more-files/made/op7_short.anim", "ANIM", None),
        ("more-files/icons/amiga-icon_Disk.info", "Icon", None),
        ("more-files/amos/amos-profe_Bobs.abk", "AMOS", None),
        ("more-files/made/selfextract.run", "LHA", None),
        ("more-files/music/amiga-demo_mod.ChipTune1", "MOD", None),
    ],
)
def test_each_kind_has_a_tile(path, kind, measure):
    tile = tile_of(locate(reference(path)), BOX, with_preview=True)
    assert (tile.kind, measure is None or tile.measure == measure) == (kind, True)
    assert tile.symbol or tile.pixels.std() > 5


def test_fonts_scenes_and_broken_files_have_tiles(tmp_path):
    for name, data in {
        "cut": plain(RED)[:30],
        "gz": gzip.compress(plain(RED))[:-12],
        "junk": bytes(99),
        "none": b"",
    }.items():
        (tmp_path / name).write_bytes(data)
    (tmp_path / "lost").symlink_to(tmp_path / "nowhere")
    paths = [DATA / "fonts/bastion.font", DATA / "fonts/label.fnt", DATA / "captures/display/lores5_pal.json"]
    tiles = [tile_of(locate(path), BOX) for path in paths]
    assert [(tile.kind, tile.pixels.std() > 5) for tile in tiles] == [
        ("Font", True),
        ("Font", True),
        ("Scene", True),
    ]
    kinds = {file.name: tile_of(file, BOX).kind for file in locate(tmp_path).children()}
    lost = {"lost": "Not read"} if (tmp_path / "lost").is_symlink() else {}  # Wine makes no links
    assert kinds == {"cut": "Damaged", "gz": "Damaged", "junk": "Unknown", "none": "Empty", **lost}


@pytest.mark.parametrize(("camg", "size"), [(0x29000, (640, 256)), (0x21004, (320, 512))])
def test_a_thumbnail_has_the_pictures_true_shape(tmp_path, camg, size):
    (tmp_path / "a").write_bytes(plain(RED, camg, size))
    is_red = (tile_of(locate(tmp_path / "a"), BOX).pixels == RED).all(axis=2)
    assert (is_red.any(axis=0).sum(), is_red.any(axis=1).sum()) == (125, 100)


def test_the_screen_loads_first_and_far_thumbnails_are_not_kept(browsing, tmp_path, monkeypatch):
    order = []
    monkeypatch.setattr(
        listing, "tile_of", lambda file, *rest: order.append(int(file.name)) or tile_of(file, *rest)
    )
    monkeypatch.setattr(listing, "THUMBNAIL_BYTES", 40 * 3 * BOX[0] * BOX[1])
    (tmp_path / "a.zip").write_bytes(
        zipped(dict.fromkeys(map("{:03}".format, range(300)), plain(RED, size=(64, 64))))
    )
    driver = browsing(tmp_path / "a.zip")
    driver.do("key end", SETTLE)
    assert order.index(299) < 70
    entries = driver.program.browser.listing.entries
    assert all(entry.tile for entry in entries)
    assert sum(entry.tile.pixels is not None for entry in entries) <= 80
    driver.do("move 950 665", "press mouse-left", "move 950 370", "release mouse-left", SETTLE)
    assert 3000 < driver.program.browser.listing.scroll < 4000
    assert (driver.frame() == RED).all(axis=2).sum() > 20 * 64 * 64


def test_a_file_that_never_finishes_holds_up_neither_keys_nor_its_neighbours(browsing, folder, monkeypatch):
    release = threading.Event()

    def slow(file, *rest):
        if file.name == "a.iff":
            release.wait(60)
        return tile_of(file, *rest)

    monkeypatch.setattr(listing, "tile_of", slow)
    try:
        driver = browsing(folder)
        while driver.program.browser.listing.loaded < 3:
            driver.do("wait 0.01")
        assert (thumbnail_colour(driver, 3), driver.program.browser.listing.entries[0].tile) == (WHITE, None)
        driver.keys("end enter")
        assert middle_colour(driver) == WHITE
    finally:
        release.set()


def test_an_empty_folder_and_a_broken_archive_say_so(browsing, tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "cut.zip").write_bytes(zipped({"a": b"a"})[:-9])
    driver = browsing(tmp_path / "empty")
    driver.keys("enter space s e x down + a a backspace home enter")
    assert "cut.zip: damaged" in driver.reports[-1]
    driver.keys("space")
    assert "no picture, animation, sound or font" in driver.reports[-1]
