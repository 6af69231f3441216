"""Multiplies the ground by its light. Light comes in planes: one for colour, and one for any dark vision."""

from functools import lru_cache, reduce

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from battleboard.qt.painting.primitives import OPAQUE_FORMAT, TRANSPARENT_FORMAT, Bytes, Mode, pixels


def spread_onto_walls(planes: list[Bytes], faces: Bytes | None, creep: int) -> list[Bytes]:
    """Spread light from the middle of each wall, where it stops, across the wall's thickness and no further.
    The returned planes are smaller by `creep` on every side.
    """
    side = len(planes[0])
    colour, *grey = (plane[creep : side - creep, creep : side - creep] for plane in planes)
    if faces is None or not creep:
        return [np.ascontiguousarray(plane) for plane in (colour, *grey)]
    spread, done = reduce(np.add, planes), 0
    while done < 2 * creep:
        step = min(done + 1, 2 * creep - done)
        spread = np.maximum(spread[step:], spread[:-step])
        spread = np.maximum(spread[:, step:], spread[:, :-step])
        done += step
    return [np.maximum(colour, _share(spread, faces)), *(_share(plane, ~faces) for plane in grey)]


def _share(light: Bytes, mask: Bytes) -> Bytes:
    return (np.multiply(light, mask, dtype=np.uint16) >> 8).astype(np.uint8)


class LightBlender:
    """Multiplies with NumPy, which is faster at it than Qt and can brighten the ground as well as darken it.
    The buffers are reused, because allocating them takes ten times as long as the arithmetic.
    """

    def __init__(self, side: int) -> None:
        self._side = side
        self._light = QImage(side, side, TRANSPARENT_FORMAT)
        self._grey = np.empty((side, side, 1), dtype=np.uint32)
        self._product, self._more, self._white = np.full((3, side, side, 4), 255, dtype=np.uint16)

    def lit(self, ground: QImage, planes: list[Bytes], lift: float) -> QImage:
        daylit, product, grey = pixels(ground), self._product, self._grey
        np.multiply(daylit, self._stretched(planes[0]), out=product, dtype=np.uint16)
        if len(planes) > 1:
            np.right_shift(daylit.view(np.uint32), 8, out=grey)
            grey &= 0xFF
            grey *= 0x010101
            product += np.multiply(
                grey.view(np.uint8), self._stretched(planes[1]), self._more, dtype=np.uint16
            )
        product >>= 7
        np.minimum(product, self._white, out=product)
        image = QImage(self._side, self._side, OPAQUE_FORMAT)
        result = pixels(image)
        np.copyto(result, product, casting="unsafe")
        if lift:
            result.reshape(-1)[:] = np.frombuffer(result.tobytes().translate(_lifted(lift)), dtype=np.uint8)
        whole = result.view(np.uint32)
        whole |= 0xFF000000
        return image

    def _stretched(self, plane: Bytes) -> Bytes:
        """Stretch a light plane to the ground's size, dropping the one-pixel border that prevents seams
        between tiles.
        """
        side = len(plane)
        if side == self._side + 2:
            return plane[1:-1, 1:-1]
        border = self._side / (side - 2)
        with QPainter(self._light) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setCompositionMode(Mode.CompositionMode_Source)
            place = QRectF(-border, -border, side * border, side * border)
            painter.drawImage(place, QImage(plane.data, side, side, side * 4, TRANSPARENT_FORMAT))
        return pixels(self._light)


@lru_cache(maxsize=4)
def _lifted(lift: float) -> bytes:
    """Return a lookup table that brightens shadows and leaves black as it is."""
    return bytes(round(255 * (level / 255) ** (1 / (1 + lift))) for level in range(256))
