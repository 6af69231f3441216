"""Reading and writing the packed outlines and bitmaps of a view."""

import numpy as np

from battleboard.space import fog
from battleboard.space.caches import cached
from battleboard.space.fog_tiles import Tiles
from battleboard.space.grid import Box
from battleboard.space.raster import Patch, Window
from battleboard.space.segments import Bools, Floats, Ints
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


def plain_rings(corners: Floats, outlines: Ints) -> dict[int, Ring]:
    """The same bytes for the same outline, however it was come by. One with no area is left out.

    `outlines` numbers the outline of each corner, in order. Joints along an edge, slivers and the starting
    corner all depend on what was cut away, so they go.
    """
    while len(corners):
        firsts = np.flatnonzero(np.diff(outlines, prepend=-1))
        ends = np.append(firsts[1:], len(corners))
        before, after = np.arange(-1, len(corners) - 1), np.arange(1, len(corners) + 1)
        before[firsts], after[ends - 1] = ends - 1, firsts
        arriving = corners - corners[before]
        lengths = np.abs(arriving[:, 0]) + np.abs(arriving[:, 1])
        turns = arriving[:, 0] * arriving[after, 1] - arriving[:, 1] * arriving[after, 0]
        kept = lengths > _SLIVER
        # The turn at a repeated corner means nothing, so those go first.
        has_repeats = np.repeat(~np.logical_and.reduceat(kept, firsts), ends - firsts)
        kept &= has_repeats | (np.abs(turns) > _SLIVER * np.maximum(lengths, lengths[after]))
        if kept.all():
            return _from_the_top(rounded(corners), outlines, turns, firsts, ends)
        corners, outlines = corners.compress(kept, axis=0), outlines[kept]
    return {}


def _from_the_top(
    corners: Floats, outlines: Ints, turns: Floats, firsts: Ints, ends: Ints
) -> dict[int, Ring]:
    """Each outline from the left of its top, and all going the same way round."""
    tops = np.lexsort((corners[:, 0], corners[:, 1], outlines))[firsts]
    ways = np.where(turns[tops] < 0, -1, 1)
    first, top, way, count = np.repeat([firsts, tops, ways, ends - firsts], ends - firsts, axis=1)
    corners = corners[first + (top - first + way * (np.arange(len(corners)) - first)) % count]
    spans = zip(outlines[firsts].tolist(), firsts.tolist(), ends.tolist(), strict=True)
    return {outline: corners[start:end].tobytes() for outline, start, end in spans}


def mask_of(tiles: Tiles) -> Mask:
    return tuple(sorted(tiles.items()))


@cached(4)
def bitmap(mask: Mask, size: tuple[int, int]) -> Bools:
    """The whole map's cells, by row and column. Shared, so not to be changed."""
    return fog.explored(fog.Fog(tiles=dict(mask)), Terrain(size))


def part(whole: Bools, window: Window, margin: int = 0) -> Bools:
    """A copy of some of a map's cells, blank beyond its edge."""
    wider = Window(window.left - margin, window.top - margin, window.right + margin, window.bottom + margin)
    patch = Patch(wider, wider.blank())
    patch.add(Patch(Window(0, 0, whole.shape[1], whole.shape[0]), whole))
    return patch.cells
