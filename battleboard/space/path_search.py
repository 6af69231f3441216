"""The A* search for the cheapest walk among other creatures, and path straightening (C4)."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from math import inf

from battleboard.space.grid import Square
from battleboard.space.walkable_map import WalkableMap

SearchNode = tuple[Square, int]
"""A node is a square, with 1 if the next diagonal step costs double and 0 if not."""

STRAIGHTEN = 12
"""At most this many steps are straightened at once."""


@lru_cache(maxsize=4096)
def straight_line(start: Square, end: Square) -> tuple[Square, ...]:
    x, y = start
    return tuple([(x + dx, y + dy) for dx, dy in _line_from_origin(end[0] - x, end[1] - y)])


@lru_cache(maxsize=1024)
def _line_from_origin(dx: int, dy: int) -> tuple[Square, ...]:
    count = max(abs(dx), abs(dy))
    return (0, 0), *((round(dx * n / count), round(dy * n / count)) for n in range(1, count + 1))


def walk_cost(
    walkable: WalkableMap,
    squares: Sequence[Square],
    blocked: frozenset[Square],
    alternating: bool,
    odd: int = 0,
) -> tuple[int, int] | None:
    """Return a walk's cost and whether its next diagonal costs double, or None if it cannot be walked."""
    cost, shut, difficult = 0, walkable.shut, walkable.difficult
    steps = walkable.exits(squares[0])
    for square in squares[1:]:
        if square in blocked:
            return None
        for step in steps:
            if step[0] == square and not step[3] & shut:
                break
        else:
            return None
        length = step[1]
        if alternating:
            extra, odd = divmod(odd + step[2], 2)
            length += extra
        cost += length * 2 if square in difficult else length
        steps = walkable.steps[square]
    return cost, odd


def search_outward(
    walkable: WalkableMap,
    start: Square,
    blocked: frozenset[Square],
    alternating: bool,
    came_from: dict[SearchNode, SearchNode],
    toward: tuple[int, int, int, int] | None = None,
    most: float = inf,
    still_to_go: Callable[[Square], int] | None = None,
) -> Iterator[tuple[SearchNode, int]]:
    """Yield each node that can be walked to, with its least cost, cheapest first.

    With `toward` (left, top, right, bottom), nodes on the cheapest way to that block of squares come first.
    `still_to_go` is a better estimate of the remaining cost, and must never be too high. Ways that cost over
    `most` are dropped.
    """
    shut, difficult, table = walkable.shut, walkable.difficult, walkable.steps
    left, top, right, bottom = toward or (0, 0, *table.wall_index.size)
    best = {(start, 0): 0}
    waiting = [(0, 0, 0, (start, 0))]
    while waiting:
        _, _, cost, place = heappop(waiting)
        if cost > best[place]:
            continue
        yield place, cost
        at, odd = place
        for to, length, diagonals, doors in table[at] if cost else walkable.exits(at):
            if doors & shut or to in blocked:
                continue
            if alternating:
                length += (odd + diagonals) >> 1
                onward = to, (odd + diagonals) & 1
            else:
                onward = to, 0
            total = cost + (length * 2 if to in difficult else length)
            if total < best.get(onward, total + 1):
                best[onward], came_from[onward] = total, place
                x, y = to
                dx = left - x if x < left else x - right if x > right else 0
                dy = top - y if y < top else y - bottom if y > bottom else 0
                if still_to_go:
                    # Break ties by least cost to go, since the way may have to lead away from the goal.
                    rest = still_to_go(to)
                    entry = total + rest, rest, total, onward
                else:
                    entry = total + (dx if dx > dy else dy), dx * dx + dy * dy, total, onward
                if entry[0] <= most:
                    heappush(waiting, entry)


def straightened(
    walkable: WalkableMap, squares: list[Square], blocked: frozenset[Square], alternating: bool
) -> tuple[Square, ...]:
    """Return the walk with its needless bends removed, at the same cost."""
    start = 0
    while start < len(squares) - 2:
        odd = 0
        if alternating and (so_far := walk_cost(walkable, squares[: start + 1], blocked, alternating)):
            odd = so_far[1]
        for end in range(min(len(squares) - 1, start + STRAIGHTEN), start + 1, -1):
            (x, y), (u, v) = squares[start], squares[end]
            if max(abs(u - x), abs(v - y)) != end - start:
                continue
            line, walked = straight_line(squares[start], squares[end]), tuple(squares[start : end + 1])
            if line == walked or (
                (cost := walk_cost(walkable, line, blocked, alternating, odd))
                and cost == walk_cost(walkable, walked, blocked, alternating, odd)
            ):
                squares[start : end + 1] = line
                start = len(squares) if end == len(squares) - 1 else end - 2
                break
        start += 1
    return tuple(squares)
