"""Summarise a creature's record as lines of text, for the bestiary and for previews."""

from itertools import groupby
from typing import Any

from battleboard.core.creature_records import common_fields, read_creature
from battleboard.core.lengths import MapScale
from battleboard.core.ruleset import RuleSet
from battleboard.core.sheet_fields import FlagField, GaugeField, Record, RowsField, SheetField, defaults_of
from battleboard.formats.encounter.creatures import own_fields

_NOT_LISTED = ("name", "glyph", "notes", "side")
_LONGEST_DETAILS = 45


def summary_lines(rules: RuleSet, record: Record) -> dict[str, str]:
    """Return the record's values by label, leaving out whatever it leaves to the defaults."""
    common, sheet = read_creature(rules, own_fields(record), rules.scale)
    values = sheet | common
    fields = (*rules.fields, *common_fields(rules))
    lists = {key: ", ".join(map(str, raw)) for key, raw in record.items() if isinstance(raw, list)}
    return {
        field.label: lists.get(field.key, text) if isinstance(field, GaugeField) else text
        for field in fields
        if field.key not in _NOT_LISTED
        and field.name in values
        and (text := _text(field, values[field.name], rules.scale))
    }


def _text(field: SheetField, value: Any, scale: MapScale) -> str:
    if isinstance(field, FlagField):
        return "yes" if value else ""
    if isinstance(field, RowsField):
        alike = [
            (text, len(list(rows))) for text, rows in groupby(_row_text(field, row, scale) for row in value)
        ]
        return "; ".join(text if times == 1 else f"{times} × {text}" for text, times in alike)
    return field.show(value, scale)


def _row_text(rows: RowsField, row: Any, scale: MapScale) -> str:
    """Describe one row. A weapon shows its numbers, and anything as long as a spell shows only its dice."""
    defaults = defaults_of(rows.row)
    dice, details = [], []
    for field in rows.fields:
        value = getattr(row, field.name)
        if (
            field.key == "name"
            or not value
            or (field.key != rows.essential and value == defaults.get(field.name))
        ):
            continue
        if field.key == "damage":
            dice.append(field.show(value, scale))
        else:
            shown = "" if isinstance(field, FlagField) else f" {field.show(value, scale)}"
            details.append(field.label.lower() + shown)
    text = ", ".join(dice + details if len(", ".join(details)) <= _LONGEST_DETAILS else dice)
    return f"{row.name} ({text})" if text else str(row.name)
