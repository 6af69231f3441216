"""Squares, points, and the footprints of creatures (C4)."""

from math import floor, hypot

Square = tuple[int, int]
Point = tuple[float, float]
Segment = tuple[float, float, float, float]
Polygon = tuple[Point, ...]
Box = tuple[float, float, float, float]
"""A box is (left, top, right, bottom), in squares."""


def centre(at: Square, size: int = 1) -> Point:
    return at[0] + size / 2, at[1] + size / 2


def square_at(point: Point) -> Square:
    return floor(point[0]), floor(point[1])


def footprint(at: Square, size: int = 1) -> tuple[Square, ...]:
    """Return the squares covered by something whose top-left square is `at`."""
    if size == 1:
        return (at,)
    return tuple((at[0] + dx, at[1] + dy) for dy in range(size) for dx in range(size))


def gap(a: Square, a_size: int, b: Square, b_size: int) -> tuple[int, int]:
    """Return the columns and rows between the nearest squares of two footprints. Neighbours are 1 apart."""
    return (
        max(0, a[0] - b[0] - b_size + 1, b[0] - a[0] - a_size + 1),
        max(0, a[1] - b[1] - b_size + 1, b[1] - a[1] - a_size + 1),
    )


def steps(columns: int, rows: int, alternating: bool = False) -> int:
    """Return the length of a walk over open ground. With `alternating`, every second diagonal costs two."""
    return max(columns, rows) + (min(columns, rows) // 2 if alternating else 0)


def distance(a: Point, b: Point) -> float:
    return hypot(a[0] - b[0], a[1] - b[1])
