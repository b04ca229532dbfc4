"""Take a seat at a game that somebody hosts."""

import argparse
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING

from port.cli.options import add_assets, add_renderer
from port.console import say, warn
from port.errors import InputError, error_context

if TYPE_CHECKING:
    from port.network.link import Link


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("invitation", metavar="INVITATION", help="the line that the host has sent you")
    parser.add_argument("--name", default="", help="what the lobby and the chat call you")
    parser.add_argument("--bot", metavar="LEVEL", help="have a level, or FILE.py:CLASS, play with no window")
    parser.add_argument(
        "--patience", type=float, default=300, metavar="SECONDS", help="how long a bot waits for a lost host"
    )
    add_assets(parser)
    add_renderer(parser)


def run(options: argparse.Namespace) -> int:
    from port.network.invitation import Invitation
    from port.network.link import Link

    with closing(Link(Invitation.parse(options.invitation), options.name)) as link:
        if options.bot is not None:
            _play_as_bot(link, options.bot, options.patience)
            return 0
        from port.frontend.launch import run_program
        from port.tools.network_play.guest_program import GuestProgram
        from port.tools.originals import launch_of

        program = GuestProgram(link, lambda game: launch_of(game, warn, options.assets or ()))
        run_program(program, False, None, options.renderer)
    return 0


def _play_as_bot(link: "Link", text: str, patience: float) -> None:
    from port.network.bot_guest import LevelDecider, play_to_the_end
    from port.network.guest import ARRIVAL_SECONDS, keep_recording, seat_on_arrival
    from port.tools.seat_specs import bots_for, controllers_for, is_bot, split_seats

    while not (seat := seat_on_arrival(link, min(patience, ARRIVAL_SECONDS))):
        link.wait(0.1)
    with error_context("--bot"):
        if len(specs := split_seats(text)) > 1:
            raise InputError("an invitation is for one seat")
        controllers_for(seat.rules, specs, allow_human=False)
    if specs[0] in (game := seat.rules.description).built_in_levels:
        warn(f"only the host can run {game.title}'s {specs[0]}, so {game.stand_in} plays")
        specs = [game.stand_in]
    if is_bot(specs[0]):
        bot = bots_for(seat.rules, specs)[0]
        play_to_the_end(seat, lambda: bot, patience)
    else:
        play_to_the_end(seat, partial(LevelDecider, seat.rules.name, specs[0]), patience)
    winner = seat.status.winner
    outcome = "A draw" if winner is None else f"Player {winner + 1} won"
    say(f"{outcome}. You were player {seat.seat + 1}. The recording is {keep_recording(seat)}")
