"""Define the house rules of Dragon Warriors."""

from battleboard.core.ruleset import COMMON_OPTIONS, Options
from battleboard.core.sheet_fields import ChoiceField


class HouseRules(Options, frozen=True):
    initiative: str = "grouped"
    moves_a_turn: int = 3
    """A full move is only 8 squares, so three of them match a dungeon turn in the other games (X14)."""


OPTIONS = (
    *COMMON_OPTIONS,
    ChoiceField(
        "initiative",
        "Order of alike creatures",
        ("grouped", "individual"),
        (("group", "grouped"),),
        help="D1. Grouped: monsters of one kind and the same Reflexes share one roll and one place. "
        "Individual: each has its own.",
    ),
)
