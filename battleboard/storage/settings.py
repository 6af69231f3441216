"""The user's settings, kept in a JSON file. A damaged file never stops the program from starting."""

import json
import logging
import os
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from battleboard import paths
from battleboard.formats.file_writing import atomic_write, retried

Value = TypeVar("Value")
MOST_RECENT = 12


class RecentBattle(msgspec.Struct, frozen=True):
    path: str
    title: str
    rules: str


class Settings:
    def __init__(self) -> None:
        self._path = paths.home() / "settings.json"
        self._values = self._read()
        self._unsaved: dict[str, Any] = {}

    def _read(self) -> dict[str, Any]:
        try:
            values = json.loads(retried(self._path.read_bytes))
        except (OSError, ValueError, RecursionError):
            return {}
        return values if isinstance(values, dict) else {}

    def get(self, key: str, kind: type[Value], default: Value) -> Value:
        """Return a setting, or the default if it is missing or of the wrong type."""
        try:
            value = msgspec.convert(self._values[key], kind)
        except (KeyError, UnicodeError, msgspec.ValidationError):
            return default
        # Text is often a path, and no system takes one with a NUL.
        return default if isinstance(value, str) and "\0" in value else value

    def set(self, key: str, value: object) -> None:
        plain = msgspec.to_builtins(value)
        if self._values.get(key) == plain:
            return
        self._values[key] = self._unsaved[key] = plain
        # Merge into the file as it is now, since another Battleboard may have changed it.
        text = json.dumps(self._values | self._read() | self._unsaved, indent=2)
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with atomic_write(self._path) as draft:
                draft.write_text(text, encoding="ascii")
            self._unsaved = {}
        except OSError as error:
            logging.getLogger(__name__).warning("Settings were not saved: %s", error)

    def recent(self) -> list[RecentBattle]:
        """Return the recent battles, newest first. Those on an absent drive are remembered but not listed."""
        return [each for each in self.get("recent", list[RecentBattle], []) if os.path.isfile(each.path)]  # noqa: PTH113  (it never raises)

    def note_recent(self, path: Path, title: str, rules: str) -> None:
        latest = RecentBattle(str(path.resolve()), title, rules)
        if self.get("recent", list[RecentBattle], [])[:1] != [latest]:
            known = [
                *Settings().get("recent", list[RecentBattle], []),
                *self.get("recent", list[RecentBattle], []),
            ]
            others = {each.path: each for each in known if each.path != latest.path}
            self.set("recent", [latest, *others.values()][: 2 * MOST_RECENT])
