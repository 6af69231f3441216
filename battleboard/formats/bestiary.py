"""Our creatures and ready heroes, searching among them, and reading `6 goblins` as a GM types it."""

import difflib
import random
import re
import tomllib
import unicodedata
from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import cache
from typing import Literal, NamedTuple

from battleboard import limits, paths
from battleboard.core.creature import PARTY
from battleboard.core.dice import parse_dice, roll_faces
from battleboard.core.fields import Record, whole_number
from battleboard.core.ruleset import RuleSet
from battleboard.errors import BadInput, unknown

_READY_PARTY = 4
_LONGEST_TYPED = 500
_NUMBER_WORDS = {
    "a dozen": 12,
    "a pair of": 2,
    **dict.fromkeys(("a", "an", "the"), 1),
    **{word: n for n, word in enumerate(("one", "two", "three", "four", "five", "six"), start=1)},
    **{word: n for n, word in enumerate(("seven", "eight", "nine", "ten", "eleven", "twelve"), start=7)},
    "twenty": 20,
}
_AMOUNT = r"[0-9]*d[0-9]+(?:\s*[+-]\s*[0-9]+)?|[0-9]+(?:[-–][0-9]+)?"
_BEFORE = re.compile(rf"(?:({_AMOUNT})(?:\s*×\s*|\s*[x*]\s+|\s+)|({'|'.join(_NUMBER_WORDS)})\s+)(.+)", re.I)
_AFTER = re.compile(rf"(.+?)(?:(?:\s+x|\s*[×*])\s*({_AMOUNT})|\s*\(x?({_AMOUNT})\))", re.I)
_BETWEEN = re.compile(r"\s*[,;&]\s*(?:and\s+)?|\s+and\s+|\s+\+\s+(?![0-9]+\s*$)", re.I)
_HIDDEN = re.compile(r"^hidden\s+|\s+hidden$", re.I)
# Each (a plural's ending, the singular's), the likeliest first.
_ENDINGS = (
    *(("men", "man"), ("mice", "mouse"), ("lves", "lf"), ("rves", "rf"), ("ieves", "ief"), ("bies", "bie")),
    *(("xies", "xie"), ("ies", "y"), ("ches", "ch"), ("shes", "sh"), ("sses", "ss"), ("xes", "x")),
    *(("ss", "ss"), ("us", "us"), ("s", ""), ("", ""), ("es", ""), ("i", "us"), ("ae", "a")),
)


class Entry(NamedTuple):
    name: str
    records: tuple[Record, ...]
    """Ready for `AddCreatures`. A party has several."""
    kind: Literal["creature", "hero", "party"] = "creature"
    own: bool = False
    """It is from the user's library."""


class Typed(NamedTuple):
    records: tuple[Record, ...]
    plain: tuple[str, ...] = ()
    """The names that nothing matched. Each has a record with the default sheet."""
    suggestions: tuple[str, ...] = ()
    """Known names that are near those."""


def entry_of(name: str, records: Sequence[Record], own: bool = False) -> Entry:
    if len(records) > 1:
        return Entry(name, tuple(records), "party", own)
    return Entry(name, tuple(records), "hero" if records[0].get("side") == PARTY else "creature", own)


@cache
def entries(rules: RuleSet) -> tuple[Entry, ...]:
    """The creatures by name, then the heroes, then the ready party. They are shared: copy before changing."""
    text = paths.resource("bestiary", f"{rules.key}.toml").read_text(encoding="utf-8")
    everyone = [entry_of(record["name"], [record]) for record in tomllib.loads(text)["creature"]]
    heroes = [entry for entry in everyone if entry.kind == "hero"]
    creatures = sorted((entry for entry in everyone if entry.kind != "hero"), key=lambda entry: entry.name)
    return (*creatures, *heroes, entry_of("Party", [hero.records[0] for hero in heroes[:_READY_PARTY]]))


def like(rules: RuleSet, name: str) -> Record:
    """Only from our bestiary, and by its whole name, so that a file means the same everywhere."""
    singles = [entry for entry in entries(rules) if entry.kind != "party"]
    if entry := _named(singles, name):
        return deepcopy(entry.records[0])
    raise unknown("creature", name, [entry.name for entry in singles])


def search(among: Sequence[Entry], text: str) -> list[Entry]:
    """Those that hold every word: by name first, then by anything on their sheets."""
    wanted = [_singulars(word) for word in _words(text)]

    def holds(words: Sequence[str]) -> bool:
        return all(any(word.startswith(forms) for word in words) for forms in wanted)

    def rank(entry: Entry) -> int | None:
        name = _words(entry.name)
        if holds(name):
            return 0 if not wanted or _is_called(entry, wanted) else 1
        if all(any(form in word for word in name for form in forms) for forms in wanted):
            return 2
        return 3 if holds([*name, entry.kind, *_words(_all_text(entry.records))]) else None

    ranked = [(place, entry) for entry in among if (place := rank(entry)) is not None]
    return [entry for _, entry in sorted(ranked, key=lambda pair: pair[0])]


