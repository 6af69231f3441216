"""The house rules."""

from battleboard.core.fields import OneOf
from battleboard.core.ruleset import COMMON_OPTIONS, Options


class HouseRules(Options, frozen=True):
    initiative: str = "grouped"


OPTIONS = (
    *COMMON_OPTIONS,
    OneOf(
        "initiative",
        "Order of alike creatures",
        ("grouped", "individual"),
        (("group", "grouped"),),
        help="D1. Grouped: monsters of one kind and the same Reflexes share one roll and one place. "
        "Individual: each has its own.",
    ),
)
