"""A game in progress: the menus of the three phases, and the computer's turns between them."""

from collections.abc import Callable

from chipset.fuzeplus import Lcd
from port.engine.contract import Order
from port.engine.exit_match import ExitMatch
from port.engine.hot_seat import HandOver, HotSeat
from port.engine.seat import Seat
from port.engine.updates import Update
from port.errors import InputError, printable
from port.games.superdom.rules import orders as o
from port.games.superdom.rules.board import HUMAN, PRICES, UNITS, Resource
from port.games.superdom.rules.legality import Refusal, source_refusal
from port.games.superdom.rules.state import Phase, Side, View
from port.games.superdom.screens import words
from port.games.superdom.screens.board import BoardScreen
from port.games.superdom.screens.narrator import narrate
from port.games.superdom.screens.news import News
from port.games.superdom.screens.number_pad import ask_number
from port.games.superdom.screens.panel import Panel
from port.toolkits.match_loop import THINK_PAUSE, await_host, who_moves
from port.toolkits.program import Flow, Timer
from port.toolkits.rockbox.device import Device
from port.toolkits.rockbox.lists import LEFT, LEFT_OR_BACK, ListView, playback_control
from port.toolkits.rockbox.messages import complain, splash

MENU_TITLE = "Super Domination Menu"
_MENU_NAMES = dict(zip(Resource, ("men", "tank", "plane", "Farm", "Factory", "Nuke"), strict=True))
_INVENTORY = "men", "tanks", "planes", "factories", "farms", "nukes", "cash", "food", "bank"


