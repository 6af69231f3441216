"""Where a creature of one size can stand and step, and the doors that each step crosses."""

from functools import cached_property
from itertools import product

import numpy as np

from battleboard.cancellation import cancellable, check_cancelled
from battleboard.space.caches import cached
from battleboard.space.flood_fill import StepMasks, packed
from battleboard.space.grid import Point, Polygon, Segment, Square, centre, distance, footprint, gap
from battleboard.space.raster import BitmapPatch, CellRect, shape
from battleboard.space.segments import Bools, Ints, cells_near, within
from battleboard.space.wall_index import WALL, WallIndex

WALL_CLEARANCE = 0.03
"""A walker's centre keeps this far from walls, so that it cannot slip through a crack between two."""
HEADINGS = (1, 0), (0, 1), (1, 1), (-1, 1)
"""These four directions and their opposites make all eight."""

GridStep = tuple[Square, int, int, int]
"""A step is (destination, squares travelled, how many of those are diagonal, doors crossed)."""


def shifted(cells: Bools, dx: int, dy: int) -> Bools:
    """Give each square the value of the one dx, dy from it, or False if that is off the map."""
    rows, columns = cells.shape
    moved = BitmapPatch(CellRect(dx, dy, columns + dx, rows + dy), np.zeros_like(cells))
    moved.add(BitmapPatch(CellRect(0, 0, columns, rows), cells))
    return moved.cells


def _whole_footprint(cells: Bools, size: int) -> Bools:
    """Return the places at which every square of a footprint is True."""
    whole: Bools = np.logical_and.reduce([shifted(cells, dx, dy) for dx, dy in footprint((0, 0), size)])
    return whole


@cached(4)
def _clearances(
    wall_index: WallIndex, floors: tuple[Polygon, ...]
) -> tuple[Bools, Bools, Bools, list[Bools]]:
    """Return four tests for each square.

    They say whether it is floor, whether its centre is clear of walls, whether the space between its centre
    and three neighbours' is clear, and whether a step in each heading is clear.
    """
    width, height = wall_index.size
    whole = CellRect(0, 0, width, height)
    ground, pillars = BitmapPatch(whole, whole.blank() | (not floors)), BitmapPatch(whole, whole.blank())
    for patch, outlines in ((ground, floors), (pillars, wall_index.objects)):
        for outline in cancellable(outlines):
            patch.add(shape(outline, 1, wall_index.size))
    floor = ground.cells & ~pillars.cells

    walls = wall_index.lines[wall_index.bits == 0]
    line, x, y = cells_near(walls - 0.5, 1, WALL_CLEARANCE)

    def clear(x1: float, y1: float, x2: float, y2: float, column: Ints) -> Bools:
        check_cancelled()
        path = np.column_stack([column + x1, y + y1, column + x2, y + y2]) + 0.5
        hit = (
            within(path, walls[line], WALL_CLEARANCE)
            & (column >= 0)
            & (column < width)
            & (y >= 0)
            & (y < height)
        )
        cells = ~whole.blank()
        cells[y[hit], column[hit]] = False
        return cells

    ways = [clear(0, 0, dx, dy, x + (dx < 0)) & (floor == shifted(floor, dx, dy)) for dx, dy in HEADINGS]
    between = ways[0] & ways[1] & shifted(ways[0], 0, 1) & shifted(ways[1], 1, 0)
    column, row = np.floor(walls[:, :2] - 0.5).astype(np.int64).T
    on_map = (column >= 0) & (row >= 0)
    between[row[on_map], column[on_map]] = False
    return floor, clear(0, 0, 1e-9, 0, x), between, ways


