"""Positions of Steel Fortress, and a driver for its screens."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from port.games import program_of
from port.games.steel_fortress.rules.board import EUROPE
from port.games.steel_fortress.rules.game import SteelFortress
from port.games.steel_fortress.rules.state import Card, Phase
from port.games.steel_fortress.screens import game_map
from port.toolkits.assets import Assets
from port.toolkits.intuition.text import display_typeface
from port.toolkits.launch import Launch
from tests.support.driver import Driver, starting_from

AT = EUROPE.numbers
FORTRESSES = "Paris", "Berlin", "Moscow", "Vienna", "London", "Turkey"


def position(controllers=("human", "human"), *, own=None, armies=None, hands=None, seed=1):
    """Player 1's turn, in round 1. The last player has all that is not given out, one army on each."""
    game = SteelFortress.start(seed, controllers)
    state = game.state
    state.owners, state.armies = [len(controllers) - 1 for _ in EUROPE.all], [1 for _ in EUROPE.all]
    state.phase, state.round = Phase.PLAY, 1
    for seat, player in enumerate(state.players):
        player.reserve, player.fortress = 0, EUROPE.numbers[FORTRESSES[seat]]
        for name in (FORTRESSES[seat], *(own or {}).get(seat, ())):
            state.owners[EUROPE.numbers[name]] = seat
        for card in map(Card, (hands or {}).get(seat, ())):
            state.deck.remove(card)
            player.hand.append(card)
    for name, count in (armies or {}).items():
        state.armies[EUROPE.numbers[name]] = count
    return game


class FortressDriver(Driver):
    """Runs the program, from its title or from a saved game, and looks behind its screens."""

    def __init__(self, folder, game=None, passwords=None, assets=(), **launch):
        launch |= starting_from(folder, game, passwords)
        super().__init__(
            program_of("steel-fortress", Launch(folder / "saves", Assets(assets, ["moose.font"]), **launch))
        )

    @property
    def state(self):
        return self.program.game.state

    @property
    def notice(self):
        return self.program.screens.context.narrator.notice

    @property
    def dispatches(self):
        return [line.text for line in self.program.screens.context.narrator.dispatches]

    @property
    def map_screen(self):
        return self.program.screens.context.screen

    def armies(self, name):
        return self.state.armies[EUROPE.numbers[name]]

    def click(self, *names):
        for name in names:
            self.do("click {} {}".format(*game_map.centre(EUROPE, EUROPE.numbers.get(name, name))))

    def shows_heading(self, text):
        """Whether a requester's heading or the title bar shows these words."""
        words = display_typeface().mask(text)
        pens = self.runner.screen.bitmap.read()
        lit = (pens == 2) | (pens == 14)
        row = int(words.sum(axis=1).argmax())
        starts = np.argwhere((sliding_window_view(lit, words.shape[1], axis=1) == words[row]).all(axis=2))
        return any(
            np.array_equal(lit[y - row + 3 : y - row + 13, x : x + words.shape[1]], words[3:13])
            for y, x in starts
        )


def past_hand_over(folder, game, **options):
    """A driver that is past the hand-over of a game with no passwords."""
    driver = FortressDriver(folder, game, **options)
    driver.keys("enter")
    return driver
