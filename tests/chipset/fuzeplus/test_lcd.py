import numpy as np
import pytest

from chipset import rgb565
from chipset.amiga import HardwareError
from chipset.fuzeplus import DEPTHS, Lcd

WORDS = {  # from the display notes
    0x52AA: [82, 85, 82],
    0xAD55: [173, 170, 173],
    0xCE79: [206, 207, 206],
    0xFF53: [255, 235, 156],
    0xB460: [181, 142, 0],
}


def test_words_expand_as_in_rockbox_and_every_one_comes_back():
    assert rgb565.to_rgb(list(WORDS)).tolist() == list(WORDS.values())
    assert rgb565.from_rgb([[85, 85, 85], [170, 170, 170]]).tolist() == [0x52AA, 0xAD55]
    every = np.arange(1 << 16)
    assert np.array_equal(rgb565.from_rgb(rgb565.to_rgb(every)), every)


def test_memory_is_packed_nibbles_or_little_endian_words():
    nibbles, words = Lcd(), Lcd("rgb565")
    nibbles.write(1, 0, [[0xA, 0xB, 0xC]])
    words.write(1, 0, [[0xF81F]])
    assert (nibbles.memory.size, nibbles.memory[0, :3].tobytes()) == (38_400, b"\x0a\xbc\x00")
    assert (words.memory.size, words.memory[0, :4].tobytes()) == (153_600, b"\0\0\x1f\xf8")


@pytest.mark.parametrize("depth", DEPTHS)
def test_only_what_was_updated_shows(depth):
    lcd = Lcd(depth)
    lcd.write(-5, -5, np.full((400, 400), 15))
    assert not lcd.frame().any()
    lcd.update((3, 310, 4, 99))
    expected = np.zeros((320, 240), bool)
    expected[310:, 3:7] = True
    assert np.array_equal(lcd.frame().any(axis=2), expected)
    lcd.update()
    assert lcd.frame().any(axis=2).all()


@pytest.mark.parametrize("depth", DEPTHS)
def test_the_shader_gives_the_same_frame(depth, shaders):
    lcd, chance = Lcd(depth), np.random.default_rng(1)
    lcd.write(0, 0, chance.permutation(240 * 320).reshape(320, 240) % (1 << lcd.bits))
    if depth == "4bit":
        lcd.set_palette(chance.integers(0, 1 << 16, 16).tolist())
    lcd.update()
    lcd.write(0, 0, np.zeros((9, 9), int))
    with shaders.context:
        assert np.array_equal(shaders.frame(lcd), lcd.frame())


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: Lcd("8bit"),
        lambda: Lcd().write(0, 0, [[16]]),
        lambda: Lcd().set_palette([0] * 17),
        lambda: Lcd("rgb565").set_palette([0]),
    ],
)
def test_what_it_cannot_do_is_refused(misuse):
    with pytest.raises(HardwareError):
        misuse()
