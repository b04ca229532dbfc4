"""The server's end of one guest's socket, with the limits on what it sends and is sent."""

import asyncio
import time
from collections import deque
from contextlib import suppress
from socket import IPPROTO_TCP, TCP_NODELAY

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from port.files import MEGABYTE
from port.network.protocol import Close, plain_line

BURST, MESSAGES_A_SECOND = 150, 10
"""The allowance for messages other than orders that are accepted."""
SEND_SECONDS = 30
"""How long a guest may take over reading one message."""
BEHIND_BYTES, MAX_UNREAD_BYTES = 2 * MEGABYTE, 80 * MEGABYTE
"""The unread bytes at which the game's computers wait for a guest, and at which the guest is dropped."""
_LONGEST_REASON = 120


class Connection:
    """Sends to a guest from a queue, so that a slow one holds up nobody else."""

    def __init__(self, socket: ServerConnection) -> None:
        self.socket, self._queue, self._unread = socket, deque[bytes](), 0
        with suppress(OSError):  # or an answer waits 40 ms behind the update before it
            socket.transport.get_extra_info("socket").setsockopt(IPPROTO_TCP, TCP_NODELAY, 1)
        self._has_work = asyncio.Event()
        self._ending: tuple[Close, str] | None = None
        self._allowance, self._counted_at = float(BURST), time.monotonic()

    @property
    def is_behind(self) -> bool:
        return self._unread > BEHIND_BYTES

    @property
    def is_ending(self) -> bool:
        return self._ending is not None

    def send(self, message: bytes) -> None:
        if self._unread > MAX_UNREAD_BYTES:
            self._queue.clear()
            self.end(Close.TRY_AGAIN, "you are not reading what is sent")
        if not self._ending:
            self._queue.append(message)
            self._unread += len(message)
            self._has_work.set()

    def end(self, code: Close, reason: str) -> None:
        """Close the connection, after what is queued."""
        short = plain_line(reason, _LONGEST_REASON).encode()[:_LONGEST_REASON].decode(errors="ignore")
        self._ending = self._ending or (code, short)
        self._has_work.set()

    def charge(self) -> None:
        """Count a message against the allowance, and end the connection if that is spent."""
        now = time.monotonic()
        self._allowance = min(self._allowance + (now - self._counted_at) * MESSAGES_A_SECOND, BURST) - 1
        self._counted_at = now
        if self._allowance < 0:
            self.end(Close.REFUSED, f"too many messages: the limit is {MESSAGES_A_SECOND} a second")

    async def keep_sending(self) -> None:
        """Send until the connection ends. One that takes nothing for too long is cut."""
        try:
            with suppress(ConnectionClosed):
                while self._queue or not self._ending:
                    if not self._queue:
                        self._has_work.clear()
                        await self._has_work.wait()
                        continue
                    async with asyncio.timeout(SEND_SECONDS):
                        await self.socket.send(message := self._queue.popleft(), text=True)
                    self._unread -= len(message)
                async with asyncio.timeout(SEND_SECONDS):
                    await self.socket.close(*self._ending)
        except TimeoutError:
            self.socket.transport.abort()
        finally:
            self._unread = 0
