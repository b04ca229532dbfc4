"""Small positions of CRUSH!, and its game screen by itself."""

from functools import partial

import numpy as np

from chipset.amiga import Amiga
from port.engine.autosave import Autosave
from port.engine.host import MatchHost
from port.engine.hosted_hot_seat import HostedHotSeat
from port.engine.loaded import LoadedGame
from port.engine.storage import MatchStorage
from port.games.crush import opponent
from port.games.crush.loading import open_any
from port.games.crush.rules.arena import ARENA_SIZE, Arena
from port.games.crush.rules.game import Crush
from port.games.crush.rules.setup import MatchSetUp, TeamSetUp, new_state
from port.games.crush.screens import action_buttons, art
from port.games.crush.screens.display import Preferences
from port.games.crush.screens.match import MatchScreen
from port.games.crush.screens.scene import tile_centre
from port.games.crush.screens.sounds import Sounds
from port.toolkits.intuition.match_files import MatchFiles
from tests.support.driver import Driver


def middle_of(button):
    """The pixel of the screen at the middle of an action button."""
    area, shapes = action_buttons.AREA, art.picture("buttons").pens[-action_buttons.AREA.height :]
    rows, columns = np.nonzero(shapes == list(action_buttons.BUTTONS).index(button) + 1)
    return area.x + int(columns.mean()), area.y + int(rows.mean())


def at(x, y):
    return y * ARENA_SIZE + x


def hall():
    """An open floor, with the bins along the top wall and the nodes along the bottom."""
    rows = [["#" if {x, y} & {0, 31} else "." for x in range(ARENA_SIZE)] for y in range(ARENA_SIZE)]
    for x in range(8, 24, 2):
        rows[0][x], rows[1][x], rows[30][x] = "BPW"
    for y in (1, 2, 3, 4, 27, 28, 29, 30):
        rows[y][1:5] = rows[y][27:31] = "GGGG"
    return Arena("The Hall", "steel", "".join(map("".join, rows)))


def scrimmage(other="human", clock=0, seed=1):
    """The Reds are to play, with Humans at (15, 15) and (15, 16). The Golds have a Gronk at (25, 15)."""
    entries = TeamSetUp("Reds", "human", 0, ("Human",) * 3), TeamSetUp("Golds", other, 1, ("Gronk",) * 2)
    game = Crush(new_state(seed, MatchSetUp(entries, hall(), clock=clock)))
    game.state.order, game.state.current = [0, 1], 0
    for index, tile in ((0, at(15, 15)), (1, at(15, 16)), (3, at(25, 15))):
        player = game.state.players[index]
        game.state.teams[player.team].deck.remove(index)
        player.status, player.has_played, player.ap = "standing", True, 60 * (player.team == 0)
        game.pitch.put(player, tile)
    return game


def ball_found(game, carrier=None, loose=None):
    state = game.state
    state.untried_pads, state.live_goal, state.carrier, state.loose_ball = [], 3, carrier, loose
    return game


class OneMatch:
    """A program of nothing but the game screen. It stops between turns only where there are secrets."""

    title, keys = "CRUSH!", ()

    def __init__(self, game, folder, bots=None):
        self.host = MatchHost(game, opponent.create, bots=bots, storage=MatchStorage(Autosave(folder)))
        hot_seat = HostedHotSeat(self.host, LoadedGame(game, {}))
        files = MatchFiles(lambda: self.display.desktop, folder, partial(open_any, saves=folder))
        match_screen = MatchScreen(
            hot_seat, files, Preferences(hand_overs={"exhibition": False, "league": False}), Sounds(Amiga())
        )
        self.display, self.screen, self.run = (
            match_screen.display,
            match_screen.display.screen,
            match_screen.run,
        )

    @property
    def sound(self):
        return self.display.sounds


class MatchDriver(Driver):
    def __init__(self, game, folder, bots=None):
        super().__init__(OneMatch(game, folder, bots))
        self.game, self.state, self.display = game, game.state, self.program.display
        self.scene, self.camera = self.display.scene, self.display.camera

    def click_tile(self, tile):
        self.do("click {} {}".format(*self.camera.on_screen(tile_centre(tile))))

    def press(self, button):
        self.do("click {} {}".format(*middle_of(button)))

    def click_in(self, area):
        self.do("click {} {}".format(*area.centre))
