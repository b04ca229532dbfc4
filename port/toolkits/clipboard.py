"""The clipboard. It is private to the process until a window connects it to the system's."""

from collections.abc import Callable


class Clipboard:
    """Text to copy and paste."""

    def __init__(self) -> None:
        self.disconnect()

    def connect(self, paste: Callable[[], str], copy: Callable[[str], None]) -> None:
        self.paste, self.copy = paste, copy

    def disconnect(self) -> None:
        copied = [""]
        self.connect(lambda: copied[-1], copied.append)


CLIPBOARD = Clipboard()
