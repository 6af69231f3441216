"""A battle on disk: its steps, its log, its pictures, and where the GM is among them."""

import sqlite3
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from battleboard.core.battle import Battle
from battleboard.core.log import LogLine, Step, Tone
from battleboard.errors import BadInput, located
from battleboard.storage import backups, schema
from battleboard.storage.database import Claim, connect, connect_to_read, copy_to, identity, in_memory
from battleboard.storage.schema import Damaged
from battleboard.storage.snapshots import Packer

_LINE_COLUMNS = "number, step, text, sums, tone, player_text, player_sums"
_CHANGED = "another program has changed the file"
_LINE_ROWS = list[tuple[int, int, str, str, Tone, str, str]]
_UNREADABLE = (sqlite3.Error, zlib.error, msgspec.MsgspecError, LookupError, ValueError, TypeError)


class Entry(NamedTuple):
    """A log line, with its place in the whole log (from 0) and the step that wrote it."""

    number: int
    step: int
    line: LogLine


class NotSaved(Exception):
    """A write failed, and the file is as it was before. The message is the cause."""


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except _UNREADABLE as error:
        if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_CANTOPEN")):
            raise BadInput(f"this battle cannot be opened: {error}") from None
        raise Damaged(f"this battle is damaged: {error}") from None


class BattleFile:
    """Step 0 is the battle as it was made. `cursor` is the step in play, and `last` the furthest redo."""

    def __init__(self, database: sqlite3.Connection, path: Path | None, claim: Claim | None = None) -> None:
        self.path = path
        self._database = database
        self._claim = claim
        self._identity = None if path is None else identity(path)
        self._packer = Packer(lambda digest: self._one("SELECT data FROM parts WHERE digest = ?", digest))
        self._data_version = self._one("PRAGMA data_version")
        self.last: int = self._one("SELECT coalesce(max(number), -1) FROM steps")
        self.cursor = self._stored_cursor()
        self._in_play = self._snapshot(self.cursor) if self.last >= 0 else b""

    @classmethod
    def in_memory(cls, first: Step, pictures: Mapping[str, bytes] | None = None) -> "BattleFile":
        database = connect(None)
        schema.create(database)
        file = cls(database, None)
        file.append(first)
        file.add_pictures(pictures or {})
        return file

    @classmethod
    def open(cls, path: Path, read_only: bool = False) -> "BattleFile":
        """A file that is refused is left untouched."""
        with located(path):
            if not path.is_file():
                raise BadInput("there is no such file")
            claim = None if read_only else Claim(path)
            database = None
            try:
                with _reading():
                    database = connect_to_read(path) if read_only else connect(path)
                    if (version := schema.version_of(database)) != schema.FORMAT:
                        database = _upgraded(database, version, None if read_only else path)
                    file = cls(database, path, claim)
                    file.battle_at(file.cursor)
            except BaseException:
                if database is not None:
                    database.close()
                if claim is not None:
                    claim.release()
                raise
        return file

    def copy(self, path: Path | None) -> "BattleFile":
        """Everything, in a new file or in memory. This one stays open."""
        self._check_step()
        try:
            if path is None:
                return BattleFile(in_memory(self._database), None)
            if path.exists():
                Claim(path).release()
            path.parent.mkdir(parents=True, exist_ok=True)
            copy_to(self._database, path)
        except (sqlite3.Error, OSError) as error:
            raise NotSaved(_cause(error)) from None
        return BattleFile.open(path)

    def check(self) -> None:
        """Raises NotSaved unless the file is still where it was, and as it was left."""
        try:
            if self.path is not None and (not self.path.exists() or identity(self.path) != self._identity):
                raise NotSaved("the file has been moved, replaced or deleted")
            if self._one("PRAGMA data_version") != self._data_version:
                raise NotSaved(_CHANGED)
        except (OSError, BadInput) as error:
            raise NotSaved(_cause(error)) from None

    def _check_step(self) -> None:
        """A file that was written over where it lay holds some other battle, which must not pass for ours."""
        try:
            if self._snapshot(self.cursor) != self._in_play or self._stored_cursor() != self.cursor:
                raise NotSaved(_CHANGED)
        except BadInput as error:
            raise NotSaved(str(error)) from None

    def close(self) -> None:
        self._database.close()
        if self._claim is not None:
            self._claim.release()

    def __enter__(self) -> "BattleFile":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Reading

    def _one(self, query: str, *values: object) -> Any:
        with _reading():
            row = self._database.execute(query, values).fetchone()
            if row is None:
                raise LookupError("a part of it is missing")
            return row[0]

    def _stored_cursor(self) -> int:
        cursor: int | None = self.recall("cursor", int)
        return self.last if cursor is None else cursor

    def _snapshot(self, number: int) -> Any:
        return self._one("SELECT snapshot FROM steps WHERE number = ?", number)

    def battle_at(self, number: int) -> Battle:
        with _reading():
            return self._packer.unpack(self._snapshot(number))

    def label(self, number: int) -> str:
        return str(self._one("SELECT label FROM steps WHERE number = ?", number))

    def line_count(self, number: int | None = None) -> int:
        """How long the log is after a step: by default, the one in play."""
        number = self.cursor if number is None else number
        possible = "lines BETWEEN 0 AND (SELECT coalesce(max(number) + 1, 0) FROM lines)"
        query = f"SELECT lines FROM steps WHERE number = ? AND {possible}"
        return int(self._one(query, number)) if number >= 0 else 0

    def entries(self, start: int = 0, stop: int | None = None) -> list[Entry]:
        stop = self.line_count() if stop is None else stop
        return self._entries("number >= ? AND number < ? ORDER BY number", start, stop)

    def last_told(self) -> list[list[LogLine]]:
        """Step by step, what the players read: from the last that had a result, and not only headings."""
        told, end = "player_text != '' AND tone != 'quiet' AND number < ?", self.line_count()
        found = self._entries(f"{told} AND tone != 'heading' ORDER BY number DESC LIMIT 1", end)
        start = self.line_count(found[0].step - 1) if found else 0
        entries = self._entries(f"{told} AND number >= ? ORDER BY number", end, start)
        return [[each.line for each in step] for _, step in groupby(entries, lambda each: each.step)]

    def find(self, words: str = "", players: bool = False) -> list[int]:
        """The numbers of the log's lines that hold these words, in any letter case."""
        text = "player_text || ' ' || player_sums" if players else "text || ' ' || sums"
        told = "AND player_text != ''" if players else ""
        with _reading():
            query = f"SELECT number, coalesce({text}, '') FROM lines WHERE number < ? {told} ORDER BY number"
            wanted = words.casefold().split()
            rows = self._database.execute(query, (self.line_count(),))
            return [number for number, line in rows if all(word in line.casefold() for word in wanted)]

    def _entries(self, where: str, *values: object) -> list[Entry]:
        with _reading():
            found = self._database.execute(f"SELECT {_LINE_COLUMNS} FROM lines WHERE {where}", values)
            rows = msgspec.convert(found.fetchall(), _LINE_ROWS)
            return [
                Entry(number, step, LogLine(text, _split(sums), tone, player_text, _split(player_sums)))
                for number, step, text, sums, tone, player_text, player_sums in rows
            ]

    def picture(self, digest: str) -> bytes | None:
        data = self._one("SELECT (SELECT data FROM pictures WHERE digest = ?)", digest)
        return data if isinstance(data, bytes) else None

    def recall(self, key: str, kind: Any) -> Any:
        """Something kept outside the history, or None."""
        data = self._one("SELECT (SELECT value FROM state WHERE key = ?)", key)
        with _reading():
            return None if data is None else msgspec.msgpack.decode(data, type=kind)

    # Writing. Each is one transaction, on disk before it returns.

    def append(self, step: Step) -> None:
        """The steps that had been undone give way to it."""
        number = self.cursor + 1
        with self._writing() as database:
            first_line = self.line_count()
            snapshot, parts = self._packer.pack(step.battle)
            database.execute("DELETE FROM steps WHERE number >= ?", (number,))
            database.execute("DELETE FROM lines WHERE number >= ?", (first_line,))
            row = number, step.label, first_line + len(step.lines), snapshot
            database.execute("INSERT INTO steps VALUES (?, ?, ?, ?)", row)
            database.executemany(
                f"INSERT INTO lines ({_LINE_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)",
                [
                    (
                        n,
                        number,
                        line.text,
                        _joined(line.sums),
                        line.tone,
                        line.player_text,
                        _joined(line.player_sums),
                    )
                    for n, line in enumerate(step.lines, start=first_line)
                ],
            )
            database.executemany("INSERT OR IGNORE INTO parts VALUES (?, ?)", parts.items())
            _keep(database, cursor=number, pending=None)
        self.cursor = self.last = number
        self._in_play = snapshot

    def move_cursor(self, number: int) -> None:
        with self._writing() as database:
            snapshot = self._snapshot(number)
            _keep(database, cursor=number, pending=None)
        self.cursor, self._in_play = number, snapshot

    def add_pictures(self, pictures: Mapping[str, bytes]) -> None:
        with self._writing() as database:
            database.executemany("INSERT OR IGNORE INTO pictures VALUES (?, ?)", pictures.items())

    def remember(self, key: str, value: object) -> None:
        with self._writing() as database:
            _keep(database, **{key: value})

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        try:
            self.check()
            with self._database:
                self._database.execute("BEGIN IMMEDIATE")
                yield self._database
        except BaseException as error:
            self._packer.forget()
            if isinstance(error, sqlite3.Error | OSError | Damaged):
                raise NotSaved(_cause(error)) from None
            raise


