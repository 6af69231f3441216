"""What a roster's headings mean in a rule set."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from battleboard.core.fields import Field, Rows
from battleboard.core.records import all_fields
from battleboard.core.ruleset import RuleSet
from battleboard.formats.encounter.creatures import creature_keys, gauge_keys

ATTACKS = "attacks"
_USUAL_NAMES = {
    "name": ("character name", "creature name", "monster name", "names", "hero", "pc", "npc"),
    "count": ("number", "qty", "quantity", "how many"),
    "at": ("position", "square"),
    "stats": ("stat block",),
    "notes": ("comment", "comments"),
    "hp": ("hit points", "current hp"),
}
_ATTACK_NAMES = {"name": ("weapon", "attack", "weapon name"), "damage": ("dmg", "dam", "weapon damage")}
_LONGEST_HEADING = 200
_UNIT = re.compile(r"[(\[]\s*(ft|feet|m|metres|meters|yd|yards|squares)\.?\s*[)\]]", re.IGNORECASE)


class Column(NamedTuple):
    heading: str
    key: str = ""
    """Empty for a column that means nothing to us."""
    attack: int = 0
    """For a key of an attack, which attack: 1, 2 and so on."""
    unit: str = ""
    """From a heading such as `Move (ft)`."""


def attack_rows(rules: RuleSet) -> Rows:
    return next(field for field in rules.fields if isinstance(field, Rows) and field.key == ATTACKS)


def columns_of(headings: Sequence[str], rules: RuleSet) -> list[Column]:
    columns: list[Column] = []
    for heading in headings:
        column = _column(heading, rules)
        # Weapon, Damage, Weapon, Damage: a heading that comes again belongs to the next attack.
        while column.attack and any(column[1:3] == other[1:3] for other in columns):
            column = column._replace(attack=column.attack + 1)
        columns.append(column)
    # A heading that is the key itself wins over one of its other names: Name over Character.
    exact = {c.key for c in columns if not c.attack and _plain(c.heading) == _plain(c.key)}
    return [
        Column(c.heading) if not c.attack and c.key in exact and _plain(c.heading) != _plain(c.key) else c
        for c in columns
    ]


def _column(heading: str, rules: RuleSet) -> Column:
    if len(heading) > _LONGEST_HEADING:
        return Column(heading)
    sheet, attack = _meanings(rules)
    unit = _UNIT.search(heading)
    for word in map(_plain, (heading, re.sub(r"[(\[].*", "", heading))):
        stem, number = word.rstrip("123456789"), word[-1:]
        if sheet.get(word, ATTACKS) != ATTACKS:
            return Column(heading, sheet[word], 0, unit[1] if unit else "")
        if stem in attack and len(word) - len(stem) <= 1:
            return Column(heading, attack[stem], int(number) if stem != word else 1, unit[1] if unit else "")
    return Column(heading)


@cache
def _meanings(rules: RuleSet) -> tuple[dict[str, str], dict[str, str]]:
    """Keys by heading: the creature's, and an attack's."""
    sheet = _by_heading(all_fields(rules), _USUAL_NAMES) | {_plain(key): key for key in creature_keys(rules)}
    for word, key in list(sheet.items()):
        if key in gauge_keys(rules):
            sheet |= dict.fromkeys((f"max{word}", f"maximum{word}", f"{word}max"), f"max_{key}")
    attack = _by_heading(attack_rows(rules).fields, _ATTACK_NAMES)
    return sheet, attack | {word: "name" for word, key in sheet.items() if key == ATTACKS}


def _by_heading(fields: Iterable[Field], usual: Mapping[str, Sequence[str]]) -> dict[str, str]:
    meanings = {_plain(name): key for key, names in usual.items() for name in names}
    for field in fields:
        meanings |= {_plain(name): field.key for name in (field.label, *field.aliases, field.key)}
    return meanings


def _plain(heading: str) -> str:
    word = re.sub(r"[^\w#]|_", "", heading.casefold())
    return word.replace("armor", "armour").replace("defense", "defence").replace("thaco", "thac0")
