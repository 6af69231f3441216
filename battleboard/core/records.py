"""Creatures to and from records: the plain data of encounter files, rosters, stat blocks and the bestiary."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from msgspec.structs import replace

from battleboard.cancellation import check_cancelled
from battleboard.core.creature import FOES, NEUTRAL, PARTY, Condition, Creature, Flame
from battleboard.core.dice import Dice
from battleboard.core.fields import (
    Field,
    Flag,
    Gauge,
    Length,
    Number,
    OneOf,
    Record,
    Rows,
    Text,
    Word,
    read_record,
    write_record,
)
from battleboard.core.lengths import Scale
from battleboard.core.ruleset import RuleSet
from battleboard.errors import BadInput, unknown

TEMPERAMENTS = ("brute", "skirmisher", "archer", "caster", "lurker")


class _Conditions(Rows):
    def write(self, value: Any, scale: Scale) -> list[Any]:
        return [row["name"] if len(row) == 1 else row for row in super().write(value, scale)]


@dataclass(frozen=True)
class _Light(Text):
    """`torch`, a radius, or a table with `kind`, `radius`, `seconds` and `lit` for one that is part used."""

    flames: tuple[Flame, ...] = ()

    def read(self, raw: Any, scale: Scale) -> Flame | None:
        if isinstance(raw, dict):
            values = read_record(_FLAME_FIELDS, raw, scale)
            ready = next((flame for flame in self.flames if flame.kind == values.get("kind")), None)
            if ready is None and "radius" not in values:
                raise BadInput("`radius` is missing")
            return replace(ready or Flame("light", 0), **values)
        name = str(raw).strip().lower()
        if name in ("none", "no", "false", "0", "-"):
            return None
        if re.match(r"[\d.+-]", name):
            return Flame("light", scale.read(raw))
        for flame in self.flames:
            if flame.kind == name:
                return flame
        raise unknown("light", str(raw), self.suggestions)

    def write(self, value: Flame, scale: Scale) -> Any:
        if value in self.flames:
            return value.kind
        if value == Flame("light", value.radius):
            return Length("radius", "").write(value.radius, scale)
        return write_record(_FLAME_FIELDS, value, scale)

    def show(self, value: Flame | None, scale: Scale) -> str:
        if value is None:
            return ""
        return value.kind if value.kind in self.suggestions else scale.show(value.radius)


_FLAME_FIELDS = (
    Word("kind", "Kind"),
    Length("radius", "Radius"),
    Number("seconds", "Seconds left", 1, 10_000_000),
    Flag("lit", "Lit"),
    Text("colour", "Colour"),
)


@cache
def common_fields(rules: RuleSet) -> tuple[Field, ...]:
    """The keys that any creature has, beside its sheet's. `at` and `count` belong to placing it."""
    kinds = tuple(flame.kind for flame in rules.flames)
    condition = (
        Word("name", "Name", suggestions=rules.conditions),
        Number("rounds", "Rounds", 1, 10_000_000, help="Leave it blank to last until it is removed."),
        Number("hit", "To hit"),
        Number("damage", "Damage"),
        Number("defence", "Defence", help="A plus makes the creature harder to hurt."),
        Number("saves", "Saves"),
        Number("timer", "Timer", 0, 86_400, help="Seconds of real time after which it also ends."),
    )
    ready = {name: {"name": name} for name in rules.conditions}
    return (
        Text("name", "Name", group="Token", aliases=("character", "creature", "monster")),
        Word("side", "Side", suggestions=(PARTY, FOES, NEUTRAL), group="Token", aliases=("team",)),
        Number("size", "Squares across", 1, 4, group="Token"),
        Flag("hidden", "Hidden", group="Token", help="The party cannot see it, and it sheds no light."),
        Text("glyph", "Glyph", group="Token", help="The name of a Material Design icon, such as skull."),
        _Conditions("conditions", "Conditions", Condition, condition, lambda: ready, group="Conditions"),
        _Light("light", "Carried light", False, kinds, rules.flames, group="Senses"),
        Length("dark_vision", "Dark vision", group="Senses", aliases=("infravision", "darkvision")),
        Flag("fearless", "Fearless", group="Behaviour", help="It never tests morale, and never flees."),
        Flag("leader", "Leader", group="Behaviour"),
        Flag("beast", "Beast", group="Behaviour", help="Fighting by itself, it cannot open doors."),
        OneOf("temperament", "Temperament", TEMPERAMENTS, group="Behaviour", help="How it fights by itself."),
        Text("notes", "Notes", long=True, group="Notes", aliases=("note", "description")),
    )


def all_fields(rules: RuleSet) -> tuple[Field, ...]:
    return rules.fields + common_fields(rules)


def read_creature(rules: RuleSet, record: Mapping[str, Any], scale: Scale) -> tuple[Record, Record]:
    """A record's checked values, as (the creature's, its sheet's). Gauges given as dice are still dice."""
    check_cancelled()  # A file may hold thousands.
    values = read_record(all_fields(rules), record, scale)
    common = {field.name: values.pop(field.name) for field in common_fields(rules) if field.name in values}
    if "name" not in common:
        raise BadInput("`name` is missing")
    return common, rules.complete(values)


def make_creature(
    rules: RuleSet, record: Mapping[str, Any], scale: Scale, number: int, roll: Callable[[Dice, str], int]
) -> Creature:
    common, sheet = read_creature(rules, record, scale)
    for field in rules.gauges:
        if isinstance(dice := sheet.get(field.name), Dice):
            full = max(1, roll(dice, field.label))
            sheet[field.name] = Gauge(full, full)
    return Creature(number, sheet=rules.sheet_type(**sheet), **common)


def record_of(rules: RuleSet, creature: Creature, scale: Scale) -> Record:
    """The record that makes this creature again, as it is now."""
    common = write_record(common_fields(rules), creature, scale)
    gauges = [field.key for field in rules.gauges]
    return common | write_record(rules.fields, creature.sheet, scale, always=gauges)


def describe(rules: RuleSet, record: Mapping[str, Any], scale: Scale) -> Record:
    """A record in its plainest form, with the defaults and the tables filled in, and nothing rolled."""
    common, values = read_creature(rules, record, scale)
    sheet = rules.sheet_type(**values)
    shown = write_record(common_fields(rules), Creature(0, sheet=sheet, **common), scale, ("side", "size"))
    tables = rules.from_tables(sheet)
    for field in rules.fields:
        value = tables.get(field.key, getattr(sheet, field.name))
        if value is not None and value not in ("", ()):
            shown[field.key] = field.write(value, scale)
    return shown
