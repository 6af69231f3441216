"""Turns wheel and trackpad input, which each system reports differently, into panning and zooming."""

import sys

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QInputDevice, QWheelEvent

from battleboard.qt.painting.camera import BoardCamera

_ZOOM_STEP = 1.2
_NOTCH = 120
_FASTEST = 20
_WHEEL_STEPS = (8, 10, 12, 15)
"""A high-resolution wheel moves by a whole fraction of a notch, which is a multiple of one of these."""
_STROKE_GAP_MS = 400


class Scrolling:
    """Zooms for a wheel, and pans for two fingers. Windows reports a pinch as a wheel with Ctrl held."""

    def __init__(self, camera: BoardCamera) -> None:
        self._camera = camera
        self._stroke_ends = 0

    def scroll(self, event: QWheelEvent, always_zoom: bool) -> None:
        pinched = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if pinched or always_zoom or not self._is_trackpad(event):
            self._camera.zoom(_ZOOM_STEP ** (event.angleDelta().y() / _NOTCH), event.position())
        elif event.pixelDelta().isNull():
            self._camera.pan(QPointF(event.angleDelta()) / 2)
        else:
            self._camera.pan(QPointF(event.pixelDelta()))

    def _is_trackpad(self, event: QWheelEvent) -> bool:
        if event.phase() != Qt.ScrollPhase.NoScrollPhase:
            return True
        if sys.platform == "win32":
            return self._in_uneven_stroke(event)
        # macOS reports a mouse as a touchpad too, so there only the scroll phase tells them apart.
        touchpad = sys.platform != "darwin" and event.deviceType() == QInputDevice.DeviceType.TouchPad
        return touchpad or event.angleDelta().x() != 0

    def _in_uneven_stroke(self, event: QWheelEvent) -> bool:
        """Windows does not name the device, so one step that no wheel makes marks its whole stroke."""
        step = event.angleDelta()
        uneven = step.x() != 0 or all(step.y() % size for size in _WHEEL_STEPS)
        fingers = uneven or 0 < self._stroke_ends - event.timestamp() <= _STROKE_GAP_MS
        if fingers:
            self._stroke_ends = event.timestamp() + _STROKE_GAP_MS
        return fingers


def edge_scroll(camera: BoardCamera, pixel: QPointF) -> bool:
    """Pan toward a pointer outside the board, faster the farther out it is. Return False if it is inside."""
    across = pixel.x() - min(max(pixel.x(), 0), camera.size.width())
    down = pixel.y() - min(max(pixel.y(), 0), camera.size.height())
    if across or down:
        camera.pan(QPointF(*(min(max(-out / 3, -_FASTEST), _FASTEST) for out in (across, down))))
    return bool(across or down)
