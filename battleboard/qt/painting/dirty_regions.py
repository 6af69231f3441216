"""Finds where two views of a map differ, so that only those regions are repainted."""

from collections.abc import Callable, Collection, Hashable
from typing import TypeVar

import numpy as np

from battleboard.qt.painting.box_index import glow_box, line_box, points_box, square_box
from battleboard.qt.painting.ground_painter import WALL_REACH, door_box
from battleboard.space.fog_tiles import CELLS, TILE, tile_window
from battleboard.space.grid import Box
from battleboard.space.segments import without_common_ends
from battleboard.views.board_view import LightingView, TerrainView, TileMask
from battleboard.views.packed_shapes import box_of

Thing = TypeVar("Thing", bound=Hashable)

EVERYWHERE: Box = (-np.inf, -np.inf, np.inf, np.inf)


def ground_changes(old: TerrainView, new: TerrainView) -> list[Box]:
    if old is new:
        return []
    if old.picture != new.picture or bool(old.floors) != bool(new.floors):
        return [EVERYWHERE]
    return [
        *_differing(*without_common_ends(old.walls, new.walls), lambda wall: line_box(wall, WALL_REACH)),
        *_differing(old.pillars, new.pillars, lambda pillar: points_box(pillar, WALL_REACH)),
        *_differing(old.floors, new.floors, points_box),
        *_differing(old.doors, new.doors, door_box),
        *_differing(old.features, new.features, lambda feature: square_box(feature.at, 1.1)),
        *_differing(old.difficult, new.difficult, lambda square: square_box(square, 0.3)),
        *_differing(old.marks, new.marks, lambda mark: points_box(mark.points, 0.1)),
        *_differing(old.lamps, new.lamps, lambda lamp: points_box([lamp.at], 0.6)),
        *_cells_differing(old.rock, new.rock),
    ]


def shade_changes(old: LightingView, new: LightingView) -> list[Box]:
    if old is new:
        return []
    if _kind(old) != _kind(new):
        return [EVERYWHERE]
    return [
        *_differing(old.glows, new.glows, glow_box),
        *_differing(old.dark_vision, new.dark_vision, glow_box),
        *_differing(old.moving_glows, new.moving_glows, glow_box),
        *_differing(old.moving_vision, new.moving_vision, glow_box),
        *_differing(old.glooms, new.glooms, glow_box),
        *_differing(list(filter(any, old.sight or ())), list(filter(any, new.sight or ())), box_of),
        *_cells_differing(old.explored or (), new.explored or ()),
        *_cells_differing(old.covered, new.covered),
    ]


def _kind(lighting: LightingView) -> tuple[bool, bool, bool]:
    return lighting.darkness, lighting.sight is None, lighting.explored is None


def _differing(old: Collection[Thing], new: Collection[Thing], box: Callable[[Thing], Box]) -> list[Box]:
    return [] if old is new or old == new else list(map(box, set(old).symmetric_difference(new)))


def _cells_differing(old: TileMask, new: TileMask) -> list[Box]:
    before, after, nothing, boxes = dict(old), dict(new), bytes(TILE * TILE // 8), []
    for key in {key for key, _ in set(old) ^ set(new)}:
        one, other = (np.frombuffer(tiles.get(key, nothing), dtype=np.uint8) for tiles in (before, after))
        rows, eights = np.nonzero((one != other).reshape(TILE, -1))
        if len(rows):
            left, top = tile_window(key)[:2]
            first = (left + eights.min() * 8) / CELLS, (top + rows.min()) / CELLS
            last = (left + eights.max() * 8 + 8) / CELLS, (top + rows.max() + 1) / CELLS
            boxes.append(points_box([first, last], 0.5))
    return boxes
