"""An angular sweep that finds the nearest wall in every direction from an eye at the origin.

The walls' ends cut the full turn into wedges, and each wall is tried only in the wedges that it spans.
Bearings run from 0 to 4 round a diamond, which sorts like an angle and needs no trigonometry.
"""

from typing import NamedTuple

import numpy as np

from battleboard.space.segments import EPSILON, Bools, Floats, Ints, runs


class VisibilitySweep(NamedTuple):
    """The stretches of wall in view, one to a row, in order round the eye."""

    starts: Floats
    """Each stretch begins at this bearing, and ends where the next begins."""
    walls: Ints
    faces: Floats


def _bearings(x: Floats, y: Floats) -> Floats:
    rise = y / (np.abs(x) + np.abs(y))
    return _wrapped(np.where(x >= 0, 1 + rise, 3 - rise))


def _wrapped(bearings: Floats) -> Floats:
    """Reduce bearings from 0 to 8 modulo 4, in place. This is much quicker than `%`."""
    bearings[bearings >= 4] -= 4
    return bearings


def _directions(bearings: Floats) -> tuple[Floats, Floats]:
    y = 1 - np.abs(bearings - 2)
    return np.copysign(1 - np.abs(y), 2 - bearings), y


def _spans(lines: Floats) -> tuple[Floats, Floats, Floats]:
    """Return each line's first and last bearing, and twice the signed area that it makes with the eye."""
    x, y = lines.T[::2].copy(), lines.T[1::2].copy()
    area, ends = x[0] * y[1] - y[0] * x[1], _bearings(x, y)
    ends = np.where(area > 0, ends, ends[::-1])
    return ends[0], ends[1], area


def _ranked(bearings: Floats) -> tuple[Floats, Ints]:
    """Return the distinct bearings in order, and each input's rank, at half the cost of `np.unique`."""
    order = bearings.argsort()
    in_order, ranks = bearings[order], np.empty_like(order)
    new = np.concatenate([[True], in_order[1:] != in_order[:-1]])
    ranks[order] = new.cumsum() - 1
    return in_order[new], ranks


def sweep(lines: Floats) -> VisibilitySweep:
    """Find the visible stretches. The lines must surround the origin, and not touch it or cross each
    other.
    """
    first, last, area = _spans(lines)
    span = last - first
    facing = ((area != 0) & (np.where(span < 0, span + 4, span) < 3)).nonzero()[0]
    first, last, area, lines = first[facing], last[facing], area[facing], lines.take(facing, axis=0)
    cuts, ranks = _ranked(np.concatenate([first, last]))
    begin, end = ranks[: len(first)], ranks[len(first) :]
    wall, wedge = runs(begin, (end - begin) % len(cuts))
    wedge[wedge >= len(cuts)] -= len(cuts)

    # A wall's nearness (one over its distance) along (x, y) is x * p + y * q.
    p, q = (lines[:, 3] - lines[:, 1]) / area, (lines[:, 0] - lines[:, 2]) / area
    widths = np.concatenate([cuts[1:], cuts[:1] + 4]) - cuts
    x, y = _directions(_wrapped(cuts + widths / 2))
    nearness = x[wedge] * p[wall] + y[wedge] * q[wall]
    best = np.full(len(cuts), -np.inf)
    np.maximum.at(best, wedge, nearness)
    won = (nearness == best[wedge]).nonzero()[0]
    nearest = np.zeros(len(cuts), dtype=np.int64)
    np.maximum.at(nearest, wedge[won], wall[won])

    # Slivers are rounding errors between walls that meet, and no light passes them.
    wide = widths > EPSILON
    cuts, nearest, ends = cuts[wide], nearest[wide], _wrapped((cuts + widths)[wide])
    changes = (nearest != np.concatenate([nearest[-1:], nearest[:-1]])).nonzero()[0]
    starts, nearest = cuts[changes], nearest[changes]
    ends = ends[np.concatenate([changes[1:], changes[:1]]) - 1]
    x, y = _directions(np.array([starts, ends]))
    extent = np.abs(lines.take(nearest, axis=0))
    furthest = np.maximum(extent[:, 0] + extent[:, 1], extent[:, 2] + extent[:, 3])
    reach = 1 / np.maximum(x * p[nearest] + y * q[nearest], 1 / furthest)
    faces = np.empty((len(starts), 4))
    faces.T[::2], faces.T[1::2] = x * reach, y * reach
    return VisibilitySweep(starts, facing[nearest], faces)


def through_gaps(near: VisibilitySweep, gaps: Bools, lines: Floats) -> Bools:
    """Return which of these farther lines might show through the stretches of a sweep marked in `gaps`."""
    first, last, _ = _spans(lines)
    begin = near.starts.searchsorted(first, side="right") - 1
    end = near.starts.searchsorted(last, side="right") - 1
    end += len(gaps) * (last < first)
    passed = np.concatenate([[0], gaps[-1:], gaps, gaps]).cumsum()
    showing: Bools = passed[end + 2] > passed[begin + 1]
    return showing
