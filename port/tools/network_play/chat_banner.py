"""The chat and the notices that are laid over a network game."""

import time
from collections import deque

from port.errors import printable
from port.network import protocol as m
from port.network.link import Link
from port.toolkits.program import Input, KeyDown, Typed
from port.tools.network_play.lobby import chat_line

_SHOWN_SECONDS = 8


class ChatBanner:
    """Shows what is said, who comes and goes, and a lost connection. It takes the keys while one types."""

    def __init__(self, link: Link) -> None:
        self._link, self._heard, self._lobby = link, link.lines_heard, link.lobby
        self._recent: deque[tuple[float, str]] = deque(maxlen=3)
        self._typed: str | None = None

    def announce(self, text: str) -> None:
        self._recent.append((time.monotonic() + _SHOWN_SECONDS, text))

    def follow(self) -> None:
        """Take in what has been said, and who has come or gone, since the last call."""
        link, heard, lobby = self._link, self._link.lines_heard, self._link.lobby
        for line in link.chat[self._heard - heard :] if heard > self._heard else ():
            self.announce(chat_line(line))
        for was, place in zip(self._lobby.places, lobby.places, strict=False):
            if was.controller != place.controller:
                player = "a person" if place.controller == "human" else "the computer"
                self.announce(f"The host has given {place.name}'s seat to {player}.")
            elif was.is_connected != place.is_connected:
                self.announce(f"{place.name} has {'come' if place.is_connected else 'gone'}.")
        self._heard, self._lobby = heard, lobby

    @property
    def lines(self) -> tuple[str, ...]:
        lines = [text for until, text in self._recent if until > time.monotonic()]
        if trouble := self._link.trouble:
            lines.append(f"Connection lost ({trouble}). Trying again... F3 is the lobby.")
        if self._typed is not None:
            lines.append(f"Say: {self._typed}_")
        return tuple(map(printable, lines))

    def open(self) -> None:
        self._typed = ""

    def takes(self, event: Input) -> bool:
        """Type with a key if the line is open. Returns whether the key was meant for it."""
        if self._typed is None or not isinstance(event, KeyDown | Typed):
            return False
        match event:
            case Typed(character) if character.isprintable():
                self._typed = (self._typed + character)[: m.MAX_CHAT]
            case KeyDown("backspace"):
                self._typed = self._typed[:-1]
            case KeyDown("enter") if not self._link.trouble:
                self._link.send(m.Say(self._typed))
                self._typed = None
            case KeyDown("escape"):
                self._typed = None
        return True
