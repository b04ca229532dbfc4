"""The settings file, and what each setting does."""

import codecs

import pytest

from chipset.amiga import MODES, Screen
from port.errors import InputError
from port.host import scaling
from port.host.runner import Runner
from port.toolkits.program import KeyDown, KeyUp, Timer, Typed
from port.toolkits.settings import Settings
from tests.support.needs import SAMPLES

SAMPLE = (SAMPLES / "settings" / "settings-v1.toml").read_text()
VALUES = 2, False, "true", True, 40, 1.5, {"w": "up", "ctrl+k": "screenshot"}


def values(settings):
    return tuple(vars(settings).values())[:7]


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
        f"\n\n{SAMPLE.strip()}",
    ],
)
def test_the_released_sample_opens_however_an_editor_saved_it(read, content):
    settings = read(content)
    assert (values(settings), settings.faults) == (VALUES, [])
    settings.volume = 41
    settings.keep()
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
    assert any(f"line {line}:" in fault for fault in settings.faults)
    assert values(settings)[place] == values(Settings())[place]
    assert (
        new.endswith("[")
        or sum(one != other for one, other in zip(values(settings), VALUES, strict=True)) == 1
    )
    with pytest.raises(InputError, match="until this is mended"):
        settings.keep()
    assert settings.path.read_text() == text


@pytest.mark.parametrize(
    "text", ['[keys]\nw = "sideways"', "[keys]\nw = 3", '[keys]\nhyper = "up"', "\nkeys = 3", "\nversion = 2"]
)
def test_a_bad_binding_or_a_newer_file_is_reported(read, text):
    assert "line 2:" in read(text).faults[0]


def test_a_first_file_is_written_whole(tmp_path):
    settings = Settings.read(tmp_path / "new" / "settings.toml")
    settings.bind("f5", "crt")
    settings.keep()
    settings.keys.clear()
    settings.crt = True
    settings.keep()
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


def test_the_scale_sets_the_windows_size():
    viewport = MODES["pal-hires-laced"].viewport
    assert [scaling.opening_size(viewport, 3840, 2160, scale) for scale in (0, 1, 2)] == [
        (2560, 2048),
        (736, 576),
        (1280, 1024),
    ]


def test_what_is_edited_while_the_window_is_open_is_not_written_over(read):
    settings = read(SAMPLE)
    settings.path.write_text(SAMPLE.replace("volume = 40", "volume = 15") + 'f5 = "up" # mine\n')
    settings.crt = False
    settings.keep("crt")
    settings.refresh()
    assert (settings.crt, settings.volume, settings.keys["f5"]) == (False, 15, "up")
    settings.bind("f6", "down")
    settings.keep()
    assert 'f5 = "up" # mine' in settings.path.read_text()
    assert Settings.read(settings.path) == settings
