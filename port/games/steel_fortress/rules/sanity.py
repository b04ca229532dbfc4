"""Checks that a loaded state is one that play could have reached, as far as the rules rely on it."""

from collections import Counter
from collections.abc import Iterator

import msgspec

from port.games.steel_fortress.rules.legality import why_illegal
from port.games.steel_fortress.rules.position import is_fortress
from port.games.steel_fortress.rules.state import (
    DECK,
    PLACING,
    SETTING_UP,
    STARTING_ARMIES,
    Phase,
    State,
    starting_armies,
)


def known_faults(state: State) -> Iterator[str]:
    """Yields the faults that any seat could see, so that a state which is made from a view has none."""
    players, phase = state.players, state.phase
    seats = range(len(players))
    if len(players) not in STARTING_ARMIES:
        yield f"it has {len(players)} players"
    if not len(state.owners) == len(state.armies) == len(state.board.all):
        yield f"it does not have {len(state.board.all)} territories"
    if len(players) > state.board.most_players:
        yield "it has more players than its map has room for"
    sites = *(state.advance or ()), *(site for each in players for site in (each.fortress, each.hideout))
    if any(site is not None and site not in state.board.all for site in sites):
        yield "it names a territory that is not on its map"
    if any(len(totals) != len(players) for totals in state.totals or ()):
        yield "its totals of armies do not fit its players"
    if not all(player.name.isprintable() for player in players):
        yield "a name has a control code in it"
    if state.current not in seats or players[state.current].defeated:
        yield "it is the turn of a player who is not in the game"
    for land, owner, armies in zip(state.board.territories, state.owners, state.armies, strict=True):
        if owner is not None and (owner not in seats or players[owner].defeated):
            yield f"{land.name} belongs to a player who is not in the game"
        if (owner is None) != (armies == 0):
            yield f"{land.name} has an owner and no armies, or armies and no owner"
    if (None in state.owners) != (phase in (Phase.FORTRESS, Phase.CLAIM)):
        yield "the unclaimed territories do not fit the phase"


def faults(state: State) -> Iterator[str]:
    """Yields a state's faults. Only the first is reliable: each check assumes the earlier."""
    yield from known_faults(state)
    players, phase = state.players, state.phase
    if Counter(state.deck + [card for player in players for card in player.hand]) != DECK:
        yield "its cards are not the 48 of the deck"
    yield from _fortress_faults(state)
    living = sum(not player.defeated for player in players)
    if (living == 1) != (phase is Phase.OVER) or sum(p.conquests for p in players) != len(players) - living:
        yield "the conquests do not fit the players who are left"
    if (state.round == 0) != (phase in SETTING_UP) or (state.to_place > 0) != (phase in PLACING):
        yield "the round or the armies to place do not fit the phase"
    if phase in SETTING_UP:
        yield from _set_up_faults(state)
    if (state.advance is not None) != (phase is Phase.ADVANCE) or any(
        state.owners[each] != state.current for each in state.advance or ()
    ):
        yield "the advance does not fit the phase"
    if (state.attack is not None) != (phase is Phase.DEFEND):
        yield "the attack in progress does not fit the phase"
    if state.attack and why_illegal(
        msgspec.structs.replace(state, phase=Phase.PLAY, attack=None), state.attack
    ):
        yield "the attack in progress is illegal"


def _fortress_faults(state: State) -> Iterator[str]:
    zones = list(state.board.independent)
    for seat, player in enumerate(state.players):
        due = not player.defeated and (state.phase is not Phase.FORTRESS or seat < state.current)
        if (player.fortress is not None) != due:
            yield f"player {seat + 1}'s fortress does not fit the game"
        if player.fortress is not None:
            zone = state.board.territories[player.fortress].zone
            if state.owners[player.fortress] != seat or zone in zones:
                yield f"player {seat + 1}'s fortress stands where it may not"
            zones.append(zone)
        if player.hideout is not None and is_fortress(state, player.hideout):
            yield f"player {seat + 1}'s hidden armies are on a fortress"


def _set_up_faults(state: State) -> Iterator[str]:
    count, claimed = len(state.players), len(state.board.all) - state.owners.count(None)
    if state.phase is Phase.FORTRESS and claimed != state.current:
        yield "territories are claimed before the fortresses are chosen"
    if state.phase is Phase.CLAIM and claimed % count != state.current:
        yield "the territories were not claimed in turn"
    for seat, player in enumerate(state.players):
        own = [armies for owner, armies in zip(state.owners, state.armies, strict=True) if owner == seat]
        if len(own) != len(range(seat, claimed, count)) or (None in state.owners and sum(own) != len(own)):
            yield "the territories were not claimed in turn"
        if sum(own) + player.reserve + state.to_place * (seat == state.current) != starting_armies(
            state.rules, count, seat
        ):
            yield f"player {seat + 1} does not have the starting number of armies"
