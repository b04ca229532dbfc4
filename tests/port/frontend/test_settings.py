"""The settings file, and what each setting does."""

import codecs
from concurrent.futures import ThreadPoolExecutor

import pytest

from chipset.amiga import Screen
from port.errors import InputError
from port.frontend.runner import Runner
from port.toolkits.program import KeyDown, KeyUp, Timer, Typed
from port.toolkits.settings import Settings
from tests.support.needs import SAMPLES

SAMPLE = (SAMPLES / "settings" / "settings-v1.toml").read_text()
VALUES = 2, False, "true", True, 40, 1.5, {"w": "up", "ctrl+k": "screenshot"}


def values(settings):
    return tuple(
        getattr(settings, name)
        for name in ("scale", "full_screen", "aspect", "crt", "volume", "animation_speed", "keys")
    )


@pytest.fixture
def read(tmp_path):
    def write_and_read(content):
        (tmp_path / "settings.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
        return Settings.read(tmp_path / "settings.toml")

    return write_and_read


@pytest.mark.parametrize(
    "content",
    [
        SAMPLE,
        SAMPLE.replace("\n", "\r\n\r\n"),
        codecs.BOM_UTF8 + SAMPLE.encode(),
        SAMPLE.encode("utf-16"),
        SAMPLE.replace(" = ", "\N{NO-BREAK SPACE}= "),
        f"\n\n{SAMPLE.strip()}",
    ],
)
def test_the_released_sample_opens_however_an_editor_saved_it(read, content):
    settings = read(content)
    assert (values(settings), settings.faults) == (VALUES, [])
    settings.volume = 41
    settings.save()
    assert "for the laptop" in settings.path.read_text()
    assert values(Settings.read(settings.path)) == (*VALUES[:4], 41, *VALUES[5:])


@pytest.mark.parametrize(
    ("old", "new", "line", "place"),
    [
        ("volume = 40", "volume = 400", 6, 4),
        ("volume = 40", "volume = loud", 6, 4),
        ("volume = 40", "volumme = 40", 6, 4),
        ("crt = true", "crt = 1", 5, 3),
        ('"true"', '"true', 4, 2),
        ("1.5", "nan", 7, 5),
        ("scale = 2", "scale = [", 2, 0),
    ],
)
def test_a_bad_value_names_its_line_falls_back_and_is_not_overwritten(read, old, new, line, place):
    settings = read(text := SAMPLE.replace(old, new))
    assert [f"line {line}:" in fault for fault in settings.faults] == [True]
    assert values(settings)[place] == values(Settings())[place]
    assert sum(one != other for one, other in zip(values(settings), VALUES, strict=True)) == 1
    settings.full_screen = True
    with pytest.raises(InputError, match="until this is mended"):
        settings.save()
    assert settings.path.read_text() == text


@pytest.mark.parametrize(
    "text", ['[keys]\nw = "sideways"', "[keys]\nw = 3", '[keys]\nhyper = "up"', "\nkeys = 3", "\nversion = 4"]
)
def test_a_bad_binding_or_a_newer_file_is_reported(read, text):
    assert "line 2:" in read(text).faults[0]


def test_a_first_file_is_made(tmp_path):
    settings = Settings.read(tmp_path / "new" / "settings.toml")
    settings.bind("f5", "crt")
    settings.save()
    settings.keys.clear()
    settings.crt = True
    settings.save()
    assert Settings.read(settings.path) == settings


class Listener:
    title, sound, keys = "", None, ()

    def __init__(self, animation=False):
        self.screen, self.heard, self._animation = Screen("pal-lores", 1), [], animation

    def run(self):
        while True:
            self.heard.append((yield Timer(1, animation=self._animation)))


def test_a_bound_key_stands_for_another_or_for_one_of_the_windows(tmp_path):
    settings = Settings(keys={"w": "up", "f5": "*", "x": "crt"}, path=tmp_path / "settings.toml")
    runner = Runner(program := Listener(), print, settings=settings)
    for event in (
        KeyDown("w"),
        Typed("w"),
        KeyUp("w"),
        KeyDown("f5"),
        KeyDown("x"),
        Typed("x"),
        KeyDown("q"),
        Typed("q"),
    ):
        runner.post(event)
    assert program.heard == [KeyDown("up"), KeyUp("up"), KeyDown("*"), Typed("*"), KeyDown("q"), Typed("q")]
    assert Settings.read(settings.path).crt


@pytest.mark.parametrize(("animation", "ticks"), [(True, 12), (False, 3)])
def test_the_speed_hurries_animations_and_no_other_timer(animation, ticks):
    Runner(program := Listener(animation), print, settings=Settings(animation_speed=4)).advance(3)
    assert len(program.heard) == ticks


def test_what_is_edited_while_the_window_is_open_is_not_written_over(read):
    settings = read(SAMPLE)
    settings.path.write_text(SAMPLE.replace("volume = 40", "volume = 15") + 'f5 = "up" # mine\n')
    settings.crt = False
    settings.save("crt")
    settings.refresh()
    assert (settings.crt, settings.volume, settings.keys["f5"]) == (False, 15, "up")
    settings.bind("f6", "down")
    settings.save()
    assert 'f5 = "up" # mine' in settings.path.read_text()
    assert Settings.read(settings.path) == settings


def test_the_sample_of_version_2(read):
    settings = read((SAMPLES / "settings" / "settings-v2.toml").read_bytes())
    assert (values(settings), settings.faults) == ((2, False, "whole", *VALUES[3:]), [])


def test_the_sample_of_version_3(read):
    settings = read((SAMPLES / "settings" / "settings-v3.toml").read_bytes())
    assert (settings.pointer_speed, settings.gamepad) == (8, {"x": "space", "start": "keyboard"})
    volumes = settings.music_volume, settings.effects_volume, settings.stereo_separation
    assert (settings.panel, volumes, settings.keys, settings.faults) == (
        False,
        (40, 90, 100),
        {"f5": "mute"},
        [],
    )


def test_the_default_that_version_1_wrote_out_becomes_the_new_default(read):
    settings = read((SAMPLES / "settings" / "settings-v1-defaults.toml").read_bytes())
    assert (settings.aspect, settings.crt, settings.faults) == ("auto", True, [])
    settings.volume = 5
    settings.save()
    assert "version = 3" in settings.path.read_text()
    assert Settings.read(settings.path) == settings
    settings.aspect = "whole"
    settings.save()
    assert Settings.read(settings.path).aspect == "whole"


@pytest.mark.parametrize("text", ['aspect = "whole"', 'version = 1\naspect = "whole"  # crisp\nscale = 2'])
def test_whole_numbers_that_the_user_typed_stay_chosen(read, text):
    settings = read(text)
    settings.crt = True
    settings.save()
    assert settings.aspect == Settings.read(settings.path).aspect == "whole"


def test_no_default_is_written_out(tmp_path):
    settings = Settings.read(tmp_path / "settings.toml")
    settings.crt = True
    settings.save()
    assert settings.path.read_text() == "version = 3\ncrt = true\n"


def test_a_new_setting_goes_above_the_bindings(read):
    settings = read('[keys]\nw = "up"')
    settings.crt = True
    settings.save()
    assert Settings.read(settings.path) == settings


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("volume = 40\nvolume = 50", "line 2: volume is set twice"),
        ('volume = 40\n[keys]\nw = "up"\n"w" = "down"', "line 4: w is set twice"),
        ("volume = 40\n[keys]\ncrt = true", "line 3: crt belongs above the line [keys]"),
        ("volume = 40\naspect = \u201ctrue\u201d", "line 2: not TOML"),
        ("volume = 40\nscale = " + "[" * 900, "line 2: not TOML"),
    ],
)
def test_a_slip_of_the_hand_is_named(read, text, fault):
    settings = read(text)
    assert [fault in each for each in settings.faults] == [True]
    assert settings.volume == 40


