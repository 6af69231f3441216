"""Describe spells, potions, poisons and breaths as data that a GM can write (T16, D9, H13)."""

from battleboard.rules.effects.daily_uses import restore_uses, spend_use, uses_left
from battleboard.rules.effects.effect import Effect, effects_field
from battleboard.rules.effects.use_effect import UseEffect

__all__ = ["Effect", "UseEffect", "effects_field", "restore_uses", "spend_use", "uses_left"]
