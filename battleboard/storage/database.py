"""SQLite connections as battles need them: synced, copied whole, and claimed by one writer."""

import getpass
import os
import shutil
import sqlite3
import tempfile
import zlib
from contextlib import closing, suppress
from pathlib import Path

from battleboard.errors import BadInput
from battleboard.formats.saving import draft_beside, sync


def connect(path: Path | None, mode: str = "rw") -> sqlite3.Connection:
    """With no path, one in memory. WAL is avoided: a copied or synced file must be whole by itself."""
    target = ":memory:" if path is None else f"{_uri(path)}?mode={mode}"
    database = sqlite3.connect(target, uri=True, timeout=10, isolation_level=None, check_same_thread=False)
    # Without this, a commit on macOS gets no further than the drive's cache. Other systems ignore it.
    database.execute("PRAGMA fullfsync = ON")
    return database


def _uri(path: Path) -> str:
    # SQLite takes a Windows share as a path with an empty authority.
    return "file://" + ("" if (rest := path.absolute().as_uri()[7:]).startswith("/") else "//") + rest


def connect_to_read(path: Path) -> sqlite3.Connection:
    """Never writes. A journal left by a crash is rolled back on a copy."""
    database = connect(path, "ro")
    try:
        database.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        database.close()
        if error.sqlite_errorname != "SQLITE_READONLY_ROLLBACK":
            raise
        with tempfile.TemporaryDirectory() as folder:
            for ending in ("", "-journal"):
                shutil.copyfile(f"{path}{ending}", Path(folder, f"copy{ending}"))
            with closing(connect(Path(folder, "copy"))) as mended:
                return in_memory(mended)
    return database


def in_memory(source: sqlite3.Connection) -> sqlite3.Connection:
    database = connect(None)
    try:
        source.backup(database)
    except sqlite3.Error:
        database.close()
        raise
    return database


def copy_to(source: sqlite3.Connection, path: Path) -> None:
    """The file appears whole, or is left as it was."""
    partial = draft_beside(path)
    try:
        with closing(connect(partial, "rwc")) as copy:
            # A few pages at a time, so that a backup on another thread never holds up a step.
            source.backup(copy, pages=512, sleep=0.01)
        Path(f"{path}-journal").unlink(missing_ok=True)
        partial.replace(path)
        _sync_folder(path.parent)
    finally:
        with suppress(OSError):
            partial.unlink(missing_ok=True)


def _sync_folder(folder: Path) -> None:
    """The new name must outlast a power cut before the old file is removed. Windows cannot be asked."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            sync(handle)
        finally:
            os.close(handle)


def identity(path: Path) -> tuple[int, int]:
    status = path.stat()
    # Some network drives give Windows no number for a file.
    return status.st_dev, status.st_ino or zlib.crc32(bytes(path.resolve()))


class InUse(BadInput):
    """Another Battleboard has the battle open."""


class Claim:
    """Says that a battle is open for writing, until it is released or the process ends, however it ends.

    It is a lock on an empty database of its own, so that the battle itself stays free to be read and copied.
    """

    def __init__(self, battle: Path) -> None:
        self._lock: sqlite3.Connection | None = None
        device, inode = identity(battle)
        try:
            self._path = Path(tempfile.gettempdir(), f"battleboard-{getpass.getuser()}-{device}-{inode}.lock")
            self._lock = sqlite3.connect(self._path, timeout=0, isolation_level=None, check_same_thread=False)
            self._lock.execute("PRAGMA journal_mode = OFF")
            self._lock.execute("BEGIN EXCLUSIVE")
        except (sqlite3.Error, OSError, KeyError, ImportError) as error:
            if self._lock is not None:
                self._lock.close()
            self._lock = None
            # Any other failure, such as a full disk, must not keep a GM from their battle.
            if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
                raise InUse("this battle is open in another Battleboard. Close it there first") from None

    def release(self) -> None:
        if self._lock is not None:
            self._lock.close()
            self._lock = None
            with suppress(OSError):
                self._path.unlink()
