"""Define weapons, and the die that each rolls (H12)."""

from msgspec import Struct

from battleboard.core.defences import Kinds, weapon_kinds
from battleboard.core.dice import D4, D6, D10, Dice
from battleboard.core.lengths import MapScale

SCALE = MapScale("ft", 5.0)
SCORES = ("str", "dex", "wil")
SCORE_SPELLINGS = (("strength", "str"), ("dexterity", "dex"), ("will", "wil"), ("willpower", "wil"))
DIE_OF_TYPE = {"light": D4, "medium": D6, "heavy": D10}
_STEP_UP = {4: 6, 6: 8, 8: 10, 10: 12}


class Weapon(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    name: str = "attack"
    damage: Dice | None = None
    type: str = ""
    total_damage: Dice | None = None
    ranges: tuple[float, ...] = ()
    blast: bool = False
    radius: float = 10.0
    ignores_armour: bool = False
    score: str = ""
    damage_kind: tuple[str, ...] = ()
    is_effect: bool = False
    """It stands for a spell or a breath, whose damage joins a pool as a weapon's does."""

    @property
    def kinds(self) -> Kinds:
        return frozenset(self.damage_kind) if self.is_effect else weapon_kinds(self.name, self.damage_kind)

    @property
    def own_dice(self) -> Dice:
        return self.damage or DIE_OF_TYPE.get(self.type, D4)

    def dice(self, training: tuple[str, ...]) -> Dice:
        """Return the damage dice. Training raises each a step, up to d12 (H12), but a typed total is final
        (C2).
        """
        if self.total_damage is not None:
            return self.total_damage
        own = self.own_dice
        if self is UNARMED or not (self.type in training or "all" in training):
            return own
        return Dice(tuple((count, _STEP_UP.get(sides, sides)) for count, sides in own.groups), own.bonus)


UNARMED = Weapon("unarmed", D4)


def separate_dice(dice: Dice) -> tuple[Dice, ...]:
    """Split `d6+d6` into two dice for the pool, as they are never summed. Each keeps any bonus (H2)."""
    return tuple(Dice((group,), dice.bonus) for group in dice.groups) if len(dice.groups) > 1 else (dice,)
