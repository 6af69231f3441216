"""Stat blocks, from one line to a chapter. What cannot be read is left blank, with a warning."""

import re

from battleboard import limits
from battleboard.core.fields import Record
from battleboard.core.records import read_creature
from battleboard.core.ruleset import RuleSet, StatBlock
from battleboard.errors import BadInput
from battleboard.rules.stat_text import singular
from battleboard.rules.thac0 import stat_numbers
from battleboard.rules.thac0.stat_attacks import read_attacks
from battleboard.rules.thac0.stat_layout import Block, find_blocks

_READERS = (
    stat_numbers.armour_class,
    stat_numbers.hit_dice,
    stat_numbers.calling,
    stat_numbers.thac0,
    stat_numbers.move,
    stat_numbers.saves,
    stat_numbers.morale,
    stat_numbers.size,
)
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_HOW_MANY = rf"\d{{0,3}}d\d{{1,3}}(?:\+\d+)?|\d{{1,3}}(?:-\d{{1,3}})?|{'|'.join(_NUMBER_WORDS)}"
_NOTHING_SPECIAL = re.compile(r"\b(?:nil|none|standard|no)\b|[\W_]", re.IGNORECASE)
_MOST_WORDS = 5


def read_stat_blocks(rules: RuleSet, text: str) -> list[StatBlock]:
    return [_creature(rules, block) for block in find_blocks(text)]


def _creature(rules: RuleSet, block: Block) -> StatBlock:
    warn: list[str] = []
    name, count = _name(block.heading, warn)
    record: Record = {}
    for reader in _READERS:
        record |= reader(block, warn)
    if attacks := read_attacks(block.values.get("attacks", ""), block.values.get("damage", ""), warn):
        record["attacks"] = attacks
    if _NOTHING_SPECIAL.sub("", block.values.get("special", "")):
        warn.append("its special abilities are only in the notes")
    points = stat_numbers.hit_points(block, warn)
    if len(points) > 1 and count not in (None, len(points)):
        warn.append(f"there are {count} of them, but hit points for {len(points)}")
    if points:
        record["hp"] = points if len(points) > 1 else points[0]
    count = count or len(points)
    record = _accepted(rules, {"name": singular(name) if count > 1 else name} | record, warn)
    record |= {"count": count} if count > 1 else {}
    return StatBlock(record | {"notes": block.text}, tuple(dict.fromkeys(warn)))


def _name(heading: str, warn: list[str]) -> tuple[str, int | None]:
    """From `4 Raiders`, `Raiders (4)`, or the end of a sentence such as `Here lurk four raiders`."""
    name, many = heading.strip(" *|"), ""
    if found := re.fullmatch(rf"(.+?) ?(?:\(x?({_HOW_MANY})\)|\bx ?(\d{{1,3}}))", name, re.IGNORECASE):
        name, many = found[1], found[2] or found[3]
    elif found := re.fullmatch(rf"(.* )?({_HOW_MANY})(?: ?x)? ([^\W\d].*)", name, re.IGNORECASE):
        name, many = found[3], found[2].lower()
        if found[1]:
            warn.append("its name and number were picked out of a sentence")
    if len(name.split()) > _MOST_WORDS or re.match(r"(?:and|with|or) ", name):
        name = " ".join(re.split(r"\b(?:an?|the) ", name, flags=re.IGNORECASE)[-1].split()[-3:])
        warn.append("its name was picked out of a sentence")
    if not (name := name.strip(" *|")):
        warn.append("no name was found")
        return "Creature", None
    count = _NUMBER_WORDS.index(many) + 1 if many in _NUMBER_WORDS else int(many) if many.isdecimal() else 0
    name = name.title() if name.isupper() else name[0].upper() + name[1:]
    return name, count if 0 < count <= limits.CREATURES else None


def _accepted(rules: RuleSet, record: Record, warn: list[str]) -> Record:
    """Without any value that a sheet would refuse."""
    kept = {}
    for key, value in record.items():
        try:
            read_creature(rules, {"name": record["name"], key: value}, rules.scale)
            kept[key] = value
        except BadInput as error:
            warn.append(f"{error}, so it was left blank")
    return kept
