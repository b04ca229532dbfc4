"""The launcher's lists of saves and recordings: thumbnails, renaming and deleting."""

import os
import shutil
from contextlib import closing

import numpy as np
import pytest

from port import games
from port.engine.passwords import Password
from port.engine.recording_folder import RecordingFolder
from port.engine.saves import write_save
from port.engine.unfinished import Summary, summary_of
from port.errors import InputError
from port.folders import unfinished_files
from port.games.superdom.rules.files import read_ssg, write_ssg
from port.toolkits.settings import Settings
from port.tools.launcher.program import Launcher
from port.tools.launcher.saved_games import saved_games
from port.tools.launcher.thumbnails import thumbnail
from tests.support.driver import Driver
from tests.support.needs import SAMPLES
from tests.support.pictures import assert_same

FIRST_THUMBNAIL = slice(48, 148), slice(12, 140)


def start(name, seed=1, people=1):
    return games.rules_of(name).start(seed, ["human", "human" if people == 2 else "easy"])


def save(home, name, file, when, game=None, passwords=None):
    write_save(path := home / "saves" / name / file, game or start(name, when), passwords or {})
    os.utime(path, (1e9 + when, 1e9 + when))
    return path


def launcher():
    return Driver(Launcher(Settings(), print))


@pytest.mark.parametrize("name", games.NAMES)
def test_the_thumbnail_is_the_games_own_screen_through_the_copper(home, name):
    save(home, name, "autosave.json", 1)
    (hands := launcher()).do("key a", "wait 1")
    expected, art = thumbnail(name, summary_of(start(name))).rgb(), thumbnail(name, Summary("", "")).rgb()
    assert_same(hands.frame()[FIRST_THUMBNAIL], expected)
    assert not np.array_equal(expected, art)


@pytest.mark.parametrize("name", ["powerbattle", "grunt-fest"])
def test_a_thumbnail_shows_no_seat_of_two_people_or_behind_a_password(home, name):
    art = thumbnail(name, Summary("", "")).rgb()
    for game, passwords in ((start(name, people=2), {}), (start(name), {0: Password.of("x")})):
        save(home, name, "autosave.json", 1, game, passwords)
        (hands := launcher()).do("key a", "wait 1")
        assert_same(hands.frame()[FIRST_THUMBNAIL], art)


def test_every_kind_of_save_is_listed_the_newest_first_and_nothing_else(home):
    saves = home / "saves"
    save(home, "powerbattle", "mine.json", 3)
    save(home, "grunt-fest", "autosave.json", 5)
    (saves / "grunt-fest" / "hall-of-fame.json").write_text('{"format": "rasterfront-hall"}')
    (saves / "crush" / "competitions").mkdir(parents=True)
    os.utime(shutil.copy(SAMPLES / "crush" / "league-v1.json", saves / "crush" / "competitions"), (1, 1))
    write_ssg(saves / "superdom" / "Savegame.ssg", start("superdom"))
    listed = [(each.game, each.name) for each in saved_games(games.NAMES)]
    assert listed == [
        ("superdom", "Savegame"),
        ("grunt-fest", ""),
        ("powerbattle", "mine"),
        ("crush", "league-v1"),
    ]
    for row, title in enumerate(("Superdom", "Grunt Fest", "PowerBattle", "CRUSH!"), 1):
        with closing((hands := launcher()).runner):
            hands.do("key a", "wait 1", f"key {row}")
            assert hands.runner.title.startswith(title)
        os.utime(saves / "grunt-fest" / "autosave.json", (1e9 + 5, 1e9 + 5))
        for path in unfinished_files(saves / "superdom") + unfinished_files(saves / "powerbattle"):
            path.unlink()


def test_later_pages_and_an_unreadable_autosave(home):
    for number in range(2, 7):
        save(home, "grunt-fest", f"autosave-{number}.json", number)
    (home / "saves" / "grunt-fest" / "autosave.json").write_text("{")
    with closing((hands := launcher()).runner):
        hands.do("key a", "wait 1", "key pagedown", "key pagedown", "key 2")
        assert hands.program.running.program.game.id == start("grunt-fest", 2).id


def test_a_renamed_autosave_is_a_save_and_the_next_takes_its_place(home):
    newest, older = (
        save(home, "grunt-fest", "autosave.json", 2),
        save(home, "grunt-fest", "autosave-2.json", 1),
    )
    contents = newest.read_bytes(), older.read_bytes()
    launcher().do(
        "key a",
        "key down",
        "key enter",
        "type a/b",
        "key enter",
        *["key backspace"] * 3,
        "type Für Mo",
        "key enter",
    )
    renamed = newest.with_name("Für Mo.save.json")
    assert sorted(newest.parent.iterdir()) == [renamed, newest]
    assert (renamed.read_bytes(), newest.read_bytes()) == contents


@pytest.mark.parametrize("name", ["", "taken", "../up", "a\\b", "con", ".hidden", "what?", "x" * 300])
def test_a_name_that_cannot_be_had_changes_nothing(home, name):
    save(home, "grunt-fest", "taken.save.json", 1)
    save(home, "grunt-fest", "game.json", 2)
    before = saved_games(games.NAMES)
    with pytest.raises(InputError, match="that name"):
        before[0].rename(name)
    assert saved_games(games.NAMES) == before


def test_a_side_file_goes_with_its_save(home):
    write_ssg(path := home / "saves" / "superdom" / "Savegame.ssg", start("superdom"))
    saved_games(games.NAMES)[0].rename("autosave")
    assert read_ssg(path.with_stem("autosave")).has_side_file
    saved_games(games.NAMES)[0].delete()
    assert list(path.parent.iterdir()) == []


def test_a_renamed_recording_is_still_its_games_and_can_be_deleted(home):
    with closing((hands := launcher()).runner):
        hands.do("key 5", "key p", *["key enter", "wait 3"] * 6)
        game = hands.program.running.program.game
    folder = RecordingFolder(home / "saves" / "grunt-fest")
    (hands := launcher()).do("key r", "key r", "type My best: one", "key enter")
    assert [each.title for each in folder.contents_of(game)] == ["My best one"]
    hands.keys("d enter")
    assert folder.contents()
    hands.keys("d d")
    assert not folder.contents()
