"""Measures and paints one line of the log."""

from PySide6.QtCore import QPointF, QRect
from PySide6.QtGui import QColor, QFont, QPainter, QTextLayout, QTextOption

from battleboard.core.log import LogLine
from battleboard.qt import theme
from battleboard.text_direction import in_reading_order

_MARGIN = 12
_PADDING = 3
_MOST_KEPT = 500
_INKS = {"heading": theme.ACCENT, "quiet": theme.MUTED, "miss": theme.MUTED, "fall": theme.DANGER}
_MARKS = {"hit": theme.ACCENT, "miss": theme.FAINT, "fall": theme.DANGER, "note": theme.GOOD}


class LinePainter:
    def __init__(self, font: QFont) -> None:
        self._laid_out: dict[tuple[LogLine, int], list[tuple[QTextLayout, str, int]]] = {}
        self._fonts = {tone: QFont(font) for tone in ("plain", "heading", "note", "sums")}
        self._fonts["heading"].setBold(True)
        self._fonts["note"].setItalic(True)
        if font.pointSizeF() > 0:
            self._fonts["sums"].setPointSizeF(font.pointSizeF() * 0.88)

    def height(self, line: LogLine, width: int) -> int:
        return sum(height for *_, height in self._blocks(line, width)) + self._above(line) + _PADDING

    def paint(self, painter: QPainter, box: QRect, line: LogLine, selected: bool) -> None:
        if selected:
            painter.fillRect(box, QColor(theme.SELECTED))
        y = box.top() + self._above(line)
        if line.tone == "heading":
            painter.fillRect(
                _MARGIN, box.top() + _PADDING + 1, box.width() - 2 * _MARGIN, 1, QColor(theme.LINE)
            )
        elif mark := _MARKS.get(line.tone):
            painter.fillRect(4, y + 1, 2, box.height() - 2 * _PADDING - 2, QColor(mark))
        for layout, ink, height in self._blocks(line, box.width()):
            painter.setPen(QColor(ink))
            layout.draw(painter, QPointF(_MARGIN, y))
            y += height

    def _above(self, line: LogLine) -> int:
        return _PADDING * 3 if line.tone == "heading" else _PADDING

    def _blocks(self, line: LogLine, width: int) -> list[tuple[QTextLayout, str, int]]:
        if (line, width) in self._laid_out:
            return self._laid_out[line, width]
        if len(self._laid_out) > _MOST_KEPT:
            self._laid_out.clear()
        font = self._fonts.get(line.tone, self._fonts["plain"])
        texts = [(line.text, font, _INKS.get(line.tone, theme.TEXT))]
        texts += [(each, self._fonts["sums"], theme.MUTED) for each in line.sums]
        blocks = self._laid_out[line, width] = []
        for text, font, ink in texts:
            layout, height = _wrapped(text, font, max(40, width - _MARGIN - 4))
            blocks.append((layout, ink, height))
        return blocks


def _wrapped(text: str, font: QFont, width: int) -> tuple[QTextLayout, int]:
    layout, option, y = QTextLayout(in_reading_order(text).replace("\n", "\u2028"), font), QTextOption(), 0
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, y))
        y += round(line.height())
    layout.endLayout()
    return layout, y
