"""Each of ProTracker's effects, as its help file describes them. A row has six ticks."""

import pytest

from port.formats.module import Sample
from port.toolkits.audio.mixer import player_of
from port.toolkits.audio.song import song_of
from port.toolkits.audio.stream import Levels
from port.toolkits.audio.track import Track
from tests.support.music import SQUARE, module_of

C2, D2, E2, G2 = 428, 381, 339, 285


def ticks(*cells, samples=None):
    """What one track gives its channel on each tick of these rows: period, volume, and what it starts."""
    module = module_of({row: [cell] for row, cell in enumerate(cells)}, samples=samples)
    loaded, told = player_of(module)[1], []
    track = Track(loaded.instruments, loaded.silence, loaded.memory, False)
    for row in module.patterns[0][: len(cells)]:
        for tick in range(6):
            track.tick(tick) if tick else track.begin_row(row[0])
            told.append((track.period, track.volume, track.trigger))
    return told


@pytest.mark.parametrize(
    ("cells", "periods"),
    [
        ([(C2, 1, 0x047)], [C2, E2, G2, C2, E2, G2]),
        ([(C2, 1, 0x103)], [428, 425, 422, 419, 416, 413]),
        ([(120, 1, 0x104)], [120, 116, 113, 113, 113, 113]),
        ([(808, 1, 0x214)], [808, 828, 848, 856, 856, 856]),
        ([(C2, 1, 0), (D2, 0, 0x310)], [428, 412, 396, 381, 381, 381]),
        ([(D2, 1, 0), (C2, 0, 0x305), (0, 0, 0x300)], [406, 411, 416, 421, 426, 428]),
        ([(C2, 1, 0x488)], [428, 428, 439, 443, 439, 428]),
        ([(C2, 1, 0x488), (0, 0, 0x400)], [428, 417, 413, 417, 428, 439]),
        ([(D2, 1, 0), (C2, 0, 0x305), (0, 0, 0x501)], [406, 411, 416, 421, 426, 428]),
        ([(C2, 1, 0x488), (0, 0, 0x601)], [428, 417, 413, 417, 428, 439]),
        ([(C2, 1, 0xE13)], [425] * 6),
        ([(C2, 1, 0xE23)], [431] * 6),
        ([(C2, 1, 0xE31), (G2, 0, 0x310)], [428, 404, 381, 360, 360, 339]),
        ([(0, 0, 0xE42), (C2, 1, 0x4F8)], [428, 443, 443, 443, 413, 413]),
        ([(0, 0, 0xE41), (C2, 1, 0x488)], [428, 428, 432, 436, 440, 413]),
        ([(0, 0, 0xE44), (C2, 1, 0x488), (C2, 1, 0x400)], [428, 417, 413, 417, 428, 439]),
        ([(C2, 1, 0xE54)], [416] * 6),
        ([(C2, 1, 0xE58)], [453] * 6),
        ([(C2, 1, 0), (D2, 1, 0xED3)], [C2, C2, C2, D2, D2, D2]),
        ([(C2, 1, 0x8FF)], [C2] * 6),
    ],
)
def test_effects_on_the_period(cells, periods):
    assert [each[0] for each in ticks(*cells)[-6:]] == periods


@pytest.mark.parametrize(
    ("cells", "volumes"),
    [
        ([(C2, 1, 0xA07)], [32, 25, 18, 11, 4, 0]),
        ([(C2, 1, 0xA92)], [32, 41, 50, 59, 64, 64]),
        ([(C2, 1, 0x520)], [32, 34, 36, 38, 40, 42]),
        ([(C2, 1, 0x602)], [32, 30, 28, 26, 24, 22]),
        ([(C2, 1, 0x784)], [32, 32, 43, 47, 43, 32]),
        ([(0, 0, 0xE72), (C2, 1, 0x7F4)], [32, 47, 47, 47, 17, 17]),
        ([(C2, 1, 0xC50)], [64] * 6),
        ([(C2, 1, 0xC05), (C2, 0, 0)], [5] * 6),
        ([(C2, 1, 0xC05), (0, 1, 0)], [32] * 6),
        ([(C2, 1, 0xEA3)], [35] * 6),
        ([(C2, 1, 0xEB3)], [29] * 6),
        ([(C2, 1, 0xEC2)], [32, 32, 0, 0, 0, 0]),
    ],
)
def test_effects_on_the_volume(cells, volumes):
    assert [each[1] for each in ticks(*cells)[-6:]] == volumes


