"""Turning a failed read or write into an error that a GM can be shown."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from battleboard.errors import BadInput
from battleboard.storage.schema import DamagedBattle

_UNREADABLE = (sqlite3.Error, zlib.error, msgspec.MsgspecError, LookupError, ValueError, TypeError)


class NotSaved(Exception):
    """A write failed, and the file is as it was before. The message is the cause."""


@contextmanager
def reading() -> Iterator[None]:
    try:
        yield
    except _UNREADABLE as error:
        if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_CANTOPEN")):
            raise BadInput(f"this battle cannot be opened: {error}") from None
        raise DamagedBattle(f"this battle is damaged: {error}") from None


def one_value(database: sqlite3.Connection, query: str, *values: object) -> Any:
    """Return a query's single value. A missing row means that the file is damaged."""
    with reading():
        row = database.execute(query, values).fetchone()
        if row is None:
            raise LookupError("a part of it is missing")
        return row[0]


def cause_of(error: Exception) -> str:
    if isinstance(error, OSError):
        return (error.strerror or str(error)).lower()
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN")):
        return "the file or its folder cannot be written to"
    return "the disk is full" if name == "SQLITE_FULL" else str(error)
