"""The launcher's Host: choosing a game, its set-up and who has each seat."""

import secrets
from argparse import ArgumentTypeError
from pathlib import Path
from typing import Any, NamedTuple

from chipset.geometry import Rect
from port import games
from port.engine.description import GameDescription, Option
from port.engine.documents import label_of
from port.engine.game import Game
from port.engine.saves import SIZE_LIMIT, open_save
from port.errors import InputError, printable
from port.files import read_file
from port.folders import user_folder
from port.network.hosting import REMOTE, controllers_of, ready_to_host
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.file_requester import choose_file
from port.toolkits.intuition.forms import FormField, fill_in
from port.toolkits.intuition.gadgets import Cycle, Gadget
from port.toolkits.intuition.list_gadget import ListGadget
from port.toolkits.intuition.requester import TOP, Requester, ask, button_row, centred
from port.toolkits.program import Flow

_HERE = "here"


class NewGame(NamedTuple):
    """A game to host, and the seat of the player who hosts it."""

    game: Game[Any]
    own_seat: int


class HostSetUp:
    """The requester in which a game to host is put together."""

    def __init__(self, desktop: Desktop, seed: int | None) -> None:
        self._desktop, self._area = desktop, centred(desktop, 600, 400)
        self._seed = secrets.randbits(63) if seed is None else seed
        self._games = list(games.DESCRIPTIONS.values())
        self._choose_game(self._games[0])

    def _choose_game(self, game: GameDescription) -> None:
        self._game, self._seats = game, [_HERE] + [REMOTE] * (game.seat_counts[0] - 1)
        self._typed: dict[Option, str] = {}
        """The options that are set, as they would be typed."""
        self._save: Path | None = None

    def run(self) -> Flow[NewGame | str]:
        """Returns a new game, "Resume" or "Cancel"."""
        focus: int | None = None
        while True:
            game = self._game
            titles, counts = [each.title for each in self._games], list(game.seat_counts)
            which = Cycle(Rect(100, TOP + 6, 190, 24), titles, self._games.index(game))
            count = Cycle(
                Rect(100, TOP + 34, 190, 24), list(map(str, counts)), counts.index(len(self._seats))
            )
            kinds = [_HERE, REMOTE, *game.levels]
            seats = [
                Cycle(Rect(100, TOP + 72 + 28 * row, 190, 24), kinds, kinds.index(seat))
                for row, seat in enumerate(self._seats)
            ]
            options = ListGadget(Rect(310, TOP + 26, 276, 170), self._option_rows())
            count.enabled = options.enabled = self._save is None
            host, load, resume, cancel = button_row(
                self._area, ("Host", "From a save", "Resume", "Cancel"), 124
            )
            gadgets: list[Gadget] = [which, count, *seats, options, host, load, resume, cancel]
            with self._requester(gadgets, seats, options) as box:
                box.focus = host if focus is None else gadgets[min(focus, len(gadgets) - 1)]
                while (gadget := (yield from box.wait())) is options or gadget in seats:
                    self._seats = [kinds[each.index] for each in seats]
                    if gadget is options and options.opened and options.selected is not None:
                        yield from self._change(game.set_up_options[options.selected])
                        options.rows = self._option_rows()
                focus = gadgets.index(gadget)
                try:
                    if gadget is host:
                        return self._new_game()
                    if gadget is load:
                        yield from self._load()
                except InputError as error:
                    yield from ask(self._desktop, "NOT HOSTED", printable(error))
            if gadget is resume or gadget is cancel:
                return "Resume" if gadget is resume else "Cancel"
            if gadget is which:
                self._choose_game(self._games[which.index])
            elif gadget is count:
                self._seats = (self._seats + [REMOTE] * counts[-1])[: counts[count.index]]

    def _requester(self, gadgets: list[Gadget], seats: list[Cycle], options: ListGadget) -> Requester:
        look, labels = self._desktop.look, ["Game", "Players", *(f"Seat {n + 1}" for n in range(len(seats)))]

        def decorate(canvas: Canvas) -> None:
            for label, gadget in zip(labels, gadgets, strict=False):
                look.label(canvas, gadget.area._replace(x=10, width=82), label, align="right")
            look.label(canvas, Rect(310, TOP + 4, 276, 20), "Set-up")
            text = "Click a row, and click it again to change it."
            if self._save:
                text = f"As saved in {printable(self._save.name)}."
            elif options.selected is not None:
                text = f"{self._game.set_up_options[options.selected].help}."
            look.paragraph(canvas, Rect(310, TOP + 204, 276, 66), text[0].upper() + text[1:], look.ink)

        host, cancel = gadgets[-4], gadgets[-1]
        return Requester(
            self._desktop, "HOST A GAME", self._area, gadgets, accept=host, cancel=cancel, decorate=decorate
        )

    def _option_rows(self) -> list[tuple[str, str]]:
        return [(each.name, self._typed.get(each, "usual")) for each in self._game.set_up_options]

    def _change(self, option: Option) -> Flow[None]:
        """Step to an option's next value, or ask for one."""
        value = self._typed.pop(option, "")
        if option.choices or not option.parse:
            values = ["", *map(str, option.choices or ["on"]), ""]
            value = values[values.index(value) + 1]
        else:
            field = FormField(option.metavar or "Value", value, 200)
            answer = yield from fill_in(
                self._desktop, option.name.upper(), "Leave it empty for the usual.", [field]
            )
            value = answer[0].strip() if answer else value
        if value:
            self._typed[option] = value

    def _load(self) -> Flow[None]:
        if path := (
            yield from choose_file(
                self._desktop, "HOST A SAVE", "Open", user_folder("saves", self._game.name)
            )
        ):
            name = label_of(read_file(path, SIZE_LIMIT)).game
            rules = games.rules_of(name if name in list(games.NAMES) else self._game.name)
            game = ready_to_host(open_save(path, rules), None)
            self._choose_game(rules.description)
            self._save, self._seats = path, [REMOTE if each == "human" else each for each in game.controllers]
            self._seats[game.human_seats[0]] = _HERE

    def _new_game(self) -> NewGame:
        if self._seats.count(_HERE) != 1:
            raise InputError(
                "Exactly one seat must be here. Anybody else at this machine can join as a guest."
            )
        rules, own_seat = games.rules_of(self._game.name), self._seats.index(_HERE)
        if REMOTE not in self._seats:
            raise InputError("No seat is remote, so there is nobody to invite.")
        controllers = controllers_of(rules, [REMOTE if seat == _HERE else seat for seat in self._seats])
        if self._save:
            return NewGame(ready_to_host(open_save(self._save, rules), controllers), own_seat)
        options = {option.name: _value_of(option, text) for option, text in self._typed.items()}
        return NewGame(rules.factory_for(options)(self._seed, controllers), own_seat)


def _value_of(option: Option, text: str) -> Any:
    try:
        return option.parse(text) if option.parse else text if option.choices else True
    except (ArgumentTypeError, ValueError) as error:
        raise InputError(f"{option.name}: {error}") from None
