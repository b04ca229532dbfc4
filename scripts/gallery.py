"""Makes docs/images by playing: `python -m scripts.gallery`."""

import os
import tempfile
import time
from contextlib import chdir, closing
from pathlib import Path
from unittest.mock import patch

import numpy as np

from chipset.arrays import Rgb
from port.engine.host import MatchHost
from port.engine.saves import write_save
from port.files import write_file
from port.formats.png import write_rgb_png
from port.frontend.gamepad.controls import GamepadControls
from port.frontend.runner import Runner
from port.frontend.script import ScriptPlayer, ScriptStep
from port.games import opponents_of, program_of, rules_of
from port.games.crush.program import CrushProgram
from port.games.crush.rules.game import Crush
from port.games.powerbattle.rules.game import PowerBattle
from port.games.powerbattle.rules.sight import recompute_sight
from port.games.powerbattle.rules.tables import BUILDABLE
from port.games.steel_fortress.program import SteelFortressProgram
from port.games.steel_fortress.rules.game import SteelFortress
from port.games.superdom.rules.files import write_ssg
from port.games.superdom.rules.game import Superdom
from port.network.background import BackgroundServer
from port.network.invitation import Address
from port.network.link import Link
from port.network.protocol import Say
from port.toolkits.assets import Assets
from port.toolkits.launch import Launch
from port.toolkits.program import KeyDown, KeyUp, Typed
from port.toolkits.settings import Settings
from port.tools.cards import card_screen
from port.tools.launcher.program import Launcher
from port.tools.network_play.guest_program import GuestProgram
from port.tools.network_play.lobby import HostControls
from port.tools.viewer.program import Viewer
from scripts.emulator.games import powerbattle_original
from scripts.environment import ROOT


def _steel_fortress(folder: Path) -> Rgb:
    runner = Runner(program_of("steel-fortress", Launch(folder, Assets())), print)
    title = runner.screen.frame()
    names = "Albion", "Gallia", "Rus", "Anatolia", "Hansa"
    write_save(folder / "game.json", SteelFortress.start(8, ["normal"] * 5, names), {})
    program = SteelFortressProgram(Launch(folder, Assets(), load=folder / "game.json"))
    runner = Runner(program, print)
    assert program.screens
    screen = program.screens.context.screen
    while not (screen.view.round > 3 and screen.selected is not None and not screen.held_view):
        runner.advance(runner.now + 0.1)
    return np.hstack([title, runner.screen.frame()])


