"""Read stat blocks, from one line to a chapter. Whatever cannot be read is left blank, with a warning."""

import re
from contextlib import suppress

from battleboard.cancellation import cancellable
from battleboard.core.creature_records import read_creature
from battleboard.core.ruleset import RuleSet, StatBlock
from battleboard.core.sheet_fields import Record
from battleboard.errors import BadInput
from battleboard.plurals import singular
from battleboard.rules.stat_counts import HOW_MANY, read_counted_name
from battleboard.rules.thac0 import stat_numbers
from battleboard.rules.thac0.stat_attacks import read_attacks
from battleboard.rules.thac0.stat_effects import with_effects
from battleboard.rules.thac0.stat_layout import RawBlock, find_blocks

_READERS = (
    stat_numbers.armour_class,
    stat_numbers.hit_dice,
    stat_numbers.class_and_level,
    stat_numbers.thac0,
    stat_numbers.move,
    stat_numbers.saves,
    stat_numbers.morale,
    stat_numbers.size,
    stat_numbers.experience,
)
_IN_A_SENTENCE = re.compile(rf".*?\b((?:{HOW_MANY})(?: ?x)? [^\W\d].*)", re.IGNORECASE)
_PROPER_NAME = re.compile(r" (?!of |the )[a-z]+ (?:[a-z]+ )+([A-Z][\w'-]*(?: [A-Z][\w'-]*)*)$")
_NOTHING_SPECIAL = re.compile(r"\b(?:nil|none|standard|no)\b|[\W_]", re.IGNORECASE)
_MOST_WORDS = 5
_LONGEST_HEADING = 200


def read_stat_blocks(rules: RuleSet, text: str) -> list[StatBlock]:
    blocks = list(find_blocks(text))
    book_ascends = 2 * sum(map(stat_numbers.has_ascending_ac, blocks)) > len(blocks)
    return [_creature(rules, block, book_ascends) for block in cancellable(blocks)]


def _creature(rules: RuleSet, block: RawBlock, book_ascends: bool) -> StatBlock:
    warn: list[str] = []
    name, count = _name(block.heading, warn)
    record: Record = {}
    for reader in _READERS:
        record |= reader(block, warn)
    if book_ascends and "ac" in record and not stat_numbers.has_ascending_ac(block):
        warn.append(f"Armour Class {record['ac']} is read as descending, though most in this text ascend")
    if attacks := read_attacks(block.values.get("attacks", ""), block.values.get("damage", ""), warn):
        record["attacks"] = attacks
    record |= with_effects(block, attacks, warn)
    if _NOTHING_SPECIAL.sub("", block.values.get("special", "")):
        warn.append("its special abilities are only in the notes")
    points = stat_numbers.hit_points(block, warn)
    if len(points) > 1 and count not in (None, len(points)):
        warn.append(f"there are {count} of them, but hit points for {len(points)}")
    if points:
        record["hp"] = points if len(points) > 1 else points[0]
    if count is None and len(points) > 1:
        name = singular(name)
    count = count or len(points)
    record = _without_invalid_values(rules, {"name": name} | record, warn)
    record |= {"count": count} if count > 1 else {}
    return StatBlock(record | {"notes": block.text}, tuple(dict.fromkeys(warn)))


def _name(heading: str, warn: list[str]) -> tuple[str, int | None]:
    """Return the name and count in `4 Raiders`, `Raiders (4)`, or a sentence such as `Here lurk four
    raiders`.
    """
    title = stat_numbers.CLASS_IN_TITLE.sub("", heading[-_LONGEST_HEADING:]).strip(" *|")
    counted_name = read_counted_name(title)
    counted = None if counted_name.number or counted_name.dice else _IN_A_SENTENCE.fullmatch(title)
    # Only a plural makes it a count: a Type 2 Demon is one creature.
    if counted and counted.start(1) and singular(counted[1]) != counted[1]:
        counted_name = read_counted_name(counted[1])
        warn.append("its name and number were picked out of a sentence")
    warn += counted_name.warnings
    name = counted_name.name
    if named := _PROPER_NAME.search(name):
        name = named[1]
    elif len(name.split()) > _MOST_WORDS or re.match(r"(?:and|with|or) ", name):
        name = " ".join(re.split(r"\b(?:an?|the) ", name, flags=re.IGNORECASE)[-1].split()[-3:])
    if name != counted_name.name:
        warn.append("its name was picked out of a sentence")
    if not (name := name.strip(" *|")):
        warn.append("no name was found")
        return "Creature", None
    return name[0].upper() + name[1:], counted_name.number


def _without_invalid_values(rules: RuleSet, record: Record, warn: list[str]) -> Record:
    """Return the record without any value that a sheet would refuse, and warn of each."""
    with suppress(BadInput):
        read_creature(rules, record, rules.scale)
        return record
    kept = {}
    for key, value in record.items():
        try:
            read_creature(rules, {"name": record["name"], key: value}, rules.scale)
            kept[key] = value
        except BadInput as error:
            warn.append(f"{error}, so it was left blank")
    return kept
