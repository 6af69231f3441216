"""Our creatures and ready heroes, and searching among them."""

from collections.abc import Sequence
from copy import deepcopy
from functools import cache
from typing import Literal, NamedTuple

from battleboard.core.creature import PARTY
from battleboard.core.fields import Record
from battleboard.core.ruleset import RuleSet
from battleboard.errors import unknown
from battleboard.formats.creature_names import forms_of, is_called, words_of
from battleboard.rules.presets import bestiary

_READY_PARTY = 4


class Entry(NamedTuple):
    name: str
    records: tuple[Record, ...]
    """Ready for `AddCreatures`. A party has several."""
    kind: Literal["creature", "hero", "party"] = "creature"
    own: bool = False
    """It is from the user's library."""


def entry_of(name: str, records: Sequence[Record], own: bool = False) -> Entry:
    if len(records) > 1:
        return Entry(name, tuple(records), "party", own)
    return Entry(name, tuple(records), "hero" if records[0].get("side") == PARTY else "creature", own)


@cache
def entries(rules: RuleSet) -> tuple[Entry, ...]:
    """The creatures by name, then the heroes, then the ready party. They are shared: copy before changing."""
    everyone = [entry_of(record["name"], [record]) for record in bestiary(rules.key).values()]
    heroes = [entry for entry in everyone if entry.kind == "hero"]
    creatures = sorted((entry for entry in everyone if entry.kind != "hero"), key=lambda entry: entry.name)
    party = Entry("Party", tuple(hero.records[0] for hero in heroes[:_READY_PARTY]), "party")
    return (*creatures, *heroes, party)


def like(rules: RuleSet, name: str) -> Record:
    """Only from our bestiary, and by its whole name, so that a file means the same everywhere."""
    singles = [entry for entry in entries(rules) if entry.kind != "party"]
    if entry := named(singles, name):
        return deepcopy(entry.records[0])
    raise unknown("creature", name, [entry.name for entry in singles])


def search(among: Sequence[Entry], text: str) -> list[Entry]:
    """Those that hold every word: by name first, then by anything on their sheets."""
    wanted = forms_of(text)

    def holds(words: Sequence[str]) -> bool:
        return all(any(word.startswith(forms) for word in words) for forms in wanted)

    def rank(entry: Entry) -> int | None:
        name = words_of(entry.name)
        if holds(name):
            return 0 if not wanted or is_called(entry.name, wanted) else 1
        if all(any(form in word for word in name for form in forms) for forms in wanted):
            return 2
        return 3 if holds([*name, entry.kind, *words_of(_all_text(entry.records))]) else None

    ranked = [(place, entry) for entry in among if (place := rank(entry)) is not None]
    return [entry for _, entry in sorted(ranked, key=lambda pair: pair[0])]


def named(among: Sequence[Entry], name: str) -> Entry | None:
    wanted = forms_of(name)
    return next((entry for entry in among if wanted and is_called(entry.name, wanted)), None)


def _all_text(value: object) -> str:
    if isinstance(value, dict):
        return " ".join(key if item is True else _all_text(item) for key, item in value.items())
    return " ".join(map(_all_text, value)) if isinstance(value, list | tuple) else str(value)
