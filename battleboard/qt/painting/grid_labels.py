"""Paints column letters and row numbers, so that players can call out where a miniature goes."""

from math import ceil, floor

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QTransform

from battleboard.qt.painting.board_text import font, paint_text_label
from battleboard.qt.painting.colours import PARCHMENT, faded


def column_name(index: int) -> str:
    """Return a column's letters: A to Z, then AA, and so on."""
    before, last = divmod(index, 26)
    return (column_name(before - 1) if before else "") + chr(ord("A") + last)


def paint_labels(
    painter: QPainter, to_pixels: QTransform, size: tuple[int, int], window: QRectF, ratio: float
) -> None:
    """Paint the labels just outside the map's top and left edges, or along the window's if those are out of
    view.
    """
    whole = to_pixels.mapRect(QRectF(0, 0, *size))
    scale = max(whole.width(), whole.height()) / max(size)
    height = min(15 * ratio, max(10 * ratio, scale * 0.3))
    top = max(whole.top() - height, window.top() + height * 0.8)
    left = max(whole.left() - height * 1.3, window.left() + height * 1.2)
    showing = to_pixels.inverted()[0].mapRect(window & whole)
    every = ceil(height * 2 / scale)
    turned = abs(to_pixels.m11()) < abs(to_pixels.m12())
    spans = (showing.left(), showing.right()), (showing.top(), showing.bottom())
    for is_row, (first, last) in enumerate(spans):
        for index in range(max(0, floor(first)) // every * every, min(size[is_row], ceil(last)), every):
            middle = to_pixels.map(QPointF(index + 0.5, index + 0.5))
            at = QPointF(middle.x(), top) if is_row == turned else QPointF(left, middle.y())
            text = str(index + 1) if is_row else column_name(index)
            paint_text_label(painter, text, font(round(height)), at, faded(PARCHMENT, 0.85))
