"""Walking, reach and finding room (C4). A creature's place is its top-left square."""

from collections.abc import Callable, Container, Iterator, Sequence
from heapq import heappop, heappush
from itertools import pairwise
from math import inf
from typing import NamedTuple

import numpy as np

from battleboard.space.caches import remember
from battleboard.space.flood import Flood
from battleboard.space.grid import Square, centre, footprint, gap, steps
from battleboard.space.ground import Field, Ground, ground, overlapping
from battleboard.space.plan import layout
from battleboard.space.search import Place, beeline, price, spread, straightened
from battleboard.space.terrain import Door, Terrain

_LONG_WALK = 32
"""From so many squares away, it pays to measure the whole map from the goal, for all who go there."""


class Walker(NamedTuple):
    at: Square
    size: int = 1
    blocked: frozenset[Square] = frozenset()
    """Foes' squares, which cannot be passed."""
    taken: frozenset[Square] = frozenset()
    """Squares that can be passed but not stopped on."""
    alternating: bool = False
    """Every second diagonal costs two."""
    opens_doors: bool = False
    """Shut plain doors are no obstacle; the caller opens those in `doors_on`."""
    unexplored: frozenset[Square] = frozenset()
    """Squares that no path may enter, because its length or shape would give away what is there."""

    @property
    def barred(self) -> frozenset[Square]:
        return self.blocked | self.unexplored if self.unexplored else self.blocked


class Route(NamedTuple):
    squares: tuple[Square, ...]
    """The start comes first. A step through a narrow door that is off the grid may pass over a square."""
    cost: int


def reachable(terrain: Terrain, walker: Walker, limit: int) -> dict[Square, int]:
    """Where the walker can stop, and at what cost. Where it stands is always one."""
    land = ground(terrain, walker.size, walker.opens_doors)
    blocked, taken = overlapping(walker.barred, walker.size), overlapping(walker.taken, walker.size)
    costs = {walker.at: 0}
    for (at, _), cost in spread(land, walker.at, blocked, walker.alternating, {}, most=limit):
        if at not in taken:
            costs.setdefault(at, cost)
    return costs


def route(terrain: Terrain, walker: Walker, goal: Square) -> Route | None:
    """The cheapest way to stop on `goal`, and a straight-looking one among equals."""
    if goal == walker.at:
        return Route((goal,), 0)
    return pathfinder(terrain, walker).route(goal)


def approach(terrain: Terrain, walker: Walker, at: Square, size: int) -> Route | None:
    """The cheapest way to a free square within melee reach of a footprint."""
    return pathfinder(terrain, walker).approach(at, size)


