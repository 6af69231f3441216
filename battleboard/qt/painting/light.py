"""Light maps: by how much each part of the ground is to be multiplied. 128 leaves it as it is."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRect
from PySide6.QtGui import QColor, QImage, QPainter, QRadialGradient

from battleboard.qt.painting.canvas import (
    Mode,
    blank,
    blurred,
    cells_under,
    draw_cells,
    drawing,
    path_of,
    squares_under,
    tinted,
)
from battleboard.qt.painting.colours import faded, mixed
from battleboard.qt.painting.shelf import Shelf, glow_box
from battleboard.views.board import Glow, Shade, Shape
from battleboard.views.shapes import bitmap, part, points

DAYLIGHT = QColor(128, 128, 128)
_GM_DARK = QColor(50, 55, 74)
_GM_DAY_UNSEEN = QColor(76, 79, 90)
_REMEMBERED_DARK = QColor(30, 34, 48)
_REMEMBERED_DAY = QColor(48, 50, 60)
_GM_GLOOM = QColor(26, 18, 42)
_GM_COVERED = faded("#10243c", 0.8)
_OUT_OF_SIGHT = 0.3
"""How much of a light is left on the GM's board where nobody sees it."""

_FALLOFF = ((0, 1.0), (0.12, 0.96), (0.38, 0.74), (0.62, 0.54), (0.72, 0.37), (0.92, 0.21), (1, 0.0))
"""C5: bright for two thirds of the radius, and dim for the rest."""
_FULL = 178
_GREY = ((0, 1.0), (0.6, 0.9), (0.94, 0.62), (1, 0.0))
_GREY_FULL = 80
_LARGEST_SPRITE = 700 * 700
_EDGE = ((np.arange(256) - 170) * 3).clip(0, 255).astype(np.uint8)
"""Blurred cells fade out inside their true edge, so that nothing unexplored shows."""


class LightMap(NamedTuple):
    colour: QImage
    grey: QImage | None
    """Dark vision, which multiplies the ground with its colour taken out."""


class Lights:
    """One shade, sorted so that the light on any part of the map can be worked out quickly."""

    def __init__(self, size: tuple[int, int], shade: Shade) -> None:
        self.size, self.shade = size, shade
        # The small go on top, or one lantern would drown every candle's colour.
        self._glows = Shelf(sorted(shade.glows, key=lambda glow: -glow.radius), glow_box)

    def map(self, rect: QRect, scale: float) -> LightMap:
        shade, corner = self.shade, (rect.x(), rect.y())
        lit = self._lit(rect, scale)
        grey = self._cast(shade.dark_vision, rect, scale, grey=True)
        colour = self._unlit(rect, scale)
        with QPainter(colour) as painter:
            if grey is not None:
                painter.setCompositionMode(Mode.CompositionMode_DestinationOut)
                painter.drawImage(0, 0, grey)
                painter.setCompositionMode(Mode.CompositionMode_SourceOver)
            if lit is not None:
                painter.drawImage(0, 0, lit)
        if grey is not None and lit is not None:
            with QPainter(grey) as painter:
                painter.setCompositionMode(Mode.CompositionMode_DestinationOut)
                painter.drawImage(0, 0, lit)
        for image, gloom in ((colour, _GM_GLOOM), (grey, None)):
            if image is not None and (shade.glooms or shade.covered):
                with drawing(image, scale, corner) as painter:
                    self._blot(painter, rect, scale, gloom if shade.explored is None else None)
        return LightMap(colour, grey)

    def _unlit(self, rect: QRect, scale: float) -> QImage:
        shade, image = self.shade, blank(rect.width(), rect.height())
        all_in_view = not shade.darkness and shade.sight is None
        if shade.explored is None:
            image.fill(DAYLIGHT if all_in_view else _GM_DARK if shade.darkness else _GM_DAY_UNSEEN)
            return image
        window = cells_under(squares_under(rect, scale, 0.5))
        explored = part(bitmap(shade.explored, self.size), window)
        if explored.any():
            colour = DAYLIGHT if all_in_view else _REMEMBERED_DARK if shade.darkness else _REMEMBERED_DAY
            with drawing(image, scale, (rect.x(), rect.y())) as painter:
                draw_cells(painter, tinted(_EDGE.take(blurred(explored, 2)), colour), window)
        return image

    def _lit(self, rect: QRect, scale: float) -> QImage | None:
        shade = self.shade
        if not shade.darkness:
            return self._in_sight(rect, scale, DAYLIGHT, 0) if shade.sight else None
        lit = self._cast(self._glows.near(squares_under(rect, scale)), rect, scale, grey=False)
        if lit is not None and shade.sight is not None:
            with QPainter(lit) as painter:
                painter.setCompositionMode(Mode.CompositionMode_DestinationIn)
                painter.drawImage(0, 0, self._in_sight(rect, scale, DAYLIGHT, _OUT_OF_SIGHT))
        return lit

    def _in_sight(self, rect: QRect, scale: float, colour: QColor, elsewhere: float) -> QImage:
        image = blank(rect.width(), rect.height())
        image.fill(faded(colour, elsewhere))
        with drawing(image, scale, (rect.x(), rect.y())) as painter:
            for shape in self.shade.sight or ():
                _fill(painter, shape, colour)
        return image

    def _cast(self, glows: Sequence[Glow], rect: QRect, scale: float, grey: bool) -> QImage | None:
        """Each lies over the last, which blends their colours and never burns out to white."""
        placed = [(glow, place) for glow in glows if (place := _place(glow, scale)).intersects(rect)]
        if not placed:
            return None
        image = blank(rect.width(), rect.height())
        with QPainter(image) as painter:
            for glow, place in placed:
                if place.width() * place.height() <= _LARGEST_SPRITE:
                    painter.drawImage(place.topLeft() - rect.topLeft(), _sprite(glow, scale, grey))
                else:
                    place &= rect
                    painter.drawImage(place.topLeft() - rect.topLeft(), _pool(glow, place, scale, grey))
        return image

    def _blot(self, painter: QPainter, rect: QRect, scale: float, tint: QColor | None) -> None:
        """Magical darkness, and fog that the GM has painted on."""
        colour = tint or QColor("black")
        for gloom in self.shade.glooms:
            murk = QRadialGradient(QPointF(*gloom.at), gloom.radius)
            rim = mixed(colour, QColor(70, 46, 108), 0.7) if tint else colour
            murk.setStops([(0.55, colour), (0.97, rim), (1, faded(rim, 0))])
            _fill(painter, gloom.shape, murk)
        if self.shade.covered:
            window = cells_under(squares_under(rect, scale, 0.5))
            covered = part(bitmap(self.shade.covered, self.size), window)
            draw_cells(painter, tinted(blurred(covered, 1), _GM_COVERED if tint else colour), window)


