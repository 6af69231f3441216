"""Light cut down to the party's lines of sight, so that no outline tells of a wall that nobody sees."""

from collections.abc import Container, Iterable
from functools import lru_cache

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from battleboard.space.caches import remember
from battleboard.space.fog_tiles import CELLS
from battleboard.space.grid import Point
from battleboard.views.board import Glow, Mask, Shade, Shape
from battleboard.views.shapes import bitmap, plain_ring, points

_ROUND = 16
"""Sides to a quarter of a circle."""


@lru_cache(maxsize=2)
def cut_to_sight(whole: Shade, covered: Mask, size: tuple[int, int]) -> Shade:
    sight = _union(whole.sight or ())
    if covered:
        sight = sight - _painted_over(covered, size)
    if sight.is_empty:
        return Shade(whole.darkness, sight=None if whole.darkness else ())
    # Magical darkness shows only where it swallows something that would have been seen.
    showing = sight
    if whole.glooms:
        if whole.darkness:
            lit = [_pool(glow) for glow in _near((*whole.glows, *whole.dark_vision), sight)]
            showing = sight & shapely.union_all(lit)
        sight = sight - shapely.union_all([_pool(gloom) for gloom in whole.glooms])
    in_full_view = () if covered or whole.glooms else whole.sight or ()
    return Shade(
        whole.darkness,
        _cut(whole.glows, sight, in_full_view),
        _cut(whole.dark_vision, sight, in_full_view),
        _cut(whole.glooms, showing),
        None if whole.darkness else tuple(filter(None, [_shape(sight)])),
    )


def _near(glows: Iterable[Glow], area: BaseGeometry) -> list[Glow]:
    left, top, right, bottom = area.bounds
    return [
        glow
        for glow in glows
        if left - glow.radius < glow.at[0] < right + glow.radius
        and top - glow.radius < glow.at[1] < bottom + glow.radius
    ]


_parts: dict[tuple[Glow, bytes], Shape] = {}


def _cut(glows: Iterable[Glow], area: BaseGeometry, inside: Container[Shape] = ()) -> tuple[Glow, ...]:
    """A move leaves most lights in view as they were: those near which the area has the same edges."""
    shapely.prepare(area)
    corners = shapely.get_coordinates(area)
    edges = np.hstack([corners[:-1], corners[1:]])
    (left, top), (right, bottom) = (end(corners[:-1], corners[1:]).T for end in (np.minimum, np.maximum))
    cut = []
    for glow in _near(glows, area):
        if glow.shape in inside:
            cut.append(replace(glow, shape=_uncut(glow)))
        elif area.intersects(pool := _pool(glow)):
            x1, y1, x2, y2 = pool.bounds
            key = glow, edges[(right >= x1) & (left <= x2) & (bottom >= y1) & (top <= y2)].tobytes()
            if key not in _parts:
                remember(_parts, key, _shape(area & pool), 500)
            cut.append(replace(glow, shape=_parts[key]))
    return tuple(glow for glow in cut if glow.shape)


@lru_cache(maxsize=32)
def _uncut(glow: Glow) -> Shape:
    return _shape(_pool(glow))


@lru_cache(maxsize=32)
def _union(shapes: tuple[Shape, ...]) -> BaseGeometry:
    """By halves, so that those who have not moved are not joined again."""
    if len(shapes) <= 1:
        return _area(shapes[0]) if shapes else shapely.Polygon()
    return _union(shapes[: len(shapes) // 2]) | _union(shapes[len(shapes) // 2 :])


def _area(shape: Shape) -> BaseGeometry:
    corners = points(shape[0])
    if len(corners) < 3:
        return shapely.Polygon()
    polygon = shapely.Polygon(corners)
    return polygon if polygon.is_valid else polygon.buffer(0)


def _pool(glow: Glow) -> BaseGeometry:
    return _in_circle(glow.shape, glow.at, glow.radius)


@lru_cache(maxsize=256)
def _in_circle(shape: Shape, at: Point, radius: float) -> BaseGeometry:
    return _solid(_area(shape) & shapely.Point(at).buffer(radius, quad_segs=_ROUND))


def _solid(area: BaseGeometry) -> BaseGeometry:
    """Without the lines and points that are left where two areas merely touch."""
    if isinstance(area, shapely.Polygon | shapely.MultiPolygon):
        return area
    return shapely.MultiPolygon([p for p in shapely.get_parts(area) if isinstance(p, shapely.Polygon)])


def _shape(area: BaseGeometry) -> Shape:
    if isinstance(area, shapely.Polygon) and not shapely.get_num_interior_rings(area):
        outlines: Iterable[BaseGeometry] = [area]
    else:
        outlines = shapely.get_rings(shapely.get_parts(area))
    rings = (plain_ring(shapely.get_coordinates(outline)[:-1]) for outline in outlines)
    return tuple(sorted(filter(None, rings)))


@lru_cache(maxsize=2)
def _painted_over(covered: Mask, size: tuple[int, int]) -> BaseGeometry:
    """The cells as an area, with their steps smoothed outwards."""
    rows, columns = np.nonzero(np.diff(bitmap(covered, size), axis=1, prepend=False, append=False))
    runs = shapely.box(
        columns[::2] / CELLS, rows[::2] / CELLS, columns[1::2] / CELLS, (rows[::2] + 1) / CELLS
    )
    return shapely.union_all(runs).simplify(0.12).buffer(0.1, quad_segs=2)