def pathfinder(terrain: Terrain, walker: Walker) -> "Pathfinder":
    """Shared: a drag asks again and again, and the fights of a forecast all open from the same squares."""
    land = ground(terrain, walker.size, walker.opens_doors)
    found: Pathfinder | None = land.pathfinders.get(walker)
    if found is None:
        most = max(4, min(256, 64_000 // (terrain.size[0] * terrain.size[1])))
        remember(land.pathfinders, walker, found := Pathfinder(terrain, land, walker), most)
    return found


class Pathfinder:
    """One walker's ways. Each is the same whatever was asked before it."""

    def __init__(self, terrain: Terrain, land: Ground, walker: Walker) -> None:
        self._terrain, self._land, self._walker = terrain, land, walker
        self._blocked = overlapping(walker.barred, walker.size)
        self._occupied = self._blocked | overlapping(walker.taken, walker.size)
        self._flood: Flood | None = None
        self._found: dict[tuple[frozenset[Square], float], Route | None] = {}

    def route(self, goal: Square) -> Route | None:
        free = self._land.holds(goal) and goal not in self._occupied
        return self._cheapest(frozenset([goal]), inf) if free else None

    def approach(self, at: Square, size: int, most: float = inf) -> Route | None:
        """None too where it would cost over `most`."""
        terrain, land, start, mine = self._terrain, self._land, self._walker.at, self._walker.size
        if in_reach(terrain, start, mine, at, size):
            return Route((start,), 0) if most >= 0 else None
        posts = _posts(terrain, land, at, size)
        if not (free := posts - self._occupied) or (self._flood and not self._flood.reaches(free)):
            return None
        if (key := (posts, most)) not in self._found:
            remember(self._found, key, self._cheapest(free, most, posts), 16)
        return self._found[key]

    def _cheapest(
        self, goals: frozenset[Square], most: float, shared_goals: frozenset[Square] | None = None
    ) -> Route | None:
        """`shared_goals` holds these, and is the same for every walker who is bound there."""
        land, start, alternating = self._land, self._walker.at, self._walker.alternating
        ranked = []
        for goal in goals:
            dx, dy = abs(goal[0] - start[0]), abs(goal[1] - start[1])
            ranked.append((steps(dx, dy, alternating), dx + dy, goal))
        ranked.sort()
        if (least := ranked[0][0]) > most:
            return None
        # Nothing beats a straight line over open ground, and it is usually there.
        for length, _, goal in ranked:
            if length > least:
                break
            line = beeline(start, goal)
            if (cost := price(land, line, self._blocked, alternating)) and cost[0] == least:
                return Route(line, least)
        if not (goals := self._same_region(goals)):
            return None
        # With nobody in the way, the same region is enough.
        if self._blocked and not self._reaches(goals):
            return None
        if not (shared_goals and least >= _LONG_WALK and land.holds(start)):
            return self._searched(goals, most)
        field = land.fields.get(shared_goals) or land.keep_field(shared_goals, dict.fromkeys(shared_goals, 0))
        return self._searched(goals, most, field.from_reachable)

    def _same_region(self, goals: frozenset[Square]) -> frozenset[Square]:
        land, start = self._land, self._walker.at
        firsts = [start] if land.holds(start) else [to for to, _, _, _ in land.exits(start)]
        regions = {land.region(at) for at in firsts}
        return frozenset([goal for goal in goals if land.region(goal) in regions])

    def _reaches(self, goals: frozenset[Square]) -> bool:
        if self._flood is None:
            land = self._land
            firsts = [to for to, _, _, doors in land.exits(self._walker.at) if not doors & land.shut]
            self._flood = Flood(land.channels, firsts, self._blocked)
        return self._flood.reaches(goals)

    def _searched(
        self, goals: frozenset[Square], most: float, still_to_go: Callable[[Square], int] | None = None
    ) -> Route | None:
        land, blocked = self._land, self._blocked
        start, alternating = self._walker.at, self._walker.alternating
        columns, rows = zip(*goals, strict=True)
        box = min(columns), min(rows), max(columns), max(rows)
        came_from: dict[Place, Place] = {}
        for place, cost in spread(land, start, blocked, alternating, came_from, box, most, still_to_go):
            if place[0] in goals:
                squares = [place[0]]
                while place in came_from:
                    place = came_from[place]
                    squares.append(place[0])
                return Route(straightened(land, squares[::-1], blocked, alternating), cost)
        return None


def path_cost(terrain: Terrain, walker: Walker, squares: Sequence[Square]) -> int:
    """What a walk costs, start first. It need not be a lawful one (C1): a jump costs its length."""
    difficult = overlapping(terrain.difficult, walker.size)
    cost = odd = 0
    for a, b in pairwise(squares):
        columns, rows = abs(a[0] - b[0]), abs(a[1] - b[1])
        extra, odd = divmod(odd + min(columns, rows), 2) if walker.alternating else (0, 0)
        cost += (max(columns, rows) + extra) * (2 if b in difficult else 1)
    return cost


def doors_on(terrain: Terrain, squares: Sequence[Square], size: int) -> list[tuple[int, Door]]:
    """Each shut door that a walk crosses, once, with the index of the square stepped from."""
    shut = layout(terrain).solid >> 1
    if not shut:
        return []
    land, found = ground(terrain, size, True), []
    for index, (a, b) in enumerate(pairwise(squares)):
        known = [doors for to, _, _, doors in land.exits(a) if to == b]
        crossed = (known[0] if known else land.steps.crossed(a, b)) >> 1 & shut
        if crossed:
            found += [(index, door) for bit, door in enumerate(terrain.doors) if crossed >> bit & 1]
            shut &= ~crossed
    return found


def in_reach(terrain: Terrain, a: Square, a_size: int, b: Square, b_size: int) -> bool:
    """C4: adjacent, diagonals too, with no wall, shut door, window or portcullis between."""
    if not (-a_size <= a[0] - b[0] <= b_size and -a_size <= a[1] - b[1] <= b_size):
        return False
    now = layout(terrain)
    crossed, solid = now.plan.crossed, now.solid
    if a_size == b_size == 1 and not crossed((a[0] + 0.5, a[1] + 0.5), (b[0] + 0.5, b[1] + 0.5)) & solid:
        return True
    pairs = [(p, q) for p in footprint(a, a_size) for q in footprint(b, b_size) if max(gap(p, 1, q, 1)) <= 1]
    if any(not crossed(centre(p), centre(q)) & solid for p, q in pairs):
        return True
    if not terrain.doors:
        return False
    # Or whoever held a narrow doorway could be neither passed nor struck.
    doorways = ground(terrain, 1, False).steps.doorways
    return any(to == q and not doors & solid for p, q in pairs for to, _, _, doors in doorways.get(p, ()))


def can_stand(terrain: Terrain, at: Square, size: int = 1) -> bool:
    """Whether a footprint is on the floor, and astride no wall or shut door."""
    land = ground(terrain, size, False)
    return land.holds(at) and bool(land.steps.floor[at[1], at[0]])


def free_squares(terrain: Terrain, near: Square, size: int, taken: Container[Square]) -> Iterator[Square]:
    """Places to stand, nearest first by walking; then those beyond walls; and rock last of all.

    `taken` may grow meanwhile.
    """
    land, small = ground(terrain, size, False), ground(terrain, 1, False)
    visited: set[Square] = set()
    for seed in _seeds(terrain, small, near):
        if seed in visited or not small.holds(seed):
            continue
        visited.add(seed)
        waiting = [(0, 0, seed)]
        while waiting:
            walked, _, at = heappop(waiting)
            if land.holds(at) and not any(square in taken for square in footprint(at, size)):
                yield at
            for to, length, _, doors in small.steps[at]:
                if to not in visited and not doors & small.shut:
                    visited.add(to)
                    heappush(waiting, (walked + length, (to[0] - near[0]) ** 2 + (to[1] - near[1]) ** 2, to))


def distances(terrain: Terrain, goals: tuple[Square, ...], size: int = 1, opens_doors: bool = False) -> Field:
    """The cost from anywhere to the nearest goal, ignoring creatures. Diagonals cost one.

    A goal that the walker cannot stand on is one step beyond the places from which it is in reach.
    """
    land = ground(terrain, size, opens_doors)
    field = land.fields.get(goals)
    if field is None:
        seeds = {at: 0 for at in sorted(overlapping(frozenset(goals), size)) if land.holds(at)}
        for goal in goals:
            if seeds.keys().isdisjoint(overlapping(frozenset([goal]), size)):
                seeds = dict.fromkeys(_posts(terrain, land, goal, 1), 1) | seeds
        field = land.keep_field(goals, seeds)
    return field


def farthest_from(terrain: Terrain, walker: Walker, dangers: tuple[Square, ...], most: int) -> Route | None:
    """The walk of at most that cost which ends farthest from them all. None where it can get no farther."""
    if not dangers:
        return None

    def in_a_straight_line(square: Square) -> int:
        return min(max(gap(square, walker.size, danger, 1)) for danger in dangers)

    # A walking distance would be measured through unexplored ground too.
    size, opens_doors = walker.size, walker.opens_doors
    away = in_a_straight_line if walker.unexplored else distances(terrain, dangers, size, opens_doors).get
    costs = reachable(terrain, walker, most)
    best = max(costs, key=lambda square: (away(square) or 0, -costs[square], square))
    return None if best == walker.at else route(terrain, walker, best)


def _seeds(terrain: Terrain, land: Ground, near: Square) -> Iterator[Square]:
    if can_stand(terrain, near):
        yield near
    rows, columns = np.nonzero(land.steps.fits)
    away = (columns - near[0]) ** 2 + (rows - near[1]) ** 2
    for index in np.lexsort((away, ~land.steps.floor[rows, columns])):
        yield int(columns[index]), int(rows[index])


def _posts(terrain: Terrain, land: Ground, at: Square, size: int) -> frozenset[Square]:
    """The places beside a footprint from which it is in reach."""
    posts = land.posts.get((at, size))
    if posts is None:
        ring = footprint((at[0] - land.size, at[1] - land.size), land.size + size + 1)
        posts = frozenset(
            post
            for post in ring
            if max(gap(post, land.size, at, size)) == 1
            and land.holds(post)
            and in_reach(terrain, post, land.size, at, size)
        )
        remember(land.posts, (at, size), posts, 5000)
    return posts
