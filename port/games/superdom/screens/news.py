"""What has lately happened, for the panel."""

from port.engine.contract import Event
from port.games.superdom.rules import events as e
from port.games.superdom.rules.board import HUMAN, Resource, coordinates
from port.games.superdom.screens import words

_MOST_SENTENCES = 12


class News:
    """The latest news in words, and the tiles that changed hands in the last war."""

    def __init__(self) -> None:
        self.sentences: list[str] = []
        self.changed_hands: set[int] = set()
        self._is_war_over = False

    def note(self, event: Event, you: int | None) -> None:
        if isinstance(event, e.Attacked):
            if self._is_war_over:
                self.changed_hands.clear()
            self._is_war_over = False
            if event.won:
                self.changed_hands ^= {event.place}
        self._is_war_over |= isinstance(event, e.YearEnded)
        if sentence := _sentence(event, you):
            self.sentences = [*self.sentences, sentence][-_MOST_SENTENCES:]


def _sentence(event: Event, you: int | None) -> str | None:
    side = getattr(event, "side", HUMAN)
    who = words.SIDES[side] if you is None else "You" if side == you else "The enemy"
    match event:
        case e.Bought(thing=thing, place=place, amount=amount) if side != you and amount:
            goods = words.counted(amount, "man", "men") if thing is Resource.MEN else f"a {thing}"
            return "{} put {} on {},{}".format(who, goods, *coordinates(place))
        case e.Attacked(place=place, won=won):
            return "{} {} {},{}".format(who, "took" if won else "failed to take", *coordinates(place))
        case e.Nuked(target=target):
            return "{} nuked {},{}".format(who, *coordinates(target))
        case e.Starved(died=died):
            return f"{who} lost {words.counted(died, 'man', 'men')} to hunger"
        case e.Spoiled(food=food) if you in (side, None):
            return f"{who} lost {food} food to rats"
        case e.YearEnded(news):
            return words.NEWS[news] if you == HUMAN else "A new year: income is paid"
    return None
