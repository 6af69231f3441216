"""Converting battles to and from the snapshots in a file's steps."""

import sqlite3
from functools import cache
from typing import Any

from msgspec import Raw, Struct, msgpack

from battleboard.core.battle import Battle
from battleboard.rules import rule_set
from battleboard.storage import format_1
from battleboard.storage.pieces import NOTHING_PACKED, PieceReader, PieceWriter
from battleboard.storage.stored_types import StoredType, stored_type


class _Snapshot(Struct, array_like=True):
    rules: str
    battle: Raw
    """This refers to the battle's pieces, so no snapshot depends on another step's."""


class SnapshotCodec:
    """Packs and unpacks battles. It keeps the last one, and works only on what differs from that."""

    def __init__(self) -> None:
        self._last = NOTHING_PACKED
        self._format_1 = format_1.SnapshotReader()

    def forget(self) -> None:
        """Forget which pieces are in the file. Call this after a failed write."""
        self._last = NOTHING_PACKED

    def pack(self, writer: PieceWriter, battle: Battle) -> bytes:
        """Write the pieces that are new to the file, and return the snapshot."""
        self._last = packed = writer.pack(battle, self._last)
        return msgpack.encode(_Snapshot(battle.rules, Raw(packed.data)))

    def unpack(self, database: sqlite3.Connection, data: bytes) -> Battle:
        if format_1.is_snapshot(data):
            return self._format_1.unpack(database, data)
        snapshot = msgpack.decode(data, type=_Snapshot)
        packed = PieceReader(database).unpack(
            bytes(snapshot.battle), _battle_type(snapshot.rules), self._last
        )
        self._last = packed
        battle: Battle = packed.value
        return battle


@cache
def _battle_type(key: str) -> StoredType:
    rules = rule_set(key)
    kind: Any = Battle
    return stored_type(kind[rules.sheet_type, rules.state_type])
