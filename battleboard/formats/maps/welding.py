"""Closing the small gaps that map makers leave around doors and between walls, through which light leaks."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import shapely

from battleboard.cancellation import cancellable, check_cancelled
from battleboard.space.grid import Point, Segment, distance
from battleboard.space.segments import query_in_batches

DOOR_GAP = 0.2
"""Squares. Exported maps leave gaps as wide as 0.15 beside a door."""
CRACK = 0.05
"""Squares. Between two walls a wider gap may be meant, as an arrow slit."""
_TOUCHING = 0.001
_NOTHING = 1e-9


def as_lines(segments: Sequence[Segment]) -> np.ndarray:
    check_cancelled()
    return np.asarray(shapely.linestrings(np.array(segments, float).reshape(-1, 2, 2)))


def weld(walls: list[Segment], doors: list[Segment]) -> tuple[list[Segment], list[Segment]]:
    """Short walls that fill the gaps, and the doors with their ends moved on to their walls."""
    if _tangled(walls):
        return [], doors
    doors = _hang(walls, doors)
    degree = Counter(_ends(walls + doors))
    loose = [end for end in _ends(walls) if degree[end] == 1]
    fillers = _bridges(loose, _ends(doors), DOOR_GAP) + _bridges(loose, loose, CRACK)
    fillers += _junctions(walls, set(loose))
    fillers = [line for line in fillers if distance(line[:2], line[2:]) > _NOTHING]
    present = {undirected(line) for line in cancellable(walls + doors)}
    return [line for line in dict.fromkeys(map(undirected, fillers)) if line not in present], doors


def off_walls(points: list[Point], lines: list[Segment], towards: Point) -> list[Point]:
    """Each point that is on a line, moved just off it: a light there would shine on neither side."""
    if not points or _tangled(lines):
        return points
    tree = shapely.STRtree(as_lines(lines))
    moved = list(points)
    for index in tree.query_nearest(_points(points), _TOUCHING, all_matches=False)[0]:
        check_cancelled()
        x, y = points[index]
        around = [
            (round(x + dx * CRACK, 6), round(y + dy * CRACK, 6)) for dx in (-1, 0, 1) for dy in (-1, 0, 1)
        ]
        _, gaps = tree.query_nearest(_points(around), return_distance=True, all_matches=False)
        clear = [at for at, gap in zip(around, gaps, strict=True) if gap > _TOUCHING]
        moved[index] = min(clear, key=lambda at: distance(at, towards), default=(x, y))
    return moved


def undirected(line: Segment) -> Segment:
    return min(line, (*line[2:], *line[:2]))


def _tangled(lines: list[Segment]) -> bool:
    """Whether lines cross like a scribble. No index helps there, so a search would take hours."""
    if len(lines) < 500:
        return False
    ends = np.array(lines).reshape(-1, 2, 2)
    boxes, whole = np.ptp(ends, axis=1).prod(axis=1), np.ptp(ends, axis=(0, 1)).prod()
    return bool(boxes.sum() > 20 * whole)


def _ends(lines: list[Segment]) -> list[Point]:
    return [end for line in cancellable(lines) for end in (line[:2], line[2:])]


def _points(points: list[Point]) -> np.ndarray:
    check_cancelled()
    return np.asarray(shapely.points(np.array(points, float).reshape(-1, 2)))


def _nearest(these: np.ndarray, those: np.ndarray, reach: float, apart: bool = False) -> dict[int, int]:
    """For each of these that has one, the nearest of those within reach."""
    check_cancelled()
    tree = shapely.STRtree(those)
    pairs = query_in_batches(
        lambda some: tree.query_nearest(some, reach, exclusive=apart, all_matches=False), these
    )
    return dict(pairs.T.tolist())


def _foot(point: Point, wall: Segment) -> Point:
    x, y = shapely.shortest_line(shapely.LineString([wall[:2], wall[2:]]), shapely.Point(point)).coords[0]
    return x, y


def _hang(walls: list[Segment], doors: list[Segment]) -> list[Segment]:
    """Each end goes to a wall's end, or else to a wall's side, or else to the other leaf of a double door."""
    ends, corners = _ends(doors), _ends(walls)
    points = _points(ends)
    to_corner = _nearest(points, _points(corners), DOOR_GAP)
    to_side = _nearest(points, as_lines(walls), DOOR_GAP)
    to_leaf = _nearest(points, points, DOOR_GAP, apart=True)
    shared = Counter(ends)
    hung = list(ends)
    for index, end in cancellable(enumerate(ends)):
        if index in to_corner:
            hung[index] = corners[to_corner[index]]
        elif index in to_side:
            hung[index] = _foot(end, walls[to_side[index]])
    for index, other in to_leaf.items():
        if index not in to_side and shared[ends[index]] == 1 and other // 2 != index // 2:
            hung[index] = hung[other]
    # Both ends of a very narrow door can be drawn to one corner.
    return [
        (*a, *b) if distance(a, b) > distance(door[:2], door[2:]) / 2 else door
        for door, a, b in zip(doors, hung[::2], hung[1::2], strict=True)
    ]


def _bridges(loose: list[Point], targets: list[Point], reach: float) -> list[Segment]:
    near = _nearest(_points(loose), _points(targets), reach, apart=True)
    return [(*loose[this], *targets[that]) for this, that in near.items()]


def _junctions(walls: list[Segment], loose: set[Point]) -> list[Segment]:
    """Fillers for walls that stop just short of another's side."""
    probes: list[Segment] = []
    starts: list[Point] = []
    for wall in cancellable(walls):
        for (x, y), back in ((wall[:2], wall[2:]), (wall[2:], wall[:2])):
            if (x, y) in loose:
                length = distance((x, y), back)
                dx, dy = (x - back[0]) / length, (y - back[1]) / length
                starts.append((x, y))
                probes.append((x + dx * 1e-6, y + dy * 1e-6, x + dx * CRACK, y + dy * CRACK))
    met = _nearest(as_lines(probes), as_lines(walls), 1e-9)
    return [(*starts[probe], *_foot(starts[probe], walls[wall])) for probe, wall in cancellable(met.items())]
