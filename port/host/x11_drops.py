"""Works round pyglet 2.1, which crashes on X11 when a drag that offers three types or fewer enters."""

from typing import Any

_HAS_TYPE_LIST = 1


def accept_short_offers(window: Any) -> None:
    """Such a drag names its types in the XdndEnter message itself. Other platforms are left alone."""
    if (usual := getattr(window, "_event_drag_enter", None)) is None:
        return

    def enter(event: Any) -> None:
        source, flags, *types = event.xclient.data.l
        if flags & _HAS_TYPE_LIST:
            usual(event)
            return
        files = window._xdnd_atoms["text/uri-list"]
        window._xdnd_source, window._xdnd_version = source, flags >> 24
        window._xdnd_format = files if files in types else None

    window._event_drag_enter = enter
