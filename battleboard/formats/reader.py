"""Read whatever is opened, dropped, pasted or named to a command, recognising it by content alone."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from battleboard import limits
from battleboard.core.creature_records import read_creature
from battleboard.core.ruleset import RuleSet
from battleboard.core.sheet_fields import Record
from battleboard.core.stat_block import StatBlock
from battleboard.errors import BadInput, error_location
from battleboard.formats.encounter.creatures import own_fields
from battleboard.formats.encounter.lenient_toml import looks_like_encounter
from battleboard.formats.encounter.reader import Encounter, read_encounter
from battleboard.formats.maps.imported_map import GridSearch, ImportedMap
from battleboard.formats.maps.reader import read_map
from battleboard.formats.roster.cells import is_archive, text_grids, workbook_grids
from battleboard.formats.roster.reader import Roster, find_roster, read_roster
from battleboard.formats.roster.sheets import Sheet, read_sheet, split_sheets
from battleboard.formats.text import decode, read_bytes, tracking_sources, with_plain_line_ends
from battleboard.rules import rule_sets
from battleboard.rules.ability_prose import with_proposed_abilities
from battleboard.rules.stat_text import check_length

__all__ = [
    "Encounter",
    "FileContent",
    "FoundBattleFile",
    "ImportedCreatures",
    "ImportedMap",
    "read_file",
    "read_text",
]

_SQLITE = b"SQLite format 3\0"
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_FENCE = re.compile(r"^ {0,3}```[\w-]* *$", re.MULTILINE)
_BLANK_LINES = re.compile(r"\n(?:[ \t,;]*+\n){3,}+")
_UNSUPPORTED_FORMATS = {
    b"%PDF": "this is a PDF; copy the text that you want from it, and paste that",
    b"{\\rtf": "this is rich text; save it as plain text (in TextEdit: Format, Make Plain Text)",
    b"\xd0\xcf\x11\xe0": "this is an old or locked Office file; save it as .xlsx, CSV or plain text",
    b"<svg": "SVG drawings cannot be read; save it as PNG, JPEG or WebP",
    b"\x1f\x8b": "this file is compressed; unpack it first",
}


class WrongRuleSet(BadInput):
    """The stat blocks are for a rule set other than the one asked for."""


class AmbiguousRuleSet(BadInput):
    """The creatures suit several rule sets, and none was asked for."""


class ImportedCreatures(Struct, frozen=True):
    """These creatures were read from stat blocks or a roster."""

    rules: str
    blocks: tuple[StatBlock, ...]
    warnings: tuple[str, ...] = ()
    """These warnings are about the whole input, and not about one creature."""
    are_heroes: bool = False
    """They came as character sheets, or in a table that looks like a party's."""

    @property
    def records(self) -> tuple[Record, ...]:
        return tuple(block.record for block in self.blocks)


class FoundBattleFile(Struct, frozen=True):
    """The file is an SQLite database, which is for `storage` to open."""

    path: Path


FileContent = ImportedMap | Encounter | ImportedCreatures | FoundBattleFile


def is_sqlite(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_SQLITE)) == _SQLITE


def read_file(
    path: Path, rules: RuleSet | None = None, seed: int = 0, search: GridSearch | None = None
) -> FileContent:
    """Read any supported file. `rules` is for stat blocks and rosters; an encounter or a battle names its
    own.
    """
    with tracking_sources() as sources:
        found = _read_file(path, rules, seed, search)
    if isinstance(found, FoundBattleFile):
        return found
    return replace(found, warnings=(*sources.warnings(), *found.warnings))


def _read_file(path: Path, rules: RuleSet | None, seed: int, search: GridSearch | None) -> FileContent:
    with error_location(path):
        # A battle can be larger than any file that we read whole.
        with suppress(OSError, ValueError):
            if path.is_file() and is_sqlite(path):
                return FoundBattleFile(path)
        data = read_bytes(path)
        for mark, advice in _UNSUPPORTED_FORMATS.items():
            if data.startswith(mark):
                raise BadInput(advice)
        if is_archive(data):
            found = [find_roster(grid, _all_rule_sets()) for grid in workbook_grids(data)]
            if not any(found):
                raise BadInput("no sheet has a row of headings such as Name, HP, AC")
            return _from_rosters([roster for roster in found if roster], rules)
        if imported := read_map(data, path.name):
            return search(imported) if search and imported.grid_guessed else imported
        if len(data) > 4 * limits.PASTED_BYTES:
            raise BadInput(
                f"this is not a map, and other text is limited to {limits.PASTED_BYTES // 2**20} MB"
            )
        try:
            text = decode(data)
        except BadInput as error:
            raise BadInput(f"{error}, and not a map, picture, workbook or battle") from None
        return _from_text(text, rules, path.parent, seed, search)


