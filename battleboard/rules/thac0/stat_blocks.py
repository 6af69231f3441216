"""Stat blocks, from one line to a chapter. What cannot be read is left blank, with a warning."""

import re
from contextlib import suppress

from battleboard.cancellation import cancellable
from battleboard.core.fields import Record
from battleboard.core.records import read_creature
from battleboard.core.ruleset import RuleSet, StatBlock
from battleboard.errors import BadInput
from battleboard.plurals import singular
from battleboard.rules.stat_bands import HOW_MANY, read_band
from battleboard.rules.thac0 import stat_numbers
from battleboard.rules.thac0.stat_attacks import read_attacks
from battleboard.rules.thac0.stat_effects import with_effects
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
_IN_A_SENTENCE = re.compile(rf".*?\b((?:{HOW_MANY})(?: ?x)? [^\W\d].*)", re.IGNORECASE)
_PROPER_NAME = re.compile(r" (?!of |the )[a-z]+ (?:[a-z]+ )+([A-Z][\w'-]*(?: [A-Z][\w'-]*)*)$")
_NOTHING_SPECIAL = re.compile(r"\b(?:nil|none|standard|no)\b|[\W_]", re.IGNORECASE)
_MOST_WORDS = 5
_LONGEST_HEADING = 200


def read_stat_blocks(rules: RuleSet, text: str) -> list[StatBlock]:
    blocks = list(find_blocks(text))
    book_ascends = 2 * sum(map(stat_numbers.ascends, blocks)) > len(blocks)
    return [_creature(rules, block, book_ascends) for block in cancellable(blocks)]


def _creature(rules: RuleSet, block: Block, book_ascends: bool) -> StatBlock:
    warn: list[str] = []
    name, count = _name(block.heading, warn)
    record: Record = {}
    for reader in _READERS:
        record |= reader(block, warn)
    if book_ascends and "ac" in record and not stat_numbers.ascends(block):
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
    record = _accepted(rules, {"name": name} | record, warn)
    record |= {"count": count} if count > 1 else {}
    return StatBlock(record | {"notes": block.text}, tuple(dict.fromkeys(warn)))


def _name(heading: str, warn: list[str]) -> tuple[str, int | None]:
    """From `4 Raiders`, `Raiders (4)`, or the end of a sentence such as `Here lurk four raiders`."""
    title = stat_numbers.CALLING_IN_TITLE.sub("", heading[-_LONGEST_HEADING:]).strip(" *|")
    band = read_band(title)
    counted = None if band.number or band.dice else _IN_A_SENTENCE.fullmatch(title)
    # Only a plural makes it a count: a Type 2 Demon is one creature.
    if counted and counted.start(1) and singular(counted[1]) != counted[1]:
        band = read_band(counted[1])
        warn.append("its name and number were picked out of a sentence")
    warn += band.warnings
    name = band.name
    if named := _PROPER_NAME.search(name):
        name = named[1]
    elif len(name.split()) > _MOST_WORDS or re.match(r"(?:and|with|or) ", name):
        name = " ".join(re.split(r"\b(?:an?|the) ", name, flags=re.IGNORECASE)[-1].split()[-3:])
    if name != band.name:
        warn.append("its name was picked out of a sentence")
    if not (name := name.strip(" *|")):
        warn.append("no name was found")
        return "Creature", None
    return name[0].upper() + name[1:], band.number


def _accepted(rules: RuleSet, record: Record, warn: list[str]) -> Record:
    """Without any value that a sheet would refuse."""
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
