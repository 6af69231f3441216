"""Work out the penalties for fighting in darkness (D10, D11) or with averted eyes (D17, D18)."""

from battleboard.core.rolls import Mod
from battleboard.rules.dragon_warriors.state import Combatant

MOST_AVERT_STEPS = 8
_BLIND_STEPS = 4
"""Fighting blind costs -4 Attack and -8 Defence (D10), the same as this many steps of averting."""


def steps_to_safety(creature: Combatant) -> int:
    """Return the chances in 10 of meeting a gaze, which is also how many steps of averting avoid it (D17)."""
    return 8 if creature.has("surprised") else 4


def steps_averted(creature: Combatant) -> int:
    """Return the steps of averting that cost a penalty. Those past a zero chance are free (D18)."""
    return creature.sheet.avert and min(creature.sheet.avert, steps_to_safety(creature))


def attack_penalty(creature: Combatant, unseen: bool) -> list[Mod]:
    return _penalty(creature, unseen, 1)


def defence_penalty(creature: Combatant, unseen: bool) -> list[Mod]:
    return _penalty(creature, unseen, 2)


def _penalty(creature: Combatant, unseen: bool, each_step: int) -> list[Mod]:
    """Return the worse of the penalties for darkness and for averting, as they do not add up (D18)."""
    averted = steps_averted(creature)
    if unseen and averted <= _BLIND_STEPS:
        return [Mod(-_BLIND_STEPS * each_step, "cannot see")]
    return [Mod(-averted * each_step, "eyes averted")] if averted else []
