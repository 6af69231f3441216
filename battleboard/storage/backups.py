"""Whole copies of a battle, kept in the user's folder and thinned by age."""

import hashlib
import logging
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from battleboard import paths
from battleboard.storage.database import connect, connect_to_read, copy_to

LATEST_KEPT = 5
DAYS_KEPT = 7
WEEKS_KEPT = 4
_STAMP = "%Y%m%d-%H%M%S-%f"


class Backup(NamedTuple):
    path: Path
    made: datetime


def folder_of(battle: Path) -> Path:
    """By the battle's path, since a damaged file cannot say which battle it was."""
    digest = hashlib.sha256(bytes(battle.resolve())).hexdigest()[:10]
    return paths.home() / "backups" / f"{battle.stem[:40]}-{digest}"


def listed(battle: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for path in folder_of(battle).glob("*.battle"):
        try:
            found.append(Backup(path, datetime.strptime(path.stem, _STAMP).replace(tzinfo=UTC)))
        except ValueError:
            continue
    return sorted(found, key=lambda backup: backup.made, reverse=True)


def is_due(battle: Path) -> bool:
    try:
        changed = battle.stat().st_mtime
        return all(backup.made.timestamp() < changed for backup in listed(battle)[:1])
    except OSError:
        return False


def make(battle: Path, kept_as: str = "") -> Path | None:
    """None where it could not be done. One that is `kept_as` a name is never thinned away.

    Safe on another thread while the battle is being played.
    """
    copy = folder_of(battle) / f"{kept_as or datetime.now(UTC).strftime(_STAMP)}.battle"
    try:
        copy.parent.mkdir(parents=True, exist_ok=True)
        with closing(connect_to_read(battle)) as source:
            copy_to(source, copy)
        # A damaged copy must never push out a good one.
        if not is_sound(copy):
            copy.unlink()
            return None
        backups = listed(battle)
        for backup in set(backups) - set(worth_keeping(backups)):
            backup.path.unlink()
    except (sqlite3.Error, OSError) as error:
        logging.getLogger(__name__).warning("No backup of %s: %s", battle, error)
        return None
    return copy


def worth_keeping(newest_first: Sequence[Backup]) -> list[Backup]:
    """The latest few, then the last of each recent day of play, then of each recent week."""
    by_day = {backup.made.date(): backup for backup in reversed(newest_first)}
    by_week = {backup.made.isocalendar()[:2]: backup for backup in reversed(newest_first)}
    days, weeks = list(by_day.values())[-DAYS_KEPT:], list(by_week.values())[-WEEKS_KEPT:]
    kept = {*newest_first[:LATEST_KEPT], *days, *weeks}
    return [backup for backup in newest_first if backup in kept]


def is_sound(path: Path) -> bool:
    try:
        with closing(connect(path, "ro")) as database:
            whole = database.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok"
            return bool(whole and database.execute("SELECT max(number) >= 0 FROM steps").fetchone()[0])
    except sqlite3.Error:
        return False