def pictures_in(battle: Battle, picture: Callable[[str], bytes | None]) -> dict[str, bytes]:
    """Its maps' art and its portraits, by digest, as far as they can be had."""
    digests = {creature.portrait for each in battle.maps for creature in each.creatures}
    digests |= {each.terrain.picture.digest for each in battle.maps if each.terrain.picture}
    return {digest: data for digest in sorted(digests) if digest and (data := picture(digest))}


def last_good_backup(battle: Path) -> backups.Backup | None:
    for backup in backups.listed(battle):
        with suppress(BadInput), BattleFile.open(backup.path, read_only=True):
            if backups.is_sound(backup.path):
                return backup
    return None


def _upgraded(database: sqlite3.Connection, version: int, path: Path | None) -> sqlite3.Connection:
    """In place, after a backup; or, with no path to write to, on a copy in memory."""
    if path is None:
        with closing(database):
            database = in_memory(database)
    elif backups.make(path, kept_as=f"format-{version}") is None:
        raise BadInput(
            "this battle needs upgrading, and no backup of it could be made first. Is the disk full?"
        )
    schema.upgrade(database, version)
    return database


def _keep(database: sqlite3.Connection, **values: object) -> None:
    for key, value in values.items():
        if value is None:
            database.execute("DELETE FROM state WHERE key = ?", (key,))
        else:
            database.execute(
                "INSERT OR REPLACE INTO state VALUES (?, ?)", (key, msgspec.msgpack.encode(value))
            )


def _joined(sums: tuple[str, ...]) -> str:
    return "\x1e".join(sums)


def _split(sums: str) -> tuple[str, ...]:
    return tuple(sums.split("\x1e")) if sums else ()


def _cause(error: Exception) -> str:
    if isinstance(error, OSError):
        return (error.strerror or str(error)).lower()
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN")):
        return "the file or its folder cannot be written to"
    return "the disk is full" if name == "SQLITE_FULL" else str(error)
