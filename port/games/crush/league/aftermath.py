"""What a game leaves behind: experience, injuries, the Docbot's work, deaths and quirks."""

from collections.abc import Iterator

from port.engine.chance import Chance
from port.games.crush.league.club import Member
from port.games.crush.league.office import Office
from port.games.crush.rules import docbot, tallies
from port.games.crush.rules.state import Player, Prognosis, State
from port.games.crush.rules.traits import QUIRKS, SKILLS
from port.wording import counted


def _injure(member: Member, prognosis: Prognosis, state: State) -> Iterator[str]:
    member.injuries, member.games_out = member.injuries + 1, prognosis.games_out
    if prognosis.outcome == "revived":
        yield f"The Docbot revives {member.name}, who misses a game."
        return
    if prognosis.outcome == "eased":
        yield f"Surgery eases {member.name}'s injury."
    if member.games_out:
        yield f"{member.name} is out for {counted(member.games_out, 'game')}."
    if losses := {name: loss for name, loss in prognosis.losses.items() if loss}:
        member.changes |= {
            name: max(member.changes.get(name, 0) - loss, -99) for name, loss in losses.items()
        }
        member.cripplings += state.rules.devalues_the_crippled
        lost = " and ".join(f"{loss} {name}" for name, loss in losses.items())
        yield f"{member.name} loses {lost} for good."


def _pick_up_a_quirk(member: Member, chance: Chance) -> Iterator[str]:
    possible = [name for name, quirk in QUIRKS.items() if not {name, quirk.excludes} & set(member.traits)]
    if possible:
        member.traits += (chance.choice(possible),)
        yield f"{member.name} has a new quirk: {member.traits[-1]}."


def _update_from_game(member: Member, player: Player, state: State) -> Iterator[str]:
    """Copy a player's deeds, experience and lasting changes to his club's record, and yield the news."""
    rank, learnt = member.rank, member.modified("learning", tallies.rating(state, player))
    yield from (f"{member.name} now has {name}." for name in player.traits if name not in member.traits)
    if any(player.changes.get(name, 0) >= 0 > change for name, change in member.changes.items()):
        member.cripplings = 0
        yield f"{member.name} is healed of his old injuries."
    member.traits, member.changes = player.traits, dict(player.changes)
    member.spent = tuple(name for name in player.spent if name in SKILLS)
    member.experience, member.unspent = member.experience + learnt, member.unspent + learnt
    member.season, member.career = member.season + player.tally, member.career + player.tally
    member.games += player.has_played
    if player.status == "ejected":
        yield f"{member.name} was ejected for his equipment."
    if member.rank != rank:
        yield f"{member.name} is promoted to {member.rank.name}."


def apply_result(office: Office, state: State, team: int, chance: Chance) -> Iterator[str]:
    """Bring a club up to date after a game in which it was this team, and yield the news."""
    club = office.club
    for member in club.members:
        member.games_out = max(member.games_out - 1, 0)
    for player in (each for each in state.players if each.team == team):
        member = club.member(player.number)
        yield from _update_from_game(member, player, state)
        if player.wound:
            prognosis = player.prognosis or docbot.treat(player, club.docbot, chance)
            if prognosis.outcome == "dead":
                office.release(member)
                yield f"{member.name} is dead."
                continue
            yield from _injure(member, prognosis, state)
        if player.has_played and chance.below(100) < club.treatment_per_cent("Therapy"):
            yield from _pick_up_a_quirk(member, chance)
