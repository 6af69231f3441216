"""Holds the types and painting that list views and their models share."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, Qt
from PySide6.QtGui import QColor, QPainter

from battleboard.qt import theme
from battleboard.text_direction import in_reading_order

Index = QModelIndex | QPersistentModelIndex
NO_PARENT = QModelIndex()


def paint_empty(painter: QPainter, box: QRect, text: str) -> None:
    """Paint the text that explains why a list is empty."""
    painter.setPen(QColor(theme.MUTED))
    flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
    painter.drawText(box.adjusted(16, 0, -16, 0), flags, in_reading_order(text))
