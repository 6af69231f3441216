"""Where a point that is being drawn settles. With Alt held it stays where it is."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from battleboard.qt.tools.tool import Pointer
from battleboard.space.editing import rectangle
from battleboard.space.grid import Point, Polygon, Square, centre, distance, square_at
from battleboard.space.segments import Floats
from battleboard.space.sight import clear_line
from battleboard.space.sources import beside_wall
from battleboard.space.terrain import Door, Terrain, Walls

_CORNER_PULL = 0.34
_STRAY = 0.25


def corner(pointer: Pointer) -> Point:
    return pointer.at if pointer.alt else (round(pointer.at[0]), round(pointer.at[1]))


def middle(pointer: Pointer) -> Point:
    return pointer.at if pointer.alt else centre(pointer.square)


def half_square(terrain: Terrain, pointer: Pointer) -> Point:
    """For the source of a light or an area, which would be smothered exactly on a wall (C6)."""
    x, y = pointer.at
    near = round(x * 2) / 2, round(y * 2) / 2
    beyond = near[0] + (near[0] - x) * 0.01, near[1] + (near[1] - y) * 0.01
    if not pointer.alt and clear_line(terrain, centre(pointer.square), beyond):
        return near
    at = middle(pointer)
    return at if clear_line(terrain, at, at) else beside_wall(terrain, at, towards=pointer.at)


def wall_point(terrain: Terrain, pointer: Pointer) -> Point:
    """An end that is there already, so that no gap is left; or else a corner, or half way between two."""
    if pointer.alt:
        return pointer.at
    ends = _ends(terrain.walls, terrain.doors)
    if len(ends):
        x, y = ends[((ends - pointer.at) ** 2).sum(axis=1).argmin()].tolist()
        if distance((x, y), pointer.at) <= pointer.near:
            return x, y
    return whole_or_half(pointer.at[0]), whole_or_half(pointer.at[1])


def whole_or_half(value: float) -> float:
    return float(round(value)) if abs(value - round(value)) <= _CORNER_PULL else round(value * 2) / 2


def squares_box(start: Pointer, end: Pointer) -> Polygon:
    """Whole squares. A drag from corner to corner may stray a little over the lines."""
    if end.alt and start.at != end.at:
        return rectangle(start.at, end.at)
    (left, right), (top, bottom) = (_span(start.at[axis], end.at[axis]) for axis in (0, 1))
    return rectangle((left, top), (right, bottom))


def _span(start: float, end: float) -> tuple[float, float]:
    low, high = sorted((start, end))
    first, last = (low + _STRAY) // 1, (high - _STRAY) // 1 + 1
    return (first, last) if first < last else ((low + high) // 2, (low + high) // 2 + 1)


def smoothed(trail: Sequence[Pointer], roughness: float) -> tuple[Point, ...]:
    """A freehand line with the points that hardly change it left out."""
    import shapely

    line = shapely.LineString([trail[0].at, *(each.at for each in trail)]).simplify(roughness)
    return tuple((round(point[0], 3), round(point[1], 3)) for point in line.coords)


def brushed(trail: Sequence[Pointer]) -> frozenset[Square]:
    """The squares passed over, however fast the hand went."""
    squares = {trail[0].square}
    for a, b in pairwise(each.at for each in trail):
        squares.update(map(square_at, np.linspace(a, b, int(distance(a, b) * 2) + 2).tolist()))
    return frozenset(squares)


@lru_cache(maxsize=1)
def _ends(walls: Walls, doors: tuple[Door, ...]) -> Floats:
    lines = np.array([*walls.segments, *(door.line for door in doors)], dtype=np.float64)
    corners = np.array([point for outline in walls.objects for point in outline], dtype=np.float64)
    return np.concatenate([lines.reshape(-1, 2), corners.reshape(-1, 2)])
