"""The index of a map's walls and doors, which outlives the opening of doors and the lighting of lamps.

A set of barriers is an integer: bit 0 stands for every wall, and bit n + 1 for door n. What a line
crosses is worked out once, and `crossed & shut` then answers for any state of the doors.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import compress
from math import floor, sqrt
from typing import Any

import numpy as np

from battleboard.space.caches import ThreadCache, cached, remember
from battleboard.space.grid import Box, Point, Segment
from battleboard.space.segments import HAIR, Floats, Ints, cells_near, clipped, sides, uncrossed
from battleboard.space.terrain import Terrain, Walls

WALL = 1
BUCKET = 4
"""Squares along the side of one cell of the index."""
_ROW = 1 << 20
"""More cells than any map has in a row."""
_SMALL_EDIT = 1000
_WORTH_KEEPING = 50
"""Lights. Fewer are quickly cast again."""


def _boxes(lines: Floats, margin: float = 0) -> Floats:
    starts, ends = lines[:, :2], lines[:, 2:]
    boxes = np.hstack([np.minimum(starts, ends) - margin, np.maximum(starts, ends) + margin])
    return np.ascontiguousarray(boxes.T)


class _Buckets(dict[tuple[int, int], list[list[float]]]):
    """The lines near each cell, each followed by its bit. Only those asked for are taken out of NumPy."""

    def __init__(self, lines: Floats, bits: Ints) -> None:
        line, column, row = cells_near(lines, BUCKET, 1e-6)
        cells = row * _ROW + column
        order = cells.argsort(kind="stable")
        self._cells, self._lines, self._rows = cells[order], line[order], np.column_stack([lines, bits])

    def __missing__(self, key: tuple[int, int]) -> list[list[float]]:
        cell = key[1] * _ROW + key[0]
        first, end = self._cells.searchsorted((cell, cell + 1)).tolist()
        lines = list(dict.fromkeys(self._lines[first:end].tolist()))  # A long one is listed twice.
        found: list[list[float]] = self._rows[lines].tolist()
        self[key] = found
        return found


class Plan:
    def __init__(self, size: tuple[int, int], walls: Walls, doors: tuple[Segment, ...]) -> None:
        self.size, self.doors, self.objects = size, doors, walls.objects
        self.walls = walls
        """Equal walls from another reading of the file are slow to compare: key caches with these."""
        fixed = [*walls.segments, *(side for outline in walls.objects for side in sides(outline))]
        self.lines, kept = clipped(np.array([*fixed, *doors], dtype=np.float64).reshape(-1, 4), *size)
        self.bits: Ints = (np.flatnonzero(kept) - len(fixed) + 1).clip(0)
        self.views: dict[tuple[Point, float | None], list[Any]] = {}
        self._crossed: dict[tuple[Point, Point], int] = {}

    @cached_property
    def pieces(self) -> tuple[Floats, Ints, Floats]:
        """The lines split where they cross, each one's bit, and four rows: left, top, right, bottom."""
        lines, owners = uncrossed(self.lines)
        return lines, self.bits[owners], _boxes(lines)

    @cached_property
    def door_boxes(self) -> Floats:
        return _boxes(np.array(self.doors, dtype=np.float64).reshape(-1, 4), 1e-6)

    def pieces_in(self, boxes: list[Box]) -> Ints:
        """Those that may touch any of the boxes."""
        left, top, right, bottom = self.pieces[2]
        found = np.zeros(len(left), dtype=np.bool_)
        for x1, y1, x2, y2 in boxes:
            found |= (left <= x2) & (right >= x1) & (top <= y2) & (bottom >= y1)
        return np.flatnonzero(found)

    @cached_property
    def _buckets(self) -> _Buckets:
        return _Buckets(self.lines, self.bits)

    def inherit(self, old: "Plan") -> None:
        """Keep the views that an edit is clear of, so that one wall does not recast every light."""
        if (old.size, old.objects, old.doors) != (self.size, self.objects, self.doors[: len(old.doors)]):
            return
        changed = [*set(old.walls.segments) ^ set(self.walls.segments), *self.doors[len(old.doors) :]]
        if len(changed) > _SMALL_EDIT:
            return
        left, top, right, bottom = _boxes(np.array(changed, dtype=np.float64).reshape(-1, 4), 1e-3)
        known = [(key, entry) for key, entries in list(old.views.items()) for entry in entries]
        x1, y1, x2, y2 = np.array([seen.box for _, (_, _, seen) in known]).reshape(-1, 4).T[..., None]
        touched = (left <= x2) & (right >= x1) & (top <= y2) & (bottom >= y1)
        for key, entry in compress(known, ~touched.any(axis=1)):
            self.views.setdefault(key, []).append(entry)

    def crossed(self, a: Point, b: Point) -> int:
        """The doors that a line touches, or WALL alone if it touches any wall."""
        found = self._crossed.get((a, b))
        if found is None:
            found = self._trace(a, b) if a <= b else self._trace(b, a)
            remember(self._crossed, (a, b), found, 100_000)
        return found

    def _trace(self, a: Point, b: Point) -> int:
        ax, ay = a
        dx, dy = b[0] - ax, b[1] - ay
        length = sqrt(dx * dx + dy * dy)
        ux, uy = (dx / length, dy / length) if length > HAIR else (1.0, 0.0)
        found = 0
        for bucket in self._buckets_along(a, b):
            for x1, y1, x2, y2, bit in bucket:
                # Measured across and along the line, from its start.
                x1, y1, x2, y2 = x1 - ax, y1 - ay, x2 - ax, y2 - ay
                across1, across2 = ux * y1 - uy * x1, ux * y2 - uy * x2
                if (across1 > HAIR and across2 > HAIR) or (across1 < -HAIR and across2 < -HAIR):
                    continue
                first, last = ux * x1 + uy * y1, ux * x2 + uy * y2
                if across1 != across2:
                    enter, leave = (
                        (across1 - HAIR) / (across1 - across2),
                        (across1 + HAIR) / (across1 - across2),
                    )
                    first, last = (first + (last - first) * min(1, max(0, at)) for at in (enter, leave))
                if max(first, last) < -HAIR or min(first, last) > length + HAIR:
                    continue
                if not bit:
                    return WALL
                found |= 1 << int(bit)
        return found

    def _buckets_along(self, a: Point, b: Point) -> Iterator[list[list[float]]]:
        """`a` is not to the right of `b`."""
        buckets = self._buckets
        (ax, ay), (bx, by) = a, b
        last_column, last_row = self.size[0] // BUCKET, self.size[1] // BUCKET
        for column in range(max(0, floor(ax / BUCKET)), min(last_column, floor(bx / BUCKET)) + 1):
            enter, leave = ay, by
            if bx - ax > HAIR:
                slope = (by - ay) / (bx - ax)
                enter = ay + slope * (max(ax, column * BUCKET) - ax)
                leave = ay + slope * (min(bx, (column + 1) * BUCKET) - ax)
            top, bottom = floor(min(enter, leave) / BUCKET), floor(max(enter, leave) / BUCKET)
            for row in range(max(0, top), min(last_row, bottom) + 1):
                if bucket := buckets[column, row]:
                    yield bucket


