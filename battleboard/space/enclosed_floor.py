"""Telling floor from rock on a map that has only walls, such as a Universal VTT file with no picture.

The result is a guess, so it is only drawn. It never stops a creature from walking anywhere.
"""

from collections import Counter
from typing import TYPE_CHECKING

import numpy as np

from battleboard.space.caches import cached
from battleboard.space.grid import Point, Polygon, Segment
from battleboard.space.terrain import Terrain, Walls
from battleboard.space.wall_editing import polygons_without_holes

if TYPE_CHECKING:
    from shapely import Geometry

MOST_WALLS = 10_000
"""A map with more walls is drawn as all floor, since working out its rock would stall every edit."""
_WIDEST_ENTRANCE = 4.0
_PRECISION = 0.001
_TOUCHING = 0.05


def drawn_floors(terrain: Terrain) -> tuple[Polygon, ...]:
    """Return the outlines to draw as floor amid rock. With none, the whole map is floor."""
    if terrain.floors or terrain.picture or not terrain.rock_outside:
        return terrain.floors
    if not 0 < len(terrain.walls.segments) <= MOST_WALLS:
        return ()
    lamps = tuple(light.at for light in terrain.lights if not light.kind)
    return _enclosed(terrain.walls, tuple(door.line for door in terrain.doors), lamps, terrain.size)


@cached(4)
def _enclosed(
    walls: Walls, doors: tuple[Segment, ...], lamps: tuple[Point, ...], size: tuple[int, int]
) -> tuple[Polygon, ...]:
    """Divide the map into regions along its walls, and keep those that people could use.

    A region in a corner of the map is rock, unless it has a lamp or most of the doors, as the ground round a
    house has. Any other is floor if it has a way in or a lamp, or lies next to that rock as a cave does. What
    remains is rock between the rooms.
    """
    import shapely  # Importing this late keeps the launch quick.

    whole = shapely.box(0, 0, *size)
    lines = np.asarray(shapely.linestrings(np.reshape([*walls.segments, *doors], (-1, 2, 2))))
    barriers = shapely.get_parts(
        shapely.union_all([*shapely.intersection(lines, whole), whole.exterior], grid_size=_PRECISION)
    )
    entrances = _entrances(barriers[shapely.length(barriers) > 0])
    closed = shapely.union_all([*barriers, *entrances], grid_size=_PRECISION)
    regions = shapely.get_parts(shapely.polygonize(shapely.get_parts(closed)))
    tree = shapely.STRtree(regions)

    def touching(things: "list[Geometry]") -> list[int]:
        found = tree.query(np.array(things, dtype=object), "dwithin", _TOUCHING)
        return [int(each) for each in found[1]]

    ways_in = Counter(touching([shapely.centroid(line) for line in lines[len(walls.segments) :]]))
    lit = set(touching([shapely.Point(at) for at in lamps]))
    in_corners = set(touching([shapely.Point(at) for at in whole.exterior.coords]))
    # Where one corner is sealed off, a corner with a door is the open air in front of the entrance.
    most_doors = max(2, len(doors) / 2) if all(ways_in[each] for each in in_corners) else 0
    outer_rock = {each for each in in_corners - lit if ways_in[each] <= most_doors}
    open_sided = set(touching([shapely.centroid(line) for line in entrances]))
    rims = [regions[each].boundary for each in outer_rock]
    caves = {
        each for each in touching(rims) if shapely.length(shapely.intersection(regions[each], rims)).sum() > 0
    }
    floor = (lit | set(ways_in) | open_sided | caves) - outer_rock
    return tuple(polygons_without_holes(shapely.union_all(regions[sorted(floor)])))


def _entrances(barriers: "np.ndarray") -> "list[Geometry]":
    """Return lines that close the gaps between loose ends of wall, such as a cave's mouth."""
    import shapely

    tips = Counter(tip for line in barriers for tip in (line.coords[0], line.coords[-1]))
    loose = [tip for tip, count in tips.items() if count == 1]
    if len(loose) < 2:
        return []
    points = shapely.points(loose)
    pairs = shapely.STRtree(points).query_nearest(points, _WIDEST_ENTRANCE, exclusive=True, all_matches=False)
    ends = {(min(pair), max(pair)) for pair in pairs.T.tolist()}
    return [shapely.LineString([loose[a], loose[b]]) for a, b in sorted(ends)]
