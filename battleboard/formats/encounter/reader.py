"""Read an encounter file: TOML that a GM keeps with their notes, and that opens as a new battle."""

from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from battleboard import limits
from battleboard.core.battle import Battle, Map
from battleboard.core.creature import FOES, PARTY
from battleboard.core.discovery import discover
from battleboard.core.ruleset import RuleSet
from battleboard.core.scene import Scene
from battleboard.core.sheet_fields import FlagField, NumberField, Record, TextField, as_list, read_record
from battleboard.core.table import Table
from battleboard.errors import BadInput, error_location, unknown_name_error
from battleboard.formats.encounter.creatures import creature_keys, full_record, gauge_keys
from battleboard.formats.encounter.lenient_toml import checked_table, parse, tidy_key
from battleboard.formats.encounter.map import MapCounts, read_linked_file, read_map_table
from battleboard.formats.encounter.map_fields import FACING
from battleboard.formats.encounter.placement import CreatureEntry, blank_map_size, make_creatures, place_all
from battleboard.formats.encounter.rooms import ROOM_NAMED, add_rooms, read_room_entries, room_corners
from battleboard.formats.maps.imported_map import GridSearch
from battleboard.formats.pictures import read_header
from battleboard.rules import RULE_SETS, rule_set

_HEAD = (
    TextField("title", "Title"),
    TextField("description", "Description"),
    FlagField("darkness", "Darkness"),
    NumberField("seed", "Seed", 0, 10**12 - 1),
)
_KEYS = (*(field.key for field in _HEAD), "rules", "real_dice", "options", "map", "room", "creature")
_TOKEN = (FACING, FlagField("real_dice", "Real dice"), TextField("portrait", "Portrait"), ROOM_NAMED)


class Encounter(Struct, frozen=True):
    battle: Battle
    """Its creatures are placed, hit points are rolled, what is in sight is explored, and no fight is
    running.
    """
    pictures: dict[str, bytes]
    """This maps each picture's digest to its bytes."""
    records: tuple[Record, ...]
    """There is a record for each creature of the battle, with nothing rolled."""
    warnings: tuple[str, ...]
    description: str
    tally: MapCounts


def read_encounter(
    text: str, folder: Path | None, seed: int = 0, search: GridSearch | None = None
) -> Encounter:
    """Read an encounter whose files are in `folder`. Its own `seed` wins. No error message names the file."""
    top = checked_table(parse(text), _KEYS)
    if "rules" not in top:
        raise BadInput(f'`rules` is missing; begin with a line such as rules = "{RULE_SETS[1]}"')
    with error_location("rules"):
        rules = rule_set(str(top["rules"]))
    head = read_record(_HEAD, {field.key: top.get(field.key) for field in _HEAD}, rules.scale)
    with error_location("options"):
        _check_not_misplaced(top.get("options"))
        options = _read_options(rules, top.get("options", {}))
    warnings: list[str] = []
    pictures: dict[str, bytes] = {}
    entries = list(_read_entries(rules, top.get("creature", []), folder, pictures, warnings))
    rooms = read_room_entries(top.get("room", []), rules.scale)
    with error_location("map"):
        _check_not_misplaced(top.get("map"))
        encounter_map, scale = read_map_table(
            top.get("map", {}), folder, rules.scale, blank_map_size(entries, room_corners(rooms)), search
        )
    if encounter_map.picture and encounter_map.terrain.picture:
        pictures[encounter_map.terrain.picture.digest] = encounter_map.picture

    title = head.get("title") or encounter_map.title or "Untitled battle"
    terrain = replace(encounter_map.terrain, darkness=head.get("darkness", False))
    seed = head.get("seed", seed)
    empty: Battle = Battle(
        rules.key,
        (Map(encounter_map.title or title, scale.square, terrain),),
        title,
        options=options,
        seed=seed,
    )
    scene = Scene(rules, empty, Table(seed << 32), logged=False)
    warnings += add_rooms(scene, rooms, encounter_map.rooms)
    groups = [make_creatures(scene, entry) for entry in entries]
    warnings += place_all(scene, entries, groups, encounter_map.start)
    discover(scene)
    with error_location("real_dice"):
        real_dice = _read_sides(top.get("real_dice", []), scene)
    records = [
        _member_record(rules, entry.record, index) | {"name": scene[each].name, "at": scene[each].at}
        for entry, group in zip(entries, groups, strict=True)
        for index, each in enumerate(group)
    ]
    return Encounter(
        replace(scene.freeze(), throws=1, real_dice=real_dice),
        pictures,
        tuple(records),
        (*encounter_map.warnings, *warnings),
        head.get("description", ""),
        MapCounts(encounter_map.walls, encounter_map.doors, encounter_map.lights),
    )


