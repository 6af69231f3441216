"""A battle's file: its steps, its log, its pictures, and the current place in its undo history."""

import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec

from battleboard.core.battle import Battle
from battleboard.core.command import Command
from battleboard.core.log import LogLine
from battleboard.core.pending_command import PendingCommand
from battleboard.core.pictures_in_use import picture_digests
from battleboard.core.step import Revision, Step, StepInput
from battleboard.errors import BadInput, error_location
from battleboard.player_events import PlayerEvent
from battleboard.storage import backups, log_table, schema, step_facts, waiting_commands
from battleboard.storage.database import (
    connect,
    connect_to_read,
    copy_to,
    has_same_bytes,
    identity,
    in_memory,
)
from battleboard.storage.errors import NotSaved, cause_of, one_value, reading
from battleboard.storage.lock import BattleLock
from battleboard.storage.log_table import LogEntry
from battleboard.storage.pieces import PieceWriter
from battleboard.storage.schema import DamagedBattle
from battleboard.storage.snapshots import SnapshotCodec
from battleboard.storage.waiting_commands import WAITING, WaitingCommand
from battleboard.storage.watch_record import WATCH_RECORD, WatchRecord

_CHANGED = "another program has changed the file"
_READ_ONLY = "the file is open only for reading"


class BattleFile:
    """An open battle file. Step 0 is the new battle, `cursor` the current step, and `last` the furthest
    redo.
    """

    def __init__(
        self, database: sqlite3.Connection, path: Path | None, lock: BattleLock | None = None
    ) -> None:
        self.path = path
        self._database = database
        self._lock = lock
        self._identity = None if path is None else identity(path)
        self._codec = SnapshotCodec()
        self._not_upgraded = ""
        """If an older file could not be upgraded, this says why, and the database is a copy in memory."""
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
        """Open a battle file. A file that is refused is left untouched."""
        with error_location(path):
            if not path.is_file():
                raise BadInput("there is no such file")
            lock = None if read_only else BattleLock(path)
            database = None
            try:
                with reading():
                    database = connect_to_read(path) if read_only else connect(path)
                    version, problem = schema.version_of(database), ""
                    # Without this, a power cut could bring back the journal, and undo a step already shown.
                    database.execute("PRAGMA synchronous = EXTRA")
                    if version != schema.FORMAT:
                        problem = _READ_ONLY if read_only else _upgrade_in_place(database, version, path)
                    if problem:
                        with closing(database):
                            database = in_memory(database)
                        schema.upgrade(database, version)
                    file = cls(database, path, lock)
                    file._not_upgraded = problem
                    file.battle_at(file.cursor)
            except BaseException:
                if database is not None:
                    database.close()
                if lock is not None:
                    lock.release()
                raise
        return file

    def copy(self, path: Path | None, state: Mapping[str, object] | None = None) -> "BattleFile":
        """Everything, in a new file or in memory. This one stays open. A new file also remembers `state`."""
        self._check_step()
        try:
            if path is None:
                return BattleFile(in_memory(self._database), None)
            if path.exists():
                BattleLock(path).release()
            path.parent.mkdir(parents=True, exist_ok=True)
            copy_to(self._database, path, lambda copy: _keep(copy, **(state or {})))
        except (sqlite3.Error, OSError) as error:
            raise NotSaved(cause_of(error)) from None
        return BattleFile.open(path)

    def check(self) -> None:
        """Raise NotSaved unless the file is still where it was, and unchanged by any other program."""
        try:
            if self._one("PRAGMA data_version") != self._data_version:
                raise NotSaved(_CHANGED)
            if self.path is not None and (not self.path.exists() or identity(self.path) != self._identity):
                if not has_same_bytes(self._database, self.path):
                    raise NotSaved("the file has been moved, replaced or deleted")
                self._reopen(self.path)
        except (OSError, BadInput) as error:
            raise NotSaved(cause_of(error)) from None

    def _reopen(self, path: Path) -> None:
        """Take up an identical file that has been put in this one's place, as sync clients do."""
        fresh = BattleFile.open(path)
        self.close()
        self._database, self._lock = fresh._database, fresh._lock
        self._identity, self._data_version = fresh._identity, fresh._data_version
        self._not_upgraded = fresh._not_upgraded

    def _check_step(self) -> None:
        """Raise NotSaved if the file has been overwritten in place, and so holds some other battle."""
        try:
            if self._snapshot(self.cursor) != self._in_play or self._stored_cursor() != self.cursor:
                raise NotSaved(_CHANGED)
        except BadInput as error:
            raise NotSaved(str(error)) from None

    def close(self) -> None:
        self._database.close()
        if self._lock is not None:
            self._lock.release()

    def __enter__(self) -> "BattleFile":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Reading

    def _one(self, query: str, *values: object) -> Any:
        return one_value(self._database, query, *values)

    def _holding_lock(self) -> "closing[sqlite3.Cursor]":
        """An unfinished query keeps SQLite's read lock, which is slow to take again for each piece."""
        return closing(self._database.execute("SELECT 1 FROM sqlite_master"))

    def _stored_cursor(self) -> int:
        cursor: int | None = self.recall("cursor", int)
        return self.last if cursor is None else cursor

    def _snapshot(self, number: int) -> Any:
        return self._one("SELECT snapshot FROM steps WHERE number = ?", number)

    def battle_at(self, number: int) -> Battle:
        with reading(), self._holding_lock():
            return self._codec.unpack(self._database, self._snapshot(number))

    def step_at(self, number: int) -> Step:
        """Return a whole step. This and the next three raise UnknownTag for a command that is gone."""
        with reading(), self._holding_lock():
            lines = tuple(log_table.of_step(self._database, number))
            return Step(self.label(number), self.battle_at(number), lines, **self.step_facts(number))

    def step_input(self, number: int) -> StepInput[Command] | None:
        """Return what is needed to play a step again. Step 0 and the steps from format 1 have nothing."""
        return self.step_facts(number, "input").get("input")

    def revisions(self, number: int) -> tuple[Revision[Command], ...]:
        return tuple(self.step_facts(number, "revisions").get("revisions", ()))

    def step_facts(self, number: int, *names: str) -> dict[str, Any]:
        """Return these fields of a step, or all its facts, without its battle. Defaults are left out."""
        with reading():
            return step_facts.read(self._database, number, names or None)

    def corrections(self, start: int, stop: int) -> list[int]:
        """Return the numbers of the steps from `start`, and before `stop`, that have revisions."""
        with reading():
            return step_facts.corrections(self._database, start, stop)

    def waiting(self) -> tuple[WaitingCommand, ...]:
        """Return the commands that wait on a question. Each was interrupted by the one after it."""
        stored = self.recall(WAITING, msgspec.Raw)
        with reading():
            return () if stored is None else waiting_commands.unpacked(self._database, stored)

    def label(self, number: int) -> str:
        return str(self._one("SELECT label FROM steps WHERE number = ?", number))

    def line_count(self) -> int:
        """Return the length of the log as of the current step."""
        return log_table.length_after(self._database, self.cursor)

    def entries(self, start: int = 0, stop: int | None = None) -> list[LogEntry]:
        return log_table.between(self._database, start, self.line_count() if stop is None else stop)

    def last_watched_steps(self) -> list[tuple[list[LogLine], tuple[PlayerEvent, ...]]]:
        """Return the lines and players' events of each watched step, from the last with a result."""
        steps = log_table.last_told_steps(self._database, self.watch_record().watched_spans(self.cursor))
        return [(log_table.of_step(self._database, step), self._player_events(step)) for step in steps]

    def _player_events(self, number: int) -> tuple[PlayerEvent, ...]:
        return tuple(self.step_facts(number, "player_events").get("player_events", ()))

    def watch_record(self) -> WatchRecord:
        """A record that is missing or damaged says that nothing is known to have been watched."""
        with suppress(BadInput):
            return self.recall(WATCH_RECORD, WatchRecord) or WatchRecord()
        return WatchRecord()

    def find(self, words: str = "", players: bool = False) -> list[int]:
        """Return the numbers of the log's lines that hold these words, in any letter case."""
        return log_table.find(self._database, self.line_count(), words, players)

    def picture(self, digest: str) -> bytes | None:
        data = self._one("SELECT (SELECT data FROM pictures WHERE digest = ?)", digest)
        return data if isinstance(data, bytes) else None

    def recall(self, key: str, kind: Any) -> Any:
        """Return a value that is stored outside the undo history, or None."""
        data = self._one("SELECT (SELECT value FROM state WHERE key = ?)", key)
        with reading():
            return None if data is None else msgspec.msgpack.decode(data, type=kind)

    # Writing. Each is one transaction, on disk before it returns.

    def append(self, step: Step, waiting: Sequence[PendingCommand] = ()) -> None:
        """Add a step in place of any that were undone, with the commands that still wait after it."""
        number = self.cursor + 1
        with self._writing() as database:
            first_line = self.line_count()
            writer = PieceWriter(database)
            snapshot = self._codec.pack(writer, step.battle)
            database.execute("DELETE FROM steps WHERE number >= ?", (number,))
            row = number, step.label, first_line + len(step.lines), snapshot
            database.execute("INSERT INTO steps VALUES (?, ?, ?, ?)", row)
            log_table.replace_from(database, first_line, number, step.lines)
            step_facts.replace_from(database, writer, number, step)
            _keep(database, cursor=number, **{WAITING: waiting_commands.packed(database, waiting)})
        self.cursor = self.last = number
        self._in_play = snapshot

    def move_cursor(self, number: int) -> None:
        with self._writing() as database:
            snapshot = self._snapshot(number)
            _keep(database, cursor=number, **{WAITING: None})
        self.cursor, self._in_play = number, snapshot

    def set_waiting(self, waiting: Sequence[PendingCommand]) -> None:
        with self._writing() as database:
            _keep(database, **{WAITING: waiting_commands.packed(database, waiting)})

    def add_pictures(self, pictures: Mapping[str, bytes]) -> None:
        with self._writing() as database:
            database.executemany("INSERT OR IGNORE INTO pictures VALUES (?, ?)", pictures.items())

    def remember(self, key: str, value: object) -> None:
        with self._writing() as database:
            _keep(database, **{key: value})

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        if self._not_upgraded:
            raise NotSaved(self._not_upgraded)
        try:
            self.check()
            with self._database:
                self._database.execute("BEGIN IMMEDIATE")
                yield self._database
        except BaseException as error:
            self._codec.forget()
            if isinstance(error, sqlite3.Error | OSError | DamagedBattle):
                raise NotSaved(cause_of(error)) from None
            raise