class SuperdomScreens:
    """The screens of a game in progress."""

    steps_between_pauses = 8

    def __init__(
        self, device: Device, board: BoardScreen, hot_seat: HotSeat[View], save: Callable[[], Flow[None]]
    ) -> None:
        self._device, self.board, self._hot_seat, self._save = device, board, hot_seat, save
        hot_seat.wants_hand_overs = False
        people = list(filter(hot_seat.is_local_person, hot_seat.status.human_seats))
        self.you = None if len(people) == 2 else min(people, default=HUMAN)
        """The side of the one person here, or None if there are two."""
        self.news, self.is_at_phase_menu = News(), False

    @property
    def awaits_a_person(self) -> bool:
        return self._hot_seat.awaited is not None

    @property
    def _view(self) -> View:
        return self._hot_seat.viewer.view()

    @property
    def _side(self) -> Side:
        return self._view.sides[self._view.current]

    def draw_panel(self, panel: Panel) -> Lcd:
        view, prompt = self._view, None if self.is_at_phase_menu else self._device.prompt
        return panel.draw_game(
            view, view.current if self.you is None else self.you, prompt, self.board.cursor, self.news
        )

    def show_update(self, update: Update[View]) -> Flow[None]:
        for event in update.events:
            self.news.note(event, self.you)
            yield from narrate(self._device, self.board, [event], self.you)

    def hand_over(self, stop: HandOver) -> Flow[None]:
        self._hot_seat.admit()  # nothing is hidden, and nobody has a password
        yield from ()

    def decide(self, seat: Seat[View]) -> Flow[None]:
        if self._view.phase is Phase.WAR and self._side.moves <= 0:
            yield from self._finish()
            return
        if self.you is None:
            self.board.draw(self._view.board)
            yield from splash(
                self._device, f"{words.SIDES[self._view.current]} side: your {self._view.phase}", 2
            )
        yield from self._phase(seat)

    def pause(self) -> Flow[None]:
        timer = Timer(THINK_PAUSE)
        while (yield from self._device.read(f"{who_moves(self._hot_seat.status)} is thinking", timer)):
            self._device.buttons.forget()

    def report_failed_autosave(self, error: InputError) -> Flow[None]:
        return complain(self._device, f"No autosave or recording: {printable(error)}")

    def _phase(self, seat: Seat[View]) -> Flow[None]:
        """Show the present phase's menu until the player's part of the phase is over."""
        title, entries = {
            Phase.PRODUCTION: (
                "Production",
                {
                    "Buy resources": self._buy_resources,
                    "Show inventory": self._inventory,
                    "Check map": self._check_map,
                    "Invest money": self._invest,
                    "Withdraw money": self._withdraw,
                    "Finish turn": self._finish,
                },
            ),
            Phase.MOVEMENT: (
                "Movement",
                {
                    "Move unit": self._move_unit,
                    "Buy additional moves ($100)": self._buy_move,
                    "Launch nuclear missile": self._launch,
                    "Check map": self._check_map,
                    "Finish moving": self._finish,
                },
            ),
            Phase.WAR: ("War!", {"Select territory to attack": self._attack, "Finish turn": self._finish}),
        }[self._view.phase]
        entries["Game menu"] = self._game_menu
        menu = ListView(self._device, title, list(entries))
        while seat.is_deciding:
            self.is_at_phase_menu = True
            row = yield from menu.choose()
            self.is_at_phase_menu = False
            if row is not None:
                yield from entries[menu.rows[row]]()

    def _order(self, order: Order, thing: Resource | None = None) -> Flow[None]:
        """Give an order and show its outcome at once, as the original returns to the same menu after it."""
        seat = self._hot_seat.awaited
        if seat is None:
            return
        if refusal := seat.why_refused(order):
            yield from self._refuse(Refusal(refusal), thing)
            return
        seat.submit(order)
        yield from await_host(seat)
        while update := self._hot_seat.next_update():
            yield from self.show_update(update)

    def _refuse(self, cause: Refusal, thing: Resource | None = None) -> Flow[None]:
        yield from splash(self._device, words.refusal(cause, thing))

    def _pick(self, prompt: str) -> Flow[int | None]:
        yield from splash(self._device, prompt)
        return (yield from self.board.pick(self._view, prompt))

    def _pick_source(self, prompt: str, thing: Resource) -> Flow[int | None]:
        source = yield from self._pick(prompt)
        if source is not None and (refused := source_refusal(self._view, thing, source)):
            yield from self._refuse(refused, thing)
            return None
        return source

    def _finish(self) -> Flow[None]:
        yield from self._order(o.Finish())

    def _check_map(self) -> Flow[None]:
        yield from self.board.pick(self._view, words.LOOK, looking=True)

    def _game_menu(self) -> Flow[None]:
        menu = ListView(self._device, MENU_TITLE, ("Return to game", "Save Game", "Playback Control", "Quit"))
        match (yield from menu.choose(LEFT_OR_BACK)):
            case 1:
                yield from self._device.undisturbed(self._save())
            case 2:
                yield from playback_control(self._device)
            case 3:
                raise ExitMatch("quit")

    def _buy_resources(self) -> Flow[None]:
        rows = [f"Buy {name} (${PRICES[thing]})" for thing, name in _MENU_NAMES.items()]
        menu = ListView(self._device, "Buy Resources", [*rows, "Finish buying"])
        while (row := (yield from menu.choose(LEFT))) is not None and row < len(rows):
            yield from self._buy(list(_MENU_NAMES)[row])

    def _buy(self, thing: Resource) -> Flow[None]:
        amount: int | None = 1
        if thing is Resource.MEN:
            amount = yield from ask_number(self._device, words.HOW_MANY_TO_BUY, 0, self._side.cash)
        if not amount:
            return
        if PRICES[thing] > self._side.cash:
            yield from self._refuse(Refusal.NO_MONEY)
        elif (place := (yield from self._pick(words.where_to_put(thing)))) is not None:
            yield from self._order(o.Buy(thing, place, amount), thing)

    def _inventory(self) -> Flow[None]:
        rows = [f"{name.title()}: {getattr(self._side, name)}" for name in _INVENTORY]
        yield from ListView(self._device, "Inventory", rows, "text").choose(LEFT)

    def _invest(self) -> Flow[None]:
        cash = self._side.cash
        if amount := (yield from ask_number(self._device, words.HOW_MUCH_TO_INVEST, cash, cash)):
            yield from self._order(o.Invest(amount))

    def _withdraw(self) -> Flow[None]:
        free = self._side.withdrawable
        if self._side.locked:
            yield from splash(self._device, f"${self._side.locked} is locked in the bank until next year", 2)
        if amount := (yield from ask_number(self._device, words.HOW_MUCH_TO_WITHDRAW, free, free)):
            yield from self._order(o.Withdraw(amount))

    def _move_unit(self) -> Flow[None]:
        if self._side.moves <= 0:
            yield from self._refuse(Refusal.NO_MOVES)
            return
        menu = ListView(self._device, "Move unit", [f"Move {thing}" for thing in UNITS])
        if (row := (yield from menu.choose(LEFT_OR_BACK))) is None:
            return
        thing = UNITS[row]
        if (source := (yield from self._pick_source(words.where_from(thing), thing))) is None:
            return
        amount: int | None = 1
        if thing is Resource.MEN:
            men = self._view.board[source].men
            amount = yield from ask_number(self._device, words.HOW_MANY_TO_MOVE, men, men)
        if amount is not None and (target := (yield from self._pick(words.where_to(thing)))) is not None:
            yield from self._order(o.Move(thing, source, target, amount), thing)

    def _buy_move(self) -> Flow[None]:
        yield from self._order(o.BuyMove())

    def _launch(self) -> Flow[None]:
        if not self._side.nukes:
            yield from self._refuse(Refusal.NO_NUKES)
            return
        source = yield from self._pick_source(words.PICK_SILO, Resource.NUKE)
        if source is not None and (target := (yield from self._pick(words.PICK_TARGET))) is not None:
            yield from self._order(o.Launch(source, target))

    def _attack(self) -> Flow[None]:
        if (
            place := (yield from self.board.pick(self._view, words.PICK_ENEMY[self._view.current]))
        ) is not None:
            yield from self._order(o.Attack(place))
