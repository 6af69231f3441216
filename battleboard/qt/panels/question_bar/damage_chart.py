"""Charts the distribution of damage, as bars with their exact fractions."""

from collections.abc import Sequence
from fractions import Fraction

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QVBoxLayout, QWidget

from battleboard.analysis.odds import ActOdds
from battleboard.core.rolls import percent
from battleboard.qt import plain_text, theme
from battleboard.qt.panels.question_bar import wording
from battleboard.qt.widgets import layouts
from battleboard.qt.widgets.search_picker import pop_up

_BAR = 150
_TALLEST = 460
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class _Bars(QWidget):
    def __init__(self, damage: dict[int, Fraction]) -> None:
        super().__init__()
        self._chances = list(damage.values())
        self._rows = [(str(amount), percent(chance), str(chance)) for amount, chance in damage.items()]
        metrics = self.fontMetrics()
        self._line = metrics.height() + 2
        self._widths = [
            max(map(metrics.horizontalAdvance, cells)) + 12 for cells in zip(*self._rows, strict=True)
        ]
        self.setMinimumSize(sum(self._widths) + _BAR + theme.GAP, self._line * len(damage))
        self.setAccessibleName("; ".join(f"{amount} damage: {exact}" for amount, _, exact in self._rows))

    def paintEvent(self, event: QPaintEvent) -> None:
        most, (first, second, third) = max(self._chances), self._widths
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, (amount, rounded, exact) in enumerate(self._rows):
                y, line = index * self._line, self._line
                bar = QRectF(
                    first + theme.GAP, y + 3, max(1, float(self._chances[index] / most) * _BAR), line - 6
                )
                painter.fillRect(bar, QColor(theme.FAINT if amount == "0" else theme.ACCENT))
                painter.setPen(QColor(theme.TEXT))
                painter.drawText(QRectF(0, y, first, line), _RIGHT, amount)
                painter.drawText(QRectF(self.width() - third - second, y, second, line), _RIGHT, rounded)
                painter.setPen(QColor(theme.MUTED))
                painter.drawText(QRectF(self.width() - third, y, third, line), _RIGHT, exact)


class DamageChartPopup(QFrame):
    """Shows the exact odds against each target. Targets with the same odds share a chart."""

    def __init__(self, anchor: QWidget, weighed: Sequence[tuple[str, ActOdds]]) -> None:
        super().__init__(anchor.window(), Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setProperty("role", "popup")
        alike: dict[object, list[tuple[str, ActOdds]]] = {}
        for name, odds in weighed:
            alike.setdefault((*odds.outcomes.items(), *odds.damage.items()), []).append((name, odds))
        page = QWidget()
        charts = QVBoxLayout(page)
        for group in alike.values():
            odds = group[0][1]
            charts.addWidget(plain_text.label(", ".join(name for name, _ in group), "accent", wrap=True))
            exact = [f"{key.replace('_', ' ')} {c} ({percent(c)})" for key, c in odds.outcomes.items()]
            if odds.damage:
                exact.append(f"mean damage {odds.mean_damage} ({wording.mean(odds.mean_damage)})")
            charts.addWidget(plain_text.label("\n".join(exact)))
            if odds.damage:
                charts.addWidget(_Bars(odds.damage))
        size = page.sizeHint()
        scroll = QScrollArea(widgetResizable=True)
        scroll.setWidget(page)
        layouts.column(scroll, on=self, margins=2)
        self.setFixedSize(min(size.width(), 700) + 20, min(size.height(), _TALLEST) + 8)
        pop_up(self, anchor)
