"""The lit map at one scale, kept in tiles that are painted again only where something has changed."""

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from functools import reduce
from math import ceil, floor
from time import perf_counter
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QMargins, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from battleboard.qt.painting.blending import Blender, on_faces
from battleboard.qt.painting.canvas import Bytes, pixels
from battleboard.qt.painting.light import Lights
from battleboard.qt.painting.scenery import WALL, Scenery
from battleboard.space.grid import Box

TILE = 240
_LIGHT_DETAIL = 16
"""Light needs only this many pixels to a square, and stretching it softens its edges."""
_FAR = 1e6
"""Pixels: beyond any map, and within what a QRect holds."""

Key = tuple[int, int]


class Finish(NamedTuple):
    """What every tile depends on."""

    art: QImage | None
    grid: bool
    traced_walls: bool
    lift: float


@dataclass
class _Tile:
    ground: QImage | None = None
    faces: Bytes | None = None
    light: tuple[bytes, ...] = ()
    lit: QImage | None = None
    """None where it is all black."""
    stale: bool = True
    worn: QRect = field(default_factory=QRect)
    """The part of the ground that is out of date, in the map's pixels."""


class Tiles:
    def __init__(self, scale: float, finish: Finish) -> None:
        self.scale, self.finish = scale, finish
        self._side = min(TILE, ceil(TILE * _LIGHT_DETAIL / scale))
        """Of a tile's light, in its own pixels."""
        self._detail = scale * self._side / TILE
        self._creep = round(WALL / 2 * self._detail + 0.3)
        self._tiles: dict[Key, _Tile] = {}
        self._blender = Blender(TILE)

    def twin(self) -> "Tiles":
        """It shares the pictures, and can be changed by itself."""
        twin = copy(self)
        twin._tiles = {key: replace(tile) for key, tile in self._tiles.items()}
        return twin

    def take_from(self, twin: "Tiles") -> None:
        """Whatever it has up to date. Both must be of the same view."""
        if (twin.scale, twin.finish) == (self.scale, self.finish):
            self._tiles |= {key: tile for key, tile in twin._tiles.items() if not tile.stale}

    def under(self, box: Box) -> list[Key]:
        left, top, right, bottom = (side * self.scale / TILE for side in box)
        return [(x, y) for y in range(floor(top), ceil(bottom)) for x in range(floor(left), ceil(right))]

    def box(self, key: Key) -> Box:
        side = TILE / self.scale
        return key[0] * side, key[1] * side, (key[0] + 1) * side, (key[1] + 1) * side

    def spoil(self, ground: list[Box], light: list[Box]) -> None:
        for key, (left, top, right, bottom) in self._touched(ground):
            tile, place = self._tiles[key], _rect(key)
            tile.worn = tile.worn | place & QRectF(QPointF(left, top), QPointF(right, bottom)).toAlignedRect()
            tile.stale, tile.light = True, ()
        for key, _ in self._touched(light):
            self._tiles[key].stale = True

    def _touched(self, boxes: list[Box]) -> Iterator[tuple[Key, list[float]]]:
        """Each tile that any of them is near, and the pixels round those that are."""
        if not boxes or not self._tiles:
            return
        keys, margin = list(self._tiles), WALL * self.scale + 2
        changed = np.array(boxes, dtype=np.float64) * self.scale + (-margin, -margin, margin, margin)
        changed = changed.clip(-_FAR, _FAR)
        (left, top, right, bottom), (x, y) = changed.T, np.array(keys).T[..., None] * TILE
        near = (right >= x) & (left <= x + TILE) & (bottom >= y) & (top <= y + TILE)
        for index in np.flatnonzero(near.any(axis=1)).tolist():
            lefts, tops, rights, bottoms = changed.T.compress(near[index], axis=1).tolist()
            yield keys[index], [min(lefts), min(tops), max(rights), max(bottoms)]

    def stale(self, keys: Iterable[Key]) -> list[Key]:
        return [key for key in keys if key not in self._tiles or self._tiles[key].stale]

    def refresh(self, keys: list[Key], scenery: Scenery, lights: Lights, seconds: float) -> bool:
        """False if the time ran out. Their light is worked out first, together, so that each is cast once."""
        if not keys:
            return True
        side, border = self._side, self._creep + 1
        margins = QMargins(border, border, border, border)
        places = [QRect(x * side, y * side, side, side) + margins for x, y in keys]
        whole = reduce(QRect.united, places)
        light_map = lights.map(whole, self._detail)
        deadline = perf_counter() + seconds
        planes = [pixels(image) for image in light_map if image is not None]
        for key, place in zip(keys, places, strict=True):
            x, y = place.x() - whole.x(), place.y() - whole.y()
            parts = [plane[y : y + place.height(), x : x + place.width()] for plane in planes]
            self._relight(self._tiles.setdefault(key, _Tile()), key, parts, scenery)
            if perf_counter() > deadline:
                return key == keys[-1]
        return True

    def draw(self, painter: QPainter, keys: list[Key], stale_too: bool) -> None:
        """With a painter in this scale's pixels."""
        for key in keys:
            if key not in self._tiles or (self._tiles[key].stale and not stale_too):
                continue
            tile = self._tiles[key] = self._tiles.pop(key)
            if tile.lit is None:
                painter.fillRect(_rect(key), Qt.GlobalColor.black)
            else:
                painter.drawImage(_rect(key).topLeft(), tile.lit)

    def trim(self, kept: int) -> None:
        """Let go of those that were drawn longest ago."""
        for key in list(self._tiles)[:-kept]:
            del self._tiles[key]

    def _relight(self, tile: _Tile, key: Key, planes: list[Bytes], scenery: Scenery) -> None:
        tile.stale = False
        if len(planes) > 1 and not planes[1].any():
            planes = planes[:1]
        light = tuple(plane.tobytes() for plane in planes)
        if light == tile.light:
            return
        tile.light = light
        if len(planes) == 1 and not planes[0].any():
            tile.lit = None
            return
        if tile.ground is None or not tile.worn.isEmpty():
            art, grid, traced_walls, _ = self.finish
            whole = _rect(key)
            part = whole if tile.ground is None else tile.worn
            fresh = scenery.paint(part, whole, self.scale, art, grid, traced_walls)
            if tile.ground is None or part == whole:
                tile.ground = fresh
            else:
                tile.ground = tile.ground.copy()  # A twin may share it.
                with QPainter(tile.ground) as painter:
                    painter.drawImage(part.topLeft() - whole.topLeft(), fresh)
            tile.worn = QRect()
            side = self._side
            place = QRect(key[0] * side - 1, key[1] * side - 1, side + 2, side + 2)
            tile.faces = scenery.faces(place, self._detail)
        planes = on_faces(planes, tile.faces, self._creep)
        tile.lit = self._blender.lit(tile.ground, planes, self.finish.lift)


def _rect(key: Key) -> QRect:
    return QRect(key[0] * TILE, key[1] * TILE, TILE, TILE)
