"""A server in a thread of its own, for a player who hosts from a window."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from threading import Thread
from typing import TypeVar

from port.network.invitation import Address
from port.network.server import Server

T = TypeVar("T")


class BackgroundServer:
    """Listens from when it is made until it is closed. Raises InputError if it cannot."""

    def __init__(self, folder: Path, address: Address, warn: Callable[[str], None]) -> None:
        self._server, self._stop, started = Server(folder, warn), asyncio.Event(), Future[Address]()
        self._thread = Thread(target=asyncio.run, args=(self._serve(address, started),), daemon=True)
        self._thread.start()
        self.address = started.result()

    async def _serve(self, address: Address, started: Future[Address]) -> None:
        self._loop = asyncio.get_running_loop()
        try:
            async with self._server.listening(address) as bound:
                started.set_result(bound)
                await self._stop.wait()
        except Exception as error:
            started.set_exception(error)

    def call(self, work: Callable[[Server], T]) -> T:
        """Do something with the server, in its own thread, and wait for the result."""

        async def run() -> T:
            return work(self._server)

        return asyncio.run_coroutine_threadsafe(run(), self._loop).result()

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()
