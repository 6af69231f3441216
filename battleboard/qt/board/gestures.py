"""Wheels and trackpads, which each system reports in its own way."""

import sys

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QInputDevice, QWheelEvent

from battleboard.qt.board.camera import Camera

_ZOOM_STEP = 1.2
_NOTCH = 120
_FASTEST = 20


def scroll(camera: Camera, event: QWheelEvent) -> None:
    """A wheel zooms and two fingers pan. Windows reports a pinch as a wheel with Ctrl held."""
    pinched = event.modifiers() & Qt.KeyboardModifier.ControlModifier
    if pinched or not _by_fingers(event):
        camera.zoom(_ZOOM_STEP ** (event.angleDelta().y() / _NOTCH), event.position())
    elif event.pixelDelta().isNull():
        camera.pan(QPointF(event.angleDelta()) / 2)
    else:
        camera.pan(QPointF(event.pixelDelta()))


def chase(camera: Camera, pixel: QPointF) -> bool:
    """Pan toward a pointer that is outside the board, faster the farther out it is. False if it is inside."""
    across = pixel.x() - min(max(pixel.x(), 0), camera.size.width())
    down = pixel.y() - min(max(pixel.y(), 0), camera.size.height())
    if across or down:
        camera.pan(QPointF(*(min(max(-out / 3, -_FASTEST), _FASTEST) for out in (across, down))))
    return bool(across or down)


def _by_fingers(event: QWheelEvent) -> bool:
    if event.phase() != Qt.ScrollPhase.NoScrollPhase or event.angleDelta().x():
        return True
    if sys.platform == "win32":
        return event.angleDelta().y() % _NOTCH != 0
    # macOS calls a mouse a touchpad too; there the phase has settled it.
    return sys.platform != "darwin" and event.deviceType() == QInputDevice.DeviceType.TouchPad
