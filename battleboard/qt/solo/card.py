"""The camp with its pedlar, and the end of the run."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFormLayout, QVBoxLayout, QWidget

from battleboard.core.position import Position
from battleboard.core.run import Run
from battleboard.plurals import counted
from battleboard.qt import glyphs, plain, theme
from battleboard.qt.controller import RulesController
from battleboard.qt.solo.guide import Guide
from battleboard.qt.solo.panel import Row
from battleboard.qt.solo.plate import Plate
from battleboard.qt.widgets import layouts
from battleboard.qt.widgets.buttons import button
from battleboard.solo.camp import Buy, wares
from battleboard.solo.deeds import DEEDS
from battleboard.solo.ending import summary


class Card(Plate):
    def __init__(
        self, controller: RulesController, guide: Guide, board: QWidget, again: Callable[[], object]
    ) -> None:
        super().__init__(board, widest=460, down=0.45)
        self._controller, self._guide, self._again = controller, guide, again
        self._page: QWidget | None = None
        self._holder = layouts.column(on=self, margins=(20, 16, 20, 16))
        controller.question_changed.connect(self._refresh)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """It is not the board."""
        event.accept()

    def _refresh(self) -> None:
        position, run = self._controller.position, self._guide.run
        if self._page is not None:
            self._holder.removeWidget(self._page)
            layouts.discard(self._page)
            self._page = None
        if position is None or run is None or run.phase not in ("camp", "ended"):
            self.hide()
            return
        self._page = QWidget()
        column = layouts.column(on=self._page)
        (self._camp if run.phase == "camp" else self._ending)(column, position, run)
        self._page.setEnabled(self._controller.pending is None)
        self._holder.addWidget(self._page)
        self._page.show()
        self.show()
        self.settle()

    def _camp(self, column: QVBoxLayout, position: Position, run: Run) -> None:
        column.addWidget(plain.label("Camp on the stairs", "title"))
        story = (
            "You sleep safely, and wake the stronger for it. A pedlar has laid out a blanket on the landing."
        )
        column.addWidget(plain.label(story, "story", wrap=True))
        purse = f"You have {run.gold} gold and {counted(run.torches, 'torch', 'torches')}"
        column.addWidget(plain.label(f"{purse}. What you keep is your score.", "muted", wrap=True))
        shelf = layouts.column(gap=0)
        for ware in wares(position):
            row = Row()
            label = f"Hire {ware.name}" if ware.hireling else ware.name
            row.say(label, ware.icon if glyphs.exists(ware.icon) else "account", f"{ware.price} gold")
            row.setToolTip(plain.tooltip(ware.about))
            row.setEnabled(ware.price <= run.gold)
            row.clicked.connect(partial(self._buy, ware.name))
            shelf.addWidget(row)
        column.addLayout(shelf)
        buttons = layouts.row(layouts.SLACK)
        for choice in reversed(self._guide.choices):
            role, tip = "primary" if choice.deed == "descend" else "", DEEDS[choice.deed].help
            label = choice.label if len(choice.label) <= 24 else DEEDS[choice.deed].label
            buttons.addWidget(button(label, partial(self._guide.do, choice.deed), role, tip))
        column.addLayout(buttons)

    def _buy(self, name: str) -> None:
        self._controller.submit(Buy(name))

    def _ending(self, column: QVBoxLayout, position: Position, run: Run) -> None:
        ending = summary(position)
        title = plain.label(ending.title, "title")
        column.addLayout(layouts.row(title, plain.label(f"Score {ending.score}", "accent"), grow=title))
        column.addWidget(plain.label(ending.story, "story", wrap=True))
        figures = QFormLayout()
        figures.setHorizontalSpacing(3 * theme.GAP)
        figures.setVerticalSpacing(3)
        for name, figure in ending.figures:
            figures.addRow(plain.label(name, "muted"), plain.label(figure, wrap=len(figure) > 30))
        column.addLayout(figures)
        again = button("Another run…", self._again, "primary")
        column.addWidget(again, 0, Qt.AlignmentFlag.AlignRight)
