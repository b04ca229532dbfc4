"""The computer's play, from its own view: it never sees the other hand or the deck."""

from port.games.grunt_fest.opponent.player import ComputerPlayer

create = ComputerPlayer
