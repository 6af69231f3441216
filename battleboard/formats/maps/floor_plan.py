"""Build walls, doors and floors for dungeons that are given as squares of floor."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from math import asin, cos, hypot, pi, sin

import numpy as np
import shapely

from battleboard import limits
from battleboard.cancellation import cancellable, check_cancelled
from battleboard.core.room import Room, in_key_order, with_ids_from
from battleboard.formats.maps.imported_map import ImportedMap, check_count
from battleboard.space.grid import Point, Polygon, Segment, Square, square_at
from battleboard.space.terrain import Door, DoorKind, FloorFeature, MapNote, Terrain, Walls

Box = tuple[int, int, int, int]
"""A box holds its left, top, right and bottom edges."""

DIRECTIONS = ((1, 0), (0, 1), (-1, 0), (0, -1))
COLUMN_SIDES = 8
_COLUMN_RADIUS = 0.18


@dataclass
class FloorPlan:
    size: tuple[int, int]
    floor: set[Square]
    round_rooms: list[Box] = field(default_factory=list)
    doorways: dict[Square, tuple[DoorKind, Square]] = field(default_factory=dict)
    """Each door that takes up a whole square has its kind, and the direction through it."""
    entrances: list[Square] = field(default_factory=list)
    columns: list[Point] = field(default_factory=list)
    features: list[FloorFeature] = field(default_factory=list)
    notes: list[MapNote] = field(default_factory=list)
    rooms: dict[str, Room] = field(default_factory=dict)
    """These are the keyed rooms, by their labels in lower case."""

    def add_room(self, at: Point, label: str, text: str, title: str = "", treasure: str = "") -> None:
        """Add a room to the key. What cannot be a room, such as a second with one label, stays as a note."""
        label, (x, y) = label.strip(), square_at(at)
        # A room of even width has its middle on a grid line, so the square on either side will do.
        square = next((to for to in ((x, y), (x - 1, y - 1)) if to in self.floor), None)
        if (
            square
            and 0 < len(label) <= limits.ROOM_LABEL
            and label.casefold() not in self.rooms
            and max(len(text), len(treasure)) <= limits.ROOM_TEXT
            and len(self.rooms) < limits.ROOMS
        ):
            title = title[: limits.ROOM_TITLE]
            self.rooms[label.casefold()] = Room(0, square, label, title, text=text, treasure=treasure)
        else:
            self.notes.append(MapNote(at, "\n".join(filter(None, (text, treasure))) or title, label))

    def build(self) -> ImportedMap:
        column_sides = COLUMN_SIDES * len(self.columns)
        check_count(self._corners() + column_sides, limits.WALL_SEGMENTS, "wall segments")
        check_count(len(self.doorways), limits.WALL_SEGMENTS, "doors")
        check_cancelled()
        floors = self._floors()
        check_cancelled()
        segments = _outline(floors)
        check_count(len(segments) + column_sides, limits.WALL_SEGMENTS, "wall segments")
        objects = tuple(dict.fromkeys(map(_column, self.columns)))
        terrain = Terrain(
            self.size,
            walls=Walls(segments, objects),
            doors=self._doors(),
            floors=floors,
            features=tuple(dict.fromkeys(self.features)),
            notes=tuple(self.notes),
        )
        return ImportedMap(
            terrain,
            walls=len(segments) + COLUMN_SIDES * len(objects),
            doors=len(self.doorways),
            start=next(iter(self.entrances), None),
            rooms=with_ids_from(1, in_key_order(self.rooms.values())),
        )

    def _corners(self) -> int:
        """Count the floor's corners, which gives the number of straight walls before any is built."""
        grid = np.zeros((self.size[0] + 2, self.size[1] + 2), np.int8)
        grid[tuple(np.array(list(self.floor)).T + 1)] = 1
        return int(np.abs(np.diff(np.diff(grid, axis=0), axis=1)).sum())

    def _floors(self) -> tuple[Polygon, ...]:
        square_cut = set(self.floor)
        shapes: list[Polygon] = []
        room_for_more = len(self.floor)
        for box in dict.fromkeys(self.round_rooms):
            left, top, right, bottom = box
            room_for_more -= (right - left) * (bottom - top)
            if room_for_more < 0:
                break  # Only rooms that overlap can use up more squares than there are.
            inside = {(x, y) for x in range(left, right) for y in range(top, bottom)}
            if right - left == bottom - top > 2 and inside <= square_cut:
                approaches = self._approaches(box)
                if approaches is not None:
                    square_cut -= inside
                    shapes += [_round_room_outline(box), *map(_rectangle, approaches)]
        return (*map(_rectangle, _boxes(square_cut)), *shapes)

    def _approaches(self, box: Box) -> list[Box] | None:
        """Return strips that join each entrance to the curved wall, or None if one would reveal a secret
        door.
        """
        left, top, right, bottom = box
        half = (right - left + 1) // 2
        strips: dict[Square, Box] = {}
        for step in range(right - left):
            if 2 * step + 1 != right - left:
                x, y = left + step, top + step
                strips[x, top - 1] = x, top, x + 1, top + half
                strips[x, bottom] = x, bottom - half, x + 1, bottom
                strips[left - 1, y] = left, y, left + half, y + 1
                strips[right, y] = right - half, y, right, y + 1
        if any(self._is_secret(at) for at in strips):
            return None
        return [strip for at, strip in strips.items() if at in self.floor]

    def _is_secret(self, at: Square) -> bool:
        return at in self.doorways and self.doorways[at][0] == "secret"

    def _doors(self) -> tuple[Door, ...]:
        """Return the doors, each flush with its room on an edge of its square, so that no alcove reveals a
        secret.
        """
        secrets = self._secrets_passed()
        doors: dict[Segment, Door] = {}
        for (x, y), (kind, (dx, dy)) in cancellable(self.doorways.items()):
            sides = [(-dx, -dy), (dx, dy)]
            wide = [(i, j) for i, j in sides if {(x + i + j, y + j + i), (x + i - j, y + j - i)} & self.floor]
            depth = {(i, j): secrets.get((x + i, y + j), len(self.floor)) for i, j in wide or sides}
            first = [side for side in depth if depth[side] == min(depth.values())]
            # Where the party can come upon both faces, each needs its own disguise.
            for i, j in first if kind == "secret" and wide else first[:1]:
                left, top = float(x + (i > 0)), float(y + (j > 0))
                line = left, top, left + abs(j), top + abs(i)
                if line not in doors or kind == "secret":
                    doors[line] = Door(line, kind)
        return tuple(doors.values())

    def _secrets_passed(self) -> dict[Square, int]:
        """Return, for each square, the fewest secret doors on a way to it from an entrance."""
        passed: dict[Square, int] = {}
        queue = deque((at, 0) for at in self.entrances)
        while queue:
            check_cancelled()
            at, number = queue.popleft()
            if at not in passed:
                passed[at] = number
                for dx, dy in DIRECTIONS:
                    if (beside := (at[0] + dx, at[1] + dy)) in self.floor and beside not in passed:
                        if self._is_secret(beside):
                            queue.append((beside, number + 1))
                        else:
                            queue.appendleft((beside, number))
        return passed


