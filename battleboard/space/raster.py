"""Drawing shapes into bitmaps. A cell is inside a shape when its centre is."""

from math import ceil, floor
from typing import NamedTuple

import numpy as np

from battleboard.space.grid import Box, Point, Polygon
from battleboard.space.segments import Bools, Floats, Ints, runs


class CellRect(NamedTuple):
    """A rectangle of cells. `right` and `bottom` are just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, box: Box, cells: int, size: tuple[int, int]) -> "CellRect":
        """Return the cells of a map that a box covers, with a border of two cells."""
        left, top = (min(max(0, floor(box[i] * cells) - 2), size[i] * cells) for i in (0, 1))
        right, bottom = (min(max(0, ceil(box[i + 2] * cells) + 2), size[i] * cells) for i in (0, 1))
        return cls(left, top, right, bottom)

    def blank(self) -> Bools:
        return np.zeros((self.bottom - self.top, self.right - self.left), dtype=np.bool_)

    def overlap(self, other: "CellRect") -> tuple[slice, slice]:
        """Return the rows and columns of this rectangle's bitmap that the other rectangle shares."""
        top, left = max(0, other.top - self.top), max(0, other.left - self.left)
        return (
            slice(top, max(top, min(self.bottom, other.bottom) - self.top)),
            slice(left, max(left, min(self.right, other.right) - self.left)),
        )


class BitmapPatch(NamedTuple):
    """A bitmap, with the rectangle of the map that it covers."""

    window: CellRect
    cells: Bools

    def add(self, other: "BitmapPatch") -> None:
        (x1, y1, x2, y2), (u1, v1, u2, v2) = self.window, other.window
        left, top, right, bottom = max(x1, u1), max(y1, v1), min(x2, u2), min(y2, v2)
        if left < right and top < bottom:
            shared = self.cells[top - y1 : bottom - y1, left - x1 : right - x1]
            shared |= other.cells[top - v1 : bottom - v1, left - u1 : right - u1]


def _next_whole(values: Floats, most: int) -> Ints:
    return np.minimum(np.maximum(np.ceil(values), 0), most).astype(np.int64)


def _rows_crossed(starts: Floats, ends: Floats, rows: int) -> tuple[Ints, Ints]:
    """Return the line and the row of each place where a line crosses a whole number below `rows`."""
    low, high = _next_whole(np.array([np.minimum(starts, ends), np.maximum(starts, ends)]), rows)
    return runs(low, high - low)


def filled(polygon: Floats, window: CellRect, cells: int) -> Bools:
    """Return the cells inside a polygon, by the even-odd rule."""
    rows, columns = window.bottom - window.top, window.right - window.left
    x1, y1 = polygon[:, 0] * cells - window.left - 0.5, polygon[:, 1] * cells - window.top - 0.5
    x2, y2 = np.concatenate([x1[1:], x1[:1]]), np.concatenate([y1[1:], y1[:1]])
    side, row = _rows_crossed(y1, y2, rows)
    x = x1[side] + (row - y1[side]) * (x2 - x1)[side] / (y2 - y1)[side]
    # Rounded, so that a wall gives the same cells however it is divided, as round a secret door.
    flips = np.sort(row * columns + _next_whole(x - 1e-7, columns))
    lengths = np.diff(np.concatenate([[0], flips, [rows * columns]]))
    inside: Bools = np.repeat(np.arange(len(lengths)) % 2 == 1, lengths)
    return inside.reshape(rows, columns)


def shape(polygon: Polygon, cells: int, size: tuple[int, int]) -> BitmapPatch:
    points = np.array(polygon or [(0, 0)], dtype=np.float64)
    (left, top), (right, bottom) = points.min(axis=0), points.max(axis=0)
    window = CellRect.around((left, top, right, bottom), cells, size)
    return BitmapPatch(window, filled(points, window, cells))


def disc(at: Point, radius: float, window: CellRect, cells: int) -> Bools:
    x = (np.arange(window.left, window.right) + 0.5) / cells - at[0]
    y = (np.arange(window.top, window.bottom) + 0.5) / cells - at[1]
    inside: Bools = (x * x)[None, :] <= (radius * radius - y * y)[:, None]
    return inside


def traced(lines: Floats, window: CellRect, cells: int) -> Bools:
    """Return the cells that the lines pass through."""
    bitmap = window.blank()
    local = lines * cells - np.array([window.left, window.top] * 2)
    for target, (u1, v1, u2, v2) in ((bitmap, local.T), (bitmap.T, local.T[[1, 0, 3, 2]])):
        depth, breadth = target.shape
        line, v = _rows_crossed(v1, v2, depth + 1)
        u = np.floor(u1[line] + (v - v1[line]) * (u2 - u1)[line] / (v2 - v1)[line] + 1e-7).astype(np.int64)
        u, v = np.concatenate([u, u]), np.concatenate([v - 1, v])
        inside = (u >= 0) & (u < breadth) & (v >= 0) & (v < depth)
        target[v[inside], u[inside]] = True
    return bitmap


def grown(bitmap: Bools) -> Bools:
    """Return the bitmap with the eight neighbours of every set cell also set."""
    tall = bitmap.copy()
    tall[1:] |= bitmap[:-1]
    tall[:-1] |= bitmap[1:]
    wide = tall.copy()
    wide[:, 1:] |= tall[:, :-1]
    wide[:, :-1] |= tall[:, 1:]
    return wide
