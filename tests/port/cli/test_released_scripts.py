"""Users' scripts click by position, so a button that has been released stays where it is."""

import pytest

from port import games
from port.engine.recording import play_back
from tests.support.needs import SAMPLES
from tests.support.pictures import read_rgb

GIVEN = {
    "steel-fortress": ["BuildFortress(territory=6)", "Claim(territory=38)"],
    "powerbattle": ["Produce(unit=1, product=1)", "EndTurn()"],
    "crush": ["Step(player=0, to=346)", "EndTurn()"],
    "superdom": ["Invest(amount=1)", "Finish()"],
    "grunt-fest": ["Draw()", "Play(card='Missile', target=1)"],
}


@pytest.mark.parametrize("name", games.NAMES)
def test_the_sample_script_gives_the_orders_that_it_always_gave(name, cli, tmp_path):
    script, record = SAMPLES / name / "script-v1.txt", tmp_path / "game.json"
    assert cli("play", name, "--seed", 2, "--headless", "--script", script, "--record", record)[0] == 0
    orders = iter(repr(step.order) for step in play_back(record, games.rules_of(name)))
    assert [order for order in GIVEN[name] if order in orders] == GIVEN[name]


@pytest.mark.parametrize(
    ("x", "y", "key"), [(94, 144, "b"), (224, 144, "n"), (94, 172, "s"), (224, 200, "q")]
)
def test_powerbattles_hand_over_keeps_its_buttons(cli, tmp_path, x, y, key):
    shots = []
    for number, step in enumerate(("wait 0", f"click {x} {y}", f"key {key}")):
        shots.append(tmp_path / f"{number}.png")
        (tmp_path / "script").write_text(f"{step}\nmove 0 0\nwait 1\nshot {shots[-1]}")
        turn = SAMPLES / "powerbattle" / "turn-v1.json"
        assert (
            cli("play", "powerbattle", "--load", turn, "--headless", "--script", tmp_path / "script")[0] == 0
        )
    idle, clicked, pressed = (read_rgb(shot).tobytes() for shot in shots)
    assert clicked == pressed != idle