def read_typed(text: str, among: Sequence[Entry], chance: Callable[[], float] = random.random) -> Typed:
    """`6 goblins`, `goblin x6`, `2d4 wolves and an orc`, `party`. An earlier entry wins over a later."""
    text = " ".join(text.split())
    if len(text) > _LONGEST_TYPED:
        raise BadInput("that is too long for a list of creatures")
    # A name may have a comma or an "and" of its own.
    parts = [text] if _named(among, _HIDDEN.sub("", _amount_and_name(text)[1])) else _BETWEEN.split(text)
    records: list[Record] = []
    plain: list[str] = []
    for part in filter(None, parts):
        amount, said = ("1", part) if _named(among, part) else _amount_and_name(part)
        name = _HIDDEN.sub("", said)
        count = _count(amount, chance)
        if entry := _named(among, name) or _begun(among, name):
            found = deepcopy(entry.records)
        elif re.fullmatch(_AMOUNT, name, re.I) or not name.strip(" x×*"):
            raise BadInput(f'"{part}" needs a name after it, as in "6 goblins"')
        else:
            plain.append(_plain_name(name, several=amount != "1"))
            found = ({"name": plain[-1]},)
        extra: Record = ({"count": count} if count > 1 else {}) | ({"hidden": True} if name != said else {})
        records += [record | extra for record in found]
    if not records:
        raise BadInput('type a name, or a number and a name, as in "6 goblins"')
    names = {entry.name.casefold(): entry.name for entry in among}
    near = [names[match] for name in plain for match in difflib.get_close_matches(name.casefold(), names)]
    return Typed(tuple(records), tuple(plain), tuple(dict.fromkeys(near)))


def _amount_and_name(text: str) -> tuple[str, str]:
    if found := _AFTER.fullmatch(text):
        return found[2] or found[3], found[1]
    if found := _BEFORE.fullmatch(text):
        return found[1] or str(_NUMBER_WORDS.get(found[2].casefold(), 1)), found[3]
    return "1", text


def _count(amount: str, chance: Callable[[], float]) -> int:
    if amount.isdecimal():
        return whole_number(amount, 1, limits.CREATURES)
    dice = parse_dice(amount)
    return whole_number(max(1, sum(roll_faces(dice, chance)) + dice.bonus), 1, limits.CREATURES)


def _words(text: str) -> list[str]:
    bare = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", re.sub("['’]", "", bare)) or bare.split()


def _singulars(word: str) -> tuple[str, ...]:
    forms = (word.removesuffix(many) + one for many, one in _ENDINGS if word.endswith(many))
    return tuple(form for form in forms if len(form) > 2 or form == word)


def _is_called(entry: Entry, wanted: Sequence[tuple[str, ...]]) -> bool:
    """In any order, because books write `Rat, Giant`."""
    name = _words(entry.name)
    if len(name) != len(wanted):
        return False
    return all(any(word in forms for forms in wanted) for word in name) and all(
        any(word in forms for word in name) for forms in wanted
    )


def _named(among: Sequence[Entry], name: str) -> Entry | None:
    wanted = [_singulars(word) for word in _words(name)]
    return next((entry for entry in among if wanted and _is_called(entry, wanted)), None)


def _begun(among: Sequence[Entry], name: str) -> Entry | None:
    """The shortest name in which each word typed begins a word: `gob` is a goblin, `rats` a giant rat."""
    typed = _words(name)
    if len("".join(typed)) < 3:
        return None

    def fits(entry: Entry, matches: Callable[[str, tuple[str, ...]], bool]) -> bool:
        return all(any(matches(word, _singulars(each)) for word in _words(entry.name)) for each in typed)

    whole = [entry for entry in among if fits(entry, lambda word, forms: word in forms)]
    begun = whole or [entry for entry in among if fits(entry, str.startswith)]
    return min(begun, key=lambda entry: len(entry.name), default=None)


def _plain_name(name: str, several: bool) -> str:
    start, space, last = name.rpartition(" ")
    name = start + space + _singulars(last)[0] if several else name
    return name[:1].upper() + name[1:]


def _all_text(value: object) -> str:
    if isinstance(value, dict):
        return " ".join(key if item is True else _all_text(item) for key, item in value.items())
    return " ".join(map(_all_text, value)) if isinstance(value, list | tuple) else str(value)
