"""The fields in which a sheet is written: in the window, an encounter file, a roster or the bestiary."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from battleboard.core.dice import parse_dice
from battleboard.core.fields import (
    DiceField,
    Field,
    Flag,
    GaugeField,
    Length,
    Number,
    OneOf,
    Rows,
    Several,
    Text,
    Word,
)
from battleboard.core.lengths import Scale
from battleboard.rules.dragon_warriors.eyes import MOST_STEPS
from battleboard.rules.dragon_warriors.harm import is_damage
from battleboard.rules.dragon_warriors.sheet import Spell, Weapon
from battleboard.rules.dragon_warriors.tables import ARMOUR_FACTORS, KEY, POISON_DICE, PROFESSIONS
from battleboard.rules.effects import effects_field
from battleboard.rules.effects.effect import RESISTING
from battleboard.rules.presets import presets

_SAME_FATE = {"death": "dead", "stone": "petrified", "none": "", "-": ""}


@dataclass(frozen=True)
class _Consequence(Word):
    """What a gaze or a poison does: a condition, `dead`, or damage as a number or dice."""

    suggestions: tuple[str, ...] = ("petrified", "paralysed", "asleep", "blinded", "stunned", "dead", "1d6")

    def read(self, raw: Any, scale: Scale) -> str:
        text = super().read(raw, scale)
        return str(parse_dice(text)) if is_damage(text) else _SAME_FATE.get(text, text)


@dataclass(frozen=True)
class _ProfessionField(Word):
    def read(self, raw: Any, scale: Scale) -> str:
        name = super().read(raw, scale)
        return "sorcerer" if name in ("sorceress", "sorceror") else name


ready_weapons = partial(presets, "equipment", KEY, "weapon")
ready_effects = partial(presets, "effects", KEY, "effect")


_POISON = OneOf(
    "poison",
    "Poison",
    tuple(POISON_DICE),
    (("weak", "mild"), ("medium", "normal")),
    help="D9. It is resisted on 2d6, 3d6 or 4d6 no higher than Strength.",
)
_SPELL_FIELDS = (
    Number("cost", "Magic Points", 0, help="D9. What it costs each time."),
    Number("magical_attack", "Magical Attack", help="D9. Blank: its user's own.", group=RESISTING),
    Number(
        "speed",
        "Speed",
        1,
        help="D9. With a Speed, it is evaded and not resisted. An area's is 12.",
        group=RESISTING,
    ),
    replace(_POISON, group=RESISTING),
)
_CONSEQUENCE_HELP = "A condition, `dead`, or damage as a number or dice."
_ROUNDS_HELP = "How long its condition lasts. Blank is until it is removed."

_WEAPON_FIELDS = (
    Text("name", "Name", aliases=("weapon",)),
    DiceField("bypass", "Bypass", help="D3. It wounds where this die is greater than the Armour Factor."),
    DiceField("damage", "Damage", help="D3. The Health Points that a wound costs.", aliases=("dmg",)),
    Several("ranges", "Ranges", Length("range", ""), 3, help="D8. Short, medium and long; blank for melee."),
    _POISON,
    _Consequence("poison_effect", "Poison does", help=_CONSEQUENCE_HELP),
    Number("poison_rounds", "Poison rounds", 1, 100_000, help=_ROUNDS_HELP),
)

FIELDS: tuple[Field, ...] = (
    GaugeField(
        "hp",
        "Health Points",
        help="D4. Unconscious at 0, and dead at −3.",
        aliases=("health", "health points", "hit points"),
    ),
    Number("attack", "Attack", help="D2. A blow hits on d20 ≤ Attack − Defence.", aliases=("att", "atk")),
    Number(
        "defence", "Defence", 0, help="D5. Split among up to three attackers.", aliases=("defense", "def")
    ),
    Number(
        "armour",
        "Armour Factor",
        0,
        help="D3. A bypass die must beat it. Left blank, it comes from what is worn.",
        aliases=("armor", "af", "armour factor", "armor factor"),
    ),
    Flag("shield", "Shield", help="D3. It turns 1 melee blow in 6."),
    Rows(
        "attacks",
        "Weapons",
        Weapon,
        _WEAPON_FIELDS,
        ready_weapons,
        "damage",
        group="Weapons",
        aliases=("weapon", "weapons"),
    ),
    _ProfessionField(
        "profession",
        "Profession",
        suggestions=tuple(PROFESSIONS),
        group="Character",
        help="Any name. With Rank, those in the list fill in the scores that are left blank.",
        aliases=("class",),
    ),
    Number(
        "rank",
        "Rank",
        0,
        99,
        group="Character",
        help="Steadies against morale and fright.",
        aliases=("level",),
    ),
    Number(
        "str",
        "Strength",
        0,
        group="Character",
        attribute="strength",
        help="Counts for morale (D14) and against poison (D9).",
        aliases=("strength",),
    ),
    Number(
        "int",
        "Intelligence",
        0,
        group="Character",
        attribute="intelligence",
        help="Counts for morale (D14).",
        aliases=("intelligence",),
    ),
    Number(
        "reflexes",
        "Reflexes",
        0,
        group="Character",
        help="D1. The highest acts first. Left blank, 3d6 is rolled once in a fight.",
        aliases=("ref", "reflex"),
    ),
    Number(
        "evasion", "Evasion", 0, group="Character", help="D9. Against area effects.", aliases=("eva", "ev")
    ),
    Length(
        "move",
        "Movement",
        group="Character",
        help="D6. In a round; a quarter of it before an attack.",
        aliases=("movement", "mv"),
    ),
    OneOf(
        "wears",
        "Armour worn",
        tuple(ARMOUR_FACTORS),
        (("chain mail", "chain"), ("mail", "chain"), ("ring mail", "ring"), ("gambeson", "padded")),
        group="Character",
        help="Fills in the Armour Factor, where that is blank.",
        aliases=("armour worn", "armor worn"),
    ),
    Number(
        "avert",
        "Eyes averted",
        0,
        MOST_STEPS,
        group="Character",
        help="D17. Each step takes 10% off meeting a gaze, for −1 Attack and −2 Defence.",
    ),
    Number(
        "magical_attack",
        "Magical Attack",
        group="Magic",
        help="D9. For its spells, and for its gaze (D19).",
        aliases=("ma", "mag att"),
    ),
    Number(
        "magical_defence",
        "Magical Defence",
        0,
        group="Magic",
        help="D9. Against direct spells and gazes.",
        aliases=("magical defense", "md", "mag def"),
    ),
    GaugeField(
        "magic_points", "Magic Points", 0, group="Magic", help="D9. Spells cost these.", aliases=("mp",)
    ),
    effects_field(ready_effects, Spell, _SPELL_FIELDS),
    Flag("hideous", "Hideous", group="Horrors", help="D14. Its foes test morale when they first see it."),
    DiceField("fright", "Fright die", group="Horrors", help="D16. Usually d12. The sight of it can kill."),
    _Consequence("gaze", "Gaze", group="Horrors", help=f"D19. {_CONSEQUENCE_HELP}"),
    Number("gaze_rounds", "Gaze rounds", 1, 100_000, group="Horrors", help=_ROUNDS_HELP),
)
