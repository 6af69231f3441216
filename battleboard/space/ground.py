"""A map as one kind of walker finds it now, before any other creature is counted."""

from functools import cached_property
from typing import Any

import numpy as np

from battleboard.space.caches import remember
from battleboard.space.flood import Channels, Squares
from battleboard.space.footing import Step, footing
from battleboard.space.grid import Square, centre, footprint
from battleboard.space.plan import Layout, layout
from battleboard.space.terrain import Terrain

_UNREACHED = -1


def overlapping(squares: frozenset[Square], size: int) -> frozenset[Square]:
    """The places at which a footprint would cover any of the squares."""
    if size == 1:
        return squares
    return frozenset((x - dx, y - dy) for x, y in squares for dx, dy in footprint((0, 0), size))


class Ground:
    def __init__(self, now: Layout, size: int, opens_doors: bool) -> None:
        self.size = size
        self.steps = footing(now.plan, now.terrain.floors, size)
        self.shut = now.barred if opens_doors else now.solid
        self.difficult = overlapping(now.terrain.difficult, size)
        self.posts: dict[tuple[Square, int], frozenset[Square]] = {}
        self.fields: dict[object, Field] = {}
        self.pathfinders: dict[Any, Any] = {}
        self._exits: dict[Square, tuple[Step, ...]] = {}

    def holds(self, at: Square) -> bool:
        return self.steps.holds(at) and not self.steps.astride(at) & self.shut

    def exits(self, at: Square) -> tuple[Step, ...]:
        """The first steps of a walk. Someone put down on a wall or a shut door steps off to one side only."""
        found = self._exits.get(at)
        if found is None:
            found = self.steps[at] if self.holds(at) else self._ways_off(at)
            remember(self._exits, at, found, 5000)
        return found

    def _ways_off(self, at: Square) -> tuple[Step, ...]:
        x, y = centre(at, self.size)
        crossed, reach = self.steps.plan.crossed, self.size
        nudges = (1, -1) if crossed((x, y), (x, y)) & self.shut else (0,)
        choices = []
        for nudge in nudges:
            start, steps = (x + nudge * 13e-5, y + nudge * 7e-5), []
            for dx, dy in footprint((-reach, -reach), 2 * reach + 1):
                to = at[0] + dx, at[1] + dy
                if self.holds(to) and not (doors := crossed(start, centre(to, self.size))) & self.shut:
                    steps.append((to, max(abs(dx), abs(dy)), min(abs(dx), abs(dy)), doors))
            choices.append(tuple(steps))
        return max(choices, key=lambda steps: any(self.steps.floor[to[1], to[0]] for to, *_ in steps))

    @cached_property
    def channels(self) -> Channels:
        return self.steps.channels(self.shut)

    @cached_property
    def slow(self) -> Squares:
        return self.channels.pack(self.difficult)

    def keep_field(self, key: object, seeds: dict[Square, int]) -> "Field":
        width, height = self.steps.plan.size
        remember(self.fields, key, field := Field(self, seeds), max(4, 100_000 // (width * height)))
        return field

    @cached_property
    def _regions(self) -> dict[int, int]:
        joined: dict[int, list[int]] = {}
        for a, b, doors in self.steps.rooms[1]:
            if not doors & self.shut:
                joined.setdefault(a, []).append(b)
                joined.setdefault(b, []).append(a)
        regions: dict[int, int] = {}
        for first in joined:
            waiting = [first]
            while waiting:
                if (room := waiting.pop()) not in regions:
                    regions[room] = first
                    waiting += joined[room]
        return regions

    def region(self, at: Square) -> int:
        """Two places on the map have the same number if one can be walked to from the other."""
        room = self.steps.rooms[0][at[1]][at[0]]
        return self._regions.get(room, room)


def ground(terrain: Terrain, size: int, opens_doors: bool) -> Ground:
    now = layout(terrain)
    found: Ground | None = now.grounds.get((size, opens_doors))
    if found is None:
        found = now.grounds[size, opens_doors] = Ground(now, size, opens_doors)
    return found


class Field:
    """The cost of walking to the nearest goal, worked outwards only as far as it is asked about."""

    def __init__(self, land: Ground, seeds: dict[Square, int]) -> None:
        self._land = land
        self._regions = {land.region(at) for at in seeds}
        channels = land.channels
        by_cost = {
            cost: channels.pack([at for at in seeds if seeds[at] == cost]) for cost in set(seeds.values())
        }
        self._waves = channels.waves(by_cost, slow=land.slow)
        self._costs = np.full(channels.size[::-1], _UNREACHED, np.int32)

    def get(self, square: Square) -> int | None:
        land = self._land
        if not land.holds(square):
            onward = [(self.get(to), length) for to, length, _, _ in land.exits(square)]
            return min((rest + length for rest, length in onward if rest is not None), default=None)
        return self.from_reachable(square) if land.region(square) in self._regions else None

    def from_reachable(self, square: Square) -> int:
        """Quicker, for a square from which there is known to be a way."""
        while (cost := self._costs.item(square[1], square[0])) == _UNREACHED:
            reached_at, wave = next(self._waves)
            self._costs.ravel()[self._land.channels.unpack(wave)] = reached_at
        return int(cost)
