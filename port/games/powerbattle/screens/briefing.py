"""A game's terms in words, and the requester that shows them."""

from chipset.geometry import Rect
from port.games.powerbattle.rules import victory
from port.games.powerbattle.rules.tables import LARGEST_CITY, RuleTables
from port.games.powerbattle.rules.terms import NO_HANDICAP, Goal, Terms
from port.games.powerbattle.rules.views import View
from port.games.powerbattle.screens import colours
from port.games.powerbattle.screens.small_print import LINE, lines_of, small_print
from port.toolkits.intuition.canvas import Canvas
from port.toolkits.intuition.desktop import Desktop
from port.toolkits.intuition.requester import TOP, Requester, button_row, centred
from port.toolkits.program import Flow
from port.wording import listed


def goal_text(goal: Goal, terms: Terms, tables: RuleTables, whose: str = "enemy") -> str:
    """A goal as a command, such as "hold 2 of the flagged cities". `whose` are the units to be destroyed."""
    names = ["city" if kind >= LARGEST_CITY else tables.units[kind].name for kind in goal.types]
    what, is_one = listed(names, "or") or "unit", goal.count == 1
    some = f"{goal.count} x {what}" if not is_one else f"{'an' if what[0] in 'AEIOU' else 'a'} {what}"
    match goal.kind:
        case "hold":
            return (
                "hold the flagged city"
                if len(goal.hexes) == 1
                else f"hold {goal.count} of the flagged cities"
            )
        case "reach":
            return f"bring {some} to the {'flags' if len(goal.hexes) > 1 else 'flag'}"
        case "build":
            return f"have {some}"
        case "destroy":
            return (
                f"destroy every {whose} {what}"
                if is_one
                else f"leave fewer than {goal.count} x {whose} {what}"
            )
        case "survive":
            return f"hold out to the end of round {terms.turn_limit}"


def _progress(view: View, goal: Goal) -> str:
    if goal.kind in ("destroy", "survive") or goal.count == 1:
        return ""
    return f" (now {victory.tally(view.terms, goal, (*view.units, *view.allies))})"


def _ways_to_win(view: View) -> list[str]:
    terms, own = view.terms, [goal for goal in view.terms.goals if not view.is_enemy(goal.seat)]
    ways = [goal_text(goal, terms, view.tables) + _progress(view, goal) for goal in own]
    if terms.cities_to_win:
        cities = sum(unit.is_city for unit in (*view.units, *view.allies))
        ways.append(f"hold {terms.cities_to_win} cities (now {cities})")
    return ways or ["destroy all that the enemy has"]


def aims(view: View) -> list[str]:
    """Sentences on how a seat wins and loses."""
    terms, sentences = view.terms, [f"To win: {listed(_ways_to_win(view), 'or')}."]
    theirs = [goal for goal in terms.goals if view.is_enemy(goal.seat)]
    if threats := [
        goal_text(goal, terms, view.tables, "friendly") for goal in theirs if goal.kind != "survive"
    ]:
        sentences.append(f"You lose if they {listed(threats, 'or')}.")
    if any(goal.kind == "survive" for goal in theirs):
        sentences.append(f"You have until the end of round {terms.turn_limit}.")
    elif terms.turn_limit and not any(goal.kind == "survive" for goal in terms.goals):
        sentences.append(f"After round {terms.turn_limit}, the most cities win.")
    return sentences


def _sides(view: View) -> list[str]:
    terms, seats = view.terms, range(len(view.names))
    allies = [view.names[seat] for seat in seats if seat != view.seat and not view.is_enemy(seat)]
    speeds = [
        f"{view.names[s]} {terms.handicap_of(s)}%" for s in seats if terms.handicap_of(s) != NO_HANDICAP
    ]
    sentences = [f"Allied with you: {listed(allies)}."] if allies else []
    return (
        [*sentences, f"Speed of building: {', '.join(speeds)}."] if speeds and not terms.lesson else sentences
    )


def show_briefing(desktop: Desktop, view: View, labels: tuple[str, ...] = ("Begin",)) -> Flow[int]:
    """Show the briefing and the goals. Returns the index of the button pressed; Escape's is the first."""
    look, story, width = desktop.look, view.terms.briefing, min(desktop.rect.width, 480)
    facts = "\n".join([*aims(view), *_sides(view)])
    room = desktop.rect.height - TOP - 50
    facts_height = min(LINE * len(lines_of(facts, width - 32)), room) + 6
    story_height = 11 * len(look.small.wrap(story, width - 24)) if story else 0
    if is_cramped := story_height > room - facts_height:
        story_height = max(min(LINE * len(lines_of(story, width - 24)), room - facts_height), 0)
    area = centred(desktop, width, TOP + story_height + facts_height + 44)
    buttons = button_row(area, labels, hotkeys=True)

    def decorate(canvas: Canvas) -> None:
        page = Rect(12, TOP - 2, width - 24, story_height)
        box = Rect(12, TOP + story_height + 2, width - 24, facts_height)
        if is_cramped:
            small_print(canvas, page, story)
        else:
            look.paragraph(canvas, page, story, look.ink)
        canvas.fill(box, colours.NAVY)
        small_print(canvas, box.inset(4, 3), facts, colours.SAND)

    limit = f" of {view.terms.turn_limit}" if view.terms.turn_limit else ""
    title = view.terms.title or "Goals"
    title = f"{title}, round {view.round}{limit}" if view.turns else title
    with Requester(
        desktop, title, area, buttons, accept=buttons[0], cancel=buttons[0], decorate=decorate
    ) as box:
        return buttons.index((yield from box.pressed()))
