"""Read Watabou's One Page Dungeon, which has rectangles of floor and doors that take up a square each."""

from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace

from battleboard import limits
from battleboard.cancellation import cancellable
from battleboard.errors import BadInput
from battleboard.formats.maps.floor_plan import DIRECTIONS, FloorPlan
from battleboard.formats.maps.imported_map import ImportedMap, check_count, check_squares
from battleboard.formats.maps.map_json import XY, Whole, convert_json
from battleboard.plurals import counted
from battleboard.space.grid import Point, centre, square_at
from battleboard.space.terrain import DoorKind, FloorFeature, MapNote

_Length = Annotated[int, Meta(ge=1, le=1_000_000)]

_OPENINGS = (0, 2)
_ENTRANCE, _STEEL, _STAIRS_DOWN, _STEPS = 3, 7, 8, 9
_DOORS: dict[int, DoorKind] = {1: "door", 4: "portcullis", 5: "door", 6: "secret", _STEEL: "door"}


class _Rect(Struct):
    x: Whole
    y: Whole
    w: _Length
    h: _Length
    rotunda: bool = False


class _Door(Struct):
    x: Whole
    y: Whole
    dir: XY
    type: int = 1


class _Note(Struct):
    pos: XY
    text: str = ""
    ref: str | int = ""


class _File(Struct):
    rects: Annotated[list[_Rect], Meta(min_length=1)]
    doors: list[_Door] | None = None
    notes: list[_Note] | None = None
    columns: list[XY] | None = None
    water: list[XY] | None = None
    title: str | None = None
    story: str | None = None


def read_watabou(parsed: dict[str, Any]) -> ImportedMap:
    file, warnings = convert_json(parsed, _File, "Watabou dungeon")
    check_count(len(file.rects), limits.WALL_SEGMENTS // 4, "rooms and corridors")
    plan, left, top = _floor(file.rects)

    def point(at: XY) -> Point:
        return at.x - left, at.y - top

    doors = file.doors or []
    if len(file.rects) < len(parsed["rects"]):
        # A room that was left out takes its doors with it.
        doors = [door for door in doors if (door.x - left, door.y - top) in plan.floor]
    if strange := _add_doors(plan, doors, left, top):
        warnings.append(f"Made a plain door of {counted(strange, 'doorway')} of an unknown type.")
    plan.columns = [point(at) for at in file.columns or () if square_at(point(at)) in plan.floor]
    # Pools are listed whole, and run on under the rock.
    pools = (square_at(point(at)) for at in file.water or ())
    plan.features += [FloorFeature("water", at) for at in pools if at in plan.floor]
    for note in file.notes or ():
        plan.add_room(point(note.pos), str(note.ref), note.text)
    if file.story:
        plan.notes.append(MapNote((0.5, 0.5), file.story))
    return replace(plan.build(), title=file.title or "", warnings=tuple(warnings))


def _floor(rects: list[_Rect]) -> tuple[FloorPlan, int, int]:
    """Return the floor plan, and the file's coordinates of its top-left corner."""
    left, top = min(rect.x for rect in rects), min(rect.y for rect in rects)
    columns = max(rect.x + rect.w for rect in rects) - left
    rows = max(rect.y + rect.h for rect in rects) - top
    check_squares(columns, rows)
    if max(columns, rows) + 2 <= limits.MAP_SIDE:
        left, top, columns, rows = left - 1, top - 1, columns + 2, rows + 2  # Add a rim of rock.
    is_floor = np.zeros((columns, rows), bool)
    round_rooms = []
    for rect in cancellable(rects):
        x, y = rect.x - left, rect.y - top
        is_floor[x : x + rect.w, y : y + rect.h] = True
        if rect.rotunda:
            round_rooms.append((x, y, x + rect.w, y + rect.h))
    floor = {(x, y) for x, y in np.argwhere(is_floor).tolist()}
    return FloorPlan((columns, rows), floor, round_rooms), left, top


def _add_doors(plan: FloorPlan, doors: list[_Door], left: int, top: int) -> int:
    """Add the doors and stairs to the plan, and return how many had an unknown type."""
    strange = 0
    for index, door in enumerate(doors):
        at, way = (door.x - left, door.y - top), (round(door.dir.x), round(door.dir.y))
        if at not in plan.floor or way not in DIRECTIONS:
            cause = "its dir is not one step along a row or column" if at in plan.floor else "it is in rock"
            raise BadInput(f"this Watabou dungeon is damaged at doors[{index}]: {cause}")
        if door.type == _ENTRANCE:
            plan.entrances.append(at)
            plan.features.append(FloorFeature("stairs-up", at, (-way[0], -way[1])))
        elif door.type in (_STAIRS_DOWN, _STEPS):
            plan.features.append(FloorFeature("steps" if door.type == _STEPS else "stairs-down", at, way))
        elif door.type not in _OPENINGS:
            strange += door.type not in _DOORS
            plan.doorways[at] = _DOORS.get(door.type, "door"), way
            if door.type == _STEEL:
                plan.notes.append(MapNote(centre(at), "A steel door."))
    return strange
