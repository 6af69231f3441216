"""Fighting without looking: darkness (D10, D11) and averted eyes (D17, D18)."""

from battleboard.core.throws import Mod
from battleboard.rules.dragon_warriors.state import Fighter

MOST_STEPS = 8
_BLIND_STEPS = 4
"""D10's -4 Attack and -8 Defence are what four steps of averting cost."""


def steps_to_safety(creature: Fighter) -> int:
    """D17: a gaze is met 8 times in 10 by the surprised, and 4 by anyone else."""
    return 8 if creature.has("surprised") else 4


def steps_averted(creature: Fighter) -> int:
    """D18: steps beyond those that bring the chance to nothing are free."""
    return creature.sheet.avert and min(creature.sheet.avert, steps_to_safety(creature))


def attack_penalty(creature: Fighter, unseen: bool) -> list[Mod]:
    return _penalty(creature, unseen, 1)


def defence_penalty(creature: Fighter, unseen: bool) -> list[Mod]:
    return _penalty(creature, unseen, 2)


def _penalty(creature: Fighter, unseen: bool, each_step: int) -> list[Mod]:
    """D18: darkness and averting do not add. The worse applies."""
    averted = steps_averted(creature)
    if unseen and averted <= _BLIND_STEPS:
        return [Mod(-_BLIND_STEPS * each_step, "cannot see")]
    return [Mod(-averted * each_step, "eyes averted")] if averted else []
