import pytest

from port import games
from port.engine.archive import Archive
from port.engine.chance import Chance
from port.engine.recording import play_back
from port.engine.saves import read_save
from port.engine.sitting import Sitting


def play(saves, game, count, chance):
    """One sitting, from a fresh copy of the game."""
    sitting, orders = Sitting(saves, None, 1, None, pytest.fail), []
    match = sitting.begin(game.load(game.save()))
    with sitting.keeping(match):
        for _ in range(count):
            orders.append(match.game.random_order(chance))
            match.apply(orders[-1])
    return match.game, orders


@pytest.mark.parametrize("name", games.NAMES)
def test_a_game_of_several_sittings_has_one_recording_and_going_back_starts_another(name, tmp_path):
    rules, saves, chance = games.rules_of(name), tmp_path / name, Chance(2)
    early, first = play(saves, rules.start(1, ["human", "normal"]), 5, chance)
    late, second = play(saves, early, 6, chance)
    (whole,) = Archive(saves).contents()
    steps = list(play_back(whole.path, rules))
    assert [step.order for step in steps] == first + second
    assert steps[-1].game.save() == late.save()
    before = whole.path.read_bytes()
    play(saves, early, 2, chance)
    assert (len(Archive(saves).contents()), whole.path.read_bytes()) == (2, before)


def test_a_damaged_recording_is_left_alone(tmp_path):
    game, _ = play(tmp_path / "saves", games.rules_of("crush").start(1, ["human"] * 2), 3, Chance(2))
    (old,) = Archive(tmp_path / "saves").contents()
    old.path.write_text("{")
    play(tmp_path / "saves", game, 3, Chance(2))
    assert (len(Archive(tmp_path / "saves").contents()), old.path.read_text()) == (2, "{")


def test_a_title_makes_a_name_that_any_system_takes(tmp_path):
    game, archive = games.rules_of("crush").start(1, ["human"] * 2), Archive(tmp_path / "saves")
    game.state.teams[0].name, game.state.teams[1].name = "../A:b*", '"Void Dogs"'
    archive.recorder(game).write()
    assert [each.title for each in archive.contents()] == ["A b v Void Dogs"]


@pytest.mark.parametrize("name", games.NAMES)
def test_another_game_puts_the_unfinished_one_aside_and_continuing_does_not(name, tmp_path):
    rules, saves, chance = games.rules_of(name), tmp_path / name, Chance(2)
    first, second = (rules.start(seed, ["human", "normal"]) for seed in (1, 2))
    for game in (first, second):
        while not game.turn[0]:
            game.apply(game.random_order(chance))
    first, _ = play(saves, play(saves, first, 2, chance)[0], 2, chance)
    assert not (saves / "previous-autosave.json").exists()
    second, _ = play(saves, play(saves, second, 2, chance)[0], 2, chance)
    assert read_save(saves / "previous-autosave.json", rules)[0].save() == first.save()
    assert read_save(saves / "autosave.json", rules)[0].save() == second.save()


def test_a_game_that_was_never_autosaved_does_not_remove_another_games_autosave(tmp_path):
    rules, saves, chance = games.rules_of("grunt-fest"), tmp_path / "saves", Chance(2)
    unfinished, _ = play(saves, rules.start(1, ["human", "normal"]), 2, chance)
    finished = rules.start(2, ["human", "normal"])
    while not finished.is_over:
        finished.apply(finished.random_order(chance))
    match = Sitting(saves, None, 1, None, pytest.fail).begin(finished)
    match.keep()
    match.keep()
    assert read_save(saves / "autosave.json", rules)[0].save() == unfinished.save()
