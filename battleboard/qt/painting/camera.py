"""Tracks which part of the map the GM's board shows, and at what zoom."""

from PySide6.QtCore import QObject, QPointF, QRectF, QSizeF, Signal
from PySide6.QtGui import QTransform

from battleboard.space.grid import Point

SMALLEST, LARGEST = 1.0, 320.0
"""These are the zoom limits, in pixels per square."""
_LARGEST_FITTED = 72.0
_FIT_MARGIN = 14
_KEPT_IN_VIEW = 60
_TALLEST_BAR = 100
_ROOM_AROUND = 2.5
"""This many extra squares are shown around something that is scrolled into view."""


class BoardCamera(QObject):
    moved = Signal()
    resized = Signal(bool)
    """The flag says whether it was only a bar that appeared or disappeared."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.scale = 32.0
        self.size = QSizeF(1, 1)
        self._corner = QPointF()
        """This is the pixel at which the map's top-left corner is drawn."""
        self._map = QSizeF(1, 1)
        self._fitted: QRectF | None = None
        """This area is kept fitted as the window resizes, until the user pans or zooms."""
        self._framed_height = 0.0
        self._restored: QPointF | None = None
        """Likewise this place is kept in the middle, since a battle opens before the window has its size."""

    @property
    def is_fitted(self) -> bool:
        return self._fitted is not None

    @property
    def is_restored(self) -> bool:
        return self._restored is not None

    @property
    def transform(self) -> QTransform:
        return QTransform(self.scale, 0, 0, self.scale, self._corner.x(), self._corner.y())

    @property
    def view(self) -> QRectF:
        """Return the visible area, in squares."""
        return QRectF(-self._corner / self.scale, self.size / self.scale)

    def pixel(self, point: Point) -> QPointF:
        return QPointF(*point) * self.scale + self._corner

    def point(self, pixel: QPointF) -> Point:
        at = (pixel - self._corner) / self.scale
        return at.x(), at.y()

    def resize(self, size: QSizeF, lowered: float = 0) -> None:
        """Follow a resize of the board. `lowered` is how far its top edge has moved down the window."""
        grown, self.size = size - self.size, size.expandedTo(QSizeF(1, 1))
        # A bar that appears or disappears must not move the map under the pointer.
        by_a_bar = not grown.width() and abs(grown.height()) <= _TALLEST_BAR
        shift = QPointF(0, -lowered) if by_a_bar else QPointF(grown.width(), grown.height()) / 2
        self._place(self._corner + shift)
        slight = by_a_bar and abs(self.size.height() - self._framed_height) <= _TALLEST_BAR
        if self._fitted is not None and not slight:
            self._frame(self._fitted)
        elif self._restored is not None and not by_a_bar:
            self._place(self._middle - self._restored * self.scale)
        self.resized.emit(by_a_bar)

    def fit(self, box: QRectF, map_size: tuple[int, int]) -> None:
        self._map, self._fitted, self._restored = QSizeF(*map_size), box, None
        self._frame(box)

    def restore(self, middle: QPointF, scale: float, map_size: tuple[int, int]) -> None:
        self._map, self._fitted, self._restored = QSizeF(*map_size), None, middle
        self.scale = min(max(scale, SMALLEST), LARGEST)
        self._place(self._middle - middle * self.scale)

    def pan(self, pixels: QPointF) -> None:
        self._fitted = self._restored = None
        self._place(self._corner + pixels)

    def zoom(self, factor: float, at: QPointF | None = None) -> None:
        """Zoom by a factor, keeping the place under the pixel `at` still."""
        at = self._middle if at is None else at
        held = QPointF(*self.point(at))
        self._fitted = self._restored = None
        self.scale = min(max(self.scale * factor, SMALLEST), LARGEST)
        self._place(at - held * self.scale)

    def bring(self, box: QRectF) -> None:
        """Scroll just far enough to bring a box into view."""
        view = self.view
        if view.contains(box):
            return
        across = _shift(view.left(), view.right(), box.left(), box.right())
        down = _shift(view.top(), view.bottom(), box.top(), box.bottom())
        self.pan(QPointF(across, down) * -self.scale)

    @property
    def _middle(self) -> QPointF:
        return QPointF(self.size.width(), self.size.height()) / 2

    def _frame(self, box: QRectF) -> None:
        self._framed_height = self.size.height()
        across = (self.size.width() - 2 * _FIT_MARGIN) / max(box.width(), 1)
        down = (self.size.height() - 2 * _FIT_MARGIN) / max(box.height(), 1)
        self.scale = max(min(across, down, _LARGEST_FITTED), SMALLEST)
        self._place(self._middle - box.center() * self.scale)

    def _place(self, corner: QPointF) -> None:
        """Move the map, keeping some of it in view. Rounding to whole pixels keeps the cached tiles sharp."""
        drawn = self._map * self.scale
        x = min(max(corner.x(), _KEPT_IN_VIEW - drawn.width()), self.size.width() - _KEPT_IN_VIEW)
        y = min(max(corner.y(), _KEPT_IN_VIEW - drawn.height()), self.size.height() - _KEPT_IN_VIEW)
        self._corner = QPointF(round(x), round(y))
        self.moved.emit()


def _shift(view_from: float, view_to: float, start: float, end: float) -> float:
    room = min(_ROOM_AROUND, (view_to - view_from - (end - start)) / 2)
    if start < view_from:
        return start - room - view_from
    return end + room - view_to if end > view_to else 0.0