def read_text(
    text: str, rules: RuleSet | None = None, seed: int = 0
) -> ImportedMap | Encounter | ImportedCreatures:
    """Read pasted text as a map, an encounter, a roster or stat blocks."""
    data = text[: limits.PASTED_BYTES + 1].replace("\0", "").encode("utf-8", "replace")
    check_length(len(data))
    text = with_plain_line_ends(data.decode("utf-8-sig"))
    return read_map(data, "Pasted map") or _from_text(text, rules, None, seed)


def _all_rule_sets() -> list[RuleSet]:
    return list(rule_sets().values())


def _from_text(
    text: str, rules: RuleSet | None, folder: Path | None, seed: int, search: GridSearch | None = None
) -> Encounter | ImportedCreatures:
    text = _without_wrapping(text)
    if not text.strip():
        raise BadInput("there is nothing here but blank space")
    if looks_like_encounter(text):
        return read_encounter(text, folder, seed, search)
    check_length(len(text))
    sets = _all_rule_sets()
    rosters = [roster for grid in text_grids(text) if (roster := find_roster(grid, sets))]
    roster = max(rosters, key=lambda each: max(map(each.fit, sets)), default=None)
    # A sentence that lists `STR, DEX, WIL` looks like headings, so with no Name try stat blocks first.
    is_sure = roster is not None and any(map(roster.has_names, sets))
    if not is_sure and (creatures := _stat_blocks(_BLANK_LINES.sub("\n\n\n", text), rules)):
        return creatures
    if roster is None:
        raise BadInput("no map, encounter, roster or stat block was found in this text")
    return _from_rosters([roster], rules)


def _stat_blocks(text: str, rules: RuleSet | None) -> ImportedCreatures | None:
    parts = split_sheets(text, _all_rule_sets())
    if rules is not None and (blocks := _read_parts(parts, rules)):
        return _from_blocks(rules, blocks, parts)
    read = {each: _read_parts(parts, each) for each in _all_rule_sets() if each is not rules}
    fitting = _best(list(read), lambda each: len(read[each]))
    if not fitting:
        return None
    if rules is not None:
        raise WrongRuleSet(f"these look like stat blocks for {fitting[0].key}, and not for {rules.key}")
    chosen = _only(fitting)
    return _from_blocks(chosen, read[chosen], parts)


def _read_parts(parts: Sequence[Sheet | str], rules: RuleSet) -> list[StatBlock]:
    blocks: list[StatBlock] = []
    for part in parts:
        if isinstance(part, str):
            blocks += map(with_proposed_abilities, rules.read_stat_blocks(part))
        elif rules in part.readings:
            blocks.append(read_sheet(part, rules))
        else:
            blocks += map(with_proposed_abilities, rules.read_stat_blocks(part.text))
    return blocks


def _without_wrapping(text: str) -> str:
    """Remove what a Mac, a terminal or a Markdown page adds to text. Every line keeps its number."""
    text = unicodedata.normalize("NFC", _COLOUR_CODE.sub("", text))
    parts = _FENCE.split(text)
    if len(parts) == 1 or looks_like_encounter(parts[0]):
        return text
    for place in range(1, len(parts), 2):
        if looks_like_encounter(parts[place]):
            return "\n" * sum(part.count("\n") for part in parts[:place]) + parts[place]
    return "".join(parts)


def _from_blocks(
    rules: RuleSet, blocks: Sequence[StatBlock], parts: Sequence[Sheet | str]
) -> ImportedCreatures:
    for record, _ in blocks:
        with error_location(record.get("name", "a stat block")):
            read_creature(rules, own_fields(record), rules.scale)
    sheets = sum(isinstance(part, Sheet) and rules in part.readings for part in parts)
    return ImportedCreatures(rules.key, tuple(blocks), are_heroes=sheets == len(blocks))


def _from_rosters(rosters: Sequence[Roster], rules: RuleSet | None) -> ImportedCreatures:
    fitting = _best(_all_rule_sets(), lambda each: sum(roster.fit(each) for roster in rosters))
    rules = rules or _only(fitting)
    blocks: list[StatBlock] = []
    warnings = (
        [] if rules in fitting else [f"The headings suit {fitting[0].title} better than {rules.title}."]
    )
    for roster in rosters:
        with error_location(f"sheet {roster.sheet}") if roster.sheet else nullcontext():
            more, remarks = read_roster(roster, rules)
        blocks += more
        warnings += [f"Sheet {roster.sheet}: {each}" if len(rosters) > 1 else each for each in remarks]
    are_heroes = all(roster.lists_heroes() for roster in rosters)
    return ImportedCreatures(rules.key, tuple(blocks), tuple(warnings), are_heroes)


def _best(sets: Sequence[RuleSet], score: Callable[[RuleSet], int]) -> list[RuleSet]:
    most = max(map(score, sets))
    return [rules for rules in sets if most and score(rules) == most]


def _only(fitting: Sequence[RuleSet]) -> RuleSet:
    if len(fitting) > 1:
        raise AmbiguousRuleSet(
            f"this could be for {' or '.join(each.key for each in fitting)}; say which with --rules"
        )
    return fitting[0]
