"""Finds the things whose bounding boxes touch a region of the map, and computes those boxes."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

import numpy as np

from battleboard.space.grid import Box, Point, Segment, Square
from battleboard.space.segments import Bools, Floats
from battleboard.views.board_view import LightArea
from battleboard.views.packed_shapes import box_of

Thing = TypeVar("Thing")


class BoxIndex(Generic[Thing]):
    def __init__(self, things: Iterable[Thing], box: Callable[[Thing], Box]) -> None:
        self._things = list(things)
        self._boxes = np.array([box(thing) for thing in self._things], dtype=np.float64).reshape(-1, 4)

    def near(self, box: Box) -> list[Thing]:
        if not self._things:
            return []
        return [self._things[index] for index in np.flatnonzero(touching(self._boxes, box)).tolist()]


def touching(boxes: Floats, box: Box) -> Bools:
    left, top, right, bottom = boxes.T
    result: Bools = (right >= box[0]) & (left <= box[2]) & (bottom >= box[1]) & (top <= box[3])
    return result


def points_box(points: Sequence[Point], margin: float = 0) -> Box:
    across, down = zip(*points or [(0, 0)], strict=True)
    return min(across) - margin, min(down) - margin, max(across) + margin, max(down) + margin


def line_box(line: Segment, margin: float) -> Box:
    x1, y1, x2, y2 = line
    return min(x1, x2) - margin, min(y1, y2) - margin, max(x1, x2) + margin, max(y1, y2) + margin


def square_box(square: Square, margin: float) -> Box:
    return square[0] - margin, square[1] - margin, square[0] + 1 + margin, square[1] + 1 + margin


@lru_cache(maxsize=4096)
def glow_box(glow: LightArea) -> Box:
    if not any(glow.shape):
        return (*glow.at, *glow.at)
    (x, y), radius, (left, top, right, bottom) = glow.at, glow.radius, box_of(glow.shape)
    return max(left, x - radius), max(top, y - radius), min(right, x + radius), min(bottom, y + radius)