def test_a_file_that_cannot_be_read_is_named(read):
    assert "settings.toml: unsupported" in read("a\n" * 3000).faults[0]


def test_two_windows_keep_each_others_changes(read):
    one, other = read(SAMPLE), read(SAMPLE)
    one.volume = 15
    one.bind("f5", "up")
    del one.keys["w"]
    one.save()
    other.scale = 3
    other.bind("f6", "down")
    other.save()
    one.crt = False
    one.save()
    keys = {"ctrl+k": "screenshot", "f5": "up", "f6": "down"}
    assert values(Settings.read(one.path)) == (3, False, "true", False, 15, 1.5, keys)


def test_windows_that_write_at_the_same_moment_lose_nothing(read):
    windows = {letter: read("") for letter in "abcdef"}
    for letter, settings in windows.items():
        settings.bind(letter, "up")
    with ThreadPoolExecutor(len(windows)) as pool:
        list(pool.map(Settings.save, windows.values()))
    assert Settings.read(windows["a"].path).keys.keys() == windows.keys()


def test_the_aspect_key_goes_round_all_three(tmp_path):
    settings, reports, kept = Settings.read(tmp_path / "settings.toml"), [], []
    runner = Runner(Listener(), reports.append, settings=settings)
    for _ in range(3):
        runner.post(KeyDown("a", amiga=True, shift=True))
        kept.append(Settings.read(settings.path).aspect)
    assert kept == ["whole", "true", "auto"]
    assert reports[0] == "Aspect: Whole numbers"
