import gzip
import json
import subprocess
import sys

import pytest

from tests.support.needs import CASES, ROOT
from tests.support.pictures import assert_same, read_rgb


def test_help_loads_nothing_heavy():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "port", "--help"], cwd=ROOT, capture_output=True, text=True
    )
    assert "simulate" in done.stdout
    assert "numpy" not in done.stderr
    assert "pyglet" not in done.stderr


@pytest.mark.parametrize("renderer", ["software", "gl"])
def test_a_display_scene(cli, tmp_path, renderer, shader):
    case = CASES / "display" / "lace_hires4_pal.json"
    assert cli("scene", case, "-o", tmp_path / "out.png", "--renderer", renderer)[0] == 0
    assert_same(read_rgb(tmp_path / "out.png"), read_rgb(case.with_suffix(".png")))


def test_a_blitter_scene(cli, tmp_path):
    assert cli("scene", CASES / "blitter" / "polygon_fill.json", "-o", tmp_path / "ram")[0] == 0
    expected = gzip.decompress((CASES / "blitter" / "polygon_fill.after.gz").read_bytes())
    assert (tmp_path / "ram").read_bytes() == expected.ljust(512 * 1024, b"\0")


@pytest.mark.parametrize(
    ("scene", "ram", "cause"),
    [
        ({"writes": [["BPLCON0", "0x6A00"]]}, 0, "HAM"),
        ({"writes": [["BPLCON9", "0x0"]]}, 0, "no register 'BPLCON9'"),
        ({"writes": [["COLOR00", "red"]]}, 0, "not a number"),
        ({"writes": [["COLOR00", "0x10000"]]}, 0, "16 bits"),
        ({"writes": [], "standard": "SECAM"}, 0, "SECAM"),
        ({"writes": []}, 512 * 1024 + 1, "512 KB"),
        ({"writes": [], "ram": "absent"}, 0, "absent: No such file"),
        ({"blits": [{"writes": [["BLTSIZE", "0x0"]]}] * 99}, 0, "over 1,000,000 words"),
    ],
)
def test_a_bad_scene(refused, tmp_path, scene, ram, cause):
    (tmp_path / "ram.gz").write_bytes(gzip.compress(bytes(ram)))
    (tmp_path / "s.json").write_text(json.dumps({"ram": "ram.gz"} | scene))
    assert cause in refused("scene", tmp_path / "s.json", "-o", tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_simulate_reports_wins_in_the_order_of_the_seats(cli):
    arguments = "simulate", "steel-fortress", "--games", 4, "--seed", 1, "--json", "--seats"
    assert json.loads(cli(*arguments, "random,hard")[1])["wins"] == [0, 4]
    capped = json.loads(cli(*arguments, "hard,hard,hard,hard", "--max-turns", 1)[1])
    assert (capped["games"], capped["draws"], capped["wins"]) == (4, 4, [0] * 4)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("simulate steel-fortress --seats hard", "2 to 6 seats"),
        ("simulate steel-fortress --seats hard,human", "'human' is not one of"),
        ("simulate steel-fortress --games 0", "--games"),
        ("play chess", "invalid choice"),
        ("play steel-fortress --headless", "go together"),
        ("play steel-fortress --mode pal-lores", "one screen mode"),
        ("play steel-fortress --load absent.json", "absent.json: No such file"),
        ("play steel-fortress --assets absent", "absent: No such file"),
        ("play crush --record pyproject.toml", "will not be replaced"),
    ],
)
def test_bad_arguments(refused, arguments, cause):
    assert cause in refused(*arguments.split())


def play_script(run, tmp_path, content, *more):
    (tmp_path / "script.txt").write_bytes(content)
    return run(
        "play", "steel-fortress", "--seed", 1, "--headless", "--script", tmp_path / "script.txt", *more
    )


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")]
)
def test_a_script_as_editors_save_it(cli, tmp_path, monkeypatch, encoding, newline):
    monkeypatch.chdir(tmp_path)
    text = "# names\n\nKEY Return  # begin\n  key\ttab\ntype Zoë #1\nshot {}\n"
    assert play_script(cli, tmp_path, text.format("a.png").encode())[0] == 0
    assert play_script(cli, tmp_path, text.format("b c.png").replace("\n", newline).encode(encoding))[0] == 0
    assert read_rgb("a.png").shape == (512, 640, 3)
    assert_same(read_rgb("b c.png"), read_rgb("a.png"))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("jump", "not key"),
        ("key hyper+a", "no key"),
        ("click 1", "click X Y"),
        ("click 640 0", "outside"),
        ("wait nan", "seconds"),
    ],
)
def test_a_bad_script_names_its_line(refused, tmp_path, line, cause):
    error = play_script(refused, tmp_path, f"wait 1\n{line}\n".encode())
    assert "script.txt: line 2: " in error
    assert cause in error