def pictures_in(battle: Battle, picture: Callable[[str], bytes | None]) -> dict[str, bytes]:
    """Return the pictures that the battle uses by digest, leaving out any that cannot be read."""
    return {digest: data for digest in picture_digests(battle) if (data := picture(digest))}


def last_good_backup(battle: Path) -> backups.Backup | None:
    backups.inherit(battle)
    for backup in backups.listed(battle) or backups.of_same_name(battle):
        with suppress(BadInput), BattleFile.open(backup.path, read_only=True):
            if backups.is_sound(backup.path):
                return backup
    return None


def _upgrade_in_place(database: sqlite3.Connection, version: int, path: Path) -> str:
    """Upgrade a file after a backup, or return why it cannot be. One that will not open is left alone."""

    def check() -> None:
        file = BattleFile(database, None)
        file.battle_at(file.cursor)

    # If an upgrade rewrites its steps, they will not match those of its old backups.
    backups.inherit(path)
    if backups.make(path, kept_as=f"format-{version}") is None:
        return "it needs upgrading, and no backup of it could be made first"
    try:
        schema.upgrade(database, version, check)
    except sqlite3.Error as error:
        return cause_of(error)
    return ""


def _keep(database: sqlite3.Connection, **values: object) -> None:
    for key, value in values.items():
        if value is None:
            database.execute("DELETE FROM state WHERE key = ?", (key,))
        else:
            database.execute(
                "INSERT OR REPLACE INTO state VALUES (?, ?)", (key, msgspec.msgpack.encode(value))
            )
