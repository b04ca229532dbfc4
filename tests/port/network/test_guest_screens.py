"""The games' own screens at a guest's seat, and the launcher's Host and Join."""

import random
import time
from contextlib import closing, suppress

import pytest

from port import games
from port.engine import wire
from port.engine.recording_folder import RecordingFolder
from port.engine.results import read_results, results_path
from port.engine.saves import read_save
from port.folders import unfinished_files
from port.network.invitation import Invitation
from port.network.remote_seat import OutOfStep
from port.toolkits.clipboard import CLIPBOARD
from port.toolkits.settings import Settings
from port.tools.launcher.program import Launcher
from port.tools.network_play.guest_program import GuestProgram
from port.tools.originals import launch_of
from scripts.monkey import poke
from tests.support.driver import Driver
from tests.support.network import Hosted
from tests.support.xvfb import wait_until

OPTIONS = {"powerbattle": {"quick": True, "turn-limit": 2}, "crush": {"turns": 15}}


class Player(Driver):
    def until(self, is_done, *steps, seconds=30):
        """Let the program's clock run, repeating any steps, while the network does its work."""
        wait_until(lambda: self.do(*steps, "wait 0.3") or is_done(), seconds)


def guest_at(hosted, seat, name=""):
    player = Player(GuestProgram(hosted.link(seat, name), lambda game: launch_of(game, print)))
    hosted.enter_context(closing(player.runner))
    player.until(lambda: player.program.seat)
    return player


def pair_at(hosted):
    players = [guest_at(hosted, seat, name) for seat, name in enumerate(("Ann", "Bob"))]
    for each in players:
        each.until(lambda each=each: each.program.running)
    return players


@pytest.mark.parametrize("name", games.NAMES)
def test_a_guest_whose_seat_goes_to_a_computer_watches_to_the_end_and_keeps_the_recording(
    tmp_path, home, name
):
    game = games.rules_of(name).factory_for(OPTIONS.get(name, {}))(2, ["human", "normal"])
    with Hosted(tmp_path / "hosted", game) as hosted:
        player = guest_at(hosted, 0)
        player.until(lambda: player.program.running and player.program.seat.is_awaited, "key space")
        hosted.in_room(lambda room: room.give_seat(0, "easy"))
        player.until(lambda: player.program.seat.final, "key space", "wait 20", seconds=40)
        player.do("wait 30", "key enter", "wait 30")  # a key after the ending may begin a game of their own
        saves, final = home / "saves" / name, player.program.seat.final
        (recording,) = RecordingFolder(saves).contents_of(final)
        assert recording.path.read_bytes() == hosted.path.with_suffix(".json").read_bytes()
        player.runner.close()
        assert final.id not in [read_save(path, type(game))[0].id for path in unfinished_files(saves)]


def test_two_people_fight_a_whole_battle_and_each_has_a_result(tmp_path, home):
    with Hosted(tmp_path / "hosted", "grunt-fest") as hosted:
        ann, bob = pair_at(hosted)
        ann.until(lambda: bob.do("key enter", "wait 3") or ann.program.seat.final, "key enter", "wait 3")
        assert ann.program.seat.final.save() == hosted.game.save()
        assert len(read_results(results_path(home / "saves" / "grunt-fest"), "grunt-fest")) == 1


def test_an_order_shows_while_the_connection_is_lost_and_arrives_once_when_it_mends(tmp_path):
    with Hosted(tmp_path / "hosted", "superdom") as hosted:
        ann, _ = pair_at(hosted)
        ann.until(lambda: ann.program.seat.is_awaited)
        hosted.proxy.is_down, program = True, ann.program.running
        hosted.proxy.cut()
        ann.until(lambda: "Connection lost" in " ".join(ann.program.banner))
        ann.do("key down", "key down", "key down", "key enter", "type 7", "key enter", "wait 5")
        assert (ann.program.seat.view().sides[0].bank, hosted.game.state.sides[0].bank) == (7, 0)
        hosted.proxy.is_down = False
        ann.until(lambda: not ann.program.seat.has_unconfirmed)
        assert (hosted.game.view(0), ann.program.running) == (ann.program.seat.view(), program)
        assert hosted.game.state.sides[0].bank == 7


def test_chat_takes_the_keys_in_play(tmp_path):
    with Hosted(tmp_path / "hosted", "grunt-fest") as hosted:
        ann, bob = pair_at(hosted)
        before = hosted.game.save()
        for each in (ann, bob):
            each.do("key f2", "type draw!x", "key backspace", "key enter")
        time.sleep(0.1)
        bob.until(lambda: {"Ann: draw!", "Bob: draw!"} <= set(bob.program.banner))
        assert hosted.game.save() == before


def test_hosting_and_joining_from_the_launcher_and_resuming(home):
    def launcher():
        return Player(Launcher(Settings(), print, seed=2))

    CLIPBOARD.disconnect()  # another test may have left a window open
    ann, bob = launcher(), launcher()
    with closing(ann.runner), closing(bob.runner):
        ann.do("key h", "key enter", "key enter", "type Ann", "key tab", "type 127.0.0.1:0", "key enter")
        ann.until(lambda: ann.program.running.seat)
        ann.do("click 450 88")
        invitation = Invitation.parse(CLIPBOARD.paste())
        bob.do("key j", "type Bob", "key amiga+v", "key enter")
        for each in (ann, bob):
            each.until(lambda each=each: each.program.title.startswith("Steel Fortress"))
        assert [place.name for place in bob.program.running.seat.link.lobby.places] == ["Ann", "Bob"]
        ann.runner.close()
        bob.until(lambda: "Connection lost" in " ".join(bob.program.banner))
        with closing((ann := launcher()).runner):
            ann.do(
                "key h", "click 395 434", "key enter", "key enter", "key tab", f"type {invitation.address}"
            )
            ann.do("key enter")
            bob.until(lambda: "Connection lost" not in " ".join(bob.program.banner))


@pytest.mark.usefixtures("confined_files")
@pytest.mark.parametrize("name", games.NAMES)
def test_random_input_at_two_guests_leaves_each_with_its_true_view(tmp_path, name):
    chance = random.Random(1)
    game = games.rules_of(name).factory_for(OPTIONS.get(name, {}))(2, ["human"] * 2)
    with Hosted(tmp_path / "hosted", game) as hosted:
        players = pair_at(hosted)
        for _ in range(200):
            for each in players:
                if not each.runner.finished:
                    poke(each.runner, chance)
        for number, seat in enumerate(each.program.seat for each in players):

            def has_caught_up(number=number, seat=seat):
                seat.updates.clear()
                with suppress(OutOfStep):
                    seat.catch_up()
                return wire.encode(seat.view()) == wire.encode(hosted.game.view(number))

            wait_until(has_caught_up, 10)
        assert hosted.warnings == []


def test_a_guests_move_is_undone_at_the_host(tmp_path):
    with Hosted(
        tmp_path / "hosted",
        games.rules_of("powerbattle").factory_for({"quick": True})(2, ["human"] * 2),
        0.02,
    ) as hosted:
        ann, _ = pair_at(hosted)
        ann.until(lambda: ann.program.seat.is_awaited)
        ann.do("key enter", "wait 1")
        before, program = hosted.game.save(), ann.program.running
        ann.until(lambda: hosted.game.save() != before, "key space", seconds=5)
        ann.until(lambda: hosted.game.save() == before, "key amiga+z", seconds=5)
        ann.until(lambda: not ann.program.seat.has_unconfirmed)
        assert (wire.encode(ann.program.seat.view()), ann.program.running) == (
            wire.encode(hosted.game.view(0)),
            program,
        )
