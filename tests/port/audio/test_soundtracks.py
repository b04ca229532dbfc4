"""Our tunes, the games' use of them, and the way to the speaker."""

import time

import numpy as np
import pytest

from chipset.amiga import Amiga
from chipset.amiga.audio_filter import RATE
from port import games
from port.formats.module import Sample, read_module, write_module
from port.frontend import speaker
from port.games.steel_fortress.screens.sounds import Sounds
from port.resources import DATA
from port.toolkits.audio.mixer import player_of, rendered
from port.toolkits.audio.song import song_of
from port.toolkits.audio.soundtrack import MAX_TUNE_BYTES, Soundtrack
from port.toolkits.audio.stream import Levels
from port.tools.originals import launch_of
from scripts.art.music import score
from scripts.art.music.instruments import INSTRUMENTS
from tests.support.driver import Driver
from tests.support.fortress import past_hand_over, position
from tests.support.music import SQUARE, hertz, likeness, module_of, read_stereo

WITH_MUSIC = "steel-fortress", "powerbattle", "crush"


def tune(game, name="title"):
    return read_module((DATA / game / "music" / f"{name}.mod").read_bytes())


@pytest.fixture
def listen(cli, tmp_path):
    def listen(game, script, *options):
        (tmp_path / "script").write_text(script.replace("; ", "\n"))
        line = "--headless", "--script", tmp_path / "script", "--audio", tmp_path / "out.wav"
        status, _, errors = cli("play", game, "--seed", 1, *line, *options)
        assert status == 0, errors
        return read_stereo(tmp_path / "out.wav")

    return listen


def test_the_modules_are_those_of_the_scores():
    for name, data in score.build():
        ours, built = read_module((DATA / name).read_bytes()), read_module(data)
        assert (ours.patterns, ours.positions) == (built.patterns, built.positions)


