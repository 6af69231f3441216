"""Storing the facts of each step: every field of Step but its label, battle and log lines."""

import logging
import sqlite3
import zlib
from collections.abc import Iterable
from functools import cache
from typing import Any, get_type_hints

from msgspec import Raw, msgpack
from msgspec.structs import replace

from battleboard.core.command import Command
from battleboard.core.step import Revision, Step, StepInput
from battleboard.storage.pieces import PieceReader, PieceWriter
from battleboard.storage.stored_types import StoredType, changed_fields, split_entries, stored_type

_STORED_ELSEWHERE = ("label", "battle", "lines")


def replace_from(database: sqlite3.Connection, writer: PieceWriter, number: int, step: Step) -> None:
    """Write a step's facts, in place of those of that step and all after it."""
    database.execute("DELETE FROM facts WHERE step >= ?", (number,))
    facts = {}
    for name, value in changed_fields(step).items():
        if name not in _STORED_ELSEWHERE:
            try:
                facts[name] = Raw(msgpack.encode(_with_commands_packed(writer, value)))
            except (TypeError, OverflowError, UnicodeError) as error:
                # A command may hold a number too large to store. The step itself must still be saved.
                logging.getLogger(__name__).warning(
                    "Step %d is saved without its %s: %s", number, name, error
                )
    if facts:
        row = number, bool(step.revisions), zlib.compress(msgpack.encode(facts))
        database.execute("INSERT INTO facts VALUES (?, ?, ?)", row)


def read(database: sqlite3.Connection, number: int, names: Iterable[str] | None = None) -> dict[str, Any]:
    """Return these facts of a step, or all of them, by field name. Any at its default is left out."""
    row = database.execute("SELECT data FROM facts WHERE step = ?", (number,)).fetchone()
    stored = split_entries(zlib.decompress(row[0])) if row else {}
    reader, types = PieceReader(database), _fact_types()
    wanted = types if names is None else names
    return {name: reader.unpack(bytes(stored[name]), types[name]).value for name in wanted if name in stored}


def corrections(database: sqlite3.Connection, start: int, stop: int) -> list[int]:
    query = "SELECT step FROM facts WHERE corrects AND step >= ? AND step < ? ORDER BY step"
    return [number for (number,) in database.execute(query, (start, stop))]


def _with_commands_packed(writer: PieceWriter, value: Any) -> Any:
    """Only commands are cut into pieces, as they may carry terrain. Dice and events compress better whole."""
    if isinstance(value, Command):
        return Raw(writer.pack(value).data)
    if isinstance(value, StepInput | Revision):
        fields = changed_fields(value).items()
        return replace(value, **{name: _with_commands_packed(writer, each) for name, each in fields})
    if type(value) is tuple:
        return tuple(_with_commands_packed(writer, each) for each in value)
    return value


@cache
def _fact_types() -> dict[str, StoredType]:
    hints = get_type_hints(Step, localns={"Command": Command})
    return {
        name: stored_type(hints[name]) for name in Step.__struct_fields__ if name not in _STORED_ELSEWHERE
    }