_equal_plan = cached(6)(Plan)


def _plan(terrain: Terrain) -> Plan:
    """Walls that were met lately are known by identity, without comparing thousands of them."""
    same = (now.plan.walls for now in _layouts.entries.values() if now.terrain.walls is terrain.walls)
    return _equal_plan(terrain.size, next(same, terrain.walls), tuple(door.line for door in terrain.doors))


class Layout:
    """A terrain's plan with its doors as they stand, and the caches that depend on that."""

    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self.plan = _plan(terrain)
        self.opaque = self.solid = self.barred = WALL
        """What stops sight; what stops movement; and what stops even someone who opens doors."""
        for index, door in enumerate(terrain.doors):
            bit = 2 << index
            self.opaque |= bit * door.stops_sight
            self.solid |= bit * door.stops_movement
            self.barred |= bit * (door.stops_movement and door.kind != "door")
        self.lightings: dict[Any, Any] = {}
        self.levels: dict[Any, Any] = {}
        self.prospects: dict[Any, Any] = {}
        self.grounds: dict[Any, Any] = {}
        self.horizons: dict[Point, Box] = {}
        """For some eyes, a box beyond which there is no clear line."""

    def clear(self, a: Point, b: Point) -> bool:
        """Whether nothing that stops sight touches the line."""
        if (box := self.horizons.get(a)) and not (box[0] <= b[0] <= box[2] and box[1] <= b[1] <= box[3]):
            return False
        return not self.plan.crossed(a, b) & self.opaque


# By identity, since comparing two equal big maps is slow; and not kept on the terrain itself, or the
# history would hold an index for every wall ever drawn.
_layouts: ThreadCache[int, Layout] = ThreadCache()


def layout(terrain: Terrain) -> Layout:
    found = _layouts.entries.get(id(terrain))
    if found is None:
        found = Layout(terrain)
        if not found.plan.views and len(terrain.lights) > _WORTH_KEEPING:
            # The latest may be the walls as the party remembers them, from which nothing is ever cast.
            cast = [now.plan for now in _layouts.entries.values() if len(now.plan.views) > _WORTH_KEEPING]
            if cast:
                found.plan.inherit(cast[-1])
        remember(_layouts.entries, id(terrain), found, 12)
    return found
