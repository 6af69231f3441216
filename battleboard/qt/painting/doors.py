"""Paints each kind of door, open and shut."""

from math import atan2, degrees, hypot

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter

from battleboard.qt.painting.colours import INK, faded
from battleboard.qt.painting.primitives import pen
from battleboard.space.terrain import Door

LONGEST_LEAF = 0.9
_POST = 0.12
_IRON = QColor("#4a4f57")
_SWING = 68


def paint_door(painter: QPainter, door: Door, ajar: float | None = None) -> None:
    """Paint a door. Do not pass a shut secret door, which is drawn as a wall.

    `ajar` says how far open a moving door is, from 0 to 1.
    """
    ajar = float(door.open) if ajar is None else ajar
    x1, y1, x2, y2 = door.line
    length = hypot(x2 - x1, y2 - y1)
    painter.save()
    painter.translate(x1, y1)
    painter.rotate(degrees(atan2(y2 - y1, x2 - x1)))
    if door.kind == "window":
        _window(painter, length, ajar > 0.5)
    elif door.kind == "portcullis":
        _portcullis(painter, length, ajar > 0.5)
    else:
        _wooden(painter, length, ajar)
    painter.setPen(pen(INK, 0.04))
    painter.setBrush(QColor("#ded4c0"))
    for x in (0, length):
        painter.drawRoundedRect(QRectF(x - _POST, -_POST, 2 * _POST, 2 * _POST), 0.02, 0.02)
    painter.restore()


def _wooden(painter: QPainter, length: float, ajar: float) -> None:
    double = length > 1.6
    span = max(0.1, (length - 2 * _POST) / (2 if double else 1))
    if ajar:
        painter.fillRect(QRectF(0, -0.08, length, 0.16), faded(INK, 0.16))
    for hinge, way in ((_POST, 1), (length - _POST, -1))[: 2 if double else 1]:
        painter.save()
        painter.translate(hinge, 0)
        painter.scale(way, 1)
        painter.rotate(_SWING * ajar)
        _leaf(painter, span - max(0, span - LONGEST_LEAF) * ajar, 0.1 - 0.035 * ajar)
        painter.restore()


def _leaf(painter: QPainter, span: float, half: float) -> None:
    grain = QLinearGradient(0, -half, 0, half)
    grain.setStops([(0, QColor("#9a5524")), (0.4, QColor("#d08a42")), (1, QColor("#8a4a1e"))])
    painter.setPen(pen(INK, 0.035))
    painter.setBrush(grain)
    painter.drawRect(QRectF(0, -half, span, 2 * half))
    painter.setPen(pen(faded("#4d270c", 0.6), 0.012))
    painter.drawLines([QLineF(0, y, span, y) for y in (-half / 3, half / 3)])
    painter.setPen(pen(_IRON.darker(140), 0.055, Qt.PenCapStyle.FlatCap))
    painter.drawLines([QLineF(x, -half, x, half) for x in (span * 0.2, span * 0.62)])
    painter.setPen(pen(INK, 0.012))
    painter.setBrush(QColor("#ffd873"))
    painter.drawEllipse(QPointF(span * 0.83, 0), 0.04, 0.04)


def _window(painter: QPainter, length: float, is_open: bool) -> None:
    painter.setPen(pen(INK, 0.03))
    painter.setBrush(QColor("#b8ae9c"))
    painter.drawRect(QRectF(0, -0.1, length, 0.2))
    if not is_open:
        painter.setPen(pen(INK, 0.02))
        painter.setBrush(QColor("#a4e4ff"))
        panes = max(2, round(length * 2))
        for pane in range(panes):
            painter.drawRect(QRectF(length * pane / panes, -0.055, length / panes, 0.11))


def _portcullis(painter: QPainter, length: float, is_open: bool) -> None:
    bars = max(2, round((length - 2 * _POST) / 0.19))
    if not is_open:
        painter.fillRect(QRectF(0, -0.03, length, 0.06), INK)
    painter.setPen(Qt.PenStyle.NoPen if is_open else pen(INK, 0.03))
    painter.setBrush(faded(INK, 0.55) if is_open else QColor("#8d97a3"))
    radius = 0.035 if is_open else 0.06
    for bar in range(bars):
        painter.drawEllipse(QPointF(_POST + (length - 2 * _POST) * (bar + 0.5) / bars, 0), radius, radius)
