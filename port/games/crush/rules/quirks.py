"""Quirks, which players pick up in a league."""

from typing import ClassVar

from port.games.crush.rules import injuries, special_tiles
from port.games.crush.rules.effects import Effect
from port.games.crush.rules.events import AbilityActed, Events
from port.games.crush.rules.pitch import Pitch
from port.games.crush.rules.state import Player, Wound


class Quirk(Effect):
    """An effect that a player picks up by chance."""

    excludes: ClassVar[str | None] = None
    """The quirk that nobody has along with this one."""


class Moron(Quirk):
    name, excludes = "Moron", "Intelligent"
    summary = "He learns 10% worse, and costs 25% less."
    adjustments = {"learning": (0.9, 0), "value": (0.75, 0)}


class Intelligent(Quirk):
    name, excludes = "Intelligent", "Moron"
    summary, adjustments = "He learns 10% better.", {"learning": (1.1, 0)}


class Egomaniac(Quirk):
    name, summary = "Egomaniac", "He plays only if he is first in the line-up."

    def on_kick_off(self, pitch: Pitch, player: Player) -> None:
        if player is not pitch.squad(player.team)[0]:
            player.status = "absent"
            pitch.state.teams[player.team].deck.remove(player.index)


class Slacker(Quirk):
    name, summary = "Slacker", "One game in four he turns up from 1 to 10 turns late."

    def on_kick_off(self, pitch: Pitch, player: Player) -> None:
        if pitch.d100() <= 25:
            player.arrives = pitch.squad(player.team).index(player) + 2 + pitch.state.chance.below(10)


class Technophobia(Quirk):
    name, summary, flags = "Technophobia", "He refuses all equipment.", ("refuses equipment",)


class Electrophobia(Quirk):
    name = "Electrophobia"
    summary = "He will not step on a pad or a trap."
    flags = ("refuses pads and traps",)


class Blobbophobia(Quirk):
    name, summary, flags = "Blobbophobia", "He will not step on a warp node.", ("refuses warp nodes",)


class Displacer(Quirk):
    name, summary = "Displacer", "Half the time that he is checked, he warps away."

    def intercepts(self, pitch: Pitch, player: Player) -> bool:
        return pitch.d100() <= 50

    def on_intercept(self, pitch: Pitch, player: Player, attacker: Player) -> Events:
        yield AbilityActed(player.index, self.name)
        yield from special_tiles.warp_away(pitch, player)


class Bouncer(Quirk):
    name, summary = "Bouncer", "One in four of those who check him is warped away."

    def intercepts(self, pitch: Pitch, player: Player) -> bool:
        return pitch.d100() <= 25

    def on_intercept(self, pitch: Pitch, player: Player, attacker: Player) -> Events:
        yield AbilityActed(player.index, self.name)
        yield from special_tiles.warp_away(pitch, attacker)


class SpaceRot(Quirk):
    name, excludes = "Space Rot", "Immune"
    summary = "In one check of twenty the other is sent off sick, and becomes Immune or a carrier."
    flags = ("is immune",)

    def after_check(self, pitch: Pitch, player: Player, other: Player, attacking: bool) -> Events:
        if not pitch.has_flag(other, "is immune") and pitch.d100() <= 5:
            yield AbilityActed(player.index, self.name)
            pitch.add_traits(other, Immune.name if pitch.d100() <= 75 else self.name)
            yield from injuries.change_status(pitch, other, "sick")


class Immune(Quirk):
    name, excludes = "Immune", "Space Rot"
    summary, flags = "He cannot catch Space Rot.", ("is immune",)


class Grit(Quirk):
    name, summary = "Grit", "An injury may raise his TG for good: the worse, the likelier and the more."

    def on_casualty(self, pitch: Pitch, player: Player, tile: int, wound: Wound) -> Events:
        gain = min(wound - Wound.STUN, 3)
        if wound < Wound.FATAL and pitch.d100() <= 10 * gain:
            player.changes["TG"] = player.changes.get("TG", 0) + gain
            yield AbilityActed(player.index, self.name)
