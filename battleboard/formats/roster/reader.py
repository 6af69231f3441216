"""Read a roster: a table with a row for each creature, headed by field keys or their usual names."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from battleboard import limits
from battleboard.cancellation import cancellable
from battleboard.core.coins import COIN_NAMES
from battleboard.core.creature_records import all_fields
from battleboard.core.ruleset import RuleSet, StatBlock
from battleboard.core.sheet_fields import (
    ChoiceField,
    FlagField,
    LengthField,
    ListField,
    NumberField,
    Record,
    SheetField,
)
from battleboard.errors import BadInput, error_location
from battleboard.formats.encounter.creatures import full_record
from battleboard.formats.encounter.map_fields import SQUARE
from battleboard.formats.roster.attacks import read_attacks
from battleboard.formats.roster.cells import DATE_CELL, MOST_ROWS, UNSAVED_FORMULA_CELL, CellGrid
from battleboard.formats.roster.columns import ATTACKS, RosterColumn, attack_rows, columns_of

_ROWS_ABOVE_HEADINGS = 12
_BLANK = re.compile(r"[-–—?.]*|:?-+:?|n/?a|none|null|nan|nil", re.IGNORECASE)
_ALSO_NAMES = ("Nan", "Nil", "Na")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?"
_DATE = re.compile(
    rf"\d\d?[-. ]+{_MONTH}|{_MONTH}[- ]\d+|\d{{4}}-\d\d-\d\d.*|\d\d?[/.]\d\d?[/.]\d{{4}}", re.I
)
_NOT_A_NAME = re.compile(r"(?:grand |sub-?)?totals?:?|sum|average", re.IGNORECASE)
_SIZES = {"tiny": 1, "small": 1, "medium": 1, "large": 2, "huge": 3, "gargantuan": 4}
_WIDE_FORMS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_ADDED_UP = ("coins", "gear")
"""Several columns may each give a part of these, as GP and SP do."""
_PLACING: dict[str, SheetField] = {"at": SQUARE, "count": NumberField("count", "Count", 1, limits.CREATURES)}


class Roster(NamedTuple):
    """A roster is a grid of cells whose headings have been found."""

    sheet: str
    headings: list[str]
    rows: Iterator[tuple[int, list[str]]]

    def fit(self, rules: RuleSet) -> int:
        return _fit(self.headings, rules)

    def has_names(self, rules: RuleSet) -> bool:
        return any(column[1:3] == ("name", 0) for column in columns_of(self.headings, rules))


def find_roster(grid: CellGrid, among: Sequence[RuleSet]) -> Roster | None:
    """Find the row of headings, skipping any title and empty rows above it."""
    numbered = enumerate(grid.rows, start=1)
    rows = ((number, row) for number, row in numbered if any(row))
    try:
        for row in islice((row for _, row in islice(numbered, MOST_ROWS) if any(row)), _ROWS_ABOVE_HEADINGS):
            if any(_fit(row, rules) for rules in among):
                return Roster(grid.name, row, rows)
    except BadInput:
        pass  # Prose is not CSV, and its quotes need not close.
    return None


def _fit(headings: Sequence[str], rules: RuleSet) -> int:
    """Return how many headings the rule set knows, or 0 if they are too few to be a roster's."""
    known = {(column.key, column.attack) for column in columns_of(headings, rules) if column.key}
    words = [heading for heading in headings if heading]
    # A stat block laid out in cells has labels too, with their numbers between them.
    if sum(word[0].isdigit() for word in words) > len(words) / 4:
        return 0
    return len(known) if len(known) > (1 if ("name", 0) in known else 2) else 0


