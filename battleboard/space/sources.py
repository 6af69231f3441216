"""Keeping lights and magical darkness off the walls, on which they would reach neither side (C6)."""

from itertools import product
from typing import TypeVar

from msgspec.structs import replace

from battleboard.space.grid import Point, distance
from battleboard.space.plan import layout
from battleboard.space.terrain import Gloom, Light, Terrain

_Source = TypeVar("_Source", Light, Gloom)
_NUDGE = 0.05


def beside_wall(terrain: Terrain, at: Point, towards: Point) -> Point:
    """A point just clear of every wall and door, on the floor if there is any."""
    import shapely

    crossed = layout(terrain).plan.crossed
    steps = product((-_NUDGE, 0, _NUDGE), repeat=2)
    around = [(round(at[0] + dx, 6), round(at[1] + dy, 6)) for dx, dy in steps]
    floors = [shapely.Polygon(floor) for floor in terrain.floors if len(floor) >= 3]
    return min(
        (spot for spot in around if not crossed(spot, spot)),
        key=lambda spot: (not shapely.contains_xy(floors, *spot).any(), distance(spot, towards)),
        default=at,
    )


def with_sources_freed(terrain: Terrain) -> Terrain:
    """After an edit, which may have drawn a wall through one."""
    crossed, middle = layout(terrain).plan.crossed, (terrain.size[0] / 2, terrain.size[1] / 2)

    def freed(source: _Source) -> _Source:
        on_wall = crossed(source.at, source.at)
        return replace(source, at=beside_wall(terrain, source.at, middle)) if on_wall else source

    lights, glooms = tuple(map(freed, terrain.lights)), tuple(map(freed, terrain.glooms))
    same = (lights, glooms) == (terrain.lights, terrain.glooms)
    return terrain if same else replace(terrain, lights=lights, glooms=glooms)
