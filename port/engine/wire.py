"""Views and updates as JSON. A class in a view that msgspec does not know has `encoded` and `decoded`."""

from typing import Any, TypeVar

import msgspec

from port.engine.documents import decode
from port.engine.game import Game
from port.engine.updates import Status, Update

T = TypeVar("T")


class _Update(msgspec.Struct):
    sender: int | None
    order: msgspec.Raw
    events: msgspec.Raw
    status: Status
    view: msgspec.Raw


def encode(value: object) -> bytes:
    """The JSON of a view, an order, an event or a status, or of a list of them."""
    return msgspec.json.encode(value, enc_hook=lambda custom: custom.encoded())


def _decode(data: bytes | msgspec.Raw, kind: Any) -> Any:
    return decode(bytes(data), kind, lambda custom, value: getattr(custom, "decoded")(custom, value))  # noqa: B009


def decode_events(rules: type[Game[Any]], data: bytes | msgspec.Raw) -> list[Any]:
    events: list[Any] = _decode(data, list[rules.event_type])  # type: ignore[name-defined]
    return events


def decode_view(rules: type[Game[T]], data: bytes | msgspec.Raw) -> T:
    view: T = _decode(data, rules.view_type)
    return view


def encode_update(update: Update[Any]) -> bytes:
    order, events, view = (msgspec.Raw(encode(each)) for each in (update.order, update.events, update.view))
    return encode(_Update(update.sender, order, events, update.status, view))


def decode_update(rules: type[Game[T]], data: bytes) -> tuple[Update[T], bytes]:
    """An update, and its view's JSON, from which more copies of the view can be made. Raises InputError."""
    sent = decode(data, _Update)
    order, view = _decode(sent.order, rules.order_type | None), decode_view(rules, sent.view)
    update = Update(sent.sender, order, decode_events(rules, sent.events), sent.status, lambda: view)
    return update, bytes(sent.view)