def read_roster(roster: Roster, rules: RuleSet) -> tuple[list[StatBlock], list[str]]:
    """Return the creatures, and the warnings that are about the whole roster."""
    columns, warnings = _checked(columns_of(roster.headings, rules), rules)
    name_place = next(place for place, column in enumerate(columns) if column[1:3] == ("name", 0))
    blocks: list[StatBlock] = []
    for number, row in cancellable(roster.rows):
        if number > MOST_ROWS or len(blocks) >= limits.CREATURES:
            raise BadInput(f"a roster can have at most {limits.CREATURES:,} creatures and {MOST_ROWS:,} rows")
        cells = ["" if _is_blank(cell, place == name_place) else cell for place, cell in enumerate(row)]
        filled = [cell for cell in cells if cell]
        if not filled or [cell.casefold() for cell in filled] == [h.casefold() for h in roster.headings if h]:
            continue
        name = cells[name_place] if name_place < len(cells) else ""
        if _NOT_A_NAME.fullmatch(filled[0]) or (len(filled) == 1 and not _could_be_a_name(name)):
            warnings.append(
                f"Row {number} ({filled[0][:40].strip(chr(0))}) is not a creature, and is left out."
            )
            continue
        if any(cells[len(columns) :]):
            raise BadInput(f"row {number} has more cells than there are headings; does a cell need quotes?")
        if not name:
            raise BadInput(f"row {number}, column {columns[name_place].heading or 1}: the name is missing")
        block = _read_row(rules, f"row {number}", list(zip_longest(columns, cells[: len(columns)])))
        blocks.append(
            StatBlock(
                block.record, (*block.warnings, *_blank_cell_warnings(rules, columns, block.record, number))
            )
        )
    if not blocks:
        raise BadInput("there are headings, and no creatures under them")
    return blocks, warnings


def _checked(columns: list[RosterColumn], rules: RuleSet) -> tuple[list[RosterColumn], list[str]]:
    warnings = []
    seen: dict[str, RosterColumn] = {}
    lenient = {field.key for field in all_fields(rules) if field.lenient}
    for index, column in enumerate(columns):
        if column.key and not column.attack and seen.setdefault(column.key, column) is not column:
            both = f"{seen[column.key].heading} and {column.heading}"
            if column.key in ("notes", *_ADDED_UP):
                continue
            if column.key not in lenient:
                raise BadInput(f"the columns {both} both give `{column.key}`; remove or rename one")
            columns[index] = RosterColumn(column.heading)
    if "name" not in seen:
        spare = [place for place, column in enumerate(columns) if not column.key]
        place = next(chain((place for place in spare if columns[place].heading), spare), None)
        if place is None:
            raise BadInput("no column is headed Name")
        columns[place] = RosterColumn(columns[place].heading, "name")
        warnings.append(f"No column is headed Name, so column {columns[place].heading or place + 1} is used.")
    if unknown := [column.heading.strip("\0") for column in columns if column.heading and not column.key]:
        warnings.append(f"Kept in the notes, as the sheet has no place for them: {', '.join(unknown)}.")
    return columns, warnings


def _blank_cell_warnings(
    rules: RuleSet, columns: Sequence[RosterColumn], record: Record, row: int
) -> list[str]:
    """Warn of blanks among the sheet's main numbers, since they may be slips."""
    main = {field.key for field in rules.fields if not field.group and not isinstance(field, FlagField)}
    blank = [c.heading for c in columns if not c.attack and c.key in main and c.key not in record]
    return [f"Row {row} gives no {' or '.join(blank)}, so the rules' default is used."] if blank else []


def _is_blank(cell: str, is_name: bool) -> bool:
    return bool(_BLANK.fullmatch(cell)) and not (is_name and cell in _ALSO_NAMES)


def _could_be_a_name(cell: str) -> bool:
    """Return whether a cell that is alone in its row could be a name, and not a remark or a footer."""
    return bool(re.fullmatch(r"\w[^:.]*", cell)) and len(cell.split()) <= 3


