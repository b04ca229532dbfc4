"""What the other coaches are not shown: equipment, disguises, and cloaked players."""

import msgspec

from port.engine.chance import Chance
from port.engine.contract import Event
from port.games.crush.rules.effects import EFFECTS
from port.games.crush.rules.events import Appeared, Checked, Events, PlayerEvent, Vanished
from port.games.crush.rules.pitch import Pitch
from port.games.crush.rules.state import Player, State


def _as_others_see(pitch: Pitch, player: Player) -> Player:
    shown = msgspec.structs.replace(
        player,
        traits=tuple(name for name in player.traits if not EFFECTS[name].concealed),
        spent=tuple(name for name in player.spent if not EFFECTS[name].concealed),
        arrives=0,
    )
    for effect in pitch.effects(player):
        shown = effect.looks(shown)
    if pitch.is_unseen(player):
        shown.status, shown.tile, shown.ap, shown.facing, shown.coming_round = "unseen", None, 0, 4, False
    return shown


def state_seen_by(pitch: Pitch, seat: int | None) -> State:
    """It shares with the real state all that it does not hide."""
    players = [
        each if each.team == seat or not each.traits else _as_others_see(pitch, each)
        for each in pitch.players
    ]
    return msgspec.structs.replace(pitch.state, chance=Chance(0), players=players)


def as_known(pitch: Pitch) -> Pitch:
    """To the coach whose turn it is. Orders are judged on this, so that a refusal gives nothing away."""
    hidden = any(each.team != pitch.state.current and pitch.is_unseen(each) for each in pitch.cloaked)
    return Pitch(state_seen_by(pitch, pitch.state.current)) if hidden else pitch


def veiled(pitch: Pitch, events: Events) -> Events:
    """Marks the events of unseen players as they happen, and tells when those come into sight and go."""
    unseen = {each.index for each in pitch.cloaked if pitch.is_unseen(each)}

    def changes() -> Events:
        for each in pitch.cloaked:
            if pitch.is_unseen(each) and each.index not in unseen:
                unseen.add(each.index)
                yield Vanished(each.index)
            elif not pitch.is_unseen(each) and each.index in unseen:
                unseen.remove(each.index)
                yield Appeared(each.index, each.tile, each.status)

    for event in events:
        yield from changes()
        yield _marked(pitch, event, unseen)
    yield from changes()


def _marked(pitch: Pitch, event: Event, unseen: set[int]) -> Event:
    if not isinstance(event, PlayerEvent):
        return event
    involved = {event.player, *([event.target] if isinstance(event, Checked) else [])}
    teams = {pitch.players[index].team for index in involved & unseen}
    return (
        msgspec.structs.replace(event, known_to=tuple(teams) if len(teams) == 1 else ()) if teams else event
    )
