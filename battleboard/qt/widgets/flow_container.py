"""Lays out widgets in rows that wrap, like words in a paragraph."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from battleboard.qt.widgets import layouts

_GAP = 4


class FlowContainer(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.widgets: list[QWidget] = []
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def fill(self, widgets: Sequence[QWidget]) -> None:
        """Show these widgets, and delete the previous ones."""
        layouts.discard(*self.widgets)
        self.widgets = list(widgets)
        for widget in widgets:
            widget.setParent(self)
            widget.show()
        self._arrange()
        self.updateGeometry()

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for place in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        for widget, place in zip(self.widgets, self._places(self.width()), strict=True):
            widget.setGeometry(place)

    def _places(self, width: int) -> list[QRect]:
        sizes = [widget.sizeHint() for widget in self.widgets]
        height = max((size.height() for size in sizes), default=0)
        places, x, y = [], 0, 0
        for size in sizes:
            if x and x + size.width() > width:
                x, y = 0, y + height + _GAP
            places.append(QRect(x, y, min(size.width(), width), height))
            x += size.width() + _GAP
        return places
