"""What lists and their models have in common."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, Qt
from PySide6.QtGui import QColor, QPainter

from battleboard.qt import theme
from battleboard.text_direction import in_reading_order

Index = QModelIndex | QPersistentModelIndex
NO_PARENT = QModelIndex()


def paint_empty(painter: QPainter, box: QRect, text: str) -> None:
    """Why there are no rows."""
    painter.setPen(QColor(theme.MUTED))
    flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
    painter.drawText(box.adjusted(16, 0, -16, 0), flags, in_reading_order(text))
