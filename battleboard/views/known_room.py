"""Finding the room round the party from the players' board, as the GM's own outline of it is a secret."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from battleboard.space.fog_tiles import CELLS, cells_in
from battleboard.space.grid import Box, Square, footprint
from battleboard.space.raster import CellRect
from battleboard.space.segments import Bools, clipped
from battleboard.views.board_view import BoardView

_FARTHEST = 16
"""Floor that runs on for this many squares from the leader is open ground, and not a room."""
_SIDE = 2 * _FARTHEST
_CLEARANCE = CELLS * 3 // 4
"""This many cells round a corner of the grid must be clear. No doorway or sliver of sight has as many."""


def known_room(board: BoardView, party: Sequence[Square]) -> Box | None:
    """Return the box round the explored floor that the party stands on, as far as its doors and narrows.

    The leader's square comes first. Return None in a narrow passage, and on open ground.
    """
    left, top = party[0][0] - _FARTHEST, party[0][1] - _FARTHEST
    blocks = sliding_window_view(np.pad(_clear_cells(board, left, top), _CLEARANCE), (2 * _CLEARANCE,) * 2)
    rows, columns = np.nonzero(blocks[::CELLS, ::CELLS].all(axis=(2, 3)))
    unvisited = set(zip((columns + left).tolist(), (rows + top).tolist(), strict=True))
    room = list(unvisited.intersection(corner for at in party for corner in footprint(at, 2)))
    unvisited.difference_update(room)
    for x, y in room:
        beside = unvisited.intersection([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)])
        unvisited -= beside
        room += beside
    if not room:
        return None
    across, down = zip(*room, strict=True)
    box = min(across) - 1, min(down) - 1, max(across) + 1, max(down) + 1
    enclosed = left < box[0] and top < box[1] and box[2] < left + _SIDE and box[3] < top + _SIDE
    return box if enclosed else None


def _clear_cells(board: BoardView, left: int, top: int) -> Bools:
    """Return the explored cells near the party that hold no known rock, wall or door."""
    window = CellRect(left * CELLS, top * CELLS, (left + _SIDE) * CELLS, (top + _SIDE) * CELLS)
    ground = board.ground
    clear = cells_in(dict(board.lighting.explored or ()), window) & ~cells_in(dict(ground.rock), window)
    lines = np.array([*ground.walls, *(door.line for door in ground.doors)], dtype=np.float64).reshape(-1, 4)
    near = clipped(lines - (left, top, left, top), _SIDE, _SIDE)[0][:, None] * CELLS
    # A point to each square of a line's length is enough, as a clear block is wider than that.
    points = near[..., :2] + (near[..., 2:] - near[..., :2]) * np.linspace(0, 1, 2 * _SIDE)[:, None]
    x, y = points.reshape(-1, 2).astype(np.int64).clip(0, _SIDE * CELLS - 1).T
    clear[y, x] = False
    return clear
