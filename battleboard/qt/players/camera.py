"""Chooses which part of the map the players see, and animates the move from one part to another."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QEasingCurve, QObject, QPointF, QRectF, QSizeF, QVariantAnimation, Signal
from PySide6.QtGui import QTransform

_GLIDE_MILLISECONDS = 320


class Viewpoint(NamedTuple):
    x: float
    y: float
    """`x` and `y` give the place on the map that is at the middle of the screen."""
    scale: float
    """This is the zoom, in logical pixels per square."""

    def transform(self, canvas: QSizeF) -> QTransform:
        left, top = canvas.width() / 2 - self.x * self.scale, canvas.height() / 2 - self.y * self.scale
        return QTransform(self.scale, 0, 0, self.scale, left, top)

    def squares(self, canvas: QSizeF) -> QRectF:
        box = QRectF(QPointF(), canvas / self.scale)
        box.moveCenter(QPointF(self.x, self.y))
        return box


def fitting(box: QRectF, rooms: Sequence[QRectF], canvas: QSizeF, closest: float) -> Viewpoint:
    """Return a viewpoint that fits the whole box into whichever free area of the screen shows it largest."""
    room = max(rooms, key=lambda each: _scale(box, each))
    return _placing(box.center(), room, canvas, min(closest, _scale(box, room)))


def following(point: QPointF, known: QRectF, room: QRectF, canvas: QSizeF, scale: float) -> Viewpoint:
    """Return a viewpoint centred on a point, shifted so that the screen is not wasted on unexplored space."""

    def within(value: float, low: float, high: float, span: float) -> float:
        return (low + high) / 2 if high - low <= span else min(max(value, low + span / 2), high - span / 2)

    x = within(point.x(), known.left(), known.right(), room.width() / scale)
    y = within(point.y(), known.top(), known.bottom(), room.height() / scale)
    return _placing(QPointF(x, y), room, canvas, scale)


def _scale(box: QRectF, room: QRectF) -> float:
    return min(room.width() / box.width(), room.height() / box.height())


def _placing(point: QPointF, room: QRectF, canvas: QSizeF, scale: float) -> Viewpoint:
    middle = point + (QRectF(QPointF(), canvas).center() - room.center()) / scale
    return Viewpoint(middle.x(), middle.y(), scale)


class PlayersCamera(QObject):
    moved = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.viewpoint = self.target = self._start = Viewpoint(0, 0, 1)
        self._glide = QVariantAnimation(self)
        self._glide.setStartValue(0.0)
        self._glide.setEndValue(1.0)
        self._glide.setDuration(_GLIDE_MILLISECONDS)
        self._glide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._glide.valueChanged.connect(self._advance)

    def cut(self, target: Viewpoint) -> None:
        self._glide.stop()
        self.viewpoint = self.target = target
        self.moved.emit()

    def glide(self, target: Viewpoint) -> None:
        if target != self.target:
            self._glide.stop()
            self._start, self.target = self.viewpoint, target
            self._glide.start()

    def _advance(self, share: float) -> None:
        between = Viewpoint(*(a + (b - a) * share for a, b in zip(self._start, self.target, strict=True)))
        self.viewpoint = self.target if share >= 1 else between
        self.moved.emit()
