"""The pieces of a map that the GM can select, move and erase, and finding them by place."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from battleboard.space.caches import cached
from battleboard.space.grid import Point, Polygon, Segment, centre, distance, square_at
from battleboard.space.segments import Floats, clipped, sides, squared_gaps
from battleboard.space.terrain import (
    Door,
    FloorFeature,
    FreehandLine,
    Light,
    MagicalDarkness,
    MapNote,
    Terrain,
    Walls,
)


class Wall(Struct, frozen=True):
    line: Segment


class Pillar(Struct, frozen=True):
    """One of the closed outlines in `Walls.objects`."""

    outline: Polygon


MapPiece = Wall | Pillar | Door | Light | MagicalDarkness | MapNote | FreehandLine | FloorFeature


def points_of(piece: MapPiece) -> tuple[Point, ...]:
    """Return the points of the line that a piece follows, or its single point."""
    match piece:
        case Wall() | Door():
            return piece.line[:2], piece.line[2:]
        case Pillar():
            return piece.outline + piece.outline[:1]
        case FreehandLine():
            return piece.points
        case FloorFeature():
            return (centre(piece.at),)
        case _:
            return (piece.at,)


def shifted(piece: MapPiece, by: Point) -> MapPiece:
    points = tuple((x + by[0], y + by[1]) for x, y in points_of(piece))
    match piece:
        case Wall() | Door():
            return replace(piece, line=(*points[0], *points[1]))
        case Pillar():
            return Pillar(points[:-1])
        case FreehandLine():
            return replace(piece, points=points)
        case FloorFeature():
            return replace(piece, at=square_at(points[0]))
        case _:
            return replace(piece, at=points[0])


def piece_at(terrain: Terrain, point: Point, within: float = 0.25) -> MapPiece | None:
    """Return the piece under a click. Small things come first, then doors, walls and things on the floor."""
    spots: tuple[Light | MapNote | MagicalDarkness, ...] = (*terrain.notes, *terrain.lights, *terrain.glooms)
    spot = min(spots, key=lambda piece: distance(piece.at, point), default=None)
    if spot and distance(spot.at, point) <= within:
        return spot
    for owners, lines in _layers(terrain):
        if owners and (gaps := squared_gaps(*point, lines)).min() <= within * within:
            return owners[gaps.argmin()]
    for outline in terrain.walls.objects:
        if _encloses(outline, point):
            return Pillar(outline)
    for feature in reversed(terrain.features):
        if feature.at == square_at(point):
            return feature
    return next((gloom for gloom in terrain.glooms if distance(gloom.at, point) <= gloom.radius), None)


def pieces_in(terrain: Terrain, corner: Point, opposite: Point) -> list[MapPiece]:
    """Return every piece with a part inside the box. A line that only ends on its edge is outside."""
    (left, right), (top, bottom) = sorted((corner[0], opposite[0])), sorted((corner[1], opposite[1]))
    found = []
    for owners, lines in _layers(terrain):
        _, inside = clipped(lines - (left, top, left, top), right - left, bottom - top)
        found += [owners[index] for index in np.flatnonzero(inside)]
    spots: tuple[MapPiece, ...] = (*terrain.notes, *terrain.lights, *terrain.glooms, *terrain.features)
    for spot in spots:
        x, y = points_of(spot)[0]
        if left <= x <= right and top <= y <= bottom:
            found.append(spot)
    return list(dict.fromkeys(found))


def _layers(terrain: Terrain) -> Iterator[tuple[list[MapPiece], Floats]]:
    yield _traced(terrain.doors)
    yield _traced(terrain.marks)
    yield _traced_walls(terrain.walls)


@cached(1)
def _traced_walls(walls: Walls) -> tuple[list[MapPiece], Floats]:
    return _traced([*map(Pillar, walls.objects), *map(Wall, walls.segments)])


def _traced(pieces: Sequence[MapPiece]) -> tuple[list[MapPiece], Floats]:
    """Return the owner of every segment of the pieces, and the segments. A dot becomes a very short line."""
    owners, lines = [], []
    for piece in pieces:
        points = points_of(piece)
        for a, b in pairwise(points * 2 if len(points) == 1 else points):
            owners.append(piece)
            lines.append((*a, *b) if a != b else (*a, a[0] + 1e-6, a[1]))
    return owners, np.array(lines, dtype=np.float64).reshape(-1, 4)


def _encloses(outline: Polygon, point: Point) -> bool:
    x, y = point
    passed = (
        (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
        for x1, y1, x2, y2 in sides(outline)
    )
    return sum(passed) % 2 == 1
