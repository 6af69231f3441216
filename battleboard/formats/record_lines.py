"""A creature that is not yet on the board, as lines of text for the bestiary and for previews."""

from typing import Any

from battleboard.core.fields import Field, Flag, Record, Rows, defaults_of
from battleboard.core.lengths import Scale
from battleboard.core.records import common_fields, read_creature
from battleboard.core.ruleset import RuleSet
from battleboard.formats.encounter_creatures import own_fields

_NOT_LISTED = ("name", "glyph", "notes", "side")


def record_lines(rules: RuleSet, record: Record) -> dict[str, str]:
    """By label, what the record gives. Whatever it leaves to the defaults is left out."""
    common, sheet = read_creature(rules, own_fields(record), rules.scale)
    values = sheet | common
    fields = (*rules.fields, *common_fields(rules))
    return {
        field.label: text
        for field in fields
        if field.key not in _NOT_LISTED
        and field.name in values
        and (text := _text(field, values[field.name], rules.scale))
    }


def _text(field: Field, value: Any, scale: Scale) -> str:
    if isinstance(field, Flag):
        return "yes" if value else ""
    if isinstance(field, Rows):
        return "; ".join(_row_text(field, row, scale) for row in value)
    return field.show(value, scale)


def _row_text(rows: Rows, row: Any, scale: Scale) -> str:
    """A weapon shows its numbers. Something as long as a spell shows its name."""
    defaults = defaults_of(rows.row)
    details = [
        field.label.lower()
        if isinstance(field, Flag)
        else f"{field.label.lower()} {field.show(value, scale)}"
        for field in rows.fields
        if field.key != "name"
        and (value := getattr(row, field.name))
        and (field.key == rows.essential or value != defaults.get(field.name))
    ]
    text = ", ".join(details)
    return f"{row.name} ({text})" if 0 < len(text) <= 70 else str(row.name)
