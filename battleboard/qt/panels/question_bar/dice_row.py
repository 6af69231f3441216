"""Labels each die of a line: who rolls it at whom, what it needs, and what it comes to as it is typed."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from battleboard.qt import plain_text, theme
from battleboard.text_direction import in_reading_order

_GAP, _PADDING = 4, 6
_TEXT_SCALE = 0.88


class DieLabel(NamedTuple):
    who: str
    result: str
    """This is the dice and the number needed, or once they are typed, their sum."""
    tip: str
    typed: bool = False
    passed: bool | None = None


def shortened(text: str) -> str:
    """Shorten a crowded label without losing a number: `Hobgoblin 3 → Mira` becomes `H3 → Mira`."""
    return re.sub(r"([^\W\d])[^\d,←→]* (\d+)", r"\1\2", text)


class DiceRow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The dice on this line")
        self.labels: tuple[DieLabel, ...] = ()
        self._refused = False
        self.ensurePolished()
        small = QFont(self.font())
        if small.pixelSize() > 0:
            small.setPixelSize(round(small.pixelSize() * _TEXT_SCALE))
        else:
            small.setPointSizeF(small.pointSizeF() * _TEXT_SCALE)
        self.setFont(small)
        self.setFixedHeight(2 * self.fontMetrics().height() + 2)

    def show_labels(self, labels: Sequence[DieLabel], refused: bool = False) -> None:
        """Show the dice. With `refused`, the first that is not typed is marked as the one at fault."""
        self.labels, self._refused = tuple(labels), refused
        self.setAccessibleDescription("; ".join(f"{each.who}: {each.result}" for each in labels))
        self.update()

    def _boxes(self) -> list[QRectF]:
        advance = self.fontMetrics().horizontalAdvance
        widths = [max(advance(each.who), advance(each.result)) + 2 * _PADDING + 1 for each in self.labels]
        squeeze = min(1.0, (self.width() - _GAP * len(widths)) / max(1, sum(widths)))
        boxes, left = [], 0.0
        for width in widths:
            boxes.append(QRectF(left, 0, width * squeeze, self.height()))
            left += width * squeeze + _GAP
        return boxes

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            for label, box in zip(self.labels, self._boxes(), strict=True):
                if box.contains(event.pos()):
                    QToolTip.showText(event.globalPos(), plain_text.tooltip(label.tip), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics, next_die = self.fontMetrics(), sum(each.typed for each in self.labels)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, (label, box) in enumerate(zip(self.labels, self._boxes(), strict=True)):
                rim = theme.LINE if index != next_die else theme.DANGER if self._refused else theme.ACCENT
                painter.setPen(QColor(rim))
                painter.setBrush(QColor(theme.RAISED if label.typed else theme.WELL))
                painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
                colour = theme.GOOD if label.passed else theme.TEXT if label.typed else theme.MUTED
                line = QRectF(box.left() + 2, 1, box.width() - 4, metrics.height())
                for full, short, pen in (
                    (label.who, shortened(label.who), theme.TEXT),
                    (label.result, label.result.replace(" needs", ""), colour),
                ):
                    text = full if metrics.horizontalAdvance(full) <= line.width() else short
                    painter.setPen(QColor(pen))
                    shown = metrics.elidedText(
                        in_reading_order(text), Qt.TextElideMode.ElideMiddle, int(line.width())
                    )
                    painter.drawText(line, Qt.AlignmentFlag.AlignCenter, shown)
                    line.translate(0, metrics.height())
