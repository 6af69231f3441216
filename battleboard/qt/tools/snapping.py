"""Where a point that is being drawn settles. With Alt held it stays where it is."""

from functools import lru_cache

import numpy as np

from battleboard.qt.tools.tool import Pointer
from battleboard.space.grid import Point, centre, distance
from battleboard.space.segments import Floats
from battleboard.space.sight import clear_line
from battleboard.space.terrain import Door, Terrain, Walls

_CORNER_PULL = 0.34


def corner(pointer: Pointer) -> Point:
    return pointer.at if pointer.alt else (round(pointer.at[0]), round(pointer.at[1]))


def middle(pointer: Pointer) -> Point:
    return pointer.at if pointer.alt else centre(pointer.square)


def half_square(terrain: Terrain, pointer: Pointer) -> Point:
    """For the source of a light or an area, which would be smothered exactly on a wall (C6)."""
    x, y = pointer.at
    near = round(x * 2) / 2, round(y * 2) / 2
    beyond = near[0] + (near[0] - x) * 0.01, near[1] + (near[1] - y) * 0.01
    return (
        near if not pointer.alt and clear_line(terrain, centre(pointer.square), beyond) else middle(pointer)
    )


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


@lru_cache(maxsize=1)
def _ends(walls: Walls, doors: tuple[Door, ...]) -> Floats:
    lines = np.array([*walls.segments, *(door.line for door in doors)], dtype=np.float64)
    corners = np.array([point for outline in walls.objects for point in outline], dtype=np.float64)
    return np.concatenate([lines.reshape(-1, 2), corners.reshape(-1, 2)])
