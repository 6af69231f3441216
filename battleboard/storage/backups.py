"""Whole copies of a battle, kept in the user's folder and thinned by age."""

import glob
import hashlib
import logging
import shutil
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from datetime import UTC, datetime
from itertools import dropwhile
from pathlib import Path
from typing import NamedTuple

from battleboard import paths
from battleboard.formats.file_writing import atomic_write, remove
from battleboard.storage.database import connect, connect_to_read, copy_to
from battleboard.storage.history import first_step, is_earlier_state

LATEST_KEPT = 5
DAYS_KEPT = 7
WEEKS_KEPT = 4
_DIGITS = 10
_STAMP = "%Y%m%d-%H%M%S-%f"


class Backup(NamedTuple):
    path: Path
    made: datetime


def folder_of(battle: Path) -> Path:
    """Return a battle's backup folder. It goes by path, since a damaged file cannot say which battle it
    was.
    """
    digest = hashlib.sha256(bytes(battle.resolve())).hexdigest()[:_DIGITS]
    return paths.home() / "backups" / f"{battle.stem[:40]}-{digest}"


def listed(battle: Path) -> list[Backup]:
    """Return a battle's backups, newest first."""
    return _in_folders([folder_of(battle)])


def of_same_name(battle: Path) -> list[Backup]:
    """Return the backups of any battle with this file name, for one too damaged to be recognised."""
    if battle.suffix != ".battle":
        return []
    own = folder_of(battle)
    return _in_folders(own.parent.glob(glob.escape(own.name[:-_DIGITS]) + "?" * _DIGITS))


def inherit(battle: Path) -> None:
    """Give a battle that was moved, renamed or copied the backups that were made at its earlier paths.

    From each other folder it takes the newest backup that is part of its own history, and all before that.
    So a copy gets nothing that was played in the original after they parted, and neither thins the other's.
    """
    own = folder_of(battle)
    try:
        had, first = listed(battle), first_step(battle)
        found = {backup.made: backup for backup in had}
        for folder in set(own.parent.glob("*")) - {own}:
            theirs = _in_folders([folder])
            # Most folders are another battle's, and their two ends are enough to show it.
            if all(first_step(each.path) != first for each in {*theirs[:1], *theirs[-1:]}):
                continue
            for backup in dropwhile(lambda each: not is_earlier_state(each.path, battle), theirs):
                found.setdefault(backup.made, backup)
        for backup in set(worth_keeping([found[made] for made in sorted(found, reverse=True)])) - set(had):
            own.mkdir(exist_ok=True)
            _link_or_copy(backup.path, own / backup.path.name)
    except OSError as error:
        logging.getLogger(__name__).warning("Earlier backups of %s were not gathered: %s", battle, error)


def _link_or_copy(source: Path, path: Path) -> None:
    """A backup never changes, so a hard link serves, and takes no room. Not every drive has them."""
    try:
        path.hardlink_to(source)
    except OSError:
        with atomic_write(path) as draft:
            shutil.copyfile(source, draft)


def _in_folders(folders: Iterable[Path]) -> list[Backup]:
    found = []
    for path in (path for folder in folders for path in folder.glob("*.battle")):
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
    """Back up a battle, and return the copy's path, or None on failure.

    A copy that is `kept_as` a name is never deleted. This is safe on another thread during play.
    """
    copy = folder_of(battle) / f"{kept_as or datetime.now(UTC).strftime(_STAMP)}.battle"
    try:
        copy.parent.mkdir(parents=True, exist_ok=True)
        with closing(connect_to_read(battle)) as source:
            copy_to(source, copy)
        # A damaged copy must never push out a good one.
        if not is_sound(copy):
            remove(copy)
            return None
        backups = listed(battle)
        for backup in set(backups) - set(worth_keeping(backups)):
            remove(backup.path)
    except (sqlite3.Error, OSError) as error:
        logging.getLogger(__name__).warning("No backup of %s: %s", battle, error)
        return None
    return copy


def worth_keeping(newest_first: Sequence[Backup]) -> list[Backup]:
    """Return the latest few backups, and the last of each recent day and week of play."""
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
