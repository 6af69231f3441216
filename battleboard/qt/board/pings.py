"""Animates the rings that spread from a place that the GM has pinged."""

from PySide6.QtCore import QObject, QPointF, QVariantAnimation, Signal

from battleboard.qt.painting.overlay import ToolOverlay

_MILLISECONDS = 1600
_RINGS = 3
_WIDEST = 70


class PingAnimation(QObject):
    spread = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._at = (0.0, 0.0)
        self._animation = QVariantAnimation(self, startValue=0.0, endValue=2.0, duration=_MILLISECONDS)
        self._animation.valueChanged.connect(self.spread)

    def start(self, at: QPointF) -> None:
        self._at = at.x(), at.y()
        self._animation.stop()
        self._animation.start()
        self.spread.emit()

    def paint(self, overlay: ToolOverlay) -> None:
        if self._animation.state() == QVariantAnimation.State.Running:
            for ring in range(_RINGS):
                if 0 <= (age := self._animation.currentValue() - ring / (_RINGS - 1)) < 1:
                    overlay.ripple(self._at, 6 + _WIDEST * age, 1 - age)
