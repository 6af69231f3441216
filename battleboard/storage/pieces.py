"""Storing a large immutable value as a tree of pieces, each kept once under its hash.

A value is stored as its msgpack, except that anything large inside it is replaced by a reference to a piece.
A change therefore adds only the pieces on the way down to it. Nothing here knows what a battle holds.
"""

import hashlib
import sqlite3
import zlib
from collections.abc import Iterable, Mapping
from itertools import chain
from operator import is_
from typing import Any, NamedTuple

from msgspec import Raw, Struct, msgpack

from battleboard.space.terrain import Walls
from battleboard.storage.stored_types import StoredType, changed_fields, split_entries, stored_type

_LARGEST_INLINE = 96
"""A value of more bytes than this becomes a piece."""
_GROUP, _PLAIN_GROUP = 16, 512
"""A long collection is cut into groups of this many structs, or this many plain items such as walls."""

# A reference is a msgpack extension of eight bytes, which are the piece's hash. Its code says what is there.
_REFERENCE = b"\xd7"
_WHOLE = _REFERENCE + b"\x01"
"""The piece is ordinary msgpack."""
_SPLIT = _REFERENCE + b"\x02"
"""The piece is a map or an array, and some of its values are references."""
_GROUPED = _REFERENCE + b"\x03"
"""The piece is an array of the groups of one collection, in order."""

_WALLS = stored_type(Walls)
_WALLS_KEPT = 4
_recent_walls: dict[bytes, "Packed"] = {}
"""A big battle is opened twice, to warm its caches and to be shown, and both must get the same walls."""


class Packed(NamedTuple):
    """A value with its stored form. One from a nearby step saves working through what they share."""

    value: Any
    data: bytes
    """This is the value's msgpack, or a reference."""
    children: Mapping[Any, "Packed"]


NOTHING_PACKED = Packed(object(), b"", {})


class PieceWriter:
    """Packs values, and writes their pieces. Use it inside one transaction."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._written: dict[int, Packed] = {}
        """An edit's command holds the same terrain as its battle, and that is worked through only once."""

    def pack(self, value: Any, similar: Packed = NOTHING_PACKED) -> Packed:
        """Pack a value. Whatever it shares with `similar`, which must be in the file, is skipped."""
        if value is similar.value or _same_items(value, similar.value):
            return similar
        if written := self._written.get(id(value)):
            return written
        whole = b""
        is_long = isinstance(value, tuple) and len(value) > _LARGEST_INLINE
        if not is_long and not similar.data.startswith((_SPLIT, _GROUPED)):
            whole = msgpack.encode(value)
            if len(whole) <= _LARGEST_INLINE:
                return Packed(value, whole, {})
        form, entries = _divided(value)
        children = self._pack_children(entries, similar)
        if not any(child.data.startswith(_REFERENCE) for child in children.values()):
            form, data = _WHOLE, whole or msgpack.encode(value)
            if len(data) <= _LARGEST_INLINE:
                return Packed(value, data, {})
        elif form == _GROUPED or isinstance(value, tuple | list):
            data = msgpack.encode([Raw(child.data) for child in children.values()])
        else:
            data = msgpack.encode({key: Raw(child.data) for key, child in children.items()})
        reference = form + _hash(data)
        if reference != similar.data:
            self._write(reference, data)
        written = self._written[id(value)] = Packed(value, reference, children)
        return written

    def _pack_children(self, entries: Mapping[Any, Any], similar: Packed) -> dict[Any, Packed]:
        same = {id(child.value): child for child in similar.children.values()}
        return {
            key: same.get(id(value)) or self.pack(value, similar.children.get(key, NOTHING_PACKED))
            for key, value in entries.items()
        }

    def _write(self, reference: bytes, data: bytes) -> None:
        """Write a piece unless the file has a sound copy, so that a new step mends a damaged one."""
        key = _key(reference)
        found = self._database.execute(
            "SELECT CAST(data AS BLOB) FROM pieces WHERE hash = ?", (key,)
        ).fetchone()
        try:
            if found and zlib.decompress(found[0]) == data:
                return
        except (zlib.error, TypeError):
            pass
        self._database.execute("INSERT OR REPLACE INTO pieces VALUES (?, ?)", (key, zlib.compress(data, 3)))


