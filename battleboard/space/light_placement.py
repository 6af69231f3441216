"""Moving lights and magical darkness off walls, from which they would reach neither side (C6)."""

from itertools import product
from typing import TypeVar

from msgspec.structs import replace

from battleboard.space.grid import Point, distance
from battleboard.space.terrain import Light, MagicalDarkness, Terrain
from battleboard.space.wall_index import terrain_cache

_Source = TypeVar("_Source", Light, MagicalDarkness)
_NUDGE = 0.05


def beside_wall(terrain: Terrain, at: Point, towards: Point) -> Point:
    """Return a nearby point that is just clear of every wall and door, on the floor if possible."""
    import shapely

    crossed = terrain_cache(terrain).wall_index.crossed
    steps = product((-_NUDGE, 0, _NUDGE), repeat=2)
    around = [(round(at[0] + dx, 6), round(at[1] + dy, 6)) for dx, dy in steps]
    floors = [shapely.Polygon(floor) for floor in terrain.floors if len(floor) >= 3]
    return min(
        (spot for spot in around if not crossed(spot, spot)),
        key=lambda spot: (not shapely.contains_xy(floors, *spot).any(), distance(spot, towards)),
        default=at,
    )


def with_lights_off_walls(terrain: Terrain) -> Terrain:
    """Move any light or magical darkness through which an edit has drawn a wall."""
    crossed, middle = terrain_cache(terrain).wall_index.crossed, (terrain.size[0] / 2, terrain.size[1] / 2)

    def freed(source: _Source) -> _Source:
        on_wall = crossed(source.at, source.at)
        return replace(source, at=beside_wall(terrain, source.at, middle)) if on_wall else source

    lights, glooms = tuple(map(freed, terrain.lights)), tuple(map(freed, terrain.glooms))
    same = (lights, glooms) == (terrain.lights, terrain.glooms)
    return terrain if same else replace(terrain, lights=lights, glooms=glooms)