def _powerbattle(folder: Path, mode: str) -> Rgb:
    """A fixed scene: many kinds of unit round the first player's capital, in eight players' colours."""
    game = PowerBattle.start(4, ["human"] * 8)
    world, home = game.world, game.world.owned(0)[0].hex
    for index, hex in enumerate(sorted(world.geometry.disc(home, 16)[0].tolist())[::13]):
        kinds = [
            kind for kind in BUILDABLE if world.state.tables.units[kind].movement & world.terrain(hex).allows
        ]
        if not world.at(hex):
            world.create(index // 2 % 8 * (index % 2), kinds[index * 7 % len(kinds)], hex)
    player = world.state.players[0]
    explored = world.geometry.disc(home, 30)[0]
    player.known.cells[explored] = world.state.tiles.cells[explored]
    recompute_sight(world, 0)
    write_save(folder / "battle.json", game, {})
    runner = Runner(
        program_of("powerbattle", Launch(folder / "pb", Assets(), load=folder / "battle.json", mode=mode)),
        print,
    )
    runner.post(KeyDown("enter"))
    runner.post(KeyDown("tab"))
    runner.advance(20)
    frame = runner.screen.frame()
    runner.close()
    return frame


def _powerbattle_title(folder: Path) -> Rgb:
    runner = Runner(
        program_of("powerbattle", Launch(folder / "pb-title" / "saves", Assets(), mode="pal-hires-laced")),
        print,
    )
    return runner.screen.frame().copy()


def _powerbattle_original(folder: Path) -> Rgb:
    """The end of the emulator's scripted game, and the help picture."""
    runner = powerbattle_original(folder / "original")
    game = runner.screen.frame().copy()
    runner.post(Typed("h"))
    help_picture = np.pad(runner.screen.frame(), ((0, 2), (4, 0), (0, 0)))
    runner.close()
    return np.hstack([game, help_picture]).repeat(2, axis=0).repeat(2, axis=1)


def _superdom(folder: Path) -> Rgb:
    """A menu under the news, the board some years into a game, and the number pad."""
    game = Superdom.start(4, ["hard", "hard"])
    MatchHost(game, opponents_of("superdom")).run(last_round=5)
    game.state.player = "human"
    write_ssg(folder / "game.ssg", game)
    frames = []
    for load, keys in (
        (None, "select"),
        (folder / "game.ssg", "down down select right right right down down down down"),
        (folder / "game.ssg", "down down down select down right"),
    ):
        runner = Runner(program_of("superdom", Launch(folder / "superdom", Assets(), 2, load)), print)
        for key in keys.split():
            runner.post(KeyDown(key))
            runner.post(KeyUp(key))
        frames.append(np.pad(runner.screen.frame(), ((2, 2), (2, 2), (0, 0)), constant_values=96))
    return np.hstack(frames)


def _crush(folder: Path) -> Rgb:
    """The title, the exhibition screen, a game with the ball in play, and its briefing."""
    runner = Runner(program_of("crush", Launch(folder / "crush", Assets(), 3)), print)
    frames = [runner.screen.frame().copy()]
    for key in ("e", "m", "enter", "left"):
        runner.post(KeyDown(key))
    frames.append(runner.screen.frame().copy())
    game = Crush.start(11, ["normal"] * 3)
    host = MatchHost(game, opponents_of("crush"))
    while not game.is_over and (game.turn[0] < 5 or game.state.carrier is None):
        host.step()
    write_save(folder / "crush.json", game, {})
    program = CrushProgram(Launch(folder / "crush", Assets(), load=folder / "crush.json"))
    runner = Runner(program, print)
    runner.advance(2)
    frames.append(runner.screen.frame().copy())
    while program.match_screen:
        runner.post(KeyDown("space"))
        runner.advance(runner.now + 1)
    return np.vstack([np.hstack(frames[:2]), np.hstack([frames[2], runner.screen.frame()])])


def _grunt_fest(folder: Path) -> Rgb:
    """The title, and the odds of a shot some rounds into a battle."""
    runner = Runner(program_of("grunt-fest", Launch(folder / "grunt-fest", Assets(), 1)), print)
    title = runner.screen.frame().copy()
    for _ in range(9):
        runner.post(KeyDown("enter"))
    return np.hstack([title, runner.screen.frame()])


def _browser() -> Rgb:
    """The thumbnails of our own pictures."""
    with chdir(ROOT), closing(Runner(Viewer(Path("data"), print), print)) as runner:
        player = ScriptPlayer(runner)
        for line in ("key a", "key /", "type .iff", "key enter", "wait 600", "key right", "wait 600"):
            player.play(ScriptStep(0, *line.split()))
        return runner.screen.frame()


def _module() -> Rgb:
    runner = Runner(Viewer(ROOT / "data" / "crush" / "music" / "title.mod", print), print)
    runner.advance(16.1)
    return runner.screen.frame()


def _saves(folder: Path) -> Rgb:
    """The launcher's list, with four games that are some way along."""
    for hour, name in enumerate(("superdom", "grunt-fest", "powerbattle", "steel-fortress")):
        options = {"quick": True} if name == "powerbattle" else {}
        game = rules_of(name).factory_for(options)(3, ["normal", "hard"])
        MatchHost(game, opponents_of(name)).run(last_round=3)
        write_save(path := folder / "saves" / name / "autosave.json", game, {})
        os.utime(path, (1.79e9 + 5000 * hour,) * 2)
    runner = Runner(Launcher(Settings(), print), print)
    runner.post(KeyDown("a"))
    runner.advance(1)
    return runner.screen.frame()


def _keyboard() -> Rgb:
    controls = GamepadControls(Runner(Launcher(Settings(), print), print))
    controls.press("y")
    assert controls.keyboard_picture is not None
    return controls.keyboard_picture


def _lobby(folder: Path) -> Rgb:
    """The host's lobby, with one guest come and one to come."""
    game = rules_of("steel-fortress").start(1, ["human", "human", "human", "hard"])
    with closing(BackgroundServer(folder, Address("127.0.0.1", 0), print)) as background:
        invitations = background.call(lambda it: it.invitations(it.add(game, range(3)), background.address))
        with closing(Link(invitations[0], "Red")) as own, closing(Link(invitations[1], "Blue")) as guest:
            time.sleep(0.5)
            guest.send(Say("Ready when you are."))
            time.sleep(0.5)
            controls = HostControls(lambda: invitations, lambda seat, controller: None)
            return Runner(
                GuestProgram(own, lambda name: Launch(folder, Assets()), controls), print
            ).screen.frame()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        images = ROOT / "docs" / "images"
        write_file(images / "steel-fortress.png", write_rgb_png(_steel_fortress(Path(scratch))))
        write_file(images / "crush.png", write_rgb_png(_crush(Path(scratch))))
        write_file(images / "grunt-fest.png", write_rgb_png(_grunt_fest(Path(scratch))))
        write_file(images / "superdom.png", write_rgb_png(_superdom(Path(scratch))))
        write_file(images / "powerbattle-title.png", write_rgb_png(_powerbattle_title(Path(scratch))))
        write_file(images / "powerbattle-original.png", write_rgb_png(_powerbattle_original(Path(scratch))))
        write_file(images / "module.png", write_rgb_png(_module()))
        write_file(images / "browser.png", write_rgb_png(_browser()))
        write_file(images / "test-card.png", write_rgb_png(card_screen("pal-lores").frame()))
        with patch.dict(os.environ, RASTERFRONT_HOME=scratch):
            write_file(images / "lobby.png", write_rgb_png(_lobby(Path(scratch, "hosted"))))
            launcher = Runner(Launcher(Settings(), print), print)
            write_file(images / "launcher.png", write_rgb_png(launcher.screen.frame()))
            write_file(images / "saves.png", write_rgb_png(_saves(Path(scratch))))
            write_file(images / "keyboard.png", write_rgb_png(_keyboard()))
        lores = _powerbattle(Path(scratch), "pal-lores").repeat(2, axis=0).repeat(2, axis=1)
        write_file(
            images / "powerbattle.png",
            write_rgb_png(np.hstack([lores, _powerbattle(Path(scratch), "pal-hires-laced")])),
        )
