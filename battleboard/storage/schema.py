"""The battle file's tables, its format version, and the upgrades from older versions."""

import sqlite3
from collections.abc import Callable

from battleboard.errors import BadInput

APPLICATION_ID = int.from_bytes(b"BtlB")
FORMAT = 1

UPGRADES: dict[int, Callable[[sqlite3.Connection], None]] = {}
"""Each upgrade is keyed by the version that it starts from. It must use raw data, and not today's classes."""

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


class DamagedBattle(BadInput):
    """The file is or was a battle file, but cannot be read."""


def create(database: sqlite3.Connection) -> None:
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    database.execute(f"PRAGMA user_version = {FORMAT}")
    for table in _TABLES:
        database.execute(table)


def version_of(database: sqlite3.Connection) -> int:
    """Return a file's format version, or raise an error if this program cannot open it."""
    if database.execute("PRAGMA page_count").fetchone()[0] == 0:
        raise DamagedBattle("this battle is damaged: the file is empty")
    if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise BadInput("this is some other program's database, not a battle")
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT:
        raise BadInput(
            f"this battle was saved by a newer Battleboard, in format {version}; "
            f"this one reads up to format {FORMAT}. Update Battleboard to open it"
        )
    if version != FORMAT and version not in UPGRADES:
        raise DamagedBattle(f"this battle is damaged: there is no format {version}")
    return version


def upgrade(database: sqlite3.Connection, version: int) -> None:
    """Upgrade to the current format in one transaction, so that a failure changes nothing."""
    with database:
        database.execute("BEGIN IMMEDIATE")
        for start in range(version, FORMAT):
            UPGRADES[start](database)
        database.execute(f"PRAGMA user_version = {FORMAT}")
