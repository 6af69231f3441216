"""How each kind of creature likes to fight."""

from collections.abc import Sequence
from typing import NamedTuple

from battleboard.core.actions import MELEE, Offer
from battleboard.core.creature import Creature


class Temperament(NamedTuple):
    melee: float
    """What a blow's worth is multiplied by; and so for a missile, and for a spell or other power."""
    missile: float
    power: float
    sloth: float
    """The share of a blow's worth that each square of walking takes off."""
    keeps_back: bool = False
    slips_away: bool = False
    """It leaves one foe for a better, where the rules let it go free."""
    lurks: bool = False


_TEMPERAMENTS = {
    "brute": Temperament(1, 0.4, 1, 0.05),
    "skirmisher": Temperament(1, 0.8, 1, 0.01, slips_away=True),
    "archer": Temperament(0.5, 1, 1, 0.1, keeps_back=True),
    "caster": Temperament(0.4, 0.9, 1.5, 0.1, keeps_back=True),
    "lurker": Temperament(1, 0.8, 1.2, 0.02, lurks=True),
}


def temperament_of(creature: Creature, weapons: Sequence[Offer], powers: Sequence[Offer]) -> Temperament:
    """Its own; or else what its sheet suggests."""
    if creature.temperament:
        return _TEMPERAMENTS[creature.temperament]
    if powers and sum(offer.aim in ("foe", "area") and offer.reach != MELEE for offer in powers) > 1:
        return _TEMPERAMENTS["caster"]
    first = min(weapons, key=lambda offer: offer.using) if len(weapons) > 1 else weapons[0]
    return _TEMPERAMENTS["brute" if first.reach == MELEE else "archer"]
