"""What follows a battle: its result, the career's news, and the Hall of Fame."""

from port.errors import InputError
from port.games.grunt_fest.careers import Battle
from port.games.grunt_fest.hall import HALL_SIZE
from port.games.grunt_fest.screens import career_screens, results
from port.games.grunt_fest.screens.text_screen import TextScreen
from port.games.grunt_fest.service import ServiceRecord
from port.toolkits.program import Flow


class Aftermath:
    """Enters one battle and shows what came of it. Each entry is made once, however the call ends."""

    def __init__(self, screen: TextScreen, record: ServiceRecord, battle: Battle, counts: bool) -> None:
        """A battle `counts` if one person has just finished it against the computer."""
        self._screen, self._record, self._battle = screen, record, battle
        self._name_prompt, self._news = results.NamePrompt(), list[str]()
        self._awaits_hall_entry, self._failure = counts and battle.is_won, None
        try:
            if counts:
                self._news = record.enter_battle(battle)
                self._awaits_hall_entry &= bool(self._news)
        except InputError as error:
            self._failure = error

    def _enter_in_hall(self) -> int | None:
        if not self._awaits_hall_entry:
            return None
        self._awaits_hall_entry, caller = False, self._screen.caller
        return self._record.enter_in_hall(self._battle, caller.name if caller else self._name_prompt.name)

    def close(self) -> None:
        """Enter a win whose Hall of Fame was never shown, and write the bulletins."""
        try:
            self._enter_in_hall()
        except InputError as error:  # there may be no screen left to say it on
            self._record.log(error)
        self._record.publish()

    def run(self, offers_rematch: bool) -> Flow[bool]:
        """Show it all, and return whether the player asks for a rematch. Raises InputError at the end."""
        screen, (_, view, status, seat) = self._screen, self._battle
        results.draw_result(screen, view, status, seat)
        keys = [("r", "Rematch")] if offers_rematch and not view.occasion.startswith("campaign") else []
        screen.prompt(
            f"Press a key {'for the Hall of Fame' if self._awaits_hall_entry else 'to go on'}.", *keys
        )
        screen.say_page()
        wants_rematch = (yield from screen.any_key()) in dict(keys)
        if self._awaits_hall_entry:
            ahead = sum(entry.score >= self._battle.points for entry in self._record.hall.entries())
            if ahead < HALL_SIZE and not screen.caller:
                yield from self._name_prompt.ask(screen)
            if (rank := self._enter_in_hall()) or not wants_rematch:
                yield from results.hall_of_fame(screen, self._record.hall.entries(), rank)
        if self._failure:
            raise self._failure
        if len(self._news) > wants_rematch:
            career_screens.draw_news(screen, self._record.career(), self._news)
            yield from screen.read_page("Press a key to go on.")
        return wants_rematch