@pytest.mark.parametrize("name", [name for name, make in INSTRUMENTS.items() if make(name).lowest])
def test_an_instrument_is_in_tune_and_loops_with_no_click(name):
    sample, lowest = INSTRUMENTS[name](name)
    left = next(rendered(module_of({0: [(428, 1, 0)]}, samples=[sample]), Levels()))[0, : RATE // 4]
    semitones = 69 + 12 * np.log2(hertz(left) / 440) - lowest - 12
    assert abs(semitones - round(semitones)) < 0.12
    assert round(semitones) % 12 in ((0, 3, 4, 7) if len(sample.loop) > 128 else (0,))
    wave = np.frombuffer(sample.data, np.int8).astype(int)
    after, steps = wave[sample.loop.start] if sample.loop else 0, np.abs(np.diff(wave[sample.loop.start :]))
    assert abs(after - wave[-1]) <= (steps.max() + 1 if sample.loop else 2)


@pytest.mark.parametrize("game", WITH_MUSIC)
def test_the_title_plays_its_tune_on_the_scripts_clock_and_one_key_mutes(listen, game):
    heard = listen(game, "wait 4; key f7; wait 1; key f7; wait 1")
    alone = Soundtrack(Amiga("NTSC" if game == "crush" else "PAL"), games.DESCRIPTIONS[game])
    alone.load_tunes(launch_of(game, print))
    alone.play_tune("title")
    expected = alone.render(6 * RATE, Levels(0.7, 1, 0.3))
    assert heard.shape == expected.shape
    assert np.abs(np.delete(heard - expected, range(4 * RATE, 5 * RATE + 99), axis=1)).max() < 0.001
    assert not heard[:, 4 * RATE + 99 : 5 * RATE].any()


@pytest.mark.parametrize("game", WITH_MUSIC)
def test_the_tunes_have_their_lengths_and_do_not_clip_and_the_short_ones_end_in_silence(game):
    assert song_of(tune(game)).seconds > 60
    for name in ("title", "victory", "defeat"):
        whole = np.hstack(list(rendered(tune(game, name), Levels())))
        assert 0.3 < np.abs(whole).max() < 0.9
        assert name == "title" or np.abs(whole[:, -200:]).max() < 0.01


@pytest.mark.parametrize("game", ["superdom", "grunt-fest"])
def test_the_other_two_are_silent(listen, game):
    assert np.array_equal(listen(game, "wait 1"), np.zeros((2, RATE)))


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("steel-fortress", ("--seats", "human,easy")),
        ("crush", ("--tutorial",)),
        ("powerbattle", ("--quick", "--mode", "pal-hires-laced-overscan")),
    ],
)
def test_a_users_module_takes_the_titles_place_and_the_largest_fits_in_play(listen, tmp_path, game, options):
    samples = [Sample("", SQUARE, 64, 0, range(32)), *[Sample("", bytes(MAX_TUNE_BYTES // 2 - 20))] * 2]
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / f"MOD.{game}").write_bytes(
        write_module(module_of({0: [(428, 1, 0)]}, samples=samples))
    )
    assert hertz(listen(game, "wait 1", "--assets", tmp_path / "mine")[0]) == pytest.approx(
        261.4 if game == "crush" else 259, abs=0.2
    )
    script = "wait 2; key enter; wait 2; key enter; key amiga+m; wait 1"
    assert listen(game, script, "--assets", tmp_path / "mine", *options).shape[1] == 5 * RATE


def test_an_effect_borrows_one_channel_at_its_own_volume_and_gives_it_back():
    def playing(levels, effect=None):
        (sounds := Sounds(Amiga())).load_tunes(launch_of("steel-fortress", print))
        sounds.play_tune("title")
        sounds.render(RATE, levels)
        if effect:
            sounds.play(effect)
        return sounds.render(3 * RATE, levels)

    plain, both, effect = playing(Levels()), playing(Levels(), "dice"), playing(Levels(0), "dice")
    assert (np.allclose(plain[1], both[1], atol=1e-5), np.allclose(plain[0], both[0], atol=0.05)) == (
        True,
        False,
    )
    assert np.allclose(plain[:, -RATE:], both[:, -RATE:], atol=0.02)
    assert (np.abs(effect[0, : RATE // 3]).max() > 0.1, effect[:, RATE // 3 :].any()) == (True, False)


def test_steel_fortress_has_dice_and_ends_with_its_victory_tune(tmp_path):
    driver = past_hand_over(tmp_path, position(own={0: ["Saxony"]}, armies={"Saxony": 60}))
    sounds = driver.program.sound
    assert not sounds.is_playing
    driver.click("Saxony", "Berlin")
    driver.keys("a")
    assert (sounds.is_playing, sounds.tune) == (True, None)
    driver.do(*["key a", "wait 4"] * 4)
    assert sounds.tune == "victory"
    sounds.render(10 * RATE, Levels())
    assert not sounds.is_playing


def test_a_title_tune_comes_round_again():
    program = games.program_of("crush", launch_of("crush", print))
    sounds = Driver(program).runner.sound
    sounds.play_music(sounds._tunes["title"], True, 70.4)
    assert likeness(sounds.render(RATE, Levels()), next(rendered(tune("crush"), Levels()))) > 0.95


@pytest.fixture
def mixer():
    import pyglet

    pyglet.options.audio, pyglet.options.shadow_window = ("silent",), False
    mixer, loaded = player_of(module_of({0: [(428, 1, 0)], 4: [(0, 0, 0xF00)]}))
    mixer.play_music(loaded, False)
    return mixer


def test_with_no_device_it_is_said_once(mixer):
    listener = speaker.Speaker((said := []).append)
    for stream in (mixer, None, mixer):
        listener.follow(stream, Levels())
    assert said == ["There is no audio device, so nothing will be heard"]


def test_pyglets_thread_plays_a_stream_to_its_end_with_no_help(mixer, monkeypatch):
    monkeypatch.setattr(speaker, "has_audio_device", lambda: True)
    (listener := speaker.Speaker(print)).follow(mixer, Levels())
    for _ in range(100):
        time.sleep(0.05 * mixer.is_playing)
    listener.close()
    assert not mixer.is_playing
