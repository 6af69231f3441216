"""Storing the commands that wait on a question, so that they can be resumed after a restart."""

import sqlite3
from collections.abc import Sequence

from msgspec import Raw, Struct

from battleboard.core.command import Command
from battleboard.core.pending_command import PendingCommand
from battleboard.core.table import Answer
from battleboard.core.table_record import NOTHING_RECORDED, TableRecord
from battleboard.storage.pieces import PieceReader, PieceWriter
from battleboard.storage.stored_types import stored_type

WAITING = "waiting"
"""Their key in a battle file."""


class WaitingCommand(Struct, frozen=True, array_like=True):
    """What is needed to run a command as far as its question again."""

    command: Command
    answers: tuple[Answer, ...]
    kept: TableRecord = NOTHING_RECORDED


def packed(database: sqlite3.Connection, waiting: Sequence[PendingCommand]) -> object:
    """Return the value to store, or None if nothing waits."""
    writer = PieceWriter(database)
    return [(Raw(writer.pack(each.command).data), each.answers, each.kept) for each in waiting] or None


def unpacked(database: sqlite3.Connection, stored: Raw) -> tuple[WaitingCommand, ...]:
    kind = stored_type(tuple[WaitingCommand, ...])
    waiting: tuple[WaitingCommand, ...] = PieceReader(database).unpack(bytes(stored), kind).value
    return waiting
