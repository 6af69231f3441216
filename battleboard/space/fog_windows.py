"""Chooses the parts of a wide view that are worth drawing into the fog.

A hero on open ground sees the whole map from every square of a walk. Drawing all of it each time would
cost the map's area times the walk's length, although nearly all of it is explored already, or dark.
"""

from collections.abc import Iterable
from math import floor

import numpy as np

from battleboard.space.caches import cached
from battleboard.space.fog_tiles import CELLS, TILE, TILES_ACROSS, Tiles
from battleboard.space.grid import Point
from battleboard.space.raster import CellRect, filled, grown, traced
from battleboard.space.segments import Bools, Floats

_SIDE = TILE // CELLS
"""Squares along the side of a tile."""


def tiles_in_view(outline: Floats, size: tuple[int, int]) -> Bools:
    """Return a grid of the map's tiles, true for each that an outline of sight covers or comes near."""
    whole, corners = CellRect(0, 0, -(-size[0] // _SIDE), -(-size[1] // _SIDE)), outline / _SIDE
    edges = np.hstack([corners, np.roll(corners, -1, axis=0)])
    touched = filled(corners, whole, 1) | traced(edges, whole, 1)
    return grown(touched | tiles_near([((outline[0, 0], outline[0, 1]), 0)], size))


def tiles_near(circles: Iterable[tuple[Point, float]], size: tuple[int, int]) -> Bools:
    """Return a grid of the map's tiles, true for each that may be within a square of one of the circles."""
    near = np.zeros((-(-size[1] // _SIDE), -(-size[0] // _SIDE)), dtype=np.bool_)
    for at, radius in circles:
        left, top = (max(0, floor((middle - radius - 1) / _SIDE)) for middle in at)
        right, bottom = (max(0, floor((middle + radius + 1) / _SIDE) + 1) for middle in at)
        near[top:bottom, left:right] = True
    return near


def unfinished(wanted: Bools, explored: Tiles, painted: Tiles, size: tuple[int, int]) -> Bools:
    """Return those of the wanted tiles that have a cell which is neither explored nor painted over."""
    left = wanted.copy()
    width, height = size
    for row, column in np.argwhere(wanted).tolist():
        tile = explored.get(key := row * TILES_ACROSS + column, b"")
        if key in painted:
            tile = (int.from_bytes(tile) | int.from_bytes(painted[key])).to_bytes(len(painted[key]))
        inside = (column + 1) * _SIDE <= width and (row + 1) * _SIDE <= height
        if tile == (_FULL if inside else _full_tile(width - column * _SIDE, height - row * _SIDE)):
            left[row, column] = False
    return left


def windows_over(tiles: Bools, within: CellRect) -> list[CellRect]:
    """Return a window over each run of tiles along a row, with a border of one cell, cut to fit another."""
    rows, columns = np.nonzero(np.diff(tiles, axis=1, prepend=False, append=False))
    windows = (
        CellRect(
            max(within.left, first * TILE - 1),
            max(within.top, row * TILE - 1),
            min(within.right, end * TILE + 1),
            min(within.bottom, (row + 1) * TILE + 1),
        )
        for row, first, end in zip(
            rows[::2].tolist(), columns[::2].tolist(), columns[1::2].tolist(), strict=True
        )
    )
    return [window for window in windows if window.left < window.right and window.top < window.bottom]


@cached(128)
def _full_tile(columns: int, rows: int) -> bytes:
    """Return a tile that is set as far as the edge of the map, which is so many squares from its corner."""
    cells = np.zeros((TILE, TILE), dtype=np.bool_)
    cells[: rows * CELLS, : columns * CELLS] = True
    return np.packbits(cells).tobytes()


_FULL = _full_tile(_SIDE, _SIDE)
