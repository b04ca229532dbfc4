"""Every kind of file, spoilt in every way, through every command that reads it."""

import json
from codecs import BOM_UTF8
from pathlib import Path

import pytest

from port.resources import DATA

SAMPLES = Path(__file__).parents[2] / "samples"
MAP = DATA / "powerbattle/Default.map"
IMPOSSIBLE = {
    "steel-fortress/save": ("state.current", 77),
    "steel-fortress/turn": ("state.current", 77),
    "powerbattle/save": ("state.current", 77),
    "powerbattle/turn": ("state.current", 77),
    "crush/save": ("state.current", 77),
    "crush/turn": ("state.current", 77),
    "crush/league": ("competition.clubs", []),
    "crush/team": ("club.line_up", [98, 98]),
    "grunt-fest/save": ("state.deck", ["Reinforcement"] * 9),
    "grunt-fest/hall-of-fame": ("entries", [{"name": "Ann"}]),
    "superdom/save": ("state.board", []),
}
"""For each sample, a field and a value that no game could give it."""
NOT_LOADED = "crush/team", "grunt-fest/hall-of-fame"


def changed(data, field, value):
    part = document = json.loads(data)
    *parents, last = field.split(".")
    for parent in parents:
        part = part[parent]
    assert last in part
    part[last] = value
    return json.dumps(document).encode()


def spoilt(sample):
    """Each fault, with the file and the words of which its refusal has one."""
    data = (SAMPLES / f"{sample}-v1.json").read_bytes()
    middle = len(data) // 2
    return {
        "empty": (b"", "empty"),
        "cut short": (data[:middle], "damaged"),
        "damaged": (data[:middle] + bytes(40) + data[middle + 40 :], "damaged"),
        "nested": (b'{"a":' * 100_000, "damaged"),
        "not ours": (b'{"name": "a parcel"}', "Rasterfront"),
        "not JSON": (b"Dear Ann,\n", "not a"),
        "another game": (changed(data, "game", "chess"), "of chess"),
        "newer": (changed(data, "version", 99), "newer Rasterfront"),
        "no version": (changed(data, "version", "one"), "damaged"),
        "impossible": (changed(data, *IMPOSSIBLE[sample]), "damaged"),
    }


@pytest.mark.parametrize("sample", IMPOSSIBLE)
def test_a_spoilt_file_is_refused_and_left_alone(sample, refused, tmp_path):
    path, commands = tmp_path / "spoilt.json", [["info"]]
    if sample not in NOT_LOADED:
        commands.append(["play", sample.split("/")[0], "--headless", "--load"])
    for fault, (data, cause) in spoilt(sample).items():
        path.write_bytes(data)
        for command in commands:
            line = refused(*command, path)
            assert cause in line.partition(f"{path}: ")[2], (fault, command, line)
        assert path.read_bytes() == data


@pytest.mark.parametrize("sample", [each for each in IMPOSSIBLE if each not in NOT_LOADED])
def test_a_sound_file_loads_in_its_own_game_alone(sample, cli, refused, tmp_path):
    game, path = sample.split("/")[0], tmp_path / "sound.json"
    data = (SAMPLES / f"{sample}-v1.json").read_bytes()
    path.write_bytes(BOM_UTF8 + data.replace(b"\n", b"\r\n"))
    (script := tmp_path / "script.txt").write_text("wait 0")
    assert cli("play", game, "--headless", "--script", script, "--load", path)[::2] == (0, "")
    other = "powerbattle" if game == "steel-fortress" else "steel-fortress"
    assert game in refused("play", other, "--headless", "--load", path).partition(f"{path}: ")[2]
    path.write_bytes(changed(data, "rules_version", 99))
    assert "newer Rasterfront" in refused("play", game, "--headless", "--load", path)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "empty"),
        (lambda data: data[:3], "damaged"),
        (lambda data: data[:-100], "damaged"),
        (lambda data: data[:4] + b"\xff\xff" + data[6:], "tile 65535"),
        (lambda data: b"\x01\x00\x01\x00" + data[4:], "no map size"),
        (lambda data: b"Dear Ann,\n", "no map size"),
    ],
)
def test_a_spoilt_map(spoil, cause, refused, tmp_path):
    (path := tmp_path / "spoilt.map").write_bytes(spoil(MAP.read_bytes()))
    for command in (["info"], ["simulate", "powerbattle", "--map"]):
        assert cause in refused(*command, path).partition(f"{path}: ")[2]


