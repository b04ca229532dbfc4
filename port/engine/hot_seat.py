"""What a game's screens hold of a match, wherever that is hosted."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from port.engine.contract import Controller, Event
from port.engine.seat import Seat
from port.engine.turn_files import Direction
from port.engine.updates import Status, Update
from port.errors import InputError

View = TypeVar("View")


class HandOver(NamedTuple):
    """A stop before a person's turn, at which nobody's secrets are on the screen."""

    seat: int
    has_password: bool
    may_send: bool
    """Whether the turn can go to a distant player in a file instead."""
    turn_file: Direction | None
    """Whether this turn has been sent from here already, or has come here in a file."""


class HotSeat(ABC, Generic[View]):
    """The seats of the people at one screen. It gives the screens a seat only while its player is there.

    The methods that are not abstract are those of a screen with no hand-overs, passwords or files.
    """

    is_remote = False
    """Whether the game is kept by a server, so that it cannot be saved from here."""
    is_resumed = has_arrived = False
    """Whether the game came from a file, and whether from a turn file with no order given since."""
    is_by_file = False
    wants_hand_overs = True
    """If False, people who have nothing to hide and no password take turns without a stop."""

    def __init__(self) -> None:
        self.present: set[int] = set()
        """The seats that have had a turn at this screen since the game was begun or loaded."""

    @property
    @abstractmethod
    def status(self) -> Status: ...

    @property
    @abstractmethod
    def bystander(self) -> Seat[View]:
        """A seat whose view anybody at this screen may see."""

    @property
    @abstractmethod
    def viewer(self) -> Seat[View]:
        """The seat whose secrets the screen may show now; between people, a bystander's."""

    @property
    @abstractmethod
    def awaited(self) -> Seat[View] | None:
        """The seat for whose order the game waits, if its player is here. It may be out of turn."""

    @property
    def progress(self) -> float:
        """How much of a long turn the computer that is thinking has done, from 0 to 1, if it tells."""
        return 0

    @property
    @abstractmethod
    def is_computers_move(self) -> bool:
        """Whether the next order is to come from anybody but a person at this screen."""

    @property
    def has_one_person(self) -> bool:
        """Whether only one person is left who can come to this screen, so that nothing needs guarding."""
        return len(self.status.people_in_play) == 1

    @property
    def has_lost(self) -> bool:
        """Whether people at this screen have played the game to its end, and none is its winner."""
        ours = list(filter(self.is_local_person, self.status.human_seats))
        return self.status.is_over and bool(ours) and self.status.winner not in ours

    @abstractmethod
    def is_local_person(self, seat: int) -> bool:
        """Whether a person at this screen answers for a seat."""

    @abstractmethod
    def ask_for_views_before(self) -> None:
        """Have every update come with its `before`."""

    @property
    @abstractmethod
    def has_updates(self) -> bool: ...

    @abstractmethod
    def next_update(self) -> Update[View] | None:
        """Take the oldest update that has not been shown, as the viewer saw it, or None."""

    @property
    @abstractmethod
    def last_update(self) -> Update[View] | None:
        """The latest order as the viewer saw it. After a hand-over, that is what began the new turn."""

    @property
    @abstractmethod
    def last_events(self) -> Sequence[Event]:
        """What the viewer saw of the order that began this turn, be it given here or before a turn file."""

    @property
    def has_recap(self) -> bool:
        """Whether a turn file has brought anything that has yet to be told."""
        return False

    @property
    def view_before_recap(self) -> View | None:
        """A bystander's view of where the recap begins, for a hand-over that must not give it away."""
        return None

    def take_recap(self) -> list[Update[View]]:
        """What the player who has just been admitted missed while the game was away. It is given once."""
        return []

    @abstractmethod
    def advance(self, most_steps: int) -> int:
        """Let the host work until there is an update to show or a person is awaited. Returns its steps."""

    def update_viewer(self) -> None:
        """Put away the secrets of a player whose turn is over, and let in the next if that needs no stop."""

    @property
    def hand_over(self) -> HandOver | None:
        """The stop that is due before the turn can begin, if any."""
        return None

    def admit(self, password: str = "") -> bool:
        """Let in the player whose turn it is, if this is their password or they have none."""
        return False

    def dismiss(self) -> None:
        """Have the player who was admitted hand over again, as when a secret step follows an open one."""

    def has_password(self, seat: int) -> bool:
        return False

    def is_password(self, seat: int, text: str) -> bool:
        """Whether a text is a seat's password. Any text is, if it has none."""
        return True

    def set_password(self, text: str) -> None:
        """Give the player who has been admitted a password."""
        raise InputError("this game has no passwords")

    @abstractmethod
    def unlock(self, seat: int, password: str = "") -> Seat[View] | None:
        """The seat of a person who is here, for an order out of turn, if this is their password."""

    @abstractmethod
    def change_controller(self, seat: int, controller: Controller) -> None:
        """Hand a seat to a person or to a level. Its password stays, and goes on guarding its view."""

    @abstractmethod
    def stand_in(self) -> None:
        """Have a computer give the next order for the person who is deciding."""

    @abstractmethod
    def spend(self, seconds: float) -> None:
        """Run the turn's clock. Screens leave out the time that menus and animations take."""

    @abstractmethod
    def save(self, path: Path) -> None:
        """Write a save, or raise InputError."""

    def send(self, path: Path) -> None:
        """Write a turn file for whoever is now to play."""
        raise InputError("this game is not played by file")

    def save_progress(self) -> None:
        """Write the autosave now, or raise InputError."""

    def autosave(self) -> InputError | None:
        """Keep the game as each person's turn begins, or each turn if none plays. Returns a first failure."""
        return None
