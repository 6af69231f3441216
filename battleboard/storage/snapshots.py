"""Converting battles to and from bytes. The parts that seldom change are stored once, by hash."""

import hashlib
import zlib
from collections.abc import Callable
from functools import lru_cache
from typing import Any, get_type_hints

from msgspec import Raw, Struct, msgpack
from msgspec.structs import replace

from battleboard.core.battle import Battle, Map
from battleboard.rules import rule_set
from battleboard.space.fog import Fog
from battleboard.space.terrain import Terrain, Walls

_INLINE = ("size", "darkness", "picture")
_TILED = ("tiles", "painted", "cleared")


class _Snapshot(Struct):
    rules: str
    battle: Raw
    """Each map's terrain and fog here lack the parts whose digests are in the next two fields."""
    terrain: list[dict[str, str]]
    fog: list[dict[str, str]]


_PART_TYPES: dict[type, dict[str, Any]] = {
    kind: {name: hint for name, hint in get_type_hints(kind).items() if name not in _INLINE}
    for kind in (Terrain, Fog)
}


class SnapshotCodec:
    """Packs and unpacks battles. It knows the last one's parts by identity, so it encodes only what
    changed.
    """

    def __init__(self, fetch: Callable[[str], bytes]) -> None:
        self._fetch = fetch
        self._known: dict[int, tuple[object, str]] = {}
        self._in_use: dict[int, tuple[object, str]] = {}
        self._part = lru_cache(maxsize=2048)(self._load_part)

    def forget(self) -> None:
        """Forget which parts are in the file. Call this after a failed write."""
        self._known, self._in_use = {}, {}

    def pack(self, battle: Battle) -> tuple[bytes, dict[str, bytes]]:
        """Return the snapshot, and the parts that may be new to the file."""
        parts: dict[str, bytes] = {}
        self._known, self._in_use = self._in_use, {}
        snapshot = _Snapshot(
            battle.rules,
            Raw(msgpack.encode(replace(battle, maps=tuple(map(_emptied, battle.maps))))),
            [self._digests(each.terrain, parts) for each in battle.maps],
            [self._digests(each.fog, parts) for each in battle.maps],
        )
        return zlib.compress(msgpack.encode(snapshot), 3), parts

    def unpack(self, data: bytes) -> Battle:
        snapshot = msgpack.decode(zlib.decompress(data), type=_Snapshot)
        rules = rule_set(snapshot.rules)
        kind: Any = Battle
        battle: Battle = msgpack.decode(snapshot.battle, type=kind[rules.sheet_type, rules.state_type])
        maps = (
            replace(each, terrain=self._filled(each.terrain, terrain), fog=self._filled(each.fog, fog))
            for each, terrain, fog in zip(battle.maps, snapshot.terrain, snapshot.fog, strict=True)
        )
        self._in_use = {}
        return replace(battle, maps=tuple(maps))

    def _digests(self, whole: Terrain | Fog, parts: dict[str, bytes]) -> dict[str, str]:
        values = {name: getattr(whole, name) for name in _PART_TYPES[type(whole)]}
        return {name: self._digest(value, parts, name in _TILED) for name, value in values.items() if value}

    def _digest(self, value: Any, parts: dict[str, bytes], tiled: bool = False) -> str:
        index = {place: self._digest(tile, parts) for place, tile in value.items()} if tiled else value
        known = self._in_use.get(id(value)) or self._known.get(id(value))
        if known is None:
            data = msgpack.encode(index)
            known = value, hashlib.blake2b(data, digest_size=16).hexdigest()
            parts[known[1]] = zlib.compress(data, 3)
        self._in_use[id(value)] = known
        return known[1]

    def _filled(self, whole: Any, digests: dict[str, str]) -> Any:
        types = _PART_TYPES[type(whole)]
        return replace(
            whole, **{name: self._part(d, types[name], name in _TILED) for name, d in digests.items()}
        )

    def _load_part(self, digest: str, kind: Any, tiled: bool) -> Any:
        data = zlib.decompress(self._fetch(digest))
        if kind is Walls:
            return _walls(data)
        if not tiled:
            return msgpack.decode(data, type=kind)
        index = msgpack.decode(data, type=dict[int, str])
        return {place: self._part(tile, bytes, False) for place, tile in index.items()}


@lru_cache(maxsize=4)
def _walls(data: bytes) -> Walls:
    """Decode walls, with a cache, as a big battle is opened twice: to warm its caches, and to be shown."""
    return msgpack.decode(data, type=Walls)


def _emptied(whole: Map) -> Map:
    terrain = Terrain(**{name: getattr(whole.terrain, name) for name in _INLINE})
    return replace(whole, terrain=terrain, fog=Fog())
