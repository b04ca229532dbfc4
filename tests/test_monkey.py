"""A short run of the monkey and of the documents' fuzzer, and proof that it can find something."""

import random

import pytest

from chipset.amiga import Screen
from port import games
from port.errors import InputError
from port.files import write_file
from scripts import fuzz_documents, monkey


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


def test_damaged_documents_are_refused_or_play_on():
    chance, outcomes = random.Random(1), set()
    for source in fuzz_documents.corpus():
        with monkey.penned() as folder:
            (path := folder / source.name).write_bytes(fuzz_documents.mutated(source.read_bytes(), chance))
            outcomes.add(fuzz_documents.exercise(path, chance))
    assert outcomes == {False, True}
