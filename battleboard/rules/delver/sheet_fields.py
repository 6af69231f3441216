"""Define the sheet's fields, which the window, encounter files, rosters and the bestiary all use."""

from functools import partial

from battleboard.core.ability_fields import DAMAGE_KIND
from battleboard.core.sheet_fields import (
    ChoiceField,
    DiceField,
    FlagField,
    GaugeField,
    LengthField,
    ListField,
    NumberField,
    RowsField,
    TextField,
)
from battleboard.rules.delver.scars import scar_rows
from battleboard.rules.delver.sheet import ARMOUR_WORN, Spell
from battleboard.rules.delver.weapons import DIE_OF_TYPE, SCORE_SPELLINGS, SCORES, Weapon
from battleboard.rules.effects import effects_field
from battleboard.rules.effects.effect import AMOUNT, RESISTING
from battleboard.rules.presets import presets

preset_weapons = partial(presets, "equipment", "delver", "weapon")
preset_effects = partial(presets, "effects", "delver", "effect")

_ATTACKS = RowsField(
    "attacks",
    "Attacks",
    Weapon,
    (
        TextField("name", "Name"),
        DiceField("damage", "Damage", help="d6+d6 pools two separate dice. Blank: d4, d6 or d10, by type."),
        ChoiceField("type", "Type", tuple(DIE_OF_TYPE), help="Training in its type raises the die a step."),
        DiceField(
            "total_damage", "Total damage", help="The die as the paper sheet has it, training and all."
        ),
        ListField(
            "ranges", "Range", LengthField("range", "Range"), help="Blank for melee. Only the longest counts."
        ),
        DAMAGE_KIND,
        FlagField("blast", "Blast", help="It rolls separately for everyone in its area."),
        LengthField("radius", "Blast radius"),
        FlagField("ignores_armour", "Ignores Armour"),
        ChoiceField(
            "score", "Aimed at", SCORES, SCORE_SPELLINGS, help="Its damage comes off this score, not HP."
        ),
    ),
    preset_weapons,
    "damage",
    group="Attacks",
    aliases=("attack", "weapon", "weapons"),
)


_SPELL_FIELDS = (
    ChoiceField(
        "save",
        "Danger Roll",
        SCORES,
        SCORE_SPELLINGS,
        help="A pass resists it, and Impairs its damage.",
        group=RESISTING,
    ),
    ChoiceField(
        "score",
        "Works on",
        SCORES,
        SCORE_SPELLINGS,
        help="It harms or heals this score, and not HP.",
        group=AMOUNT,
    ),
    FlagField("ignores_armour", "Ignores Armour", group=RESISTING),
)
_TRAINING = ChoiceField(
    "training",
    "Training",
    (*DIE_OF_TYPE, "all"),
    (("fighter", "all"), ("all weapons", "all"), *((f"{kind} weapons", kind) for kind in DIE_OF_TYPE)),
)
FIELDS = (
    GaugeField("hp", "HP", 0, help="Hit Protection.", aliases=("hit protection", "hit points")),
    NumberField("armour", "Armour", 0, 99, help="It comes off the highest die.", aliases=("armor", "arm")),
    GaugeField(
        "str", "STR", 0, help="Damage past HP comes off it.", attribute="strength", aliases=("strength",)
    ),
    GaugeField("dex", "DEX", 0, help="At 0, paralysed.", aliases=("dexterity",)),
    GaugeField("wil", "WIL", 0, help="Reduced to 0, catatonic.", aliases=("will", "willpower", "cha")),
    _ATTACKS,
    ListField(
        "training",
        "Training",
        _TRAINING,
        help="Any of light, medium and heavy; a Fighter has all. It raises a weapon's die a step.",
        group="Attacks",
        aliases=("trained", "weapon training"),
    ),
    effects_field(preset_effects, Spell, _SPELL_FIELDS),
    LengthField(
        "move",
        "Move",
        help="In a round with an action; twice this without.",
        group="Details",
        aliases=("mv",),
    ),
    ChoiceField(
        "wears",
        "Wears",
        tuple(ARMOUR_WORN),
        (("chain", "mail"), ("chain mail", "mail"), ("plate mail", "plate")),
        help="It fills a blank Armour: leather, gambeson or brigandine 1, mail 2, plate 3.",
        group="Details",
    ),
    FlagField("shield", "Shield", help="It adds 1 to a blank Armour.", group="Details"),
    NumberField("level", "Level", 0, 99, group="Details", aliases=("lvl",)),
    TextField("race", "Race", group="Details", aliases=("ancestry",)),
    FlagField("thief", "Thief", help="Good with locks, traps and secret doors.", group="Details"),
    scar_rows("Each toughens the hero at the next Full Rest, if it has a gain.", "Details"),
    FlagField("alert", "Always ready", help="A sneak attack never costs it a round.", group="Behaviour"),
    FlagField(
        "detachment",
        "Detachment",
        help="A troop or a giant. Against a lone foe it is Enhanced, and the foe Impaired unless it Blasts.",
        group="Behaviour",
    ),
    ChoiceField(
        "disposition",
        "Always",
        ("hostile", "friendly"),
        help="Blank: whoever meets it rolls WIL.",
        group="Behaviour",
    ),
    TextField(
        "fears",
        "Fears",
        help="Words such as fire or troll. An attacker or weapon so named is a breaking point.",
        group="Behaviour",
    ),
)
