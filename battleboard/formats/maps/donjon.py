"""Read donjon's random dungeons, which have a bit mask for each square and a key to the rooms."""

import re
from typing import Annotated, Any

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from battleboard.cancellation import cancellable
from battleboard.errors import BadInput
from battleboard.formats.maps.floor_plan import DIRECTIONS, FloorPlan
from battleboard.formats.maps.imported_map import ImportedMap, check_squares
from battleboard.formats.maps.map_json import Whole, convert_json
from battleboard.plurals import counted
from battleboard.space.grid import Square, centre
from battleboard.space.terrain import DoorKind, FeatureKind, FloorFeature, MapNote

SQUARE_FEET = 10.0
_HOARD = "Treasure:"

_Mask = Annotated[int, Meta(ge=-(2**31), lt=2**32)]


class _Bits(Struct):
    room: _Mask = 0x2
    corridor: _Mask = 0x4
    arch: _Mask = 0x10000
    door: _Mask = 0x20000
    locked: _Mask = 0x40000
    trapped: _Mask = 0x80000
    secret: _Mask = 0x100000
    portcullis: _Mask = 0x200000
    stair_down: _Mask = 0x400000
    stair_up: _Mask = 0x800000


class _Place(Struct):
    row: Whole
    col: Whole


class _Door(_Place):
    desc: str | None = None
    trap: str | None = None
    secret: str | None = None


class _Contents(Struct):
    summary: Any = None
    detail: Any = None


class _Room(Struct):
    id: str | int = ""
    north: Whole | None = None
    south: Whole | None = None
    west: Whole | None = None
    east: Whole | None = None
    row: Whole | None = None
    col: Whole | None = None
    shape: str | None = None
    # An empty table may be written as an empty list.
    doors: dict[str, list[_Door]] | tuple[()] | None = None
    contents: _Contents | None = None


class _CorridorFeature(Struct):
    detail: Any = None
    marks: list[_Place] = []


class _Settings(Struct):
    bleed: Whole | None = None
    name: str | None = None


class _File(Struct):
    cells: list[list[_Mask]]
    cell_bit: _Bits = field(default_factory=_Bits)
    settings: _Settings = field(default_factory=_Settings)
    rooms: list[_Room | None] | None = None
    egress: list[_Place] | None = None
    corridor_features: dict[str, _CorridorFeature] | tuple[()] | None = None
    details: Any = None
    wandering_monsters: Any = None

    def square(self, col: int, row: int) -> Square:
        """Return the square in `cells`, which is padded by the bleed while all other coordinates are not."""
        bleed = self.settings.bleed or 0
        return col + bleed, row + bleed


def read_donjon(parsed: dict[str, Any]) -> ImportedMap:
    file, warnings = convert_json(parsed, _File, "donjon dungeon")
    plan = _plan(file)
    rooms = [room for room in file.rooms or () if room]
    for room in cancellable(rooms):
        _add_room(plan, room, file)
    _add_corridor_features(plan, file)
    ways_in = (file.square(way.col, way.row) for way in file.egress or ())
    plan.entrances += [at for at in ways_in if at in plan.floor]
    if general := _prose({"general": file.details, "wandering_monsters": file.wandering_monsters}):
        plan.notes.append(MapNote((0.5, 0.5), general))
    plan.notes = list(dict.fromkeys(plan.notes))
    if polygons := sum(room.shape == "polygon" for room in rooms):
        warnings.append(f"Drew {counted(polygons, 'many-sided room')} square: the file gives no corners.")
    return replace(
        plan.build(), title=file.settings.name or "", warnings=tuple(warnings), square_feet=SQUARE_FEET
    )


