"""Walking, reach and finding room (C4). A creature's place is its top-left square."""

from collections.abc import Container, Iterator, Sequence
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from battleboard.space.caches import remember
from battleboard.space.grid import Square, centre, footprint, gap, steps
from battleboard.space.ground import Field, Ground, ground, overlapping
from battleboard.space.plan import layout
from battleboard.space.search import Place, beeline, price, spread, straightened
from battleboard.space.terrain import Door, Terrain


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


class Route(NamedTuple):
    squares: tuple[Square, ...]
    """The start comes first. A step through a narrow door that is off the grid may pass over a square."""
    cost: int


def reachable(terrain: Terrain, walker: Walker, limit: int) -> dict[Square, int]:
    """Where the walker can stop, and at what cost. Where it stands is always one."""
    land = ground(terrain, walker.size, walker.opens_doors)
    blocked, taken = overlapping(walker.blocked, walker.size), overlapping(walker.taken, walker.size)
    costs = {walker.at: 0}
    for (at, _), cost in spread(land, walker.at, blocked, walker.alternating, {}):
        if cost > limit:
            break
        if at not in taken:
            costs.setdefault(at, cost)
    return costs


def route(terrain: Terrain, walker: Walker, goal: Square) -> Route | None:
    """The cheapest way to stop on `goal`, and a straight-looking one among equals."""
    if goal == walker.at:
        return Route((goal,), 0)
    land = ground(terrain, walker.size, walker.opens_doors)
    return _cheapest(land, walker, (goal,)) if land.holds(goal) else None


def approach(terrain: Terrain, walker: Walker, at: Square, size: int) -> Route | None:
    """The cheapest way to a free square within melee reach of a footprint."""
    if in_reach(terrain, walker.at, walker.size, at, size):
        return Route((walker.at,), 0)
    land = ground(terrain, walker.size, walker.opens_doors)
    return _cheapest(land, walker, _posts(terrain, land, at, size))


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
        field = Field(land, seeds)
        remember(land.fields, goals, field, max(4, 100_000 // (terrain.size[0] * terrain.size[1])))
    return field


def farthest_from(terrain: Terrain, walker: Walker, dangers: tuple[Square, ...], most: int) -> Route | None:
    """The walk of at most that cost which ends farthest from them all. None where it can get no farther."""
    if not dangers:
        return None
    away = distances(terrain, dangers, walker.size, walker.opens_doors)
    costs = reachable(terrain, walker, most)
    best = max(costs, key=lambda square: (away.get(square) or 0, -costs[square], square))
    return None if best == walker.at else route(terrain, walker, best)


def _seeds(terrain: Terrain, land: Ground, near: Square) -> Iterator[Square]:
    if can_stand(terrain, near):
        yield near
    rows, columns = np.nonzero(land.steps.fits)
    away = (columns - near[0]) ** 2 + (rows - near[1]) ** 2
    for index in np.lexsort((away, ~land.steps.floor[rows, columns])):
        yield int(columns[index]), int(rows[index])


def _posts(terrain: Terrain, land: Ground, at: Square, size: int) -> tuple[Square, ...]:
    """The places beside a footprint from which it is in reach."""
    posts = land.posts.get((at, size))
    if posts is None:
        ring = footprint((at[0] - land.size, at[1] - land.size), land.size + size + 1)
        posts = tuple(
            post
            for post in ring
            if max(gap(post, land.size, at, size)) == 1
            and land.holds(post)
            and in_reach(terrain, post, land.size, at, size)
        )
        remember(land.posts, (at, size), posts, 5000)
    return posts


def _cheapest(land: Ground, walker: Walker, goals: Sequence[Square]) -> Route | None:
    start, size, blocked, taken, alternating, _ = walker
    if size > 1:
        blocked, taken = overlapping(blocked, size), overlapping(taken, size)
    ranked = []
    for goal in goals:
        if goal not in blocked and goal not in taken:
            dx, dy = abs(goal[0] - start[0]), abs(goal[1] - start[1])
            ranked.append((steps(dx, dy, alternating), dx + dy, goal))
    if not ranked:
        return None
    ranked.sort()
    # Nothing beats a straight line over open ground, and it is usually there.
    for least, _, goal in ranked:
        if least > ranked[0][0]:
            break
        line = beeline(start, goal)
        if (cost := price(land, line, blocked, alternating)) and cost[0] == least:
            return Route(line, least)
    return _searched(land, start, blocked, alternating, {goal for _, _, goal in ranked})


def _searched(
    land: Ground, start: Square, blocked: frozenset[Square], alternating: bool, goals: set[Square]
) -> Route | None:
    regions = {land.region(to) for to, _, _, doors in land.exits(start) if not doors & land.shut}
    goals = {goal for goal in goals if land.region(goal) in regions}
    # A drag asks again and again about squares that foes have cut off.
    if (known := land.dead_ends.get((start, blocked))) is not None:
        goals &= known
    if not goals:
        return None
    columns, rows = zip(*goals, strict=True)
    box = min(columns), min(rows), max(columns), max(rows)
    came_from: dict[Place, Place] = {}
    for place, cost in spread(land, start, blocked, alternating, came_from, box):
        if place[0] in goals:
            squares = [place[0]]
            while place in came_from:
                place = came_from[place]
                squares.append(place[0])
            return Route(straightened(land, squares[::-1], blocked, alternating), cost)
    remember(land.dead_ends, (start, blocked), frozenset(at for at, _ in came_from), 4)
    return None
