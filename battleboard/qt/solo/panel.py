"""Beneath the party: the level, the goal, the supplies, the things to do now, and the oracle."""

from functools import partial
from math import ceil

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QFrame, QGridLayout, QPushButton, QWidget

from battleboard.core.position import Position
from battleboard.core.run import Run
from battleboard.plurals import counted
from battleboard.qt import plain, theme
from battleboard.qt.controller import RulesController
from battleboard.qt.solo.bar_buttons import tip_of
from battleboard.qt.solo.guide import Guide
from battleboard.qt.widgets import layouts
from battleboard.qt.widgets.boxes import Box
from battleboard.qt.widgets.line import Line
from battleboard.solo.choices import Choice
from battleboard.solo.deeds import DEEDS
from battleboard.solo.hours import TURN, light_left
from battleboard.solo.oracle import LIKELIHOODS, AskOracle
from battleboard.solo.tables import LEVELS
from battleboard.text_direction import in_reading_order

_ICON = 16


class Row(QPushButton):
    """A thing to do, with its odds or its cost at the right."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "deed")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._label = self._aside = ""

    def say(self, label: str, icon: str, aside: str) -> None:
        self._label, self._aside = in_reading_order(label), in_reading_order(aside)
        self.setAccessibleName(label)
        self.setIcon(theme.icon(icon, theme.ACCENT))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        metrics, box = self.fontMetrics(), QRect(self.rect()).adjusted(_ICON + 14, 0, -theme.GAP, 0)
        label = metrics.elidedText(self._label, Qt.TextElideMode.ElideRight, box.width())
        room = box.width() - metrics.horizontalAdvance(label) - theme.GAP
        middle = Qt.AlignmentFlag.AlignVCenter
        with QPainter(self) as painter:
            painter.setPen(QColor(theme.TEXT if self.isEnabled() else theme.FAINT))
            painter.drawText(box, middle, label)
            painter.setPen(QColor(theme.MUTED if self.isEnabled() else theme.FAINT))
            aside = metrics.elidedText(self._aside, Qt.TextElideMode.ElideRight, room)
            painter.drawText(box, middle | Qt.AlignmentFlag.AlignRight, aside)


class Oracle(QWidget):
    def __init__(self, controller: RulesController) -> None:
        super().__init__()
        self._controller = controller
        self.question = Box("Question for the oracle", "Ask the oracle…")
        self.question.setToolTip(
            plain.tooltip("Type a question with a yes or no answer, and press Enter (Q)")
        )
        self.odds = QComboBox()
        self.odds.setAccessibleName("Chance of a yes")
        self.odds.setToolTip(plain.tooltip("How likely a yes is"))
        self.odds.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for name, most in LIKELIHOODS.items():
            self.odds.addItem(f"{most * 5}%", name)
        self.odds.setCurrentIndex(self.odds.findData("even"))
        layouts.row(self.question, self.odds, on=self, grow=self.question, gap=4)
        self.question.entered.connect(self._ask)
        self.question.escaped.connect(self.question.clearFocus)
        self.odds.activated.connect(self.take_keyboard)

    def take_keyboard(self) -> None:
        self.question.setFocus()

    def _ask(self) -> None:
        if self._controller.submit(AskOracle(self.question.text(), self.odds.currentData())):
            self.question.clear()
            self.question.clearFocus()


class RunPanel(QFrame):
    def __init__(self, controller: RulesController, guide: Guide) -> None:
        super().__init__()
        self.setProperty("role", "bar")
        self.setAccessibleName("The run")
        self._controller, self._guide = controller, guide
        self.level, self.goal = Line(role="lead"), Line(role="muted")
        self.gold, self.time, self.torches, self.light = (Line() for _ in range(4))
        self.oracle = Oracle(controller)
        self._rows = {name: Row() for name in DEEDS}
        for name, row in self._rows.items():
            row.clicked.connect(partial(guide.do, name))
        deeds = layouts.column(*self._rows.values(), gap=0)
        margins = theme.GAP, 6, theme.GAP, 6
        layouts.column(
            self.level, self.goal, self._supplies(), deeds, self.oracle, on=self, margins=margins, gap=4
        )
        controller.question_changed.connect(self._refresh)

    def _supplies(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(4)
        figures = {"sack": self.gold, "clock-outline": self.time, "torch": self.torches, "fire": self.light}
        for index, (icon, figure) in enumerate(figures.items()):
            mark, (row, pair) = plain.label(), divmod(index, 2)
            mark.setPixmap(theme.icon(icon, theme.MUTED).pixmap(QSize(_ICON, _ICON), self.devicePixelRatio()))
            grid.addWidget(mark, row, 2 * pair)
            grid.addWidget(figure, row, 2 * pair + 1)
            grid.setColumnStretch(2 * pair + 1, 1)
        return grid

    def _refresh(self) -> None:
        position, run = self._controller.position, self._guide.run
        self.setVisible(run is not None)
        if position is None or run is None:
            return
        self._show_figures(position, run)
        # The bar has a meeting's choices and the monsters' turn, and the card has the camp's.
        listed = self._guide.choices if run.phase in ("exploring", "fighting") else []
        self._show_choices({each.deed: each for each in listed if each.deed != "proceed"}, run)

    def _show_figures(self, position: Position, run: Run) -> None:
        self.level.say(f"Level {run.depth} of {LEVELS}")
        self.goal.say(f"Get out with {run.goal}" if run.has_goal else f"Find {run.goal}")
        self.gold.say(f"{run.gold} gold", "It buys supplies in camp, and what is left is your score")
        self.torches.say(counted(run.torches, "torch", "torches"), "Spare torches. The next is lit by itself")
        self.time.say(_span(position.battle.clock // 60), "Time underground")
        left = light_left(position)
        text = "Lasting" if left is None else f"{_span(ceil(left / 60))} left" if left else "No light"
        self.light.say(text, "How long the light that is burning will last")
        failing = left is not None and left <= (0 if run.torches else 3 * TURN)
        plain.restyle(self.light, "role", "danger" if failing else "")
        plain.restyle(self.torches, "role", "" if run.torches else "danger")

    def _show_choices(self, offered: dict[str, Choice], run: Run) -> None:
        """Each keeps its place. While monsters act the rows stay, greyed, so that the panel holds still."""
        waiting = self._controller.proceeding and run.phase == "fighting"
        for name, row in self._rows.items():
            row.setEnabled(name in offered and self._controller.pending is None)
            row.setVisible(name in offered or (waiting and name in ("finish", "run")))
            choice, deed = offered.get(name), DEEDS[name]
            row.say(choice.label if choice else deed.label, deed.icon, (choice and choice.detail) or deed.key)
            row.setToolTip(tip_of(choice) if choice else "")


def _span(minutes: int) -> str:
    hours, minutes = divmod(minutes, 60)
    return f"{hours} h {minutes:02d}" if hours else f"{minutes} min"
