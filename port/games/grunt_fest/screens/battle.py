"""A battle: the turns of the people here, and the enemy's."""

from pathlib import Path

from port.engine.contract import Order, seen_by
from port.engine.exit_match import ExitMatch
from port.engine.hot_seat import HandOver, HotSeat
from port.engine.seat import Seat
from port.engine.updates import Update
from port.errors import InputError
from port.files import unused_name
from port.games.grunt_fest.rules import tables as t
from port.games.grunt_fest.rules.orders import Discard, Draw, Play
from port.games.grunt_fest.rules.state import View
from port.games.grunt_fest.screens import help, words
from port.games.grunt_fest.screens.battlefield import NEWS_INKS, Battlefield
from port.games.grunt_fest.screens.narrator import Narrator
from port.games.grunt_fest.screens.text_screen import TextScreen
from port.toolkits.ansi import page as p
from port.toolkits.match_loop import THINK_PAUSE, play_match
from port.toolkits.program import Flow, Timer


class BattleScreens:
    """The screens of a battle in progress. With no `saves` folder, as for a caller, it has no Save key."""

    steps_between_pauses = 32

    def __init__(self, screen: TextScreen, hot_seat: HotSeat[View], seat: int, saves: Path | None) -> None:
        """`seat` is the side that is at the bottom first. In a duel each side has its own picture and log."""
        self._screen, self._hot_seat, self._seat, self._saves = screen, hot_seat, seat, saves
        view, status = hot_seat.viewer.view(), hot_seat.status
        self._fields = [Battlefield(screen, view, status, each) for each in (0, 1)]
        self.draws_automatically = False
        self._keys = [("l", "Log"), ("h", "Help"), ("v", "Vehicles"), ("s", "Save"), ("q", "Leave")]
        if not saves:
            self._keys.remove(("s", "Save"))
        self._command_keys = [*dict(self._keys), "?", "a"]

    @property
    def field(self) -> Battlefield:
        return self._fields[self._seat]

    @property
    def narrator(self) -> Narrator:
        return Narrator(self._screen, self.field, self._seat)

    def run(self) -> Flow[None]:
        """Play the battle to its end. Raises ExitMatch if the player leaves."""
        yield from play_match(self._hot_seat, self)
        self.field.draw()
        self._screen.prompt("The battle is over. Press a key for the result.")
        yield from self._screen.any_key()

    def show_update(self, update: Update[View]) -> Flow[None]:
        other = 1 - self._seat
        reports = (words.report(event, other) for event in seen_by(update.events, other))
        self._fields[other].log += filter(None, reports)
        return self.narrator.tell(update)

    def hand_over(self, stop: HandOver) -> Flow[None]:
        """Hide the hand until the other player is at the keyboard."""
        screen, nation = self._screen, t.NATIONS[stop.seat]
        self.field.catch_up(self._hot_seat.bystander.view())
        self.field.draw()
        for _ in range(p.ROWS):  # without ANSI, the last hand has to scroll away
            screen.say()
        screen.prompt(
            f"Over to {nation}. When the other side is looking away, press Enter.",
            ("q", "Leave"),
            ink=p.YELLOW,
        )
        screen.forget_typed_ahead()
        if (key := (yield from screen.any_key())) == "q":
            yield from self._run_command(key)
        elif key in ("enter", " ", "click"):
            self._hot_seat.admit()
            self._seat = stop.seat

    def decide(self, seat: Seat[View]) -> Flow[None]:
        self.field.catch_up(seat.view())
        order = yield from (self._play_or_discard() if self.field.view.drawn else self._draw_card())
        self.field.lines_read = len(self.field.log)
        seat.submit(order)

    def pause(self) -> Flow[None]:
        self.narrator.draw()
        yield from self._screen.wait(Timer(THINK_PAUSE))

    def report_failed_autosave(self, error: InputError) -> Flow[None]:
        return self._screen.notice("Not saved", str(error))

    def _draw_card(self) -> Flow[Order]:
        """Wait for the player to draw a card."""

        def draw(_: str) -> None:
            self.field.draw(held="d")
            self._screen.add_hotspot(self._screen.page.rect, "d")
            self._screen.prompt("Your turn. Press Enter or D to draw a card.", ("a", "Always"), *self._keys)

        while True:
            self.field.say_platoons()
            if self.draws_automatically:
                return Draw()
            key = yield from self._screen.choose(["d"], [*self._command_keys, "escape"], draw)
            if key == "d":
                return Draw()
            yield from self._run_command(key)

    def _play_or_discard(self) -> Flow[Order]:
        cards = self.field.cards
        usable = [key for key, card in cards.items() if self.field.usable(card)]
        discarding, cursor, refusal = not usable, (usable or [*cards])[-1], ""
        while True:
            key = yield from self._pick_card(cursor, discarding, refusal)
            refusal = ""
            if key == "z" and (dead := self.field.dead_card):
                return Discard(dead)
            if key not in cards:
                if key == "x" or (key == "escape" and discarding):
                    discarding = not discarding
                else:
                    yield from self._run_command(key)
            elif discarding:
                return Discard(cards[key])
            elif key not in usable:
                refusal = (
                    f"{cards[key]} needs {' or '.join(t.FIRERS[cards[key]])}. Pick another, or Z to junk one."
                )
            else:
                cursor = key
                while (aim := (yield from self._pick_target(key))) in self._command_keys:
                    yield from self._run_command(aim)
                if aim != "escape":
                    return Play(cards[key], int(aim))

    def _pick_card(self, first: str, discarding: bool, refusal: str) -> Flow[str]:
        cards, junk = self.field.cards, [("z", "Junk")] if self.field.dead_card else []

        def draw(cursor: str) -> None:
            self.field.draw(held=cursor)
            for key in cards:
                self._screen.add_hotspot(self.field.card_area(int(key)), key)
            text = (
                f"{'DISCARD' if discarding else 'Play'} which card? Press 1-6, or Enter for {cards[cursor]}."
            )
            if not any(map(self.field.usable, cards.values())):
                text = f"No card is of use. {text}"
            switch = ("x", "Play" if discarding else "Discard")
            ink = p.YELLOW if discarding or refusal else p.WHITE
            self._screen.prompt(refusal or text, switch, *junk, *self._keys, ink=ink)

        self.field.say_hand()
        return (
            yield from self._screen.choose(
                [*cards], [*self._command_keys, *dict(junk), "x", "escape"], draw, first
            )
        )

    def _pick_target(self, held: str) -> Flow[str]:
        card, enemy = self.field.cards[held], 1 - self._seat
        units = self.field.platoons[enemy]

        def draw(cursor: str) -> None:
            self.field.draw((enemy, int(cursor)), held)
            self.field.draw_odds(card, int(cursor))
            self._screen.add_hotspot(self.field.card_area(int(held)), "escape")
            name = words.unit_name(enemy, units[int(cursor)])
            text = f"{card} at which target? Press its number, or Enter for {name}."
            self._screen.prompt(text, ("escape", "Back"), *self._keys)

        self.field.say_odds(card)
        best = max(units, key=lambda number: self.field.chances(card, number))
        return (
            yield from self._screen.choose(
                [*map(str, units)], [*self._command_keys, "escape"], draw, str(best)
            )
        )

    def _run_command(self, key: str) -> Flow[None]:
        """Obey a key that is no move: the log, the help, the vehicles, Save or Leave."""
        screen = self._screen
        if key in ("h", "?"):
            yield from help.rules(screen)
        elif key == "a":
            self.draws_automatically = not self.draws_automatically
            text = (
                "Cards are drawn for you from now on. A stops that."
                if self.draws_automatically
                else "You draw again."
            )
            self.narrator.note(words.LogLine(text))
        elif key == "v":
            yield from help.briefing(screen)
        elif key == "l":
            screen.begin("Battle log")
            for y, line in enumerate(self.field.log[-20:], 2):
                screen.page.text(3, y, line.text, NEWS_INKS[line.good])
            screen.prompt("Press a key to go back to the battle.")
            screen.say_page()
            yield from screen.any_key()
        elif key == "s" and self._saves:
            try:
                self._hot_seat.save(path := unused_name(self._saves / "game.json"))
            except InputError as error:
                yield from screen.notice("Not saved", str(error))
            else:
                text = f"L, on the title, plays on from here. So does --load {path}"
                yield from screen.notice("Saved", text, p.LIGHT_GREEN)
        else:
            self.field.draw()
            leave = "Leave; it is kept" if self._saves else "Give it up"
            screen.prompt("Leave this battle? Press Y or N.", ("y", leave), ("n", "Fight on"), ink=p.YELLOW)
            if (yield from screen.any_key()) == "y":
                raise ExitMatch("title")
