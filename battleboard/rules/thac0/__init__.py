"""THAC0 uses descending Armour Class, with the numbers of second-edition play (T1 to T19)."""

from battleboard.paths import resource
from battleboard.rules.thac0.ruleset import Thac0

RULES = Thac0()
DATA = resource()
