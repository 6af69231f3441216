"""THAC0 uses descending Armour Class, with the numbers of second-edition play (T1 to T22)."""

from battleboard.paths import resource
from battleboard.rules.thac0.ruleset import RULES

__all__ = ["DATA", "RULES"]

DATA = resource()
