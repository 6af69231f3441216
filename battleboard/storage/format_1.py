"""Reading what was saved in format 1. Its snapshots stay in the file, and are converted as they are read."""

import sqlite3
import zlib
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct, msgpack

from battleboard.core.ability import IMMUNITIES
from battleboard.core.battle import Battle
from battleboard.rules import rule_set
from battleboard.space.terrain import Walls
from battleboard.storage.errors import one_value
from battleboard.storage.format_1_tokens import upgrade_tokens

_TILED = ("tiles", "painted", "cleared")
_ZLIB_START = b"\x78"


def upgraded_battle(raw: dict[str, Any]) -> dict[str, Any]:
    """Reshape a format-1 battle, given as plain dicts and lists, for today's classes.

    It may be changed in place. A field that had its default may be missing. Each map's `terrain` and `fog`
    are filled in, and all is plain data except the terrain's `walls`, which are slow to convert.
    """
    for index, each in enumerate(raw["maps"]):
        each["id"] = -index  # A negative id is never given to a new map.
    upgrade_tokens([creature for each in raw["maps"] for creature in each.get("creatures", ())])
    for each in raw["maps"]:
        for creature in each.get("creatures", ()):
            if raw["rules"] == "thac0":  # A blank means the dice of the edition being played.
                creature["sheet"].setdefault("morale_dice", "2d10")
            if immune := creature["sheet"].pop("immune", None):
                creature["abilities"] = [{"name": IMMUNITIES, "immune": immune}]
    if run := raw.get("run"):
        _move_dungeon_to_map(run, raw["maps"][0])
        _move_expedition_to_battle(run, raw)
        _move_purse_to_heroes(run, raw["maps"][0])
        _move_tally_to_spoils(run, raw)
    else:
        for each in raw["maps"]:
            if fight := each.get("fight"):  # Whoever was not in it had been left out by the GM.
                fight["excused"] = [c["id"] for c in each["creatures"] if c["id"] not in fight["members"]]
    return raw


def _move_dungeon_to_map(run: dict[str, Any], level: dict[str, Any]) -> None:
    """Move a solo run's rooms and chests on to its only map, and each band's facts on to its members."""
    level["chests"], level["rooms"] = run.pop("chests", []), []
    for number, room in enumerate(run.pop("rooms", []), 1):
        left, top, right, bottom = room["box"]
        level["rooms"].append(
            {
                "id": -number,  # A negative id is the same in every step, and is never given out again.
                "at": room["heart"],
                "label": str(number),
                "title": room.get("name", ""),
                "read": room.get("text", ""),
                "outline": [(left, top), (right, top), (right, bottom), (left, bottom)],
                "visited": room.get("entered", False),
            }
        )
    creatures, met = {each["id"]: each for each in level["creatures"]}, run.pop("met", 0)
    for index, band in enumerate(run.pop("bands", [])):
        if not (members := [creatures[who] for who in band["members"] if who in creatures]):
            continue
        if index == met:
            run["met"] = members[0]["id"]
        home = {"band": band["members"][0]}
        if (lair := band.get("room")) is not None:
            home = {"room": level["rooms"][lair]["id"]}
            level["rooms"][lair]["sign"] = band.get("sign", "")
        share, odd = divmod(band.get("gold", 0), len(members))
        for place, member in enumerate(members):
            member |= home | {"mood": band.get("mood"), "speaks": band.get("speaks", False)}
            if gold := share + (place < odd):
                member["coins"] = [("gp", gold)]


def _move_expedition_to_battle(run: dict[str, Any], battle: dict[str, Any]) -> None:
    """Move a solo run's clock, wounds and traps to the battle, and turn its dangers into house rules."""
    battle["expedition"] = {
        "checked": run.pop("watched", 0),
        "new_wounds": run.pop("undressed", False),
        "crossed_traps": run.pop("trodden", []),
        "secrets_found": run.get("tally", {}).pop("secrets", 0),
    }
    battle["options"] = battle.get("options", {}) | {"trap_die": 2 + 2 * run.get("depth", 1)}
    if run.get("has_goal"):
        battle["options"]["wandering_chance"] = 2


def _move_purse_to_heroes(run: dict[str, Any], level: dict[str, Any]) -> None:
    """Give a solo run's gold and spare torches to its first hero."""
    gold, torches = run.pop("gold", 0), run.pop("torches", 0)
    if hero := next((each for each in level["creatures"] if each.get("side") == "party"), None):
        hero |= {"coins": [("gp", gold)] if gold else [], "gear": [("torches", torches)]}


def _move_tally_to_spoils(run: dict[str, Any], battle: dict[str, Any]) -> None:
    """Turn a solo run's counts of rooms and foes into nameless entries, with ids that nothing else has."""
    tally = run.pop("tally", {})
    run["parleys"] = tally.get("parleys", 0)
    foe = {"kind": "Foe", "fate": "beaten", "shared": True, "known_as": "Foe", "known_fate": "beaten"}
    entries: dict[str, list[dict[str, Any]]] = {
        "rooms": [{"name": "a room"}] * tally.get("rooms", 0),
        "foes": [foe] * tally.get("beaten", 0),
        "fallen": [{"name": name, "known_as": name} for name in tally.get("fallen", ())],
    }
    battle["spoils"] = {
        key: [each | {"id": -1_000_000 - place, "evening": 1} for place, each in enumerate(listed)]
        for key, listed in entries.items()
    }


def is_snapshot(data: bytes) -> bool:
    return data[:1] == _ZLIB_START


class _Snapshot(Struct):
    rules: str
    battle: dict[str, Any]
    """Each map's terrain and fog here lack the parts whose digests are in the next two fields."""
    terrain: list[dict[str, str]]
    fog: list[dict[str, str]]


class SnapshotReader:
    """Reads one file's format-1 snapshots."""

    def __init__(self) -> None:
        self._parts: dict[str, bytes] = {}
        """These are the parts of the last snapshot, most of which the next will need."""

    def unpack(self, database: sqlite3.Connection, data: bytes) -> Battle:
        snapshot = msgpack.decode(zlib.decompress(data), type=_Snapshot)
        rules = rule_set(snapshot.rules)
        earlier, parts = self._parts, {}

        def part(digest: str) -> bytes:
            query = "SELECT data FROM parts WHERE digest = ?"
            parts[digest] = earlier.get(digest) or zlib.decompress(one_value(database, query, digest))
            return parts[digest]

        def decoded(name: str, digest: str) -> Any:
            if name == "walls":
                return _walls(part(digest))
            if name not in _TILED:
                return msgpack.decode(part(digest))
            index = msgpack.decode(part(digest), type=dict[int, str])
            return {place: msgpack.decode(part(tile)) for place, tile in index.items()}

        for each, terrain, fog in zip(snapshot.battle["maps"], snapshot.terrain, snapshot.fog, strict=True):
            each["terrain"] |= {name: decoded(name, digest) for name, digest in terrain.items()}
            each["fog"] |= {name: decoded(name, digest) for name, digest in fog.items()}
        self._parts = parts
        kind: Any = Battle
        battle: Battle = msgspec.convert(
            upgraded_battle(snapshot.battle), kind[rules.sheet_type, rules.state_type]
        )
        return battle


@lru_cache(maxsize=16)
def _walls(data: bytes) -> Walls:
    """Decode walls, with a cache, as they key the geometry caches and are slow to compare."""
    return msgpack.decode(data, type=Walls)
