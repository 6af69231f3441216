"""Writing and searching the table that holds the log in a battle file."""

import sqlite3
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec import msgpack

from battleboard.core.log import LogLine, Tone
from battleboard.storage.errors import one_value, reading
from battleboard.storage.stored_types import changed_fields

_COLUMNS = "number, step, text, sums, tone, player_text, player_sums, other_fields"
_OWN_COLUMN = ("text", "sums", "tone", "player_text", "player_sums")
"""These fields of a line can be searched. Its others share one column, as msgpack."""
_ROWS = list[tuple[int, int, str, str, Tone, str, str, bytes | None]]
_BETWEEN_SUMS = "\x1e"


class LogEntry(NamedTuple):
    """A log line, with its place in the whole log (from 0) and the step that wrote it."""

    number: int
    step: int
    line: LogLine


def replace_from(database: sqlite3.Connection, start: int, step: int, lines: Iterable[LogLine]) -> None:
    rows = [(number, step, *_cells(line)) for number, line in enumerate(lines, start)]
    database.execute("DELETE FROM lines WHERE number >= ?", (start,))
    database.executemany(f"INSERT INTO lines ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)


def length_after(database: sqlite3.Connection, step: int) -> int:
    if step < 0:
        return 0
    possible = "lines BETWEEN 0 AND (SELECT coalesce(max(number) + 1, 0) FROM lines)"
    return int(one_value(database, f"SELECT lines FROM steps WHERE number = ? AND {possible}", step))


def between(database: sqlite3.Connection, start: int, stop: int) -> list[LogEntry]:
    return _entries(database, "number >= ? AND number < ? ORDER BY number", start, stop)


def last_told_steps(database: sqlite3.Connection, spans: Sequence[range]) -> list[int]:
    """Return the steps that told the players anything, from the last that had more than headings.

    Look only in these runs of steps, which are given oldest first.
    """
    told = "player_text != '' AND tone != 'quiet' AND number >= ? AND number < ?"
    entries: list[LogEntry] = []
    for span in reversed(spans):
        start, stop = length_after(database, span.start - 1), length_after(database, span.stop - 1)
        found = _entries(database, f"{told} AND tone != 'heading' ORDER BY number DESC LIMIT 1", start, stop)
        start = length_after(database, found[0].step - 1) if found else start
        entries[:0] = _entries(database, f"{told} ORDER BY number", start, stop)
        if found:
            break
    return list(dict.fromkeys(each.step for each in entries))


def of_step(database: sqlite3.Connection, step: int) -> list[LogLine]:
    entries = between(database, length_after(database, step - 1), length_after(database, step))
    return [entry.line for entry in entries]


def find(database: sqlite3.Connection, stop: int, words: str, players: bool) -> list[int]:
    text = "player_text || ' ' || player_sums" if players else "text || ' ' || sums"
    told = "AND player_text != ''" if players else ""
    query = f"SELECT number, coalesce({text}, '') FROM lines WHERE number < ? {told} ORDER BY number"
    wanted = words.casefold().split()
    with reading():
        rows = database.execute(query, (stop,))
        return [number for number, line in rows if all(word in line.casefold() for word in wanted)]


def _entries(database: sqlite3.Connection, where: str, *values: object) -> list[LogEntry]:
    with reading():
        found = database.execute(f"SELECT {_COLUMNS} FROM lines WHERE {where}", values)
        rows = msgspec.convert(found.fetchall(), _ROWS)
        return [LogEntry(row[0], row[1], _line(*row[2:])) for row in rows]


def _line(
    text: str, sums: str, tone: Tone, player_text: str, player_sums: str, others: bytes | None
) -> LogLine:
    line = LogLine(text, _split(sums), tone, player_text, _split(player_sums))
    if others is None:
        return line
    return msgspec.convert(changed_fields(line) | msgpack.decode(others, type=dict[str, Any]), LogLine)


def _cells(line: LogLine) -> tuple[str | bytes | None, ...]:
    joined = _BETWEEN_SUMS.join
    others = {name: value for name, value in changed_fields(line).items() if name not in _OWN_COLUMN}
    packed = msgpack.encode(others) if others else None
    return line.text, joined(line.sums), line.tone, line.player_text, joined(line.player_sums), packed


def _split(sums: str) -> tuple[str, ...]:
    return tuple(sums.split(_BETWEEN_SUMS)) if sums else ()
