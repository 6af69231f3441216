"""Wheels and trackpads, which each system reports in its own way."""

import sys

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QInputDevice, QWheelEvent

from battleboard.qt.board.camera import Camera

ZOOM_STEP = 1.2
_NOTCH = 120


def scroll(camera: Camera, event: QWheelEvent) -> None:
    """A wheel zooms and two fingers pan. Windows reports a pinch as a wheel with Ctrl held."""
    pinched = event.modifiers() & Qt.KeyboardModifier.ControlModifier
    if pinched or not _by_fingers(event):
        camera.zoom(ZOOM_STEP ** (event.angleDelta().y() / _NOTCH), event.position())
    elif event.pixelDelta().isNull():
        camera.pan(QPointF(event.angleDelta()) / 2)
    else:
        camera.pan(QPointF(event.pixelDelta()))


def _by_fingers(event: QWheelEvent) -> bool:
    if event.phase() != Qt.ScrollPhase.NoScrollPhase or event.angleDelta().x():
        return True
    signs = {
        "darwin": False,
        "win32": event.angleDelta().y() % _NOTCH != 0,
    }
    return signs.get(sys.platform, event.deviceType() == QInputDevice.DeviceType.TouchPad)
