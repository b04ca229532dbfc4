"""The server: all the games of one folder, on one port. A game is in memory only while it is in use."""

import asyncio
import hashlib
import socket
import time
from collections.abc import AsyncIterator, Callable, Collection, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from msgspec.structs import replace
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from port.engine.contract import IllegalOrderError
from port.engine.documents import decode
from port.engine.game import Game
from port.errors import InputError, error_context
from port.network import hosted_file
from port.network import protocol as m
from port.network.certificate import server_identity
from port.network.connection import Connection
from port.network.invitation import Address, Invitation
from port.network.room import Room

MAX_CONNECTIONS, MAX_STRANGERS = 1000, 100
"""A stranger is a connection that has yet to give a secret."""
_ORDER_PAUSE = 0.001
"""The least time between one guest's orders, which leaves the other games their share."""
_CANNOT_KEEP = "the host cannot keep the game just now"


@dataclass
class _OpenRoom:
    room: Room
    lock: FileLock
    connections: dict[int, Connection] = field(default_factory=dict)
    has_changed: asyncio.Event = field(default_factory=asyncio.Event)
    task: asyncio.Task[None] | None = None


def _lookup_key(secret: str) -> bytes:
    """What a secret is looked up by, so that the time of the search tells nothing of it."""
    return hashlib.sha256(secret.encode()).digest()


