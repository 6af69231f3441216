"""Snaps drawn points to the grid and to walls. Holding Alt turns snapping off."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from battleboard.qt.tools.tool import PointerState
from battleboard.space.grid import Point, Polygon, Square, centre, distance, square_at
from battleboard.space.light_placement import beside_wall
from battleboard.space.segments import Floats, as_array
from battleboard.space.sight import clear_line
from battleboard.space.terrain import Door, Terrain, Walls
from battleboard.space.terrain_editing import rectangle
from battleboard.space.wall_index import wall_lines

_CORNER_PULL = 0.34
_STRAY = 0.25


def corner(pointer: PointerState) -> Point:
    return pointer.at if pointer.alt else (round(pointer.at[0]), round(pointer.at[1]))


def middle(pointer: PointerState) -> Point:
    return pointer.at if pointer.alt else centre(pointer.square)


def half_square(terrain: Terrain, pointer: PointerState) -> Point:
    """Snap the source of a light or an area to a half square, but never onto a wall, which would block it
    (C6).
    """
    x, y = pointer.at
    near = round(x * 2) / 2, round(y * 2) / 2
    beyond = near[0] + (near[0] - x) * 0.01, near[1] + (near[1] - y) * 0.01
    if not pointer.alt and clear_line(terrain, centre(pointer.square), beyond):
        return near
    at = middle(pointer)
    return at if clear_line(terrain, at, at) else beside_wall(terrain, at, towards=pointer.at)


def wall_point(terrain: Terrain, pointer: PointerState) -> Point:
    """Snap to an existing wall's end, so that no gap is left, or else to a grid corner or halfway between
    two.
    """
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


def squares_box(start: PointerState, end: PointerState) -> Polygon:
    """Return the dragged box in whole squares. A drag from corner to corner may stray a little over the
    lines.
    """
    if end.alt and start.at != end.at:
        return rectangle(start.at, end.at)
    (left, right), (top, bottom) = (_span(start.at[axis], end.at[axis]) for axis in (0, 1))
    return rectangle((left, top), (right, bottom))


def _span(start: float, end: float) -> tuple[float, float]:
    low, high = sorted((start, end))
    first, last = (low + _STRAY) // 1, (high - _STRAY) // 1 + 1
    return (first, last) if first < last else ((low + high) // 2, (low + high) // 2 + 1)


def smoothed(trail: Sequence[PointerState], roughness: float) -> tuple[Point, ...]:
    """Simplify a freehand line, dropping the points that hardly change it."""
    import shapely

    line = shapely.LineString([trail[0].at, *(each.at for each in trail)]).simplify(roughness)
    return tuple((round(point[0], 3), round(point[1], 3)) for point in line.coords)


def squares_crossed(trail: Sequence[PointerState]) -> frozenset[Square]:
    """Return every square that the pointer crossed, however fast it moved."""
    squares = {trail[0].square}
    for a, b in pairwise(each.at for each in trail):
        squares.update(square_at((x, y)) for x, y in np.linspace(a, b, int(distance(a, b) * 2) + 2).tolist())
    return frozenset(squares)


@lru_cache(maxsize=1)
def _ends(walls: Walls, doors: tuple[Door, ...]) -> Floats:
    lines = np.vstack([wall_lines(walls), as_array(door.line for door in doors)])
    return lines.reshape(-1, 2)
