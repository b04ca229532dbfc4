"""Drops a file on a window as a file manager does, by the XDND protocol."""

import time
from contextlib import closing

from Xlib import X, Xatom
from Xlib.display import Display
from Xlib.protocol import event


def drop(display, window_id, path, long_offer):
    """A long offer lists its types in a property; a short one, in its first message."""
    with closing(Display(display)) as server:
        atom, target = server.intern_atom, server.create_resource_object("window", int(window_id))
        source, files = server.screen().root.create_window(0, 0, 1, 1, 0, 0), atom("text/uri-list")
        source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)
        if long_offer:
            source.change_property(atom("XdndTypeList"), Xatom.ATOM, 32, [*map(atom, "abc"), files])
        for name, values in (
            ("XdndEnter", [5 << 24 | long_offer, 0 if long_offer else files, 0, 0]),
            ("XdndPosition", [0, 50 << 16 | 50, 0, atom("XdndActionCopy")]),
            ("XdndDrop", [0, 0, 0, 0]),
        ):
            data = 32, [source.id, *values]
            target.send_event(event.ClientMessage(window=target, client_type=atom(name), data=data))
        server.flush()
        for _ in range(400):
            if server.pending_events() and (asked := server.next_event()).type == X.SelectionRequest:
                asked.requestor.change_property(asked.property, files, 8, f"{path.as_uri()}\r\n".encode())
                names = "time", "requestor", "selection", "target", "property"
                asked.requestor.send_event(event.SelectionNotify(**{n: getattr(asked, n) for n in names}))
                server.sync()
                return
            time.sleep(0.05)
    raise AssertionError("the window never asked for the file")