def _boxes(squares: set[Square]) -> Iterator[Box]:
    """Yield a few rectangles that cover the squares, by joining each row's runs to equal runs below."""
    runs: dict[tuple[int, int], list[int]] = {}
    in_order = sorted((y, x) for x, y in cancellable(squares))
    for (y, _), group in groupby(enumerate(in_order), lambda item: (item[1][0], item[1][1] - item[0])):
        check_cancelled()
        across = [x for _, (_, x) in group]
        runs.setdefault((across[0], across[-1] + 1), []).append(y)
    for (left, right), rows in runs.items():
        for _, stack in groupby(enumerate(rows), lambda item: item[1] - item[0]):
            down = [y for _, y in stack]
            yield left, down[0], right, down[-1] + 1


def _rectangle(box: Box) -> Polygon:
    left, top, right, bottom = map(float, box)
    return (left, top), (right, top), (right, bottom), (left, bottom)


def _round_room_outline(box: Box) -> Polygon:
    """Return a circle with a flat side one square wide at each compass point, where a door fits or hides."""
    half = (box[2] - box[0]) / 2
    radius = hypot(half, 0.5)
    flat = asin(0.5 / radius)
    pieces = min(12, round(2 * half))
    angles = [flat + (pi / 2 - 2 * flat) * piece / pieces for piece in range(pieces + 1)]
    return tuple(
        (round(box[0] + half + radius * cos(angle), 6), round(box[1] + half + radius * sin(angle), 6))
        for angle in (quarter * pi / 2 + angle for quarter in range(4) for angle in angles)
    )


def _column(at: Point) -> Polygon:
    angles = (2 * pi * (side + 0.5) / COLUMN_SIDES for side in range(COLUMN_SIDES))
    return tuple(
        (round(at[0] + _COLUMN_RADIUS * cos(angle), 6), round(at[1] + _COLUMN_RADIUS * sin(angle), 6))
        for angle in angles
    )


def _outline(floors: tuple[Polygon, ...]) -> tuple[Segment, ...]:
    whole = shapely.union_all([shapely.Polygon(floor) for floor in cancellable(floors)]).normalize()
    segments: list[Segment] = []
    for ring in shapely.get_rings(shapely.get_parts(whole)):
        check_cancelled()
        points = shapely.get_coordinates(ring).tolist()[:-1]
        around = zip(points[-1:] + points[:-1], points, points[1:] + points[:1], strict=True)
        corners = [b for a, b, c in around if (b[0] - a[0]) * (c[1] - b[1]) != (b[1] - a[1]) * (c[0] - b[0])]
        segments += [(a[0], a[1], b[0], b[1]) for a, b in pairwise(corners + corners[:1])]
    return tuple(segments)
