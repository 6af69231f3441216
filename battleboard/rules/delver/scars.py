"""Define the twelve scars, which are a house rule that the GM can edit (H7)."""

from msgspec import Struct

from battleboard.core.dice import D4, D6, Dice
from battleboard.core.sheet_fields import ChoiceField, DiceField, FlagField, NumberField, RowsField, TextField
from battleboard.rules.delver.weapons import SCALE, SCORE_SPELLINGS, SCORES


class Scar(Struct, frozen=True, omit_defaults=True):
    name: str
    text: str = ""
    condition: str = ""
    rounds: int | None = None
    mortal: bool = False
    toughens: str = ""
    gain: Dice | None = None
    """The score in `toughens` rises by this at the next Full Rest. It is cleared once the scar has healed."""


_ONE, _TWO = Dice((), 1), Dice((), 2)

SCARS = (
    Scar("Keepsake", "A pale seam across the face, and a story to go with it."),
    Scar("Chipped grin", "Two teeth stay in the mud. You whistle when you talk."),
    Scar("Winded", "You fold up, and learn to roll with the next one.", "prone", 1, False, "hp", _ONE),
    Scar("Split brow", "Blood fills your eyes. You will duck sooner.", "blinded", 1, False, "dex", _ONE),
    Scar("Mashed fingers", "Your grip fails. They knit crooked and hard.", "disarmed", 1, False, "str", _ONE),
    Scar(
        "Rung like a bell", "The hum never leaves. Little else shakes you.", "stunned", 1, False, "wil", _ONE
    ),
    Scar("Stove-in ribs", "Every breath is a bargain, until they set.", "vulnerable", 2, False, "hp", D4),
    Scar("Torn knee", "You hobble for now, and plant your feet for ever.", "lame", None, False, "str", _TWO),
    Scar("Lost eye", "The dark takes half the world. You watch the rest.", "blinded", 2, False, "wil", _TWO),
    Scar("Mud fever", "Filth gets in the wound, and sleep does no good.", "deprived", None, False, "hp", D6),
    Scar("Glimpse of the bottom", "Your heart stops, and starts again.", "stunned", 2, False, "wil", D4),
    Scar("Mortal wound", "Nobody should live through this. You might.", "", None, True, "hp", D6.plus(2)),
)

SCAR_FIELDS = (
    TextField("name", "Name"),
    TextField("text", "What it is like"),
    TextField("condition", "Condition", help="What it gives at once, such as blinded."),
    NumberField("rounds", "Rounds", 1, 1000, help="How long the condition lasts. Blank: until a Full Rest."),
    FlagField("mortal", "Mortal", help="The hero falls as from Critical Damage, and must be tended."),
    ChoiceField(
        "toughens", "Toughens", ("hp", *SCORES), SCORE_SPELLINGS, help="What rises once it has healed."
    ),
    DiceField("gain", "By", help="A number or dice, added at the next Full Rest."),
)


def scar_rows(help: str, group: str = "") -> RowsField:
    table = RowsField("scars", "Scars", Scar, SCAR_FIELDS).write(SCARS, SCALE)
    ready = {record["name"].lower(): record for record in table}
    return RowsField("scars", "Scars", Scar, SCAR_FIELDS, lambda: ready, help=help, group=group)