class Server:
    """Admits guests to their rooms. All its methods are for the thread of its event loop."""

    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self.folder, self._warn = folder, warn
        with error_context(folder):
            folder.mkdir(0o700, parents=True, exist_ok=True)
        self._tls, self._fingerprint = server_identity(folder)
        self.headers: dict[Path, hosted_file.Header] = {}
        """Each game's header as it was when last in use, without its turns."""
        self._seats: dict[bytes, tuple[Path, int]] = {}
        self._open: dict[Path, _OpenRoom] = {}
        self._connected = self._strangers = 0
        self.has_finished = asyncio.Event()
        """Set when the last guest of the last unfinished game has taken its recording and left."""
        for path in sorted(folder.glob(f"*{hosted_file.SUFFIX}")):
            try:
                self._index(path, hosted_file.read_header(path))
            except InputError as error:
                warn(f"{error}; that game is left out")

    def _index(self, path: Path, header: hosted_file.Header) -> None:
        self.headers[path] = replace(header, turns=[])
        self._seats |= {_lookup_key(each.secret): (path, seat) for seat, each in header.invitees.items()}

    def add(self, game: Game[Any], remote_seats: Collection[int], own_seat: int | None = None) -> Path:
        """Begin to host a game, and return its file."""
        path = hosted_file.create(self.folder, game, remote_seats, own_seat)
        self._index(path, hosted_file.read_header(path))
        return path

    def invitations(self, path: Path, address: Address) -> dict[int, Invitation]:
        seats = sorted(self.headers[path].invitees.items())
        return {seat: Invitation(address, self._fingerprint, each.secret) for seat, each in seats}

    @asynccontextmanager
    async def listening(self, address: Address) -> AsyncIterator[Address]:
        """Serve guests for the length of a block, which is given the address with the port in use."""
        with error_context(f"cannot listen on {address}"):
            sockets = await serve(
                self._serve_guest,
                sock=_bound_socket(address),
                ssl=self._tls,
                origins=[None],  # no web page may connect
                compression=None,
                max_size=m.MAX_FROM_GUEST,
                open_timeout=m.HELLO_SECONDS,
                ping_interval=m.PING_SECONDS,
                ping_timeout=m.PING_TIMEOUT,
                close_timeout=1,
                server_header=None,
                logger=m.QUIET,
            )
        try:
            yield address._replace(port=next(iter(sockets.sockets)).getsockname()[1])
        finally:
            sockets.close()
            with suppress(TimeoutError):
                await asyncio.wait_for(sockets.wait_closed(), 3)
            for path in list(self._open):
                self._close(path)

    @contextmanager
    def room(self, path: Path) -> Iterator[Room]:
        """A game, to look at or change. After any failure but a refusal, it starts again from its file."""
        opened = self._open.get(path) or self._load(path)
        try:
            yield opened.room
        except IllegalOrderError:
            raise
        except Exception:
            self._close(path)
            raise
        finally:
            if self._open.get(path) is opened:
                self._index(path, opened.room.header)
                opened.has_changed.set()
                if not opened.connections:
                    self._close(path)

    def _load(self, path: Path) -> _OpenRoom:
        lock = FileLock(path.with_suffix(".lock"), blocking=False)
        with error_context(path):
            try:
                lock.acquire()
            except Timeout:
                raise InputError("another server has this game open") from None
        try:
            opened = self._open[path] = _OpenRoom(Room(path), lock)
        except BaseException:
            lock.release()
            raise
        return opened

    def _close(self, path: Path) -> None:
        if opened := self._open.pop(path, None):
            for connection in opened.connections.values():
                connection.end(m.Close.TRY_AGAIN, _CANNOT_KEEP)
            if opened.task:
                opened.task.cancel()
            opened.lock.release()
        if not self._open and all(each.is_finished for each in self.headers.values()):
            self.has_finished.set()

    async def _keep_playing(self, path: Path, opened: _OpenRoom) -> None:
        """Give a room's computers and its clock their time, for as long as it has guests."""
        room = opened.room
        try:
            while True:
                opened.has_changed.clear()
                if any(each.is_behind for each in opened.connections.values()):
                    await asyncio.sleep(0.05)
                elif room.work():
                    await asyncio.sleep(0)
                else:
                    began = time.monotonic()
                    with suppress(TimeoutError):
                        async with asyncio.timeout(1 if room.is_clock_running else None):
                            await opened.has_changed.wait()
                    room.pass_time(time.monotonic() - began)
        except Exception as error:  # one game's fault must not stop the others
            self._report(path, error)
            self._close(path)

    def _report(self, path: Path, error: Exception) -> None:
        self._warn(str(error) if isinstance(error, InputError) else f"{path}: {error!r}")

    async def _serve_guest(self, socket: ServerConnection) -> None:
        connection = Connection(socket)
        sending = asyncio.create_task(connection.keep_sending())
        self._connected += 1
        try:
            if self._connected > MAX_CONNECTIONS or self._strangers >= MAX_STRANGERS:
                connection.end(m.Close.TRY_AGAIN, "the host has too many connections")
            else:
                await self._relay_messages(connection, await self._hello(socket))
        except InputError as refusal:
            connection.end(m.Close.REFUSED, str(refusal))
        except (ConnectionClosed, TimeoutError):
            pass
        finally:
            connection.end(m.Close.TRY_AGAIN, "the connection was silent for too long")
            await sending
            self._connected -= 1

    async def _hello(self, socket: ServerConnection) -> m.Hello:
        self._strangers += 1
        try:
            async with asyncio.timeout(m.HELLO_SECONDS):
                data = await socket.recv(decode=False)
        finally:
            self._strangers -= 1
        _decode_message(data, m.Versions).check("the guest", "the host")
        hello: m.Hello = _decode_message(data, m.Hello)
        if _lookup_key(hello.secret) not in self._seats:
            raise InputError("the host has no seat for this invitation")
        return hello

    async def _relay_messages(self, connection: Connection, hello: m.Hello) -> None:
        """Seat a guest, and pass its messages to the room until it leaves or is replaced."""
        path, seat = self._seats[_lookup_key(hello.secret)]
        with self._reporting_faults(path, connection), self.room(path) as room:
            opened = self._open[path]
            if earlier := opened.connections.get(seat):
                earlier.end(m.Close.REFUSED, "this invitation has been opened somewhere else")
            opened.connections[seat] = connection
            room.enter(seat, connection, hello.name)
            opened.task = opened.task or asyncio.create_task(self._keep_playing(path, opened))
        try:
            while not connection.is_ending:
                message = _decode_message(await connection.socket.recv(decode=False), m.FromGuest)
                if connection.is_ending:
                    break
                with self._reporting_faults(path, connection), self.room(path) as room:
                    if not room.receive(seat, message):
                        connection.charge()
                await asyncio.sleep(_ORDER_PAUSE)
        finally:
            if (current := self._open.get(path)) and current.connections.get(seat) is connection:
                del current.connections[seat]
                with self._reporting_faults(path, connection), self.room(path) as room:
                    room.leave(seat)

    @contextmanager
    def _reporting_faults(self, path: Path, connection: Connection) -> Iterator[None]:
        """Tell the host's user of a fault in a game. The guest is told only to try again."""
        try:
            yield
        except Exception as error:
            self._report(path, error)
            connection.end(m.Close.TRY_AGAIN, _CANNOT_KEEP)


def _decode_message(data: bytes, kind: Any) -> Any:
    try:
        return decode(data, kind)
    except InputError as error:
        raise InputError(f"a malformed message ({str(error).removeprefix('damaged: ')})") from None


def _bound_socket(address: Address) -> socket.socket:
    """One socket, so that port 0 gives one port even for a name with several addresses."""
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    return socket.create_server(address, family=family, backlog=MAX_STRANGERS)