class PieceReader:
    """Unpacks values. It remembers what it has read, so use a new one for each battle or step."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._read: dict[tuple[bytes, StoredType], Packed] = {}

    def unpack(self, data: bytes, kind: StoredType, similar: Packed = NOTHING_PACKED) -> Packed:
        """Unpack a value. Whatever is unchanged from `similar` is the same object in both."""
        if data == similar.data:
            return similar
        if not data.startswith(_REFERENCE):
            return self._decoded(data, data, kind, similar)
        found = self._read.get((data, kind)) or (kind is _WALLS and _recent_walls.get(data))
        if not found:
            found = self._read[data, kind] = self._decoded(data, self._piece(data), kind, similar)
            if kind is _WALLS:
                _recent_walls[data] = found
                for oldest in list(_recent_walls)[:-_WALLS_KEPT]:
                    _recent_walls.pop(oldest, None)
        return found

    def _piece(self, reference: bytes) -> bytes:
        row = self._database.execute("SELECT data FROM pieces WHERE hash = ?", (_key(reference),)).fetchone()
        if row is None:
            raise LookupError("a part of it is missing")
        data = zlib.decompress(row[0])
        if _hash(data) != reference[2:]:
            raise ValueError("a part of it has been altered")
        return data

    def _decoded(self, data: bytes, content: bytes, kind: StoredType, similar: Packed) -> Packed:
        form = data[:2]
        if form == _GROUPED:
            groups = {
                index: self.unpack(bytes(group), kind, similar.children.get(index, NOTHING_PACKED))
                for index, group in split_entries(content).items()
            }
            return Packed(_joined([group.value for group in groups.values()]), data, groups)
        kind = kind.narrowed(content)
        if form != _SPLIT and (not kind.needs_tags or kind.is_scalar(content)):
            return Packed(kind.decode(content), data, {})
        children = {}
        for key, raw, entry_kind in kind.entries(content):
            entry = bytes(raw)
            near = similar.children.get(key, NOTHING_PACKED)
            if near.data != entry:
                if type(key) is int and entry.startswith(_REFERENCE):
                    # An item of a list may only have moved.
                    near = next((each for each in similar.children.values() if each.data == entry), near)
                near = self.unpack(entry, entry_kind, near)
            children[key] = near
        return Packed(
            kind.build(content, {key: child.value for key, child in children.items()}), data, children
        )


def _same_items(value: Any, other: Any) -> bool:
    """Return whether two tuples hold the very same objects, as a long one's untouched groups do."""
    return type(value) is type(other) is tuple and len(value) == len(other) and all(map(is_, value, other))


def _divided(value: Any) -> tuple[bytes, Mapping[Any, Any]]:
    """Return how a large value is divided, and its parts by name or place. Some values have none."""
    if isinstance(value, Struct):
        return _SPLIT, {} if value.__struct_config__.array_like else changed_fields(value)
    if type(value) is dict:
        if len(value) <= _GROUP:
            return _SPLIT, value
        return _GROUPED, dict(enumerate(map(dict, _groups(list(value.items()), _GROUP))))
    if type(value) in (tuple, list) and value:
        size = _GROUP if isinstance(value[0], Struct | dict) else _PLAIN_GROUP
        if len(value) > size:
            return _GROUPED, dict(enumerate(_groups(value, size)))
        if size == _GROUP:
            return _SPLIT, dict(enumerate(value))
    return _WHOLE, {}


def _groups(items: Any, size: int) -> Iterable[Any]:
    while len(items) > size * _GROUP:
        size *= _GROUP
    return (items[start : start + size] for start in range(0, len(items), size))


def _joined(groups: list[Any]) -> Any:
    if isinstance(groups[0], dict):
        return dict(chain.from_iterable(group.items() for group in groups))
    return type(groups[0])(chain.from_iterable(groups))


def _hash(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=8).digest()


def _key(reference: bytes) -> int:
    return int.from_bytes(reference[2:], signed=True)
