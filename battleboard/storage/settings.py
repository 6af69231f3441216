"""The user's settings: a JSON file whose damage never stops the launch."""

import logging
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from battleboard import paths

Value = TypeVar("Value")
MOST_RECENT = 12


class Recent(msgspec.Struct, frozen=True):
    path: str
    title: str
    rules: str


class Settings:
    def __init__(self) -> None:
        self._path = paths.home() / "settings.json"
        try:
            self._values = msgspec.json.decode(self._path.read_bytes(), type=dict[str, Any])
        except (OSError, ValueError, RecursionError, msgspec.DecodeError):
            self._values = {}

    def get(self, key: str, kind: type[Value], default: Value) -> Value:
        """The default stands in for a value that is missing or of the wrong shape."""
        try:
            return msgspec.convert(self._values[key], kind)
        except (KeyError, msgspec.ValidationError):
            return default

    def set(self, key: str, value: object) -> None:
        plain = msgspec.to_builtins(value)
        if self._values.get(key) == plain:
            return
        self._values[key] = plain
        partial = self._path.with_suffix(".part")
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            partial.write_bytes(msgspec.json.format(msgspec.json.encode(self._values)))
            partial.replace(self._path)
        except (OSError, UnicodeError) as error:
            logging.getLogger(__name__).warning("Settings were not saved: %s", error)

    def recent(self) -> list[Recent]:
        """Newest first. Those on a drive that is away are remembered, and not listed."""
        return [each for each in self.get("recent", list[Recent], []) if Path(each.path).is_file()]

    def note_recent(self, path: Path, title: str, rules: str) -> None:
        latest = Recent(str(path.resolve()), title, rules)
        others = [each for each in self.get("recent", list[Recent], []) if each.path != latest.path]
        self.set("recent", [latest, *others][: 2 * MOST_RECENT])
