"""Defines the solo run's panel, beneath the party: the level, the goal, the supplies, the choices and the
oracle.
"""

from functools import partial
from math import ceil

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QFrame, QGridLayout, QPushButton, QWidget

from battleboard.core.map_state import MapState
from battleboard.core.solo_run import SoloRun
from battleboard.plurals import counted
from battleboard.qt import plain_text, theme
from battleboard.qt.controller import RulesController
from battleboard.qt.solo.choice_buttons import tip_of
from battleboard.qt.solo.choice_model import ChoiceModel
from battleboard.qt.widgets import layouts
from battleboard.qt.widgets.elided_label import ElidedLabel
from battleboard.qt.widgets.input_boxes import TextBox
from battleboard.solo.choice_kinds import CHOICE_KINDS
from battleboard.solo.choices import SoloChoice
from battleboard.solo.dungeon_time import DUNGEON_TURN, light_seconds_left
from battleboard.solo.oracle import LIKELIHOODS, AskOracle
from battleboard.solo.tables import LEVELS
from battleboard.text_direction import in_reading_order

_ICON = 16


class ChoiceRow(QPushButton):
    """Shows one choice as a button, with its odds or its cost at the right."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "deed")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._label = self._aside = ""

    def show_text(self, label: str, icon: str, aside: str) -> None:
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


class OracleBox(QWidget):
    def __init__(self, controller: RulesController) -> None:
        super().__init__()
        self._controller = controller
        self.question = TextBox("Question for the oracle", "Ask the oracle…")
        self.question.setToolTip(
            plain_text.tooltip("Type a question with a yes or no answer, and press Enter (Q)")
        )
        self.odds = QComboBox()
        self.odds.setAccessibleName("Chance of a yes")
        self.odds.setToolTip(plain_text.tooltip("How likely a yes is"))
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


class SoloRunPanel(QFrame):
    def __init__(self, controller: RulesController, choice_model: ChoiceModel) -> None:
        super().__init__()
        self.setProperty("role", "bar")
        self.setAccessibleName("The run")
        self._controller, self._choice_model = controller, choice_model
        self.level, self.goal = ElidedLabel(role="lead"), ElidedLabel(role="muted")
        self.gold, self.time, self.torches, self.light = (ElidedLabel() for _ in range(4))
        self.oracle = OracleBox(controller)
        self._rows = {name: ChoiceRow() for name in CHOICE_KINDS}
        for name, row in self._rows.items():
            row.clicked.connect(partial(choice_model.do, name))
        choice_items = layouts.column(*self._rows.values(), gap=0)
        margins = theme.GAP, 6, theme.GAP, 6
        layouts.column(
            self.level,
            self.goal,
            self._supplies(),
            choice_items,
            self.oracle,
            on=self,
            margins=margins,
            gap=4,
        )
        controller.question_changed.connect(self._refresh)

    def _supplies(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(4)
        figures = {"sack": self.gold, "clock-outline": self.time, "torch": self.torches, "fire": self.light}
        for index, (icon, figure) in enumerate(figures.items()):
            mark, (row, pair) = plain_text.label(), divmod(index, 2)
            mark.setPixmap(theme.icon(icon, theme.MUTED).pixmap(QSize(_ICON, _ICON), self.devicePixelRatio()))
            grid.addWidget(mark, row, 2 * pair)
            grid.addWidget(figure, row, 2 * pair + 1)
            grid.setColumnStretch(2 * pair + 1, 1)
        return grid

    def _refresh(self) -> None:
        map_state, run = self._controller.map_state, self._choice_model.run
        self.setVisible(run is not None)
        if map_state is None or run is None:
            return
        self._show_figures(map_state, run)
        # The question bar shows a meeting's choices and the monsters' turn, and the camp panel shows the
        # camp's.
        listed = self._choice_model.choices if run.phase in ("exploring", "fighting") else []
        self._show_choices({each.kind: each for each in listed if each.kind != "proceed"}, run)

    def _show_figures(self, map_state: MapState, run: SoloRun) -> None:
        self.level.show_text(f"Level {run.depth} of {LEVELS}")
        self.goal.show_text(f"Get out with {run.goal}" if run.has_goal else f"Find {run.goal}")
        self.gold.show_text(f"{run.gold} gold", "It buys supplies in camp, and what is left is your score")
        self.torches.show_text(
            counted(run.torches, "torch", "torches"), "Spare torches. The next is lit by itself"
        )
        self.time.show_text(_span(map_state.battle.clock // 60), "Time underground")
        left = light_seconds_left(map_state)
        text = "Lasting" if left is None else f"{_span(ceil(left / 60))} left" if left else "No light"
        self.light.show_text(text, "How long the light that is burning will last")
        failing = left is not None and left <= (0 if run.torches else 3 * DUNGEON_TURN)
        plain_text.restyle(self.light, "role", "danger" if failing else "")
        plain_text.restyle(self.torches, "role", "" if run.torches else "danger")

    def _show_choices(self, offered: dict[str, SoloChoice], run: SoloRun) -> None:
        """Show each choice in its fixed place. While monsters act the rows are greyed, not hidden, so that
        the panel holds still.
        """
        waiting = self._controller.auto_advancing and run.phase == "fighting"
        for name, row in self._rows.items():
            row.setEnabled(name in offered and self._controller.pending is None)
            row.setVisible(name in offered or (waiting and name in ("finish", "run")))
            choice, kind = offered.get(name), CHOICE_KINDS[name]
            row.show_text(
                choice.label if choice else kind.label, kind.icon, (choice and choice.detail) or kind.key
            )
            row.setToolTip(tip_of(choice) if choice else "")


def _span(minutes: int) -> str:
    hours, minutes = divmod(minutes, 60)
    return f"{hours} h {minutes:02d}" if hours else f"{minutes} min"
