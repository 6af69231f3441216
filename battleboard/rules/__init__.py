"""The installed rule sets, found through entry points and imported when they are first wanted.

An entry point is named with a rule set's key. It leads to a module that has `RULES`, the rule set, and
`DATA`, the folder of its data files. Ours are registered in pyproject.toml, as any other package's are.
"""

from __future__ import annotations

from contextlib import suppress
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from battleboard.errors import BadInput, unknown_name_error
from battleboard.paths import resource
from battleboard.rules.built_in import BUILT_IN, Summary

if TYPE_CHECKING:
    from battleboard.core.ruleset import RuleSet

ENTRY_POINT_GROUP = "battleboard.rule_sets"
RULE_SETS = tuple(BUILT_IN)
"""The keys of the built-in rule sets, in the order in which they are offered."""

_DATA_FOLDERS = ("bestiary", "effects", "encounters", "solo")


class _Loaded(NamedTuple):
    rules: RuleSet
    data: Path


def rule_set(key: str) -> RuleSet:
    """Return a rule set by its key, as a person might type it."""
    tidy = key if key in _registered() else "-".join(key.lower().replace("_", " ").split())
    if tidy not in _registered():
        error = unknown_name_error("rule set", key, _registered())
        raise BadInput(f"{error} (no package with that rule set is installed)")
    return _load(tidy).rules


def rule_sets() -> dict[str, RuleSet]:
    """Return every rule set that works, by key, with the built-in ones first."""
    working = {}
    for key in _registered():
        with suppress(BadInput):
            working[key] = rule_set(key)
    return working


def summaries() -> dict[str, Summary]:
    """Return the title and blurb of each of `rule_sets()`. This imports only those of other packages."""
    working = {}
    for key in _registered():
        with suppress(BadInput):
            working[key] = _summary(key)
    return working


def loading_errors() -> list[str]:
    """Return a message for each registered rule set that cannot be used."""
    errors = []
    for key, entries in _registered().items():
        try:
            _summary(key)
        except BadInput as error:
            errors.append(str(error))
        errors += [
            f'the rule set "{key}" from {_package(each)} is ignored, as {_package(entries[0])} has that key'
            for each in entries[1:]
        ]
    return errors


def data_file(folder: str, key: str) -> Path:
    """Return the path of a rule set's bestiary, effects, equipment, sample encounter or solo table."""
    return (resource() if _is_built_in(key) else _load(key).data) / folder / f"{key}.toml"


def _summary(key: str) -> Summary:
    if _is_built_in(key):
        return BUILT_IN[key]
    rules = rule_set(key)
    return Summary(rules.title, rules.blurb)


def _is_built_in(key: str) -> bool:
    return key in BUILT_IN and any(map(_is_ours, _registered()[key]))


def _is_ours(entry: EntryPoint) -> bool:
    return entry.module.startswith(f"{__name__}.")


@cache
def _registered() -> dict[str, list[EntryPoint]]:
    """Ours come first, so that no package can take over the key under which a user's battles are stored."""
    found: dict[str, list[EntryPoint]] = {key: [] for key in RULE_SETS}
    entries = entry_points(group=ENTRY_POINT_GROUP)
    for entry in sorted(entries, key=lambda each: (not _is_ours(each), each.name, each.value)):
        found.setdefault(entry.name, []).append(entry)
    return found


@cache
def _load(key: str) -> _Loaded:
    if not _registered()[key]:
        raise BadInput(
            f'the rule set "{key}" is not registered, because Battleboard was updated without being '
            "installed again; run `python3 packaging/bootstrap.py run`, or `pip install` it"
        )
    entry = _registered()[key][0]
    try:
        module = entry.load()
        return _checked(key, _Loaded(module.RULES, Path(module.DATA)))
    except Exception as error:  # Another package's code can fail in any way, and must not stop the program.
        cause = error if isinstance(error, BadInput) else f"{type(error).__name__}: {error}"
        raise BadInput(f'the rule set "{key}" from {_package(entry)} cannot be loaded: {cause}') from error


def _checked(key: str, loaded: _Loaded) -> _Loaded:
    from battleboard.core.ruleset import RuleSet  # The start page lists the rule sets without it.

    if not isinstance(loaded.rules, RuleSet):
        raise BadInput("its RULES is not an instance of RuleSet")
    for name in RuleSet.__annotations__:
        if not hasattr(loaded.rules, name):
            raise BadInput(f"its RULES has no `{name}`")
    if loaded.rules.key != key:
        raise BadInput(f'its RULES has another key, "{loaded.rules.key}"')
    for folder in _DATA_FOLDERS:
        if not (loaded.data / folder / f"{key}.toml").is_file():
            raise BadInput(f"its DATA folder has no {folder}/{key}.toml")
    return loaded


def _package(entry: EntryPoint) -> str:
    return entry.dist.name if entry.dist else entry.module
