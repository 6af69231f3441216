"""The last result, in large type, beside the dice that made it."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen, QPolygonF

from battleboard.qt import theme
from battleboard.qt.players.plaques import MIDDLE, SOFT, font, plaque, width, write
from battleboard.text_direction import in_reading_order
from battleboard.views.player_view import Result

_THROW = re.compile(r"(\d*d\d+(?:\+\d*d\d+)*) (\d+(?:\+\d+)*)(?: ([+−]\d+)(?=,|$))?")
_CORNERS = {4: 3, 8: 4, 10: 4, 12: 5, 20: 6, 100: 10}
_TONES = {"hit": theme.ACCENT, "fall": theme.DANGER}
_DIE, _PADDING = 50, 18
_MOST_DICE, _MOST_LINES = 8, 5
_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignVCenter


class Die(NamedTuple):
    name: str
    """`d20`; `6d6` for a total; nothing for a bonus."""
    face: str


def dice_of(sums: tuple[str, ...]) -> list[Die]:
    """Each die by itself, unless only the total is known or there are too many to read."""
    throws = [throw for text in sums for throw in _THROW.findall(text)]
    crowded = sum(len(faces.split("+")) for _, faces, _ in throws) > _MOST_DICE
    dice: list[Die] = []
    for name, faces, bonus in throws:
        groups = (group.split("d") for group in name.split("+"))
        each = [f"d{sides}" for count, sides in groups for _ in range(int(count or 1))]
        shown = faces.split("+")
        if len(shown) == len(each) and not crowded:
            dice += map(Die, each, shown)
        else:
            dice.append(Die(name, str(sum(map(int, shown)))))
        if bonus:
            dice.append(Die("", bonus))
    return dice[: _MOST_DICE + 2]


class _Setting(NamedTuple):
    box: QRectF
    words: QRectF
    text: str
    size: int


def result_box(result: Result, room: QRectF, middle: float) -> QRectF:
    return _setting(result, room.left(), room.bottom(), room.width(), room.height(), middle).box


@lru_cache(maxsize=4)
def _setting(result: Result, x: float, bottom: float, width: float, height: float, middle: float) -> _Setting:
    """It grows upwards where it needs more lines. Dice that would crowd the words go above them."""
    room, dice = QRectF(x, bottom - height, width, height), dice_of(result.sums)
    tray = len(dice) * _DIE + _PADDING * bool(dice)
    beside, above = (tray, 0.0) if tray < room.width() * 0.45 else (0, room.height())
    across = room.width() - 2 * _PADDING - beside
    text, size, bounds = _set(result.text, across, room.height() - 8)
    down = max(room.height(), bounds.height() + 16) + above
    wide = max(tray - _PADDING, min(across, bounds.width() + 1) + beside) + 2 * _PADDING
    left = max(room.left(), min(middle - wide / 2, room.right() - wide))
    box = QRectF(left, room.bottom() - down, wide, down)
    return _Setting(
        box, QRectF(left + _PADDING + beside, box.top() + above, across, down - above), text, size
    )


def paint_result(painter: QPainter, result: Result, room: QRectF, middle: float) -> None:
    box, words, text, size = _setting(result, room.left(), room.bottom(), room.width(), room.height(), middle)
    plaque(painter, box, _TONES.get(result.tone))
    row = (box.top() + words.top()) / 2 if words.top() > box.top() else box.center().y() - 7
    for index, die in enumerate(dice_of(result.sums)):
        _paint_die(painter, die, QPointF(box.left() + _PADDING + (index + 0.5) * _DIE, row))
    painter.setFont(font(size, True))
    painter.setPen(QColor(SOFT if result.tone == "miss" else theme.TEXT))
    painter.drawText(words, _WRAPPED, text)


def _set(text: str, across: float, down: float) -> tuple[str, int, QRectF]:
    """The largest type that fits. At the smallest it may take more lines, and at last is cut short."""
    text = in_reading_order(" ".join(text.split()))
    for size in (32, 28, 24, 21):
        metrics = QFontMetricsF(font(size, True))
        shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, across * _MOST_LINES)
        bounds = metrics.boundingRect(QRectF(0, 0, across, 0), _WRAPPED, shown)
        if bounds.height() <= down and shown == text:
            break
    return shown, size, bounds


def _paint_die(painter: QPainter, die: Die, middle: QPointF) -> None:
    face = QRectF(middle.x() - 17, middle.y() - 18, 34, 36)
    if not die.name:
        write(painter, face.adjusted(-6, 0, 6, 0), die.face, 24, bold=True, align=MIDDLE)
        return
    ivory = QColor(theme.TEXT)
    painter.setBrush(ivory)
    painter.setPen(QPen(ivory, 4, j=Qt.PenJoinStyle.RoundJoin))
    corners = _CORNERS.get(int(die.name[1:]), 0) if die.name[1:].isdigit() else 0
    if corners:
        drop = QPointF(0, 5 if corners == 3 else 0)
        angles = (2 * math.pi * corner / corners for corner in range(corners))
        reach = 23 if corners == 3 else 20
        painter.drawPolygon(
            QPolygonF([middle + drop + QPointF(math.sin(a), -math.cos(a)) * reach for a in angles])
        )
        face.translate(drop * 0.8)
    else:
        painter.drawRoundedRect(face.adjusted(0, 1, 0, -1), 4, 4)
    size = 24 if width(die.face, 24, True) < 24 else 21
    write(painter, face, die.face, size, theme.ON_ACCENT, bold=True, align=MIDDLE)
    write(painter, QRectF(middle.x() - 24, middle.y() + 23, 48, 15), die.name, 13, SOFT, align=MIDDLE)
