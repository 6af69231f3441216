"""What is lit (C5), and what an eye can therefore see (C6)."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from battleboard.space.caches import remember
from battleboard.space.grid import Point, Square, centre, footprint
from battleboard.space.plan import Layout, layout
from battleboard.space.segments import HAIR
from battleboard.space.terrain import Light, Terrain


class Level(IntEnum):
    DARK = 0
    DIM = 1
    BRIGHT = 2


class Eye(NamedTuple):
    at: Point
    dark_vision: float


def in_radius(a: Point, b: Point, radius: float) -> bool:
    """C6: a radius includes its edge."""
    dx, dy = a[0] - b[0], a[1] - b[1]
    return radius > 0 and dx * dx + dy * dy <= radius * radius + HAIR


class Lighting:
    """Get one from `lighting`, which shares them."""

    def __init__(self, now: Layout, carried: tuple[Light, ...]) -> None:
        self.terrain = now.terrain
        self.lights = now.terrain.lights + carried
        self._carried = carried
        self._clear = now.clear
        self._fixed_levels: dict[Square, Level] = now.levels
        self._levels: dict[Square, Level] = {}
        self._shown: dict[object, bool] = {}

    def in_gloom(self, point: Point) -> bool:
        """Magical darkness spreads as any area does, as far as the walls."""
        return any(
            in_radius(gloom.at, point, gloom.radius) and self._clear(gloom.at, point)
            for gloom in self.terrain.glooms
        )

    def level(self, square: Square) -> Level:
        level = self._levels.get(square)
        if level is None:
            level = self._levels[square] = self._measure(square)
        return level

    def sees(self, eye: Point, dark_vision: float, squares: Iterable[Square]) -> bool:
        """Whether any of the squares has a clear line to its centre, and is lit or within dark vision."""
        glooms = self.terrain.glooms
        if glooms and self.in_gloom(eye):
            return False
        for square in squares:
            point = square[0] + 0.5, square[1] + 0.5
            if not self._clear(eye, point) or (glooms and self.in_gloom(point)):
                continue
            if not self.terrain.darkness or in_radius(eye, point, dark_vision) or self.level(square):
                return True
        return False

    def shows(self, at: Square, size: int, dark_vision: float, other: Square, other_size: int) -> bool:
        """`sees`, from the middle of one footprint to another. A fight asks the same again and again."""
        key = at, size, dark_vision, other, other_size
        found = self._shown.get(key)
        if found is None:
            found = self.sees(centre(at, size), dark_vision, footprint(other, other_size))
            # There is a new lighting for every square that a torch is carried to.
            remember(self._shown, key, found, 300 if self._carried else 5000)
        return found

    def _measure(self, square: Square) -> Level:
        point = square[0] + 0.5, square[1] + 0.5
        if self.in_gloom(point):
            return Level.DARK
        if not self.terrain.darkness:
            return Level.BRIGHT
        fixed = self._fixed_levels.get(square)
        if fixed is None:
            fixed = self._fixed_levels[square] = self._shed(self.terrain.lights, point)
        return max(fixed, self._shed(self._carried, point))

    def _shed(self, lights: tuple[Light, ...], point: Point) -> Level:
        level = Level.DARK
        for light in lights:
            if in_radius(light.at, point, light.radius) and self._clear(light.at, point):
                if in_radius(light.at, point, light.radius * 2 / 3):
                    return Level.BRIGHT
                level = Level.DIM
        return level


def lighting(terrain: Terrain, carried: tuple[Light, ...] = ()) -> Lighting:
    now = layout(terrain)
    found: Lighting | None = now.lightings.get(carried)
    if found is None:
        found = Lighting(now, carried)
        remember(now.lightings, carried, found, 256)
    return found