class StepGraph(dict[Square, tuple[GridStep, ...]]):
    """The steps from each square, computed on first use. Every step can be taken both ways."""

    def __init__(self, wall_index: WallIndex, floors: tuple[Polygon, ...], size: int) -> None:
        super().__init__()
        self.wall_index, self.size = wall_index, size
        self.floor, clear, between, ways = _clearances(wall_index, floors)
        self.fits = _whole_footprint(clear, size)
        if size > 1:
            self.fits &= _whole_footprint(between, size - 1)
        self._ways = [
            _whole_footprint(way, size) & self.fits & shifted(self.fits, *heading)
            for way, heading in zip(ways, HEADINGS, strict=True)
        ]
        back = [(-dx, -dy) for dx, dy in HEADINGS]
        both = self._ways + [shifted(way, *heading) for way, heading in zip(self._ways, back, strict=True)]
        self._exits: list[list[int]] = np.packbits(both, axis=0, bitorder="little")[0].tolist()
        self._headings = [(1 << bit, dx, dy) for bit, (dx, dy) in enumerate([*HEADINGS, *back])]
        self._shared: dict[GridStep, GridStep] = {}

        _, x, y = cells_near(wall_index.lines[wall_index.bits > 0] - (size / 2 - 0.5), 1, size / 2 + 0.01)
        self._by_doors = {at for at in zip(x.tolist(), y.tolist(), strict=True) if self.holds(at)}
        self.doorways: dict[Square, list[GridStep]] = {}
        """These steps bend through a door that no straight step can use. They may pass over a square."""
        for line in wall_index.doors:
            check_cancelled()
            self._add_doorway_steps(line)
        self.clear()

    def holds(self, at: Square) -> bool:
        """Return whether a creature there is on the map, with no wall running through it."""
        return (
            0 <= at[0] < self.wall_index.size[0]
            and 0 <= at[1] < self.wall_index.size[1]
            and bool(self.fits[at[1], at[0]])
        )

    def astride(self, at: Square) -> int:
        """Return the doors that run through a creature standing there."""
        if at not in self._by_doors:
            return 0
        doors, far = 0, self.size - 0.5
        for offset in range(self.size):
            doors |= self.wall_index.crossed(
                (at[0] + 0.5, at[1] + offset + 0.5), (at[0] + far, at[1] + offset + 0.5)
            )
            doors |= self.wall_index.crossed(
                (at[0] + offset + 0.5, at[1] + 0.5), (at[0] + offset + 0.5, at[1] + far)
            )
        return doors

    def crossed(self, start: Square, end: Square) -> int:
        """Return the walls and doors met in going straight from one place to another."""
        doors = self.astride(start) | self.astride(end)
        for a, b in zip(footprint(start, self.size), footprint(end, self.size), strict=True):
            doors |= self.wall_index.crossed(centre(a), centre(b))
        return doors

    def __missing__(self, at: Square) -> tuple[GridStep, ...]:
        x, y = at
        exits = (
            self._exits[y][x] if 0 <= x < self.wall_index.size[0] and 0 <= y < self.wall_index.size[1] else 0
        )
        by_door, steps = at in self._by_doors, []
        for bit, dx, dy in self._headings:
            if exits & bit:
                to = x + dx, y + dy
                step = to, 1, dx * dy & 1, self.crossed(at, to) if by_door or to in self._by_doors else 0
                steps.append(self._shared.setdefault(step, step))
        found = self[at] = (*steps, *self.doorways.get(at, ()))
        return found

    def _add_doorway_steps(self, door: Segment) -> None:
        """Join the squares either side of a door too narrow, or too far off the grid, for a straight step."""
        x1, y1, x2, y2 = door
        width = distance((x1, y1), (x2, y2))
        if width <= max(2 * WALL_CLEARANCE, self.size - 0.75 if self.size > 1 else 0):
            return
        x, y = (x1 + x2) / 2, (y1 + y2) / 2
        dx, dy = (y2 - y1) / width * WALL_CLEARANCE, (x1 - x2) / width * WALL_CLEARANCE
        front, back = (x + dx, y + dy), (x - dx, y - dy)
        sill = self.wall_index.crossed(front, back)
        if sill & WALL:
            return
        pairs = product(self._facing(front, (dx, dy)), self._facing(back, (-dx, -dy)))
        for (_, a, a_doors), (_, b, b_doors) in sorted(pairs, key=lambda pair: pair[0][0] + pair[1][0]):
            columns, rows = abs(a[0] - b[0]), abs(a[1] - b[1])
            doors = sill | a_doors | b_doors
            if self.floor[a[1], a[0]] != self.floor[b[1], b[0]] or self._joined(a, b, doors):
                continue
            for start, end in ((a, b), (b, a)):
                self.doorways.setdefault(start, []).append(
                    (end, max(columns, rows), min(columns, rows), doors)
                )
                self.pop(start, None)

    def _facing(self, point: Point, outward: Point) -> list[tuple[float, Square, int]]:
        """Return the nearest places on one side of a door that can walk up to it, with the doors on the
        way.
        """
        places = []
        corner = round(point[0] - self.size / 2) - 3, round(point[1] - self.size / 2) - 3
        for at in footprint(corner, 7):
            dx, dy = at[0] + self.size / 2 - point[0], at[1] + self.size / 2 - point[1]
            if dx * outward[0] + dy * outward[1] > 0:
                places.append((round(dx * dx + dy * dy, 9), at))
        found: list[tuple[float, Square, int]] = []
        for away, at in sorted(places):
            if self.holds(at) and not (doors := self.wall_index.crossed(point, centre(at, self.size))) & WALL:
                if found and away > (self.size / 2 + 1) ** 2:
                    break
                found.append((away, at, doors | self.astride(at)))
        return found[:3]

    def _joined(self, a: Square, b: Square, doors: int) -> bool:
        """Return whether a short walk already joins two squares, using no doors but these."""
        reached = edge = {a}
        for _ in range(max(gap(a, 1, b, 1)) + 2):
            edge = {step[0] for at in edge for step in self[at] if not step[3] & ~doors} - reached
            if b in edge:
                return True
            reached = reached | edge
        return False

    def step_masks(self, shut: int) -> StepMasks:
        """Return masks of every step that crosses none of the shut doors."""
        width, ways = self.wall_index.size[0], [way.copy() for way in self._ways]
        for heading, (x, y), doors in self._door_steps:
            ways[heading][y, x] &= not doors & shut
        strides = [dy * width + dx for dx, dy in HEADINGS]
        doorway_starts, doorway_steps = np.zeros_like(self.fits), {}
        for (x, y), steps in self.doorways.items():
            doorway_starts[y, x] = True
            doorway_steps[y * width + x] = [
                (to[1] * width + to[0], length) for to, length, _, doors in steps if not doors & shut
            ]
        straight = [(stride, packed(way)) for stride, way in zip(strides, ways, strict=True)]
        return StepMasks(self.wall_index.size, straight, packed(doorway_starts), doorway_steps)

    @cached_property
    def _door_steps(self) -> list[tuple[int, Square, int]]:
        """List each straight step that crosses doors, as (index in `HEADINGS`, start, doors)."""
        gates = []
        for at in cancellable(self._by_doors):
            steps = self[at]
            for to, _, _, doors in steps[: len(steps) - len(self.doorways.get(at, ()))]:
                if doors:
                    (x, y), (u, v) = (at, to) if at[::-1] < to[::-1] else (to, at)
                    gates.append((HEADINGS.index((u - x, v - y)), (x, y), doors))
        return gates

    @cached_property
    def rooms(self) -> tuple[list[list[int]], set[tuple[int, int, int]]]:
        """Return each square's room number, and the doors between rooms. A room is joined without doors."""
        height, width = self.fits.shape
        plain = np.ones_like(self.fits)
        special = self._by_doors | self.doorways.keys()
        for x, y in special:
            plain[y, x] = False
        joins = [
            (np.flatnonzero(way & plain & shifted(plain, dx, dy)), dy * width + dx)
            for way, (dx, dy) in zip(self._ways, HEADINGS, strict=True)
        ]
        a = np.concatenate([starts for starts, _ in joins])
        b = np.concatenate([starts + stride for starts, stride in joins])
        room = np.arange(width * height)
        while (apart := room[a] != room[b]).any():
            check_cancelled()
            a, b = a[apart], b[apart]
            np.minimum.at(room, np.maximum(room[a], room[b]), np.minimum(room[a], room[b]))
            while (room != (root := room[room])).any():
                room = root
        rooms = room.reshape(height, width).tolist()
        return rooms, {
            (rooms[y][x], rooms[to[1]][to[0]], doors)
            for x, y in cancellable(special)
            for to, _, _, doors in self[x, y]
        }


step_graph = cached(8)(StepGraph)
