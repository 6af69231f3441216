"""Read a table of wanderers from lines such as `1-2: 1d6 goblins` (X15)."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from battleboard import limits
from battleboard.core.dice import Dice, parse_dice
from battleboard.core.expedition import WandererGroup, WandererRow, table_dice
from battleboard.errors import BadInput, error_location
from battleboard.formats.bestiary import BestiaryEntry, entry_of
from battleboard.formats.creature_list import parse_creature_groups

_NUMBERED = re.compile(r"([0-9]{1,9})(?:\s*[-–]\s*([0-9]{1,9}))?\s*(?::|\t|[.)](?=\s))\s*(.*)")


class WandererTable(NamedTuple):
    rows: tuple[WandererRow, ...]
    unknown: tuple[str, ...]
    """These names are in no bestiary. Each has a blank sheet."""


def parse_wanderer_table(lines: Sequence[str], among: Sequence[BestiaryEntry]) -> WandererTable:
    """Read a table. A line with no number takes the next one, and blank lines are skipped."""
    numbered = [(number, line.strip()) for number, line in enumerate(lines, start=1) if line.strip()]
    if len(numbered) > limits.WANDERER_LINES:
        raise BadInput(f"a table of wanderers has at most {limits.WANDERER_LINES} lines")
    rows: list[WandererRow] = []
    unknown: list[str] = []
    for number, line in numbered:
        with error_location(f"line {number}"):
            low, high, text = _faces_and_text(line, rows[-1].high + 1 if rows else None)
            groups = parse_creature_groups(text, among)
            unknown += [group.records[0]["name"] for group in groups if not group.known]
            members = (WandererGroup(_amount(g.amount), record) for g in groups for record in g.records)
            rows.append(WandererRow(low, high, " ".join(text.split()), tuple(members)))
    if len(rows) > 1 and table_dice(rows).low != rows[0].low:
        raise BadInput(f"no dice roll {rows[0].low} to {rows[-1].high}; start the table at 1")
    return WandererTable(tuple(rows), tuple(dict.fromkeys(unknown)))


def table_entries(rows: Sequence[WandererRow]) -> list[BestiaryEntry]:
    """Return a table's creatures as bestiary entries, leaving out those that are only a name."""
    records = {group.record["name"]: group.record for row in rows for group in row.groups}
    return [entry_of(name, [record]) for name, record in records.items() if set(record) - {"name", "hidden"}]


def _faces_and_text(line: str, expected: int | None) -> tuple[int, int, str]:
    if len(line) > limits.WANDERER_LINE:
        raise BadInput(f"a line has at most {limits.WANDERER_LINE} characters")
    if (found := _NUMBERED.fullmatch(line)) is None:
        if ":" in line:
            raise BadInput('write the faces of the die before the colon, as in "1-2: 1d6 goblins"')
        return expected or 1, expected or 1, line
    # On a table for percentile dice, 00 is 100.
    low, high = (100 if each == "00" else int(each) for each in (found[1], found[2] or found[1]))
    if not 1 <= low <= high <= limits.DIE_SIDES:
        raise BadInput(f"the faces must go upwards, from 1 to at most {limits.DIE_SIDES:,}")
    if expected is not None and low != expected:
        fault = f"nothing comes on {expected}" if low > expected else f"{low} is already used"
        raise BadInput(f"{fault}; this line should start at {expected}")
    return low, high, found[3]


def _amount(text: str) -> Dice:
    dice = parse_dice(text)
    if not 1 <= dice.high <= limits.CREATURES:
        raise BadInput(f"{text} is not from 1 to {limits.CREATURES:,} creatures")
    return dice
