"""Paints the last result on the players' screen in large type, beside the dice that were rolled."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen, QPolygonF

from battleboard.qt import theme
from battleboard.qt.players.card_drawing import MIDDLE, SOFT, font, paint_card_background, width, write
from battleboard.text_direction import in_reading_order
from battleboard.views.player_view import LastResultView

_THROW = re.compile(r"(\d*d\d+(?:\+\d*d\d+)*) (\d+(?:\+\d+)*)(?: ([+−]\d+)(?=,|$))?")
_CORNERS = {4: 3, 8: 4, 10: 4, 12: 5, 20: 6, 100: 10}
_TONES = {"hit": theme.ACCENT, "fall": theme.DANGER}
_DIE, _PADDING = 50, 18
_MOST_DICE, _MOST_LINES = 8, 5
_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignVCenter


class ShownDie(NamedTuple):
    name: str
    """This is `d20` for one die, `6d6` for a total, or empty for a bonus."""
    face: str


def dice_of(sums: tuple[str, ...]) -> list[ShownDie]:
    """List the dice to show. Each is separate, unless only the total is known or there are too many to
    read.
    """
    rolls = [roll for text in sums for roll in _THROW.findall(text)]
    crowded = sum(len(faces.split("+")) for _, faces, _ in rolls) > _MOST_DICE
    dice: list[ShownDie] = []
    for name, faces, bonus in rolls:
        groups = (group.split("d") for group in name.split("+"))
        each = [f"d{sides}" for count, sides in groups for _ in range(int(count or 1))]
        shown = faces.split("+")
        if len(shown) == len(each) and not crowded:
            dice += map(ShownDie, each, shown)
        else:
            dice.append(ShownDie(name, str(sum(map(int, shown)))))
        if bonus:
            dice.append(ShownDie("", bonus))
    return dice[: _MOST_DICE + 2]


class _ResultLayout(NamedTuple):
    box: QRectF
    words: QRectF
    text: str
    size: int


def result_box(result: LastResultView, room: QRectF, middle: float) -> QRectF:
    return _lay_out(result, room.left(), room.bottom(), room.width(), room.height(), middle).box


@lru_cache(maxsize=4)
def _lay_out(
    result: LastResultView, x: float, bottom: float, width: float, height: float, middle: float
) -> _ResultLayout:
    """Lay out the result. It grows upwards for more lines, and dice that would crowd the text go above it."""
    room, dice = QRectF(x, bottom - height, width, height), dice_of(result.sums)
    tray = len(dice) * _DIE + _PADDING * bool(dice)
    beside, above = (tray, 0.0) if tray < room.width() * 0.45 else (0, room.height())
    across = room.width() - 2 * _PADDING - beside
    text, size, bounds = _fit_text(result.text, across, room.height() - 8)
    down = max(room.height(), bounds.height() + 16) + above
    wide = max(tray - _PADDING, min(across, bounds.width() + 1) + beside) + 2 * _PADDING
    left = max(room.left(), min(middle - wide / 2, room.right() - wide))
    box = QRectF(left, room.bottom() - down, wide, down)
    return _ResultLayout(
        box, QRectF(left + _PADDING + beside, box.top() + above, across, down - above), text, size
    )


def paint_result(painter: QPainter, result: LastResultView, room: QRectF, middle: float) -> None:
    box, words, text, size = _lay_out(result, room.left(), room.bottom(), room.width(), room.height(), middle)
    paint_card_background(painter, box, _TONES.get(result.tone))
    row = (box.top() + words.top()) / 2 if words.top() > box.top() else box.center().y() - 7
    for index, die in enumerate(dice_of(result.sums)):
        _paint_die(painter, die, QPointF(box.left() + _PADDING + (index + 0.5) * _DIE, row))
    painter.setFont(font(size, True))
    painter.setPen(QColor(SOFT if result.tone == "miss" else theme.TEXT))
    painter.drawText(words, _WRAPPED, text)


def _fit_text(text: str, across: float, down: float) -> tuple[str, int, QRectF]:
    """Choose the largest type that fits. At the smallest size the text may take more lines, and is finally
    elided.
    """
    text = in_reading_order(" ".join(text.split()))
    for size in (32, 28, 24, 21):
        metrics = QFontMetricsF(font(size, True))
        shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, across * _MOST_LINES)
        bounds = metrics.boundingRect(QRectF(0, 0, across, 0), _WRAPPED, shown)
        if bounds.height() <= down and shown == text:
            break
    return shown, size, bounds


def _paint_die(painter: QPainter, die: ShownDie, middle: QPointF) -> None:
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
