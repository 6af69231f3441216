"""The battle file's tables, its format version, and the way up from each older one."""

import sqlite3
from collections.abc import Callable

from battleboard.errors import BadInput

APPLICATION_ID = int.from_bytes(b"BtlB")
FORMAT = 1

UPGRADES: dict[int, Callable[[sqlite3.Connection], None]] = {}
"""By the version that each starts from. They work on raw data, and never on today's classes."""

_TABLES = (
    """CREATE TABLE steps (
        number INTEGER PRIMARY KEY, label TEXT NOT NULL, lines INTEGER NOT NULL, snapshot BLOB NOT NULL)""",
    """CREATE TABLE lines (
        number INTEGER PRIMARY KEY, step INTEGER NOT NULL, text TEXT NOT NULL, sums TEXT NOT NULL,
        tone TEXT NOT NULL, player_text TEXT NOT NULL, player_sums TEXT NOT NULL)""",
    "CREATE INDEX told ON lines (number) WHERE player_text != ''",
    "CREATE TABLE parts (digest TEXT PRIMARY KEY, data BLOB NOT NULL)",
    "CREATE TABLE pictures (digest TEXT PRIMARY KEY, data BLOB NOT NULL)",
    "CREATE TABLE state (key TEXT PRIMARY KEY, value BLOB NOT NULL)",
)


class Damaged(BadInput):
    """It is a battle file, or was one, and cannot be read."""


def create(database: sqlite3.Connection) -> None:
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    database.execute(f"PRAGMA user_version = {FORMAT}")
    for table in _TABLES:
        database.execute(table)


def version_of(database: sqlite3.Connection) -> int:
    """The format of a file that this version can open."""
    if database.execute("PRAGMA page_count").fetchone()[0] == 0:
        raise Damaged("this battle is damaged: the file is empty")
    if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise BadInput("this is some other program's database, not a battle")
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT:
        raise BadInput(
            f"this battle was saved by a newer Battleboard, in format {version}; "
            f"this one reads up to format {FORMAT}. Update Battleboard to open it"
        )
    if version != FORMAT and version not in UPGRADES:
        raise Damaged(f"this battle is damaged: there is no format {version}")
    return version


def upgrade(database: sqlite3.Connection, version: int) -> None:
    """All the way, or not at all."""
    with database:
        database.execute("BEGIN IMMEDIATE")
        for start in range(version, FORMAT):
            UPGRADES[start](database)
        database.execute(f"PRAGMA user_version = {FORMAT}")
