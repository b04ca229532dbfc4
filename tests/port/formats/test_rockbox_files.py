import io

import numpy as np
import pytest
from PIL import Image

from chipset import rgb565
from port.errors import DamagedError, UnsupportedError
from port.formats.bmp import read_bmp, write_bmp
from port.formats.rb12 import read_rb12, write_rb12
from port.resources import DATA
from scripts.art import superdom
from tests.support.needs import reference

LATIN_1 = [chr(code) for code in (*range(32, 127), *range(160, 256))]
FONTS = {
    "08-Schumacher-Clean": (False, 6, 8, 0, 0, 734),
    "08-Schumacher-Clean-ascii": (False, 6, 8, 32, 32, 95),
    "15-Adobe-Helvetica": (False, 19, 15, 32, 65533, 65502),
    "13-Fixed-SemiCond": (False, 6, 13, 0, 0, 65534),
    "15-DejaVuSans-aa": (True, 14, 15, 32, 32, 352),
    "15-DejaVuSans-aa-wide": (True, 20, 15, 32, 32, 1286),
}


def theirs(name):
    return read_rb12(reference(f"fuzeplus/fonts/{name}.fnt").read_bytes())


def ours(name):
    return (DATA / "superdom" / name).read_bytes()


def patched(data, at, value, size):
    return data[:at] + value.to_bytes(size, "little", signed=value < 0) + data[at + size :]


@pytest.mark.parametrize("name", FONTS)
def test_each_font_has_its_metrics_and_survives_being_written(name):
    font = theirs(name)
    facts = font.antialiased, font.width, font.height, font.first, font.default, len(font.widths)
    assert facts == FONTS[name]
    glyphs = {code: font.glyph(chr(code)) for code in font.codes()}
    again = read_rb12(write_rb12(glyphs, font.ascent, font.default, font.antialiased))
    assert all(np.array_equal(again.glyph(chr(code)), ink) for code, ink in glyphs.items())
    assert np.array_equal(font.glyph("\U0001f600"), glyphs[font.default])


@pytest.mark.parametrize("name", ["08-Schumacher-Clean", "08-Schumacher-Clean-ascii"])
def test_a_column_is_a_byte_with_its_top_in_the_lowest_bit(name):
    assert ((theirs(name).glyph("A") != 0).T @ (1 << np.arange(8))).tolist() == [0, 124, 18, 17, 18, 124]


def test_gaps_are_not_counted_as_glyphs():
    assert len(theirs("13-Fixed-SemiCond").codes()) == 4430


def test_long_offsets_lead_to_the_same_glyphs():
    short, long = theirs("15-DejaVuSans-aa"), theirs("15-DejaVuSans-aa-wide")
    assert all(np.array_equal(short.glyph(each), long.glyph(each)) for each in LATIN_1)


@pytest.mark.parametrize(
    ("at", "value", "size", "error", "cause"),
    [
        (6, 256, 2, UnsupportedError, "limit of 255"),
        (20, 2**32 - 1, 4, UnsupportedError, "16-bit codes"),
        (10, 2, 2, UnsupportedError, "depth 2"),
        (6, 0, 2, DamagedError, "no size"),
        (28, 5, 4, DamagedError, "one entry for each"),
        (24, 2**32 - 1, 4, DamagedError, "cut short"),
        (6, 200, 2, DamagedError, "outside its glyph data"),
    ],
)
def test_a_bad_font_header_is_named(at, value, size, error, cause):
    with pytest.raises(error, match=cause):
        read_rb12(patched(ours("ui.fnt"), at, value, size))


def test_a_missing_default_character_is_replaced():
    font = read_rb12(patched(ours("ui.fnt"), 16, 9999, 4))
    assert font.measure("\u4e00") == font.measure(" ")
    assert "9999" in font.warnings[0]


@pytest.mark.parametrize("length", [4, 35, 60, -4])
@pytest.mark.parametrize(("read", "name"), [(read_rb12, "ui.fnt"), (read_bmp, "icons.bmp")])
def test_a_file_that_is_cut_short_is_damaged(read, name, length):
    with pytest.raises(DamagedError, match="cut short"):
        read(ours(name)[:length])


def test_a_dump_is_read_and_written_exactly():
    data = reference("fuzeplus/captures/raw_dump_menu_start.bmp").read_bytes()
    capture = Image.open(reference("superdom/captures/menu_start.png")).convert("RGB")
    assert np.array_equal(rgb565.to_rgb(read_bmp(data)), capture)
    assert write_bmp(read_bmp(data)) == data


def test_every_word_survives_a_dump_of_odd_width():
    words = np.resize(np.arange(1 << 16, dtype=np.uint16), (258, 255))
    assert np.array_equal(read_bmp(write_bmp(words)), words)


@pytest.mark.parametrize("mode", ["1", "P", "RGB", "RGBA"])
def test_artwork_of_each_depth_becomes_words(mode):
    stream = io.BytesIO()
    Image.fromarray(np.array([[0, 255, 0], [255, 255, 0]], np.uint8)).convert(mode).save(stream, "BMP")
    assert read_bmp(stream.getvalue()).tolist() == [[0, 0xFFFF, 0], [0xFFFF, 0xFFFF, 0]]


@pytest.mark.parametrize(
    ("at", "value", "error", "cause"),
    [
        (18, 70000, UnsupportedError, "over the limit"),
        (22, -70000, UnsupportedError, "over the limit"),
        (18, -6, DamagedError, "its size"),
        (28, 7, UnsupportedError, "7 bits"),
        (30, 1, UnsupportedError, "compressed"),
    ],
)
def test_a_bad_bmp_header_is_named(at, value, error, cause):
    with pytest.raises(error, match=cause):
        read_bmp(patched(ours("icons.bmp"), at, value, 4))


@pytest.mark.parametrize(("name", "model"), [("ui", "15-Adobe-Helvetica"), ("system", "08-Schumacher-Clean")])
def test_our_fonts_have_the_metrics_of_the_originals(name, model):
    font, original = read_rb12(ours(f"{name}.fnt")), theirs(model)
    assert (font.height, font.ascent) == (original.height, original.ascent)
    assert list(map(font.advance, LATIN_1)) == list(map(original.advance, LATIN_1))
    assert font.measure("\uffff") == original.measure("\uffff")
    assert set(map(ord, LATIN_1)) <= set(font.codes())


@pytest.mark.parametrize("name", ["ui.fnt", "system.fnt"])
def test_no_two_of_our_letters_or_digits_look_the_same(name):
    font, characters = read_rb12(ours(name)), [each for each in LATIN_1 if each.isalnum()]
    by_look = {font.glyph(each).tobytes(): each for each in characters}
    assert set(characters) - set(by_look.values()) == set()


@pytest.mark.parametrize(
    ("name", "model"),
    [
        ("icons.bmp", "fuzeplus/default_icons.bmp"),
        ("boarditems.bmp", "superdom/superdom_boarditems.240x320x16.bmp"),
    ],
)
def test_our_icon_sheets_have_the_size_and_colours_of_the_originals(name, model):
    sheet, original = read_bmp(ours(name)), read_bmp(reference(model).read_bytes())
    assert sheet.shape == original.shape
    assert set(sheet.ravel()) == set(original.ravel())


def test_the_shipped_art_is_what_its_sheets_build():
    assert [name for name, data in superdom.build() if (DATA / name).read_bytes() != data] == []
