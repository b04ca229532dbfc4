"""The choices that change play. With none of them, the rules are the manual's."""

import msgspec


class RuleSet(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The balanced start and the house rules. Each has a flag of the same name."""

    balanced: bool = False
    """Nobody attacks a fortress in the first round, and later players start with more armies."""
    two_pairs: bool = False
    """The second-best dice are compared too, if both sides have thrown two."""
    choose_advance: bool = False
    """The attacker chooses how many armies move into a territory that has fallen."""
    regroup: bool = False
    """A turn ends with one move of armies through the player's own territories."""


MANUAL = RuleSet()
