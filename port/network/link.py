"""A guest's connection to the server. It runs in a thread of its own, and mends itself."""

import hmac
import ssl
import time
from collections import deque
from contextlib import suppress
from threading import Event, Thread

import msgspec
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.frames import CloseCode
from websockets.sync.client import ClientConnection, connect

from port import __version__
from port.engine.documents import decode
from port.errors import InputError
from port.network import protocol as m
from port.network.invitation import Invitation, fingerprint_of

_FIRST_RETRY, _SLOWEST_RETRY = 0.1, 2.0
_MAX_WAITING_BYTES, _MESSAGE_OVERHEAD = m.MAX_FROM_SERVER, 1024
"""Reading stops while so much waits to be shown."""


class Link:
    """Carries messages. Those about the game wait for `take`; the lobby and the chat are kept up to date."""

    def __init__(self, invitation: Invitation, name: str = "") -> None:
        self.address, self._invitation, self._name = invitation.address, invitation, name
        self.lobby, self.chat, self.lines_heard = m.Lobby(()), tuple[m.Chat, ...](), 0
        self.trouble: str | None = "no answer yet"
        """Why there is no connection just now, if there is none."""
        self.failure: InputError | None = None
        """Why it has given up."""
        self._lost_at = self._connected_at = time.monotonic()
        self._socket: ClientConnection | None = None
        self._inbox: deque[tuple[m.FromServer, int]] = deque()
        self._bytes_in = self._bytes_taken = 0
        self._has_mail, self._is_closed = Event(), Event()
        self._thread = Thread(target=self._keep_connected, daemon=True)
        self._thread.start()

    @property
    def seconds_lost(self) -> float:
        return time.monotonic() - self._lost_at if self.trouble else 0

    @property
    def has_mail(self) -> bool:
        return bool(self._inbox)

    def take(self) -> m.FromServer | None:
        """The next message about the game, if one has come. Each connection's first is a `Welcome`."""
        if not self._inbox:
            return None
        message, size = self._inbox.popleft()
        self._bytes_taken += size
        return message

    def wait(self, seconds: float) -> None:
        """Sleep until there is a message to take, or for so long."""
        self._has_mail.clear()
        if not self._inbox:
            self._has_mail.wait(seconds)

    def send(self, message: m.FromGuest) -> None:
        """Send a message if there is a connection. After the next `Welcome` the caller may send it again."""
        if socket := self._socket:
            with suppress(ConnectionClosed):
                socket.send(msgspec.json.encode(message), text=True)

    def close(self) -> None:
        self._is_closed.set()
        if socket := self._socket:
            socket.close()

    def _keep_connected(self) -> None:
        delay = _FIRST_RETRY
        while not self._is_closed.is_set():
            try:
                self._run_connection()
            except InputError as error:
                self.failure = InputError(f"{self.address}: {error}")
                self._is_closed.set()
            except (OSError, EOFError, WebSocketException) as error:
                if self.trouble is None:
                    self._lost_at = time.monotonic()
                    delay = _FIRST_RETRY if self._lost_at - self._connected_at > 1 else delay
                self.trouble = _cause_of(error)
            self._socket = None
            self._has_mail.set()
            self._is_closed.wait(delay)
            delay = min(delay * 1.5, _SLOWEST_RETRY)

    def _run_connection(self) -> None:
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        tls.minimum_version = ssl.TLSVersion.TLSv1_3
        tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE  # the fingerprint takes their place
        with connect(
            f"wss://{self.address}/",
            ssl=tls,
            proxy=None,
            compression=None,
            max_size=m.MAX_FROM_SERVER,
            max_queue=4,
            open_timeout=m.HELLO_SECONDS,
            ping_interval=m.PING_SECONDS,
            ping_timeout=m.PING_TIMEOUT,
            close_timeout=1,
            user_agent_header=None,
            logger=m.QUIET,
        ) as socket:
            try:
                self._greet(socket)
                while not self._is_closed.is_set():
                    if self._bytes_in - self._bytes_taken > _MAX_WAITING_BYTES:
                        self._is_closed.wait(0.05)
                    else:
                        self._accept(socket.recv(decode=False))
            except ConnectionClosed as closed:
                if closed.rcvd and closed.rcvd.code == m.Close.REFUSED:
                    raise InputError(m.plain_line(closed.rcvd.reason, m.MAX_CHAT)) from None
                if (frame := closed.sent or closed.rcvd) and frame.code == CloseCode.MESSAGE_TOO_BIG:
                    raise InputError("a message was over the limit of size") from None
                raise

    def _greet(self, socket: ClientConnection) -> None:
        """Check who has answered, and only then give the secret."""
        assert isinstance(socket.socket, ssl.SSLSocket)
        shown = fingerprint_of(socket.socket.getpeercert(binary_form=True) or b"")
        if not hmac.compare_digest(shown, self._invitation.fingerprint):
            raise InputError("this is not the host that made the invitation: its certificate differs")
        hello = m.Hello(m.VERSION, __version__, self._invitation.secret, m.plain_line(self._name, m.MAX_NAME))
        socket.send(msgspec.json.encode(hello), text=True)
        data = socket.recv(3 * m.HELLO_SECONDS, decode=False)
        decode(data, m.Versions).check("the host", "this machine")
        welcome = decode(data, m.Welcome)
        self.lobby, self.chat = welcome.lobby, welcome.chat
        self._socket, self.trouble, self._connected_at = socket, None, time.monotonic()
        self._add_to_inbox(welcome, len(data))

    def _accept(self, data: bytes) -> None:
        match message := decode(data, m.FromServer):  # type: ignore[arg-type, var-annotated]
            case m.Lobby():
                self.lobby = message
            case m.Chat():
                self.chat = (*self.chat, message)[-m.CHAT_LINES :]
                self.lines_heard += 1
            case _:
                self._add_to_inbox(message, len(data))

    def _add_to_inbox(self, message: m.FromServer, size: int) -> None:
        self._bytes_in += size + _MESSAGE_OVERHEAD
        self._inbox.append((message, size + _MESSAGE_OVERHEAD))
        self._has_mail.set()


def _cause_of(error: Exception) -> str:
    if isinstance(error, ConnectionClosed):
        return m.plain_line(error.rcvd.reason if error.rcvd else "", m.MAX_CHAT) or "the connection ended"
    if isinstance(error, ConnectionRefusedError):
        return "nothing is listening there"
    return getattr(error, "strerror", None) or "no answer"
