"""A short run of the monkey and of the documents' fuzzer, and proof that it can find something."""

import os
import random
import socket
import sys

import pytest

from chipset.amiga import Screen
from port import games
from port.errors import InputError
from port.files import write_file
from scripts import fuzz_documents, monkey
from scripts.sandbox import sandbox


@pytest.mark.parametrize("subject", [*games.NAMES, *monkey.TOOLS])
def test_random_input_breaks_nothing(subject):
    assert monkey.run(subject, 400, seed=1) == []


class Broken:
    title, sound, keys = "", None, ()

    def __init__(self, act):
        self.screen, self._act = Screen("pal-lores", 1), act

    def run(self):
        while True:
            self._act((yield))


@pytest.mark.parametrize(
    ("act", "finding"), [(lambda event: event.name, "AttributeError"), (str, "dead end")]
)
def test_it_finds_a_crash_and_a_dead_end(monkeypatch, act, finding):
    monkeypatch.setitem(monkey.TOOLS, "broken", lambda *_: Broken(act))
    monkeypatch.setattr(monkey, "_STUCK", 50)
    assert finding in monkey.run("broken", 300, seed=1)[0]


def test_it_cannot_write_outside_its_folder(monkeypatch, tmp_path):
    monkeypatch.setitem(
        monkey.TOOLS, "writer", lambda *_: Broken(lambda _: write_file(tmp_path / "a" / "b", b""))
    )
    assert InputError.__name__ in monkey.run("writer", 5, seed=1)[0]
    assert not (tmp_path / "a").exists()


def test_the_sandbox_lists_no_folder_outside_it(tmp_path):
    with sandbox() as folder:
        assert list(folder.iterdir()) == []
        with pytest.raises(PermissionError):
            os.scandir(tmp_path)


@pytest.mark.parametrize(
    ("event", "arguments"),
    [
        ("socket.bind", (None, ("0.0.0.0", 0))),
        ("socket.connect", (None, ("192.0.2.1", 80))),
        ("socket.getaddrinfo", ("example.invalid", 80, 0, 0, 0)),
    ],
)
def test_the_sandbox_keeps_sockets_to_loopback(event, arguments):
    with sandbox():
        with socket.create_server(("127.0.0.1", 0)) as server:
            socket.create_connection(server.getsockname()).close()
        with pytest.raises(PermissionError):
            sys.audit(event, *arguments)  # only the announcement, so that a failure reaches no network


def test_damaged_documents_are_refused_or_play_on():
    chance, outcomes = random.Random(1), set()
    for source in fuzz_documents.corpus():
        with sandbox() as folder:
            (path := folder / source.name).write_bytes(fuzz_documents.mutated(source.read_bytes(), chance))
            outcomes.add(fuzz_documents.exercise(path, chance))
    assert outcomes == {False, True}
