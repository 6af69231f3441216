"""Paints a ruler on the players' screen, to be matched against a real one."""

from PySide6.QtCore import QLineF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from battleboard.qt import theme
from battleboard.qt.players.card_drawing import MIDDLE, write
from battleboard.qt.players.card_layout import unit

_CENTIMETRES_TO_AN_INCH = 2.54
_MOST_INCHES = 24


def paint_ruler(painter: QPainter, canvas: QSizeF, inch: float) -> None:
    """Paint inches along the top edge and centimetres along the bottom. Zero stays still as the scale is
    adjusted.
    """
    step = unit(canvas)
    start, length = canvas.width() * 0.08, min(canvas.width() * 0.84, _MOST_INCHES * inch)
    body = QRectF(start - 24 * step, canvas.height() / 2 - 70 * step, length + 48 * step, 140 * step)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.TEXT))
    painter.drawRoundedRect(body, 6 * step, 6 * step)
    size = max(6, round(16 * step))
    for edge, inwards, whole, parts, name in (
        (body.top(), 1, inch, 4, "inches"),
        (body.bottom(), -1, inch / _CENTIMETRES_TO_AN_INCH, 1, "centimetres"),
    ):
        every = next((each for each in (1, 2, 5) if each * whole >= 26 * step), 10)
        for tick in range(int(length / whole * parts + 1e-6) + 1):
            x, numbered = start + tick * whole / parts, tick % (parts * every) == 0
            painter.setPen(QPen(QColor(theme.ON_ACCENT), max(1.0, step)))
            painter.drawLine(QLineF(x, edge, x, edge + inwards * step * (24 if numbered else 11)))
            if numbered:
                box = QRectF(x - 20 * step, edge + inwards * 35 * step - 10 * step, 40 * step, 20 * step)
                write(painter, box, str(tick // parts), size, theme.ON_ACCENT, bold=True, align=MIDDLE)
        box = QRectF(start - 5 * step, edge + inwards * 57 * step - 10 * step, length, 20 * step)
        write(painter, box, name, size, theme.FAINT)