def _read_row(rules: RuleSet, row: str, cells: Sequence[tuple[RosterColumn, str | None]]) -> StatBlock:
    fields = {field.key: field for field in all_fields(rules)} | _PLACING
    rows = attack_rows(rules)
    attack_fields = {field.key: field for field in rows.fields if field.key != "damage"}
    # Beside its maximum, a gauge's number may be below 0. The two are checked together, with the record.
    given = {column.key for column, cell in cells if cell}
    fields = {key: field for key, field in fields.items() if f"max_{key}" not in given}
    written: Record = {}
    notes: list[str] = []
    warnings: list[str] = []
    attacks: dict[int, dict[RosterColumn, str]] = {}
    for column, cell in cells:
        if not cell:
            continue
        kept = f"{column.heading}: {cell}" if column.heading and column.key != "notes" else cell
        if column.key in ("", "notes") or (column.attack and column.key == "name" and cell.isdigit()):
            notes += [] if cell in (DATE_CELL, UNSAVED_FORMULA_CELL) else [kept]
            continue
        field = (attack_fields if column.attack else fields).get(column.key)
        try:
            with error_location(f"{row}, column {column.heading}"):
                value = _value(cell, field, column, rules, warnings)
        except BadInput:
            # Another game's class or kind of monster is no reason to refuse the whole party.
            if not (isinstance(field, ChoiceField) or (field and field.lenient)):
                raise
            notes.append(kept)
            warnings.append(f'{row.title()}, column {column.heading}: "{cell}" is not known; see the notes.')
            continue
        if column.attack:
            attacks.setdefault(column.attack, {})[column] = value
        elif column.key in _ADDED_UP and column.key in written:
            written[column.key] += f"; {value}"
        else:
            written[column.key] = value
    for parts in attacks.values():
        with error_location(f"{row}, column {' or '.join(column.heading for column in parts)}"):
            made, unknown = read_attacks({column.key: cell for column, cell in parts.items()}, rows)
            rows.read(made, rules.scale)
        if made:
            written[ATTACKS] = [*written.get(ATTACKS, ()), *made]
        else:
            notes += [f"{column.heading}: {cell}" for column, cell in parts.items() if column.key != "name"]
        notes += [f"Attack: {name}" for name in unknown]
        warnings += [f'The attack "{name}" has no damage, so it is only in the notes.' for name in unknown]
    with error_location(row):
        record, guesses = full_record(rules, written | {"notes": "\n".join(notes)}, rules.scale)
    return StatBlock(record, (*guesses, *warnings))


def _value(
    cell: str, field: SheetField | None, column: RosterColumn, rules: RuleSet, warnings: list[str]
) -> str:
    """Return the cell as an encounter file would have it, checked here so that an error names its column."""
    if cell == UNSAVED_FORMULA_CELL:
        raise BadInput("this formula has no saved value; open the workbook in a spreadsheet, and save it")
    if cell == DATE_CELL or (column.key != "name" and _DATE.fullmatch(cell)):
        raise BadInput("the spreadsheet has made a date of this; type it again, as 1d8 or as '1-8")
    if column.key == "name":
        if "\n" in cell and not column.attack and cell.count("\n") + cell.count(",") > 2:
            raise BadInput("this name runs over several rows; is a closing quote missing?")
        return cell if column.attack else " ".join(cell.split())
    if cell.startswith("#") and cell.isupper():
        raise BadInput(f"the spreadsheet shows the error {cell} here")
    cell = cell.translate(_WIDE_FORMS)
    if re.fullmatch(r"[+-]?\d(?:[.,]\d+)?E[+-]\d\d?", cell):
        cell = f"{float(cell.replace(',', '.')):.12g}"
    if column.key == "size":
        cell = next((str(n) for word, n in _SIZES.items() if cell.lower() in (word, word[0])), cell)
    if column.key == "coins" and cell[-1].isdigit():
        cell += f" {COIN_NAMES.get(column.heading.casefold().strip(' .'), rules.coin)}"
    if isinstance(field, NumberField):
        cell = re.sub(r"\s*\[\+?\d+\]$", "", cell)
    if isinstance(field, FlagField) and cell in ("✓", "✔", "☑", "☐"):
        cell = str(cell != "☐")
    item = field.item if isinstance(field, ListField) else field
    if item is not None and cell[-1:].isdigit():
        if isinstance(item, LengthField) and column.unit:
            cell = f"{cell} {column.unit}"
        elif ambiguity := item.ambiguity(cell, rules.scale):
            reading, other = ambiguity
            warnings.append(
                f'{column.heading} {cell} is read as {reading}; if that is wrong, write "{other}".'
            )
    if field is not None:
        field.read(cell, rules.scale)
    return cell