def _plan(file: _File) -> FloorPlan:
    bits = file.cell_bit
    size = max(map(len, file.cells), default=0), len(file.cells)
    check_squares(*size)
    kinds: dict[int, DoorKind] = {
        bits.secret: "secret",
        bits.portcullis: "portcullis",
        bits.locked: "locked",
        bits.trapped: "door",
        bits.door: "door",
    }
    stairs: dict[FeatureKind, int] = {"stairs-up": bits.stair_up, "stairs-down": bits.stair_down}
    walkable = bits.room | bits.corridor | bits.arch
    for bit in kinds:
        walkable |= bit
    cells = {
        (x, y): cell for y, row in enumerate(file.cells) for x, cell in enumerate(row) if cell & walkable
    }
    if not cells:
        raise BadInput("this donjon dungeon has no rooms or corridors")
    plan = FloorPlan(size, set(cells))
    for (x, y), cell in cancellable(cells.items()):
        if kind := next((kind for bit, kind in kinds.items() if cell & bit), None):
            plan.doorways[x, y] = kind, (1, 0) if (x - 1, y) in cells and (x + 1, y) in cells else (0, 1)
        if cell & bits.trapped:
            plan.features.append(FloorFeature("trap", (x, y), secret=True))
        for flight, bit in stairs.items():
            if cell & bit:
                onward = next(((dx, dy) for dx, dy in DIRECTIONS if (x - dx, y - dy) in cells), (0, 1))
                plan.features.append(FloorFeature(flight, (x, y), onward))
    plan.entrances = [feature.at for feature in plan.features if feature.kind == "stairs-up"]
    return plan


def _add_room(plan: FloorPlan, room: _Room, file: _File) -> None:
    middle = None
    if room.west is not None and room.north is not None and room.east is not None and room.south is not None:
        left, top = file.square(room.west, room.north)
        right, bottom = file.square(room.east + 1, room.south + 1)
        middle = (left + right) / 2, (top + bottom) / 2
        if room.shape == "circle" and left < right and top < bottom:
            plan.round_rooms.append((left, top, right, bottom))
    elif room.col is not None and room.row is not None:
        middle = centre(file.square(room.col, room.row))
    if middle:
        contents = room.contents or _Contents()
        detail, treasure = _without_treasure(contents.detail)
        summary = _prose(contents.summary)
        title = "; ".join(summary.splitlines()) or ("" if detail or treasure else "Empty")
        plan.add_room(middle, str(room.id), _prose(detail).replace("\n", "\n\n"), title, treasure)
    for side in dict(room.doors or {}).values():
        for door in side:
            _describe_door(plan, door, file.square(door.col, door.row))


def _without_treasure(detail: object) -> tuple[object, str]:
    """Split a room's contents into the rest and its treasure, which is hidden or is a monster's."""
    if not isinstance(detail, dict):
        return detail, ""
    rest = dict(detail)
    found = [_prose({"hidden_treasure": rest.pop("hidden_treasure", None)})]
    if isinstance(monster := rest.get("monster"), list):
        hoards = [line for line in monster if isinstance(line, str) and line.startswith(_HOARD)]
        rest["monster"] = [line for line in monster if line not in hoards]
        found[:0] = [_prose(line.removeprefix(_HOARD)) for line in hoards]
    return rest, "\n\n".join(filter(None, found))


def _describe_door(plan: FloorPlan, door: _Door, at: Square) -> None:
    if at not in plan.doorways:
        return
    kind, way = plan.doorways[at]
    # A trapped door's mask does not say whether it is locked as well.
    if kind == "door" and re.search(r"\bLocked\b", door.desc or ""):
        plan.doorways[at] = "locked", way
    if told := _prose([door.desc, {"secret": door.secret, "trap": door.trap}]):
        plan.notes.append(MapNote(centre(at), told))


def _add_corridor_features(plan: FloorPlan, file: _File) -> None:
    for key, feature in dict(file.corridor_features or {}).items():
        told = _prose(feature.detail)
        is_trap = re.search(r"\b(trap|trigger|to disable)\b", told, re.IGNORECASE)
        for mark in feature.marks:
            if (at := file.square(mark.col, mark.row)) in plan.floor:
                plan.notes.append(MapNote(centre(at), told, key))
                if is_trap:
                    plan.features.append(FloorFeature("trap", at, secret=True))


def _prose(value: object) -> str:
    """Flatten nested lists and tables of text into lines. Their shape differs with the game that was
    chosen.
    """
    if isinstance(value, dict):
        parts = ((str(key).replace("_", " ").capitalize(), _prose(item)) for key, item in value.items())
        return "\n".join(f"{key}: {told}" for key, told in parts if told)
    if isinstance(value, list):
        return "\n".join(filter(None, map(_prose, value)))
    return "" if value in (None, "--") else " ".join(str(value).split())