def _member_record(rules: RuleSet, record: Record, index: int) -> Record:
    """Return the record of one member of a group, with its own value from any list of hit points."""
    lists = {key: raw for key in gauge_keys(rules) if isinstance(raw := record.get(key), list)}
    return record | {key: each[index % len(each)] for key, each in lists.items()} | {"count": 1}


def _read_options(rules: RuleSet, table: object) -> Record:
    values = read_record(
        rules.options, checked_table(table, [field.key for field in rules.options]), rules.scale
    )
    given = [field for field in rules.options if field.name in values]
    return {field.key: field.write(values[field.name], rules.scale) for field in given}


def _read_sides(raw: object, scene: Scene) -> tuple[str, ...]:
    if isinstance(raw, bool):
        return (PARTY,) if raw else ()
    known = dict.fromkeys([PARTY, FOES, *(creature.side for creature in scene.creatures.values())])
    sides = tuple(dict.fromkeys(str(side).strip().lower() for side in as_list(raw)))
    for side in sides:
        if side not in known:
            raise unknown_name_error("side", side, known)
    return sides


def _read_entries(
    rules: RuleSet, tables: Any, folder: Path | None, pictures: dict[str, bytes], warnings: list[str]
) -> Iterator[CreatureEntry]:
    keys = [*creature_keys(rules), *(field.key for field in _TOKEN)]
    total = 0
    for number, table in enumerate(tables if isinstance(tables, list) else [tables], start=1):
        place = f"creature {number}{_name_in_brackets(table)}"
        with error_location(place):
            _check_not_misplaced(table)
            written = checked_table(table, keys)
            token = read_record(_TOKEN, {f.key: written.pop(f.key, None) for f in _TOKEN}, rules.scale)
            if "portrait" in token:
                with error_location(f"portrait: {token['portrait']}"):
                    token["portrait"] = _keep_picture(read_linked_file(folder, token["portrait"]), pictures)
            record, guesses = full_record(rules, written, rules.scale)
            if (total := total + record.get("count", 1)) > limits.CREATURES:
                raise BadInput(f"a map holds at most {limits.CREATURES:,} creatures")
        warnings += [f"{record['name']}: {guess}" for guess in guesses]
        room = token.pop("room", "")
        yield CreatureEntry(place, record, token, room)


def _name_in_brackets(table: object) -> str:
    pairs = table.items() if isinstance(table, dict) else ()
    return next((f" ({raw})" for key, raw in pairs if tidy_key(key) == "name" and raw), "")


def _check_not_misplaced(table: object) -> None:
    """Refuse a top-level key under a heading, since in TOML a line belongs to the last heading above it."""
    for key in map(tidy_key, table if isinstance(table, dict) else ()):
        if key in ("title", "rules", "darkness", "seed"):
            raise BadInput(f'unknown key "{key}"; it belongs at the top of the file, above any [heading]')


def _keep_picture(data: bytes, pictures: dict[str, bytes]) -> str:
    if read_header(data) is None:
        raise BadInput("this is not a PNG, JPEG or WebP picture")
    digest = sha256(data).hexdigest()
    pictures[digest] = data
    return digest