def test_a_map_of_nothing_but_sea_cannot_be_played(refused, tmp_path):
    data = MAP.read_bytes()
    (path := tmp_path / "sea.map").write_bytes(data[:4] + bytes(len(data) - 4))
    assert "cit" in refused("simulate", "powerbattle", "--map", path)


@pytest.mark.parametrize("spoil", [lambda data: data[:200], lambda data: data[:4] + b"\xff" * len(data)])
def test_a_spoilt_save_of_the_original_superdom(spoil, refused, tmp_path):
    (path := tmp_path / "spoilt.ssg").write_bytes(spoil((SAMPLES / "superdom/side-file-v1.ssg").read_bytes()))
    for command in (["info"], ["play", "superdom", "--headless", "--load"]):
        assert f"{path}: " in refused(*command, path)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (b"key enter\nclick 10", "line 2: expected `click X Y"),
        (b"key enter\n\nke", "line 3: 'ke' is not key"),
        (b"key nonsuch", "line 1"),
        (b"wait 99999", "line 1: wait takes seconds"),
        (b"click 5000 5000", "outside the 240 x 320 screen"),
        (b"\x89PNG\r\n\x1a\n\0\0", "line 1"),
        (b'{"format": "rasterfront-save"}', "line 1"),
    ],
)
def test_a_spoilt_script(script, cause, refused, tmp_path):
    (path := tmp_path / "script.txt").write_bytes(script)
    assert cause in refused("play", "superdom", "--headless", "--script", path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_script_from_any_editor_plays_alike(encoding, cli, tmp_path):
    path, shots = tmp_path / "script.txt", [tmp_path / f"{number}.png" for number in range(3)]
    path.write_text(f"shot {shots[0]}\nkey down\nshot {shots[1]}\n")
    assert cli("play", "superdom", "--seed", 1, "--headless", "--script", path)[0] == 0
    path.write_bytes(f"key down \r\n\r\n \t\r\nshot {shots[2]}\r\n\r\n".encode(encoding))
    assert cli("play", "superdom", "--seed", 1, "--headless", "--script", path)[0] == 0
    assert shots[0].read_bytes() != shots[1].read_bytes() == shots[2].read_bytes()


@pytest.mark.parametrize(
    ("sample", "facts"),
    [
        ("crush/league-v1.json", {"kind": "league", "form": "league"}),
        ("crush/team-v1.json", {"kind": "team", "name": "Solar Flares", "coach": "hard"}),
        ("crush/turn-v1.json", {"kind": "turn file", "game": "crush"}),
        ("powerbattle/turn-v1.json", {"kind": "turn file", "game": "powerbattle"}),
        ("steel-fortress/turn-v1.json", {"kind": "turn file", "game": "steel-fortress"}),
        ("powerbattle/preferences-v1.json", {"kind": "preferences", "version": 1, "mode": "ntsc-hires"}),
        ("grunt-fest/game-v1.hosted", {"kind": "hosted game", "game": "grunt-fest"}),
        ("grunt-fest/hall-of-fame-v1.json", {"kind": "hall of fame"}),
        ("superdom/side-file-v1.ssg.json", {"kind": "side file"}),
        ("settings/settings-v1.toml", {"kind": "settings", "warnings": []}),
    ],
)
def test_info_describes_our_files_and_writes_nothing(sample, facts, cli, home, tmp_path):
    (folder := tmp_path / "files").mkdir()
    (path := folder / Path(sample).name).write_bytes((SAMPLES / sample).read_bytes())
    status, output, _ = cli("info", "--json", path)
    assert status == 0
    assert {key: json.loads(output)[key] for key in facts} == facts
    assert "digest" not in output
    assert (list(folder.iterdir()), home.exists()) == ([path], False)


def test_info_names_the_bad_line_of_a_script_and_takes_no_other_text_for_one(cli, refused, tmp_path):
    (tmp_path / "text").write_text("key a\nwait 2.5\nshot a.png")
    facts = json.loads(cli("info", "--json", tmp_path / "text")[1])
    assert [facts[key] for key in ("kind", "steps", "seconds", "shots")] == [
        "input script",
        3,
        2.5,
        ["a.png"],
    ]
    (tmp_path / "text").write_text("key a\nclick here")
    assert "line 2" in refused("info", tmp_path / "text")
    (tmp_path / "text").write_text("Dear Sir,\nkey a")
    assert "not a picture" in refused("info", tmp_path / "text")
