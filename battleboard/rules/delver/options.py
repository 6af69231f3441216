"""Define Delver's house rules."""

from battleboard.core.ruleset import COMMON_OPTIONS, Options
from battleboard.core.sheet_fields import ChoiceField, FlagField
from battleboard.rules.delver.scars import SCARS, Scar, scar_rows


class HouseRules(Options, frozen=True):
    scarring: bool = True
    scars: tuple[Scar, ...] = SCARS
    sneak_attack: str = "those who fail"


OPTIONS = (
    *COMMON_OPTIONS,
    FlagField(
        "scarring", "Scarring", help="H7. On: a hero brought to exactly 0 HP takes a scar. Off: nobody does."
    ),
    ChoiceField(
        "sneak_attack",
        "A sneak attack costs a round to",
        ("those who fail", "as worded"),
        help="H16. Those who fail: a WIL Danger Roll saves the first round. "
        "As worded: all who are not ready miss it, and the roll is still shown.",
    ),
    scar_rows("H7. The first row is for a blow of 1 HP, the second for 2, and the last for anything more."),
)
