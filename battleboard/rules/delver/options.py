"""The house rules."""

from battleboard.core.fields import Flag
from battleboard.core.ruleset import COMMON_OPTIONS, Options
from battleboard.rules.delver.scars import SCARS, Scar, scar_rows


class HouseRules(Options, frozen=True):
    scarring: bool = True
    scars: tuple[Scar, ...] = SCARS


OPTIONS = (
    *COMMON_OPTIONS,
    Flag(
        "scarring", "Scarring", help="H7. On: a hero brought to exactly 0 HP takes a scar. Off: nobody does."
    ),
    scar_rows("H7. The first row is for a blow of 1 HP, the second for 2, and the last for anything more."),
)
