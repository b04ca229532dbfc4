"""What passes between a game and its seats: orders one way, and events the other."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

import msgspec

from port.errors import InputError

Controller: TypeAlias = Literal["human", "random", "easy", "normal", "hard", "expert"]


class IllegalOrderError(InputError):
    """The rules forbid an order. The text tells a player why, and the state is untouched."""


class Order(msgspec.Struct, frozen=True, tag=True, tag_field="order", forbid_unknown_fields=True):
    """Something that a seat does. Its class name and fields are part of the recording format."""


class ChangeController(Order, frozen=True):
    """Hands a seat to a person or a level. Only the host gives it, at any time while the game goes on."""

    seat: int
    controller: Controller


class Event(msgspec.Struct, frozen=True, tag=True, tag_field="event"):
    """Something that happened. Screens animate, and reports are written, from these."""

    def seen_by(self, seat: int | None) -> "Event | None":
        """What one seat, or a bystander, learns of it."""
        return self


def seen_by(events: Sequence[Event], seat: int | None) -> list[Event]:
    """What one seat, or with None a bystander, learns of some events."""
    return [seen for event in events if (seen := event.seen_by(seat)) is not None]
