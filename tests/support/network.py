"""Servers, guests and a troublesome proxy, all on loopback."""

import json
import queue
import socket
import ssl
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing, suppress

from websockets.sync.client import connect

from port import __version__, games
from port.network.background import BackgroundServer
from port.network.guest import seat_on_arrival
from port.network.invitation import Address
from port.network.link import Link
from tests.support.needs import ROOT
from tests.support.xvfb import wait_until

LOOPBACK = "127.0.0.1"


class Proxy:
    """Relays TCP to a port, with a delay each way. It can cut all its connections."""

    def __init__(self, port, delay=0):
        self.target, self.delay, self.is_down, self._sockets = port, delay, False, []
        self._listener = socket.create_server((LOOPBACK, 0))
        self.address = Address(LOOPBACK, self._listener.getsockname()[1])
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                try:
                    far = socket.create_connection((LOOPBACK, self.target))
                except OSError:
                    near.close()
                    continue
                self._sockets += near, far
                for source, sink in ((near, far), (far, near)):
                    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    line = queue.SimpleQueue()
                    threading.Thread(target=self._read, args=(source, line), daemon=True).start()
                    threading.Thread(target=self._write, args=(sink, line), daemon=True).start()

    def _read(self, source, line):
        with suppress(OSError):
            while (data := source.recv(65536)) and not self.is_down:
                line.put((time.monotonic() + self.delay, data))
        line.put(None)

    def _write(self, sink, line):
        with suppress(OSError), sink:
            for due, data in iter(line.get, None):
                time.sleep(max(due - time.monotonic(), 0))
                sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)

    def cut(self):
        sockets, self._sockets = self._sockets, []
        for each in sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def close(self):
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        self.cut()


class Hosted(ExitStack):
    """One game on a server in this process, which guests reach through a proxy."""

    def __init__(self, folder, game, delay=0):
        super().__init__()
        game = games.rules_of(game).start(1, ["human"] * 2) if isinstance(game, str) else game
        self.folder, self.warnings = folder, []
        self.server = BackgroundServer(folder, Address(LOOPBACK, 0), self.warnings.append)
        self.callback(lambda: self.server.close())
        self.proxy = self.enter_context(closing(Proxy(self.server.address.port, delay)))
        self.path = self.server.call(lambda server: server.add(game, game.human_seats))
        self.invitations = self.server.call(lambda server: server.invitations(self.path, self.proxy.address))

    def restart(self):
        self.server.close()
        self.server = BackgroundServer(self.folder, Address(LOOPBACK, 0), self.warnings.append)
        self.proxy.target = self.server.address.port

    def in_room(self, work):
        def run(server):
            with server.room(self.path) as room:
                return work(room)

        return self.server.call(run)

    @property
    def game(self):
        return self.in_room(lambda room: room.game.clone())

    def link(self, seat, name=""):
        return self.enter_context(closing(Link(self.invitations[seat], name)))

    def seat(self, number):
        link, seats = self.link(number), []
        wait_until(lambda: seats.append(seat_on_arrival(link)) or seats[-1], 20)
        wait_until(lambda: not seats[-1].awaits_host, 20)
        return seats[-1]

    def raw(self, seat, options=(), **changes):
        """A bare WebSocket that has said hello."""
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
        options = {"ssl": tls, "proxy": None, "close_timeout": 0.1, "max_size": None, **dict(options)}
        guest = self.enter_context(connect(f"wss://{self.server.address}/", **options))
        hello = {
            "type": "Hello",
            "protocol": 1,
            "release": __version__,
            "secret": self.invitations[seat].secret,
        }
        guest.send(json.dumps(hello | changes))
        return guest


def command(*arguments):
    line = [sys.executable, "-m", "port", *map(str, arguments)]
    return subprocess.Popen(line, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
