"""Draws a forecast's charts: who wins, who falls, and how long it takes. Importing this loads pyqtgraph."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics
from PySide6.QtWidgets import QFrame

from battleboard.analysis.forecast import ForecastTally, interval, usual_rounds
from battleboard.qt import theme
from battleboard.qt.painting.colours import side_colour
from battleboard.text_direction import in_reading_order

COMPARISON_COLOUR = "#9a8fd0"
"""This colour marks the same fight with Darkness switched."""
_NAME_WIDTH = 62
_MOST_HEROES = 8


class ChartRow(NamedTuple):
    name: str
    colour: str | QColor
    counts: list[int]
    """This holds one count for each tally."""


def rows_of(
    sides: Sequence[str], heroes: Mapping[int, str], tallies: Sequence[ForecastTally]
) -> tuple[list[ChartRow], ...]:
    """Return the rows for the sides and for the heroes. If there are too many heroes, keep those most likely
    to fall.
    """
    wins = [
        ChartRow(side.capitalize(), side_colour(side), [each.wins[side] for each in tallies])
        for side in sides
    ]
    if any(each.stalemates for each in tallies):
        wins.append(ChartRow("Nobody", theme.FAINT, [each.stalemates for each in tallies]))
    shown = sorted(heroes, key=lambda who: -tallies[0].falls[who])[:_MOST_HEROES]
    return wins, [
        ChartRow(heroes[who], theme.ACCENT, [each.falls[who] for each in tallies])
        for who in heroes
        if who in shown
    ]


class ForecastCharts(pg.GraphicsLayoutWidget):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.setBackground(theme.PANEL)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName("Forecast charts")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumHeight(120)
        self.ci.setContentsMargins(0, 0, 0, 0)
        self.ci.setSpacing(2)
        self._small = QFont(self.font())
        self._small.setPointSizeF(self._small.pointSizeF() * 0.85)
        self._wins, self._rounds = self._plot("Wins", 0, 0), self._plot("Rounds", 1, 0)
        self._falls = self._plot("Falls", 0, 1, rowspan=2)
        self._rounds.hideAxis("left")
        self._rounds.showAxis("bottom")

    def _plot(self, title: str, row: int, column: int, rowspan: int = 1) -> pg.PlotItem:
        plot = self.addPlot(row, column, rowspan, enableMenu=False)
        plot.setTitle(title, color=theme.MUTED, size=f"{self._small.pointSizeF():.0f}pt", justify="left")
        plot.titleLabel.setMaximumHeight(18)
        plot.layout.setRowFixedHeight(0, 18)
        plot.setMouseEnabled(False, False)
        plot.hideButtons()
        plot.hideAxis("bottom")
        for side in ("left", "bottom"):
            axis = plot.getAxis(side)
            axis.setPen(theme.LINE)
            axis.setTextPen(theme.TEXT if side == "left" else theme.MUTED)
            axis.setStyle(tickFont=self._small, tickLength=0, hideOverlappingLabels=False)
        plot.getAxis("left").setWidth(_NAME_WIDTH + 6)
        plot.getAxis("bottom").setHeight(18)
        return plot

    def show_tallies(
        self, sides: Sequence[str], heroes: Mapping[int, str], tallies: Sequence[ForecastTally]
    ) -> None:
        wins, falls = rows_of(sides, heroes, tallies)
        self._bars(self._wins, wins, tallies)
        self._bars(self._falls, falls, tallies)
        self._falls.setVisible(bool(falls))
        self._lengths(tallies)

    def _bars(self, plot: pg.PlotItem, rows: Sequence[ChartRow], tallies: Sequence[ForecastTally]) -> None:
        plot.clear()
        metrics, thickness = QFontMetrics(self._small), 0.8 / len(tallies)
        names = [
            metrics.elidedText(in_reading_order(row.name), Qt.TextElideMode.ElideRight, _NAME_WIDTH)
            for row in rows
        ]
        plot.getAxis("left").setTicks([[(-place, name) for place, name in enumerate(names)]])
        plot.setRange(xRange=(0, 1.7), yRange=(0.5 - max(2, len(rows)), 0.5), padding=0)
        for place, row in enumerate(rows):
            for which, (count, tally) in enumerate(zip(row.counts, tallies, strict=True)):
                share, (low, high) = count / tally.fights, interval(count, tally.fights)
                y, colour = (
                    -place + 0.4 - thickness * (which + 0.5),
                    COMPARISON_COLOUR if which else row.colour,
                )
                bar = pg.BarGraphItem(x0=0, x1=[share], y=[y], height=thickness * 0.8, brush=colour)
                bar.setOpts(pen=pg.mkPen(None))
                figure = pg.TextItem(
                    f"{share:.0%}", COMPARISON_COLOUR if which else theme.TEXT, anchor=(0, 0.5)
                )
                figure.setFont(self._small)
                figure.setPos(high, y)
                for item in (bar, pg.PlotCurveItem([low, high], [y, y], pen=theme.TEXT), figure):
                    plot.addItem(item)

    def _lengths(self, tallies: Sequence[ForecastTally]) -> None:
        self._rounds.clear()
        last, width = 1 + max(4, *(usual_rounds(each.lengths)[1] for each in tallies)), 0.8 / len(tallies)
        rounds, tallest = range(1, last + 1), 0.01
        for which, tally in enumerate(tallies):
            shares = [tally.lengths[each] / tally.fights for each in rounds]
            places = [each - 0.4 + width * (which + 0.5) for each in rounds]
            colour, tallest = COMPARISON_COLOUR if which else theme.MUTED, max(tallest, *shares)
            self._rounds.addItem(
                pg.BarGraphItem(x=places, height=shares, width=width, brush=colour, pen=pg.mkPen(None))
            )
        step = -(-last // 6)
        self._rounds.getAxis("bottom").setTicks([[(each, str(each)) for each in rounds[step - 1 :: step]]])
        self._rounds.setRange(xRange=(0.3, last + 0.7 * step), yRange=(0, tallest), padding=0)
