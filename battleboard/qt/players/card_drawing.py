"""Draws the backgrounds and text of the players' cards, to be read from across a room."""

from functools import cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QLinearGradient, QPainter, QPen

from battleboard.qt import theme
from battleboard.qt.painting.colours import faded
from battleboard.text_direction import in_reading_order

LEFT, RIGHT, MIDDLE = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight, Qt.AlignmentFlag.AlignHCenter
SOFT = "#c4b7a5"
"""This replaces the GM's muted grey, which is unreadable on a projector."""


@cache
def font(size: int, bold: bool = False) -> QFont:
    face = QFont()
    face.setPixelSize(size)
    face.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    # Hinted widths would not hold when the painter is scaled.
    face.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # Subpixel colour fringes would look wrong on a projector, or on a rotated screen.
    face.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return face


def width(text: str, size: int, bold: bool = False) -> float:
    return QFontMetricsF(font(size, bold)).horizontalAdvance(text)


def write(
    painter: QPainter,
    box: QRectF,
    text: str,
    size: int,
    colour: QColor | str = theme.TEXT,
    *,
    bold: bool = False,
    align: Qt.AlignmentFlag = LEFT,
) -> None:
    """Draw one line of text. If it is too long it shrinks by up to a third, and then loses its middle, so
    that a final number survives.
    """
    text = in_reading_order(" ".join(text.split()))
    if (needed := width(text, size, bold)) > box.width():
        size = max(size * 2 // 3, int(size * box.width() / needed))
        text = QFontMetricsF(font(size, bold)).elidedText(text, Qt.TextElideMode.ElideMiddle, box.width() + 1)
    painter.setFont(font(size, bold))
    painter.setPen(QColor(colour))
    painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, text)


def paint_card_background(painter: QPainter, box: QRectF, rim: QColor | str | None = None) -> None:
    fill = QLinearGradient(box.topLeft(), box.bottomLeft())
    fill.setColorAt(0, faded(theme.RAISED, 0.93))
    fill.setColorAt(1, faded(theme.WELL, 0.93))
    painter.setBrush(fill)
    painter.setPen(QPen(QColor(rim), 2) if rim else QPen(faded(theme.TEXT, 0.16), 1))
    painter.drawRoundedRect(box, 10, 10)
