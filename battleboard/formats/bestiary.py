"""List and search the built-in creatures and preset heroes."""

from collections.abc import Sequence
from copy import deepcopy
from functools import cache
from typing import Literal, NamedTuple

from battleboard.core.creature import PARTY
from battleboard.core.ruleset import RuleSet
from battleboard.core.sheet_fields import Record
from battleboard.errors import unknown_name_error
from battleboard.formats.creature_names import name_matches, word_forms, words_of
from battleboard.rules.presets import bestiary

_PRESET_PARTY_SIZE = 4


class BestiaryEntry(NamedTuple):
    name: str
    records: tuple[Record, ...]
    """These records are ready for `AddCreatures`. A party has several."""
    kind: Literal["creature", "hero", "party"] = "creature"
    own: bool = False
    """The entry is from the user's own library."""


def entry_of(name: str, records: Sequence[Record], own: bool = False) -> BestiaryEntry:
    if len(records) > 1:
        return BestiaryEntry(name, tuple(records), "party", own)
    return BestiaryEntry(name, tuple(records), "hero" if records[0].get("side") == PARTY else "creature", own)


@cache
def bestiary_entries(rules: RuleSet) -> tuple[BestiaryEntry, ...]:
    """Return the creatures by name, then the heroes, then the preset party. Copy one before changing it."""
    everyone = [entry_of(record["name"], [record]) for record in bestiary(rules.key).values()]
    heroes = [entry for entry in everyone if entry.kind == "hero"]
    creatures = sorted((entry for entry in everyone if entry.kind != "hero"), key=lambda entry: entry.name)
    party = BestiaryEntry("Party", tuple(hero.records[0] for hero in heroes[:_PRESET_PARTY_SIZE]), "party")
    return (*creatures, *heroes, party)


def record_named(rules: RuleSet, name: str) -> Record:
    """Return a copy of a built-in record, found by its whole name so that a file means the same
    everywhere.
    """
    singles = [entry for entry in bestiary_entries(rules) if entry.kind != "party"]
    if entry := entry_named(singles, name):
        return deepcopy(entry.records[0])
    raise unknown_name_error("creature", name, [entry.name for entry in singles])


def search(among: Sequence[BestiaryEntry], text: str) -> list[BestiaryEntry]:
    """Return the entries that match every word, with matches by name before matches elsewhere on the
    sheet.
    """
    wanted = word_forms(text)

    def holds(words: Sequence[str]) -> bool:
        return all(any(word.startswith(forms) for word in words) for forms in wanted)

    def rank(entry: BestiaryEntry) -> int | None:
        name = words_of(entry.name)
        if holds(name):
            return 0 if not wanted or name_matches(entry.name, wanted) else 1
        if all(any(form in word for word in name for form in forms) for forms in wanted):
            return 2
        return 3 if holds([*name, entry.kind, *words_of(_all_text(entry.records))]) else None

    ranked = [(place, entry) for entry in among if (place := rank(entry)) is not None]
    return [entry for _, entry in sorted(ranked, key=lambda pair: pair[0])]


def entry_named(among: Sequence[BestiaryEntry], name: str) -> BestiaryEntry | None:
    wanted = word_forms(name)
    return next((entry for entry in among if wanted and name_matches(entry.name, wanted)), None)


def _all_text(value: object) -> str:
    if isinstance(value, dict):
        return " ".join(key if item is True else _all_text(item) for key, item in value.items())
    return " ".join(map(_all_text, value)) if isinstance(value, list | tuple) else str(value)