def _fill(painter: QPainter, shape: Shape, paint: QColor | QRadialGradient) -> None:
    painter.fillPath(path_of(map(points, shape)), paint)


@lru_cache(maxsize=1024)
def _edges(glow: Glow, scale: float) -> tuple[int, int, int, int]:
    left, top, right, bottom = (side * scale for side in glow_box(glow))
    return floor(left), floor(top), ceil(right) - floor(left) + 1, ceil(bottom) - floor(top) + 1


def _place(glow: Glow, scale: float) -> QRect:
    return QRect(*_edges(glow, scale))


_sprites: dict[tuple[Glow, float, bool], tuple[QImage, int]] = {}
"""Each with its size in bytes."""
_SPRITE_BYTES = 32 * 1024 * 1024


def _sprite(glow: Glow, scale: float, grey: bool) -> QImage:
    key = glow, scale, grey
    kept = _sprites.pop(key, None)
    if kept is None:
        sprite = _pool(glow, _place(glow, scale), scale, grey)
        kept = sprite, sprite.sizeInBytes()
        if len(_sprites) % 16 == 15 and sum(size for _, size in _sprites.values()) > _SPRITE_BYTES:
            for old in list(_sprites)[: len(_sprites) // 2]:
                del _sprites[old]
    _sprites[key] = kept
    return kept[0]


def _pool(glow: Glow, place: QRect, scale: float, grey: bool) -> QImage:
    image = blank(place.width(), place.height())
    gradient = QRadialGradient(QPointF(*glow.at), glow.radius)
    gradient.setStops(_stops(glow.colour, glow.intensity, grey))
    with drawing(image, scale, (place.x(), place.y())) as painter:
        _fill(painter, glow.shape, gradient)
    return image


@lru_cache(maxsize=256)
def _stops(name: str, intensity: float, grey: bool) -> list[tuple[float, QColor]]:
    if grey:
        return [(at, faded(QColor(_GREY_FULL, _GREY_FULL, _GREY_FULL), level)) for at, level in _GREY]
    # The rules count a square as lit however dark or faint its light, so it must look lit.
    hue, strength = QColor(name), min(1.0, max(0.6, intensity))
    hue.setHsv(hue.hsvHue(), min(hue.hsvSaturation(), 175), 255)
    stops = []
    for at, level in _FALLOFF:
        paler = mixed(hue, QColor("white"), max(0.0, 0.42 - at * 0.5))
        stops.append((at, faded(mixed(QColor("black"), paler, _FULL / 255), level * strength)))
    return stops
