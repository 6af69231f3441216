"""Delver has no roll to hit: attackers pool their dice, and only the highest counts (H1 to H19)."""

from battleboard.paths import resource
from battleboard.rules.delver.ruleset import Delver

RULES = Delver()
DATA = resource()
