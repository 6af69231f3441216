"""Cheapest walks among other creatures (C4)."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from math import inf

from battleboard.space.grid import Square
from battleboard.space.ground import Ground

Place = tuple[Square, int]
"""A square, and 1 if the next diagonal is the dear one."""

STRAIGHTEN = 12
"""The most steps that are straightened at once."""


@lru_cache(maxsize=4096)
def beeline(start: Square, end: Square) -> tuple[Square, ...]:
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    count = max(abs(dx), abs(dy))
    if not count:
        return (start,)
    return tuple((x + round(dx * n / count), y + round(dy * n / count)) for n in range(count + 1))


def price(
    land: Ground, squares: Sequence[Square], blocked: frozenset[Square], alternating: bool, odd: int = 0
) -> tuple[int, int] | None:
    """A walk's cost and whether its next diagonal is dear, or None if it cannot be walked."""
    cost, shut, difficult = 0, land.shut, land.difficult
    steps = land.exits(squares[0])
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
        steps = land.steps[square]
    return cost, odd


def spread(
    land: Ground,
    start: Square,
    blocked: frozenset[Square],
    alternating: bool,
    came_from: dict[Place, Place],
    toward: tuple[int, int, int, int] | None = None,
    most: float = inf,
    still_to_go: Callable[[Square], int] | None = None,
) -> Iterator[tuple[Place, int]]:
    """Each place that can be walked to, with its least cost, cheapest first.

    With `toward` (left, top, right, bottom), those on the cheapest way to that block of squares come first.
    `still_to_go` is a better guess at the rest of that way, and never too high. No way costs over `most`.
    """
    shut, difficult, table = land.shut, land.difficult, land.steps
    left, top, right, bottom = toward or (0, 0, *table.plan.size)
    best = {(start, 0): 0}
    waiting = [(0, 0, 0, (start, 0))]
    while waiting:
        _, _, cost, place = heappop(waiting)
        if cost > best[place]:
            continue
        yield place, cost
        at, odd = place
        for to, length, diagonals, doors in table[at] if cost else land.exits(at):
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
                    # Of equals, the one that has come farthest: it may have to lead away from the goal.
                    rest = still_to_go(to)
                    entry = total + rest, rest, total, onward
                else:
                    entry = total + (dx if dx > dy else dy), dx * dx + dy * dy, total, onward
                if entry[0] <= most:
                    heappush(waiting, entry)


def straightened(
    land: Ground, squares: list[Square], blocked: frozenset[Square], alternating: bool
) -> tuple[Square, ...]:
    """The same walk at the same cost, with its needless bends pulled out."""
    start = 0
    while start < len(squares) - 2:
        odd = 0
        if alternating and (so_far := price(land, squares[: start + 1], blocked, alternating)):
            odd = so_far[1]
        for end in range(min(len(squares) - 1, start + STRAIGHTEN), start + 1, -1):
            (x, y), (u, v) = squares[start], squares[end]
            if max(abs(u - x), abs(v - y)) != end - start:
                continue
            line, walked = beeline(squares[start], squares[end]), tuple(squares[start : end + 1])
            if line == walked or (
                (cost := price(land, line, blocked, alternating, odd))
                and cost == price(land, walked, blocked, alternating, odd)
            ):
                squares[start : end + 1] = line
                start = len(squares) if end == len(squares) - 1 else end - 2
                break
        start += 1
    return tuple(squares)
