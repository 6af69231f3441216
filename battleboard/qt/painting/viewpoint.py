"""Where a camera looks, and its glide from one place to another, for the players' screen and solo play."""

from typing import NamedTuple

from PySide6.QtCore import QEasingCurve, QObject, QPointF, QRectF, QSizeF, QVariantAnimation, Signal
from PySide6.QtGui import QTransform

from battleboard.space.grid import Box, Point
from battleboard.views.action_framing import ActionFraming

_GLIDE_MILLISECONDS = 450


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


def placing(point: QPointF, room: QRectF, canvas: QSizeF, scale: float) -> Viewpoint:
    """Return the viewpoint that puts a point of the map at the middle of an area of the screen."""
    middle = point + (QRectF(QPointF(), canvas).center() - room.center()) / scale
    return Viewpoint(middle.x(), middle.y(), scale)


def on_the_action(
    framing: ActionFraming,
    room: QRectF,
    canvas: QSizeF,
    spans: tuple[float, float],
    now: Viewpoint | None,
    pointed: Point | None = None,
) -> Viewpoint:
    """Return a viewpoint that holds the action in an area of the screen. It is `now` while that will do."""
    shown: Box | None = None
    if now is not None:
        box = now.transform(canvas).inverted()[0].mapRect(room)
        shown = box.left(), box.top(), box.right(), box.bottom()
    wanted = framing.frame(room.width() / room.height(), spans, shown, pointed)
    if now is not None and wanted is shown:
        return now
    box = QRectF(QPointF(*wanted[:2]), QPointF(*wanted[2:]))
    # Rounding keeps the scale exactly the same through a pan, so that the painted tiles can be used again.
    return placing(box.center(), room, canvas, round(room.width() / box.width(), 6))


class GlidingCamera(QObject):
    moved = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.viewpoint = self.target = self._start = Viewpoint(0, 0, 1)
        self.pace = 1.0
        """This is the pace of the motion setting. At 0 the camera cuts."""
        self._glide = QVariantAnimation(self)
        self._glide.setStartValue(0.0)
        self._glide.setEndValue(1.0)
        self._glide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._glide.valueChanged.connect(self._advance)

    def cut(self, target: Viewpoint) -> None:
        self.rest_at(target)
        self.moved.emit()

    def rest_at(self, viewpoint: Viewpoint) -> None:
        """Stop, and take up a viewpoint that is already on the screen."""
        self._glide.stop()
        self.viewpoint = self.target = viewpoint

    def glide(self, target: Viewpoint) -> None:
        if target == self.target:
            return
        if not self.pace:
            self.cut(target)
            return
        self._glide.stop()
        self._start, self.target = self.viewpoint, target
        self._glide.setDuration(round(_GLIDE_MILLISECONDS / self.pace))
        self._glide.start()

    def _advance(self, share: float) -> None:
        # A change of duration reports a value too, before the glide has started.
        if self._glide.state() == QVariantAnimation.State.Running:
            between = Viewpoint(*(a + (b - a) * share for a, b in zip(self._start, self.target, strict=True)))
            self.viewpoint = self.target if share >= 1 else between
            self.moved.emit()
