"""Define THAC0's house rules."""

from battleboard.core.ruleset import COMMON_OPTIONS, Options, RuleSet
from battleboard.core.sheet_fields import ChoiceField, SheetField

BASIC = "b/x"


class HouseRules(Options, frozen=True):
    edition: str = "second"
    initiative: str = "side"
    late: str = "same round"
    stealth: str = "foes"
    death: str = "death's door"


OPTIONS: tuple[SheetField, ...] = (
    ChoiceField(
        "edition",
        "Edition",
        ("second", BASIC),
        (("bx", BASIC), ("basic", BASIC), ("ose", BASIC), ("2e", "second")),
        help="T21. Second: segments, speed factors and death's door. B/X, for Basic/Expert and Old-School "
        "Essentials: ten-second rounds, a d6 for initiative, and death at 0.",
    ),
    ChoiceField(
        "initiative",
        "Initiative",
        ("side", "individual"),
        (("group", "side"),),
        help="T2. Side: one d10 for each side. Individual: one for each creature.",
    ),
    ChoiceField(
        "late",
        "Totals over 10",
        ("same round", "next round"),
        (("carry", "next round"),),
        help="T3. Same round: they act in order after the tenth segment. Next round: they carry into it.",
    ),
    ChoiceField(
        "stealth",
        "Stealth surprises",
        ("foes", "as worded"),
        help="T7. Foes: those who meet a wholly stealthy side are surprised on 1 to 4. "
        "As worded: the stealthy side itself is.",
    ),
    ChoiceField(
        "death",
        "A hero at 0",
        ("death's door", "dead", "ask"),
        (("dead at 0", "dead"),),
        help="T18. Death's door: loses 1 a round until bound, and dies at −10. Dead: dies at once. "
        "Ask: you decide each time.",
    ),
    *COMMON_OPTIONS,
)


def is_basic(rules: RuleSet) -> bool:
    """T21: return whether these rules, taken from a map or a scene, are the B/X edition."""
    return bool(rules.edition_options)
