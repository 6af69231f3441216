"""Reading and writing the packed outlines and bitmaps of a view."""

from functools import lru_cache

import numpy as np

from battleboard.space import fog
from battleboard.space.fog_tiles import Tiles
from battleboard.space.grid import Box
from battleboard.space.raster import Patch, Window
from battleboard.space.segments import Bools, Floats
from battleboard.space.terrain import Terrain
from battleboard.views.board import Mask, Ring, Shape

_SLIVER = 1e-5


def points(ring: Ring) -> Floats:
    return np.frombuffer(ring, dtype=np.float64).reshape(-1, 2)


def box_of(shape: Shape) -> Box:
    corners = points(b"".join(shape))
    x, y = corners[:, 0], corners[:, 1]
    return float(x.min()), float(y.min()), float(x.max()), float(y.max())


def rounded(values: Floats) -> Floats:
    """To a thousandth of a square. The halfway mark is nudged off the round numbers that maps are full of."""
    result: Floats = np.floor(values * 1000 + 0.5137) / 1000
    return result


def plain_ring(corners: Floats) -> Ring | None:
    """The same bytes for the same outline, however it was come by; None if it has no area.

    Joints along an edge, slivers and the starting corner all depend on what was cut away, so they go.
    """
    while len(corners) >= 3:
        arriving = corners - np.concatenate([corners[-1:], corners[:-1]])
        lengths = np.abs(arriving[:, 0]) + np.abs(arriving[:, 1])
        kept = lengths > _SLIVER
        if kept.all():
            leaving = np.concatenate([arriving[1:], arriving[:1]])
            turns = arriving[:, 0] * leaving[:, 1] - arriving[:, 1] * leaving[:, 0]
            kept = np.abs(turns) > _SLIVER * np.maximum(lengths, np.concatenate([lengths[1:], lengths[:1]]))
            if kept.all():
                corners = rounded(corners)
                topmost = np.flatnonzero(corners[:, 1] == corners[:, 1].min())
                first = topmost[corners[topmost, 0].argmin()]
                corners = np.concatenate([corners[first:], corners[:first]])
                if turns[first] < 0:
                    corners = np.concatenate([corners[:1], corners[:0:-1]])
                return corners.tobytes()
        corners = corners.compress(kept, axis=0)
    return None


def mask_of(tiles: Tiles) -> Mask:
    return tuple(sorted(tiles.items()))


@lru_cache(maxsize=4)
def bitmap(mask: Mask, size: tuple[int, int]) -> Bools:
    """The whole map's cells, by row and column. Shared, so not to be changed."""
    return fog.explored(fog.Fog(tiles=dict(mask)), Terrain(size))


def part(whole: Bools, window: Window, margin: int = 0) -> Bools:
    """A copy of some of a map's cells, blank beyond its edge."""
    wider = Window(window.left - margin, window.top - margin, window.right + margin, window.bottom + margin)
    patch = Patch(wider, wider.blank())
    patch.add(Patch(Window(0, 0, whole.shape[1], whole.shape[0]), whole))
    return patch.cells
