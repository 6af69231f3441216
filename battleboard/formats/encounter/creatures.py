"""A creature as it is written down, in an encounter file or a roster, and the record that it stands for."""

import difflib
import re
from collections.abc import Mapping, Sequence
from typing import Any

from battleboard import limits
from battleboard.core.creature import FOES, NEUTRAL, PARTY, Creature
from battleboard.core.fields import GaugeField, Number, Record, Text, is_blank, whole_number
from battleboard.core.lengths import Scale
from battleboard.core.records import all_fields, read_creature, record_of
from battleboard.core.ruleset import RuleSet, StatBlock
from battleboard.errors import BadInput, located
from battleboard.formats import bestiary
from battleboard.formats.encounter.fields import SQUARE
from battleboard.formats.encounter.text import keyed
from battleboard.rules.stat_text import labelled_numbers, tidy

PLACING = ("at", "count", "portrait")
"""The keys of a record that are not the creature's own fields."""

_TEXT = Text("", "")
_SIDES_MEANT = {
    **dict.fromkeys((PARTY, "pc", "pcs", "player", "players", "hero", "heroes"), PARTY),
    **dict.fromkeys((FOES, "enemy", "enemies", "monster", "monsters"), FOES),
    NEUTRAL: NEUTRAL,
}
_STAND_INS = ("", "Creature: ", "Creature\n")
"""A block may have no name of its own, which its reader expects on the same line or the one above."""


def gauge_keys(rules: RuleSet) -> list[str]:
    return [field.key for field in rules.gauges]


def creature_keys(rules: RuleSet) -> list[str]:
    most = [f"max_{key}" for key in gauge_keys(rules)]
    return [*(field.key for field in all_fields(rules)), "at", "count", "stats", "like", *most]


def own_fields(record: Mapping[str, Any]) -> Record:
    return {key: value for key, value in record.items() if key not in PLACING}


def full_record(rules: RuleSet, table: object, scale: Scale) -> StatBlock:
    """The checked record. Keys written out win over `stats`, and those over `like`."""
    written = {key: raw for key, raw in keyed(table, creature_keys(rules)).items() if not is_blank(raw)}
    record: Record = {}
    warnings: tuple[str, ...] = ()
    if "like" in written:
        with located("like"):
            record = bestiary.like(rules, _TEXT.read(written.pop("like"), scale))
    if "stats" in written:
        with located("stats"):
            named = "name" in written or "name" in record
            stats, warnings = _read_stats(rules, _TEXT.read(written.pop("stats"), scale), named)
            record |= stats
    record |= written
    for key in gauge_keys(rules):
        if (full := record.pop(f"max_{key}", None)) is not None:
            record[key] = _out_of(written[key], full) if key in written else full
    if "at" in record:
        with located("at"):
            record["at"] = SQUARE.read(record["at"], scale)
    if "count" in record:
        with located("count"):
            record["count"] = whole_number(record["count"], 1, limits.CREATURES)
    common = read_creature(rules, own_fields(record), scale)[0]
    record["name"] = common["name"]
    return StatBlock(record, (*warnings, *_doubted_side(common.get("side", FOES)), *_unused(rules, record)))


def _doubted_side(side: str) -> list[str]:
    """Any word makes a side, so a slip would quietly set friends on each other."""
    if side in (PARTY, FOES, NEUTRAL):
        return []
    return [
        f'"{side}" is a side of its own, hostile to the others; did you mean "{_SIDES_MEANT[near]}"?'
        for near in difflib.get_close_matches(side, _SIDES_MEANT, n=1, cutoff=0.85)
    ]


def _unused(rules: RuleSet, record: Record) -> list[str]:
    count = record.get("count", 1)
    return [
        f"`{key}` lists {len(each)} values and `count` is {count}, so the rest are not used."
        for key in gauge_keys(rules)
        if isinstance(each := record.get(key), list) and len(each) > count
    ]


def _out_of(now: object, full: object) -> str | list[str]:
    return [f"{each}/{full}" for each in now] if isinstance(now, list) else f"{now}/{full}"


def _read_stats(rules: RuleSet, text: str, named: bool) -> StatBlock:
    """A creature that has a name of its own does not take the block's."""
    readings = [rules.read_stat_blocks(before + text) for before in (_STAND_INS if named else [""])]
    blocks = max(readings, key=_fullness)
    if not blocks:
        if numbers := _only_numbers(rules, text):
            return StatBlock(numbers)
        raise BadInput(f"this is not a stat block for {rules.key}")
    if len(blocks) > 1:
        raise BadInput(f"this holds {len(blocks)} creatures; give each its own entry")
    record, warnings = blocks[0]
    if named:
        record = {key: raw for key, raw in record.items() if key != "name"} | {"notes": text}
    return StatBlock(record, warnings)


def _only_numbers(rules: RuleSet, text: str) -> Record:
    """`5hp` or `AC 6` is too little to be found in a page, and is plain enough where it is all there is."""
    labels = {
        field.key: "|".join(map(re.escape, (field.label, *field.aliases, field.key)))
        for field in rules.fields
        if isinstance(field, GaugeField | Number)
    }
    text = tidy(text)
    found = labelled_numbers(text, labels, r"\d{0,3}d\d{1,3}(?:[+-]\d{1,3})?|-?\d{1,4}(?:[+-]\d{1,3})?")
    edges = [0, *(edge for each in found for edge in (each.start, each.end)), len(text)]
    rest = "".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    numbers = {each.key: each.value for each in found if each.value}
    return numbers if len(numbers) == len(found) and not rest.strip(" ,;.|\n") else {}


def _fullness(blocks: Sequence[StatBlock]) -> tuple[int, int]:
    return sum(len(block.record) for block in blocks), -sum(len(block.warnings) for block in blocks)


def portable_record(rules: RuleSet, creature: Creature) -> Record:
    """Its record with a unit on every length, so that it means the same on squares of any size."""
    unit = rules.scale.unit

    def spelled(once: Any, doubled: Any) -> Any:
        # Whatever changes with the size of a square is a length, in any kind of field.
        if isinstance(once, dict):
            return {key: spelled(value, doubled[key]) for key, value in once.items()}
        if isinstance(once, list):
            return list(map(spelled, once, doubled))
        return once if once == doubled else f"{once} {unit}"

    record: Record = spelled(*(record_of(rules, creature, Scale(unit, side)) for side in (1.0, 0.5)))
    return record
