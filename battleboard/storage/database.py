"""SQLite connections as battles need them: synced, and copied whole."""

import shutil
import sqlite3
import tempfile
import zlib
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from battleboard.formats.file_writing import atomic_write, remove


def connect(path: Path | None, mode: str = "rw") -> sqlite3.Connection:
    """Connect to a file, or with no path to memory. WAL is not used, so a copied file is whole by itself."""
    target = ":memory:" if path is None else f"{_uri(path)}?mode={mode}"
    database = sqlite3.connect(target, uri=True, timeout=10, isolation_level=None, check_same_thread=False)
    # Without this, a commit on macOS gets no further than the drive's cache. Other systems ignore it.
    database.execute("PRAGMA fullfsync = ON")
    return database


def _uri(path: Path) -> str:
    # SQLite takes a Windows share as a path with an empty authority.
    return "file://" + ("" if (rest := path.absolute().as_uri()[7:]).startswith("/") else "//") + rest


def connect_to_read(path: Path) -> sqlite3.Connection:
    """Connect without ever writing. A journal left by a crash is rolled back on a copy."""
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


def copy_to(
    source: sqlite3.Connection, path: Path, amend: Callable[[sqlite3.Connection], None] | None = None
) -> None:
    """The file appears whole, or is left as it was. `amend` changes the copy before it appears."""
    with atomic_write(path) as draft:
        with closing(connect(draft, "rwc")) as copy:
            # A draft that fails is thrown away, and one that succeeds is synced once, as a whole.
            copy.execute("PRAGMA journal_mode = OFF")
            copy.execute("PRAGMA synchronous = OFF")
            # A few pages at a time, so that a backup on another thread never holds up a step.
            source.backup(copy, pages=512, sleep=0.01)
            if amend is not None:
                amend(copy)
        remove(Path(f"{path.resolve()}-journal"))


def has_same_bytes(database: sqlite3.Connection, path: Path) -> bool:
    """Return whether the file now at `path` is identical to the one that the connection has open."""
    try:
        size = database.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        return size.fetchone()[0] == path.stat().st_size and database.serialize() == path.read_bytes()
    except (sqlite3.Error, OSError):
        return False


def identity(path: Path) -> tuple[int, int]:
    status = path.stat()
    # Some network drives give Windows no number for a file.
    return status.st_dev, status.st_ino or zlib.crc32(bytes(path.resolve()))