@pytest.mark.parametrize(
    ("cells", "sizes"),
    [
        ([(C2, 2, 0x902)], {0: 2050 - 512}),
        ([(C2, 2, 0x902), (C2, 2, 0x900)], {0: 2050 - 512}),
        ([(C2, 2, 0x9F0)], {0: 2}),
        ([(C2, 2, 0xE92)], {0: 2050, 2: 2050, 4: 2050}),
        ([(C2, 2, 0xED4)], {4: 2050}),
        ([(C2, 2, 0), (D2, 2, 0x301)], {}),
        ([(C2, 2, 0), (0, 1, 0)], {}),
    ],
)
def test_what_starts_a_sample(cells, sizes):
    assert {tick: each[2].size for tick, each in enumerate(ticks(*cells)[-6:]) if each[2]} == sizes


def test_a_samples_finetune():
    assert ticks((856, 1, 0), samples=[Sample("", SQUARE, 64, 1)])[0][0] == 850


@pytest.mark.parametrize(
    ("first", "rows", "seconds"),
    [
        ({}, 128, 15.36),
        ({0: [(0, 0, 0xF03)]}, 128, 7.68),
        ({0: [(0, 0, 0xFFA)]}, 128, 7.68),
        ({1: [(0, 0, 0xD12)]}, 2 + 52, 6.48),
        ({1: [(0, 0, 0xB00)]}, 2, 0.24),
        ({1: [(0, 0, 0xB01), (0, 0, 0xD60)]}, 2 + 4, 0.72),
        ({2: [(0, 0, 0xE60)], 4: [(0, 0, 0xE62)]}, 128 + 6, 16.08),
        ({2: [(0, 0, 0xEE3)]}, 128, 15.72),
        ({9: [(0, 0, 0xF00)]}, 9, 1.08),
        ({2: [(0, 0, 0xE61)], 4: [(0, 0, 0xE61)]}, 8, 0.96),
    ],
)
def test_effects_on_the_songs_way_and_pace(first, rows, seconds):
    song = song_of(module_of(first, {}))
    assert (len(song.rows), song.seconds) == (rows, pytest.approx(seconds))


def test_a_slow_tempo_that_would_last_very_long_is_a_pause_in_the_vertical_blank():
    song = song_of(module_of({0: [(0, 0, 0xF20)], 1: [(0, 0, 0xF06)]}, {}, positions=[0] + [1] * 30))
    assert (song.is_cia_timed, song.seconds) == (False, pytest.approx(31 * 7.68 + 0.52))


def test_loops_within_loops_end_at_the_limit():
    song = song_of(module_of({60 + channel: [(0, 0, 0)] * channel + [(0, 0, 0xE6F)] for channel in range(4)}))
    assert (song.is_cut_off, round(song.seconds)) == (True, 1800)


def test_the_filter_effect_dulls_the_sound():
    def sharpest(effect):
        mixer, loaded = player_of(module_of({0: [(C2, 1, effect)]}))
        mixer.play_music(loaded, False)
        left = mixer.render(4000, Levels())[0]
        return abs(left[1:] - left[:-1]).max()

    assert sharpest(0xE00) < 0.6 * sharpest(0xE01) == 0.6 * sharpest(0)


def test_inverting_a_loop_changes_it_only_until_the_tune_starts_again():
    mixer, loaded = player_of(module_of({0: [(C2, 1, 0xEFF)]}))
    mixer.play_music(loaded, False)
    mixer.render(3 * 882, Levels())
    assert loaded.memory[2:7].tolist() == [100, 155, 155, 155, 100]
    mixer.play_music(loaded, False)
    assert loaded.memory[2:34].tobytes() == SQUARE
