"""Host games for players on other machines."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

from port import games
from port.cli.options import add_game_parsers, given_options
from port.console import say, warn
from port.errors import InputError, error_context

if TYPE_CHECKING:
    from port.engine.game import Game
    from port.network.invitation import Address
    from port.network.server import Server


def _add_common(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seats", help="for each seat, remote or a level (default: all remote)")
    parser.add_argument("--seed", type=int, metavar="N", help="repeat the same cards and dice")
    parser.add_argument("--load", type=Path, metavar="FILE", help="go on with a saved game")
    parser.add_argument("--resume", metavar="ID", help="with no GAME: the game that --seats changes")
    parser.add_argument("--listen", metavar="HOST:PORT", help="port 0 is any free one (default: loopback)")
    parser.add_argument("--address", metavar="HOST[:PORT]", help="what the invitations name, if that differs")
    parser.add_argument("--folder", type=Path, metavar="PATH", help="where the hosted games are kept")
    parser.add_argument("--json", action="store_true", help="print the invitations as one line of JSON")


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_parsers(parser, _add_common, lambda game: game.set_up_options, required=False)
    parser.epilog = f"Every unfinished game in the folder is served. GAME adds one. {parser.epilog}"


def run(options: argparse.Namespace) -> int:
    import asyncio

    from port.network.hosting import usual_folder
    from port.network.invitation import Address
    from port.network.server import Server

    if options.game and options.resume:
        raise InputError("--resume is for a game that is hosted already, so it cannot go with GAME")
    if not options.game and (
        options.load or options.seed is not None or (options.seats and not options.resume)
    ):
        raise InputError("name the GAME to begin (see rasterfront serve --help)")
    with error_context("--listen"):
        address = Address.parse(options.listen or "127.0.0.1")
    if options.address:
        with error_context("--address"):
            Address.parse(options.address)
    game = _game_to_host(options) if options.game else None
    asyncio.run(_serve(Server(options.folder or usual_folder(), warn), address, game, options))
    return 0


def _controllers(rules: "type[Game[Any]]", text: str) -> list[str]:
    from port.network.hosting import controllers_of
    from port.tools.seat_specs import check_seat_count, split_seats

    with error_context("--seats"):
        check_seat_count(rules, len(seats := split_seats(text)))
        return controllers_of(rules, seats)


def _game_to_host(options: argparse.Namespace) -> "Game[Any]":
    import secrets

    from port.engine.saves import open_save
    from port.network.hosting import ready_to_host

    rules = games.rules_of(options.game)
    own = given_options(options, rules.description.set_up_options)
    controllers = _controllers(rules, options.seats) if options.seats else None
    if options.load is None:
        seed = secrets.randbits(63) if options.seed is None else options.seed
        return rules.factory_for(own)(seed, controllers or ["human"] * rules.seat_counts[0])
    if own:
        raise InputError(f"--{next(iter(own))} is for a new game, so it cannot go with --load")
    return ready_to_host(open_save(options.load, rules), controllers)


def _resume(server: "Server", game_id: str, seats: str | None) -> Path:
    path = next((path for path, header in server.headers.items() if header.id == game_id.lower()), None)
    if path is None:
        raise InputError(f"{server.folder} has no game {game_id}; `rasterfront serve` lists them")
    if seats:
        with server.room(path) as room:
            controllers: list[Any] = _controllers(type(room.game), seats)
            if len(controllers) != len(room.game.controllers):
                raise InputError(f"that game has {len(room.game.controllers)} seats, not {len(controllers)}")
            for seat, controller in enumerate(controllers):
                room.give_seat(seat, controller)
    return path


async def _serve(
    server: "Server", address: "Address", game: "Game[Any] | None", options: argparse.Namespace
) -> None:
    from port.network.hosting import address_for_guests

    async with server.listening(address) as bound:
        chosen = server.add(game, game.human_seats) if game else None
        if options.resume:
            chosen = _resume(server, options.resume, options.seats)
        if not (paths := [path for path, header in server.headers.items() if not header.is_finished]):
            raise InputError(f"{server.folder} has no unfinished game; name the GAME to begin")
        public = bound.parse(options.address, bound.port) if options.address else address_for_guests(bound)
        _announce(server, [chosen] if chosen else paths, bound, public, options.json)
        await server.has_finished.wait()


def _announce(
    server: "Server", paths: list[Path], bound: "Address", public: "Address", as_json: bool
) -> None:
    import json

    listed: list[dict[str, Any]] = []
    for path in paths:
        header, invitations = server.headers[path], server.invitations(path, public)
        invites = [str(each) for each in invitations.values()]
        listed.append({"game": header.game, "id": header.id, "seats": list(invitations), "invites": invites})
    if as_json:
        invites = [each for game in listed for each in game["invites"]]
        say(json.dumps({"listening": str(bound), "invites": invites, "games": listed}))
        return
    for game in listed:
        say(f"{games.DESCRIPTIONS[game['game']].title}, game {game['id']}")
        say(
            *(
                f"  Player {seat + 1}: {line}"
                for seat, line in zip(game["seats"], game["invites"], strict=True)
            )
        )
    say(f"Listening on {bound}. Send each player their own line. Ctrl+C stops, and loses nothing.")
