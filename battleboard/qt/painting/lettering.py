"""Short texts on the board, for a painter that works in pixels."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from battleboard.qt.painting.colours import INK, faded

SMALLEST = 8


@lru_cache(maxsize=128)
def font(height: int, stretch: int = 100) -> QFont:
    result = QFont()
    result.setPixelSize(max(1, height))
    result.setWeight(QFont.Weight.DemiBold)
    result.setStretch(stretch)
    result.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    result.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return result


def letter(painter: QPainter, text: str, middle: QPointF, height: float, colour: QColor) -> None:
    _centred(painter, text, middle, font(round(height)), colour)


def _centred(painter: QPainter, text: str, middle: QPointF, face: QFont, colour: QColor) -> None:
    metrics = QFontMetricsF(face)
    painter.setFont(face)
    painter.setPen(colour)
    painter.drawText(middle + QPointF(-metrics.horizontalAdvance(text) / 2, metrics.capHeight() / 2), text)


def fitted(name: str, height: float, width: float) -> tuple[str, QFont]:
    """Squeezed, then shrunk, then cut short. A number on the end is what tells a crowd apart, so it stays."""
    name = " ".join(name.split())
    for share, stretch in ((1, 100), (1, 88), (0.9, 82), (0.82, 78)):
        face = font(max(SMALLEST, round(height * share)), stretch)
        metrics = QFontMetricsF(face)
        if metrics.horizontalAdvance(name) <= width:
            return name, face
    stem, _, number = name.rpartition(" ")
    stem, tail = (stem, f" {number}") if stem and number.isdigit() else (name, "")
    words = stem.split()
    # "Skeleton archer 2" is its last word, and "Mira of the Marsh" her first.
    word = words[-1] if words[-1].islower() or len(words[0]) <= 3 else words[0]
    word, room = word[:1].upper() + word[1:], width - metrics.horizontalAdvance(tail)
    return (metrics.elidedText(word, Qt.TextElideMode.ElideRight, room) + tail).strip(), face


def paint_plate(
    painter: QPainter, text: str, face: QFont, middle: QPointF, colour: QColor, plate: QColor | None = None
) -> None:
    """Text on a dark lozenge, which can be read over anything."""
    height = face.pixelSize() * 1.22
    box = QRectF(0, 0, QFontMetricsF(face).horizontalAdvance(text) + height * 0.4, height)
    box.moveCenter(middle)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(plate or faded(INK, 0.9))
    painter.drawRoundedRect(box, height * 0.35, height * 0.35)
    _centred(painter, text, middle, face, colour)
