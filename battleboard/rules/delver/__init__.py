"""`delver`: no roll to hit. Attackers pool their dice, and only the highest counts (H1 to H19)."""

from battleboard.paths import resource
from battleboard.rules.delver.ruleset import Delver

RULES = Delver()
DATA = resource()
