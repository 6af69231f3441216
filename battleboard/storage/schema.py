"""The battle file's tables, its format version, and the upgrades from older versions."""

import sqlite3
from collections.abc import Callable

from battleboard.errors import BadInput

APPLICATION_ID = int.from_bytes(b"BtlB")
FORMAT = 2

_FORMAT_1_TABLES = (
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


def _upgrade_format_1(database: sqlite3.Connection) -> None:
    """Leave the steps as they are, which is quick, and lets a battle recognise its earlier backups."""
    database.execute("CREATE TABLE pieces (hash INTEGER PRIMARY KEY, data BLOB NOT NULL)")
    database.execute(
        "CREATE TABLE facts (step INTEGER PRIMARY KEY, corrects INTEGER NOT NULL, data BLOB NOT NULL)"
    )
    database.execute("CREATE INDEX corrections ON facts (step) WHERE corrects")
    database.execute("ALTER TABLE lines ADD COLUMN other_fields BLOB")
    # One command could wait in format 1. The byte 0x91 makes a msgpack list of that one.
    for (value,) in database.execute(
        "SELECT CAST(value AS BLOB) FROM state WHERE key = 'pending'"
    ).fetchall():
        database.execute(
            "UPDATE state SET key = 'waiting', value = ? WHERE key = 'pending'", (b"\x91" + value,)
        )


UPGRADES: dict[int, Callable[[sqlite3.Connection], None]] = {1: _upgrade_format_1}
"""Each upgrade is keyed by the version that it starts from. It must use raw data, and not today's classes."""


class DamagedBattle(BadInput):
    """The file is or was a battle file, but cannot be read."""


def create(database: sqlite3.Connection) -> None:
    """A new file goes through the upgrades too, so that it has the same tables as an old one."""
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    for table in _FORMAT_1_TABLES:
        database.execute(table)
    upgrade(database, 1)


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


def upgrade(database: sqlite3.Connection, version: int, check: Callable[[], object] = lambda: None) -> None:
    """Upgrade to the current format and `check` it in one transaction, so that a failure changes nothing."""
    with database:
        database.execute("BEGIN IMMEDIATE")
        for start in range(version, FORMAT):
            UPGRADES[start](database)
        check()
        database.execute(f"PRAGMA user_version = {FORMAT}")
