"""Telling by their steps whether two files hold the same battle, whatever they are called."""

import sqlite3
from contextlib import closing
from pathlib import Path

from battleboard.storage.database import connect

_FIRST_AND_LAST_STEP = "SELECT * FROM steps WHERE number IN (0, ?) ORDER BY number"
_LOG = "SELECT text FROM lines WHERE step <= ? ORDER BY number"


def first_step(battle: Path) -> object:
    """Return a value that is equal for all copies of one battle, or None if the file cannot be read."""
    try:
        with closing(connect(battle, "ro")) as database:
            return database.execute(_FIRST_AND_LAST_STEP, (0,)).fetchone()
    except (sqlite3.Error, UnicodeError):
        return None


def is_earlier_state(earlier: Path, later: Path) -> bool:
    """Return whether `later` has the first step, last step and log of `earlier`, and both can be read."""
    try:
        with closing(connect(earlier, "ro")) as one, closing(connect(later, "ro")) as other:
            last = one.execute("SELECT max(number) FROM steps").fetchone()
            return last[0] is not None and all(
                one.execute(query, last).fetchall() == other.execute(query, last).fetchall()
                for query in (_FIRST_AND_LAST_STEP, _LOG)
            )
    except (sqlite3.Error, UnicodeError):
        return False
