"""The fields in which a sheet is written: in the window, an encounter file, a roster or the bestiary."""

from functools import partial

from battleboard.core.fields import (
    DiceField,
    Flag,
    GaugeField,
    Length,
    Number,
    OneOf,
    Rows,
    Several,
    Text,
)
from battleboard.rules.delver.scars import scar_rows
from battleboard.rules.delver.sheet import ARMOUR_WORN, Spell
from battleboard.rules.delver.weapons import DIE_OF_TYPE, SCORE_SPELLINGS, SCORES, Weapon
from battleboard.rules.effects import effects_field
from battleboard.rules.effects.effect import AMOUNT, RESISTING
from battleboard.rules.presets import presets

ready_weapons = partial(presets, "equipment", "delver", "weapon")
ready_effects = partial(presets, "effects", "delver", "effect")

_ATTACKS = Rows(
    "attacks",
    "Attacks",
    Weapon,
    (
        Text("name", "Name"),
        DiceField("damage", "Damage", help="d6+d6 pools two separate dice. Blank: d4, d6 or d10, by type."),
        OneOf("type", "Type", tuple(DIE_OF_TYPE), help="Training in its type raises the die a step."),
        DiceField(
            "total_damage", "Total damage", help="The die as the paper sheet has it, training and all."
        ),
        Several(
            "ranges", "Range", Length("range", "Range"), help="Blank for melee. Only the longest counts."
        ),
        Flag("blast", "Blast", help="It rolls separately for everyone in its area."),
        Length("radius", "Blast radius"),
        Flag("ignores_armour", "Ignores Armour"),
        OneOf("score", "Aimed at", SCORES, SCORE_SPELLINGS, help="Its damage comes off this score, not HP."),
    ),
    ready_weapons,
    "damage",
    group="Attacks",
    aliases=("attack", "weapon", "weapons"),
)


_SPELL_FIELDS = (
    OneOf(
        "save",
        "Danger Roll",
        SCORES,
        SCORE_SPELLINGS,
        help="A pass resists it, and Impairs its damage.",
        group=RESISTING,
    ),
    OneOf(
        "score",
        "Works on",
        SCORES,
        SCORE_SPELLINGS,
        help="It harms or heals this score, and not HP.",
        group=AMOUNT,
    ),
    Flag("ignores_armour", "Ignores Armour", group=RESISTING),
)
_TRAINING = OneOf(
    "training",
    "Training",
    (*DIE_OF_TYPE, "all"),
    (("fighter", "all"), ("all weapons", "all"), *((f"{kind} weapons", kind) for kind in DIE_OF_TYPE)),
)
FIELDS = (
    GaugeField("hp", "HP", 0, help="Hit Protection.", aliases=("hit protection", "hit points")),
    Number("armour", "Armour", 0, 99, help="It comes off the highest die.", aliases=("armor", "arm")),
    GaugeField(
        "str", "STR", 0, help="Damage past HP comes off it.", attribute="strength", aliases=("strength",)
    ),
    GaugeField("dex", "DEX", 0, help="At 0, paralysed.", aliases=("dexterity",)),
    GaugeField("wil", "WIL", 0, help="Reduced to 0, catatonic.", aliases=("will", "willpower", "cha")),
    _ATTACKS,
    Several(
        "training",
        "Training",
        _TRAINING,
        help="Any of light, medium and heavy; a Fighter has all. It raises a weapon's die a step.",
        group="Attacks",
        aliases=("trained", "weapon training"),
    ),
    effects_field(ready_effects, Spell, _SPELL_FIELDS),
    Length(
        "move",
        "Move",
        help="In a round with an action; twice this without.",
        group="Details",
        aliases=("mv",),
    ),
    OneOf(
        "wears",
        "Wears",
        tuple(ARMOUR_WORN),
        (("chain", "mail"), ("chain mail", "mail"), ("plate mail", "plate")),
        help="It fills a blank Armour: leather, gambeson or brigandine 1, mail 2, plate 3.",
        group="Details",
    ),
    Flag("shield", "Shield", help="It adds 1 to a blank Armour.", group="Details"),
    Number("level", "Level", 0, 99, group="Details", aliases=("lvl",)),
    Flag("thief", "Thief", help="Good with locks, traps and secret doors.", group="Details"),
    scar_rows("Each toughens the hero at the next Full Rest, if it has a gain.", "Details"),
    Flag("alert", "Always ready", help="A sneak attack never costs it a round.", group="Behaviour"),
    Flag(
        "detachment",
        "Detachment",
        help="A troop or a giant. Against a lone foe it is Enhanced, and the foe Impaired unless it Blasts.",
        group="Behaviour",
    ),
    OneOf(
        "disposition",
        "Always",
        ("hostile", "friendly"),
        help="Blank: whoever meets it rolls WIL.",
        group="Behaviour",
    ),
    Text(
        "fears",
        "Fears",
        help="Words such as fire or troll. An attacker or weapon so named is a breaking point.",
        group="Behaviour",
    ),
)
