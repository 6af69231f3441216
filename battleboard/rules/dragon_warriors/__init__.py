"""Dragon Warriors rolls Attack against Defence (D1 to D19)."""

from battleboard.paths import resource
from battleboard.rules.dragon_warriors.ruleset import DragonWarriors

RULES = DragonWarriors()
DATA = resource()
