"""A computer coach between games: it keeps a fit side, trains it, and spends what is left."""

from port.engine.chance import Chance
from port.engine.contract import Controller
from port.games.crush.league.club import Member
from port.games.crush.league.office import Office
from port.games.crush.rules import buying
from port.games.crush.rules.docbot import DOCBOT
from port.games.crush.rules.species import species
from port.games.crush.rules.state import SQUAD_SIZE
from port.games.crush.rules.traits import ITEMS, SKILLS

_SKILLS = {
    True: "Intuition,Gymnastics,Juggling,Judo,Boxing,Combo,Quickening,Scoop,Stoic,Leader,Awe,Strip,Sly,Karma",
    False: "Tactics,Checkmaster,Charge,Guard,Brutal,Stalwart,Boxing,Vicious,Resilient,Juggernaut,Terror",
}
_EXPERTS_SKILLS = {
    True: "Intuition,Gymnastics,Judo,Boxing,Combo,Quickening,Tactics,Checkmaster,Juggling,Scoop,Charge",
    False: "Tactics,Checkmaster,Charge,Boxing,Guard,Juggling,Combo,Gymnastics,Judo,Quickening,Brutal",
}
"""The expert's skills. They win the ball: by finding it, by speed, and by more checks that land."""
_EQUIPMENT = {
    True: ("Insulated boots", "Cloaking belt", "Booster belt"),
    False: ("Magnetic boots", "Reinforced armor", "Surge gauntlets"),
}
"""The items to buy, the most wanted first. Like the skills, they are by whether the player is a runner."""
_BENCH_SIZE, _WORST_LOSSES_KEPT, _CHEAPEST_PLAYER = 2, -40, 10


def _level(office: Office) -> Controller:
    """How well the office is run. A person's assistant is as good as a hard coach."""
    return "hard" if office.club.controller == "human" else office.club.controller


def _is_runner(member: Member) -> bool:
    return buying.runner_rating(member.species) > buying.blocker_rating(member.species)


def _usefulness(member: Member) -> float:
    talent = max(buying.runner_rating(member.species), buying.blocker_rating(member.species))
    return talent + 0.04 * len(member.skills) + 0.004 * sum(member.changes.values())


def _make_room(office: Office, wanted: int) -> None:
    """Free so much of the budget: equipment first, then the Docbot's extras, then the least useful."""
    club = office.club
    for member in reversed(club.members):
        for item in member.items:
            if office.budget_left < wanted:
                office.unequip(member, item)
    while office.budget_left < wanted and club.docbot:
        office.make_standard(club.docbot[-1])
    while office.budget_left < wanted and (
        dear := [each for each in club.members if each.games_out or each.value > _CHEAPEST_PLAYER]
    ):
        office.release(
            min(dear, key=lambda each: _usefulness(each) - 0.1 * each.games_out - each.value / 400)
        )


def _fill_the_team(office: Office, chance: Chance) -> None:
    """Release the crippled and the surplus, and draft until nine are fit."""
    club, level = office.club, _level(office)
    favoured = club.character.favoured if club.character and club.controller != "human" else ()
    for member in [each for each in club.members if sum(each.changes.values()) <= _WORST_LOSSES_KEPT]:
        office.release(member)
    _make_room(office, 0)
    if not club.members:
        for kind in buying.buy_team(level, min(office.budget_left, 640), chance, favoured):
            office.draft(kind)
    for _ in range(3 * SQUAD_SIZE):
        fit = [each for each in club.members if not each.games_out]
        if len(fit) >= SQUAD_SIZE:
            break
        _make_room(office, _CHEAPEST_PLAYER * (SQUAD_SIZE - len(fit)))
        runner = 2 * sum(map(_is_runner, fit)) < len(fit)
        kind = (
            buying.best_buy(level, runner, office.budget_left / (SQUAD_SIZE - len(fit)), chance, favoured)
            or "XJS9000"
        )
        if not office.why_not_draft(kind):
            office.draft(kind)
    while sum(not each.games_out for each in club.members) > SQUAD_SIZE + _BENCH_SIZE:
        office.release(min((each for each in club.members if not each.games_out), key=_usefulness))


def _pick_the_line_up(office: Office) -> None:
    """Line up the best nine, the quickest first. An egomaniac leads or is left out."""
    fit = sorted(
        (each for each in office.club.members if not each.games_out), key=lambda each: -_usefulness(each)
    )
    egomaniacs = [each for each in fit if "Egomaniac" in each.traits]
    others = [each for each in fit if each not in egomaniacs][: SQUAD_SIZE - bool(egomaniacs)]
    others.sort(key=lambda each: -species(each.species).attributes["AP"])
    office.club.line_up = [each.number for each in (*egomaniacs[:1], *others)]


def _train(office: Office, member: Member, chance: Chance) -> None:
    """Spend a player's experience. Easy takes what it can afford; the others save for their next choice."""
    while True:
        choices = _EXPERTS_SKILLS if _level(office) == "expert" else _SKILLS
        wanted = [*choices[_is_runner(member)].split(","), *SKILLS]
        wanted = [skill for skill in wanted if skill not in member.traits]
        if office.club.controller == "easy":
            wanted = chance.shuffled([skill for skill in wanted if not office.why_not_train(member, skill)])
        if not wanted or office.why_not_train(member, wanted[0]):
            return
        office.train(member, wanted[0])


def _spend_the_rest(office: Office) -> None:
    """Enhance the Docbot, and equip all but the first three, whose ejection would cost the search."""
    for function in list(DOCBOT)[: 1 if office.club.controller == "easy" else 3]:
        if not office.why_not_enhance(function):
            office.enhance(function)
    for member in office.club.starters()[3:]:
        wanted = _EQUIPMENT[_is_runner(member)]
        item = wanted[member.number % len(wanted)]
        if (
            not member.items
            and ITEMS[item].price + 40 <= office.budget_left
            and not office.why_not_equip(member, item)
        ):
            office.equip(member, item)


def provide(office: Office, chance: Chance) -> None:
    """Give a ready-made team the Docbot and equipment that a computer's starts with, and a bench."""
    _spend_the_rest(office)
    for place in range(_BENCH_SIZE):
        if kind := buying.best_buy(
            _level(office), not place, office.budget_left / (_BENCH_SIZE + 1 - place), chance
        ):
            office.draft(kind)


def manage(office: Office, chance: Chance) -> None:
    """Do all that a computer coach does between two games."""
    _fill_the_team(office, chance)
    for member in office.club.members:
        _train(office, member, chance)
    _pick_the_line_up(office)
    _spend_the_rest(office)
