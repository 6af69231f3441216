"""Finding the squares of a room from one square of it, or from a drawn outline (X10).

A chamber is floor that is at least three squares across, so it ends at a door and wherever the way narrows
to two squares or fewer. Pillars are ignored. Floor that is in no chamber is a passage.
"""

from collections.abc import Callable, Iterator
from itertools import product

import numpy as np

from battleboard.space.caches import cached
from battleboard.space.grid import Polygon, Square
from battleboard.space.raster import shape
from battleboard.space.step_graph import step_graph
from battleboard.space.wall_index import WallIndex

LARGEST_CHAMBER = 600
"""A chamber with more squares than this away from its walls is open ground."""
REACH = 6
"""In a passage or on open ground, a room extends this many steps from its point."""
_LARGEST_ALCOVE = 8
_LARGEST_NOOK = 2
"""A point in a recess of at most this many squares belongs to the chamber beside it."""
_LARGEST_PILLAR = 25
"""This counts cells, and is the size of a pillar two squares across."""
_EVERY_DOOR = -1
_BORDER = 2
_AROUND = tuple(product((-1, 0, 1), repeat=2))


def squares_within(outline: Polygon, size: tuple[int, int]) -> frozenset[Square]:
    """Return the squares of a map whose centres are inside an outline."""
    window, cells = shape(outline, 1, size)
    return frozenset((window.left + x, window.top + y) for y, x in np.argwhere(cells).tolist())


def middle_square(squares: frozenset[Square]) -> Square:
    """Return the one of these squares that is nearest to their centre."""
    x, y = np.mean(list(squares), axis=0).tolist()
    return min(squares, key=lambda at: ((at[0] - x) ** 2 + (at[1] - y) ** 2, at))


class RoomFinder:
    """Finds rooms on one layout of walls. Whether a door is open makes no difference."""

    def __init__(self, wall_index: WallIndex, floors: tuple[Polygon, ...]) -> None:
        self._steps = steps = step_graph(wall_index, floors, 1)
        masks, (width, height) = steps.step_masks(_EVERY_DOOR), wall_index.size
        east, south, south_east, south_west = (
            masks.unpack(starts).reshape(height, width) for _, starts in masks.straight
        )
        # There is a cell for each square, for each edge between two and for each corner between four.
        cells = np.zeros((2 * height, 2 * width), dtype=np.bool_)
        cells[::2, ::2] = steps.fits & steps.floor
        cells[::2, 1::2] = east & steps.floor
        cells[1::2, ::2] = south & steps.floor
        cells[1::2, 1:-1:2] = (south_east & steps.floor)[:, :-1] & south_west[:, 1:]
        self._blocked = ~np.pad(cells, _BORDER)
        self._pillars: dict[Square, bool] = {}
        self._spacious: dict[Square, bool] = {}
        self._found: dict[Square, frozenset[Square]] = {}

    def around(self, at: Square) -> frozenset[Square]:
        """Return the squares of the room that holds this square, which is always among them."""
        if at not in self._found:
            start = next(filter(self._is_floor, (at, *_block(at))), None)
            self._found[at] = frozenset([at, *(self._room(start) if start else ())])
        return self._found[at]

    def _room(self, start: Square) -> set[Square]:
        inside: Square | None = start
        if not self._in_chamber(start):
            passage = _flood(start, self._along_passage, steps=REACH)
            beside = (to for at in sorted(passage) for to in self._neighbours(at) if to not in passage)
            inside = next(beside, None) if len(passage) <= _LARGEST_NOOK else None
            if inside is None:
                return passage
        assert inside is not None
        first = next(filter(self._is_spacious, (inside, *_block(inside))))
        middle = _flood(first, lambda at: filter(self._is_spacious, _block(at)), most=LARGEST_CHAMBER)
        if len(middle) > LARGEST_CHAMBER:
            return _flood(start, lambda at: filter(self._in_chamber, self._neighbours(at)), steps=REACH)
        chamber = set(filter(self._is_floor, {to for at in middle for to in _block(at)}))
        return chamber | self._alcoves(chamber, chamber - middle)

    def _alcoves(self, chamber: set[Square], rim: set[Square]) -> set[Square]:
        """Return the small recesses that open on to this chamber and no other."""
        found: set[Square] = set()
        for mouth in {to for at in rim for to in self._neighbours(at)} - chamber:
            if mouth not in found and not self._in_chamber(mouth):
                recess = _flood(mouth, self._along_passage, most=_LARGEST_ALCOVE)
                exits = {to for at in recess for to in self._neighbours(at)} - recess
                if len(recess) <= _LARGEST_ALCOVE and exits <= chamber:
                    found |= recess
        return found

    def _neighbours(self, at: Square) -> Iterator[Square]:
        return (to for to, _, _, doors in self._steps[at] if not doors)

    def _along_passage(self, at: Square) -> Iterator[Square]:
        return (to for to in self._neighbours(at) if not self._in_chamber(to))

    def _is_floor(self, at: Square) -> bool:
        return self._steps.holds(at) and bool(self._steps.floor[at[1], at[0]])

    def _in_chamber(self, at: Square) -> bool:
        return any(map(self._is_spacious, _block(at)))

    def _is_spacious(self, at: Square) -> bool:
        """Return whether nothing but pillars divides the three-by-three block round a square."""
        found = self._spacious.get(at)
        if found is None:
            (x, y), (width, height) = at, self._steps.wall_index.size
            found = self._spacious[at] = (0 < x < width - 1 and 0 < y < height - 1) and all(
                self._is_pillar((2 * x + cell % 5, 2 * y + cell // 5))
                for cell in np.flatnonzero(self._blocked[2 * y : 2 * y + 5, 2 * x : 2 * x + 5]).tolist()
            )
        return found

    def _is_pillar(self, cell: Square) -> bool:
        """Return whether a blocked cell is part of something small that stands free of the walls."""
        if cell not in self._pillars:
            rows, columns = self._blocked.shape

            def touching(at: Square) -> Iterator[Square]:
                inside = ((x, y) for x, y in _block(at) if 0 <= x < columns and 0 <= y < rows)
                return ((x, y) for x, y in inside if self._blocked.item(y, x))

            whole = _flood(cell, touching, most=_LARGEST_PILLAR)
            self._pillars.update(dict.fromkeys(whole, len(whole) <= _LARGEST_PILLAR))
        return self._pillars[cell]


room_finder = cached(2)(RoomFinder)


def _block(at: Square) -> list[Square]:
    x, y = at
    return [(x + dx, y + dy) for dx, dy in _AROUND]


def _flood(
    start: Square, onward: Callable[[Square], Iterator[Square]], most: int = 10**9, steps: int = 10**9
) -> set[Square]:
    """Return what can be reached in so many steps. It stops early once it has more than `most` squares."""
    reached, edge = {start}, {start}
    while edge and steps and len(reached) <= most:
        edge = {to for at in edge for to in onward(at)} - reached
        reached |= edge
        steps -= 1
    return reached
