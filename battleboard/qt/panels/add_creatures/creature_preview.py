"""Previews the creatures read from stat blocks or a roster, with any guesses marked, before they are
placed.
"""

import re
from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt
from PySide6.QtGui import QColor, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QLineEdit,
    QPlainTextEdit,
    QTableView,
    QWidget,
)

from battleboard.core.creature import PARTY
from battleboard.core.ruleset import StatBlock
from battleboard.core.sheet_fields import Record
from battleboard.errors import BadInput
from battleboard.formats.creature_summary import summary_lines
from battleboard.formats.reader import ImportedCreatures
from battleboard.plurals import counted
from battleboard.qt import plain_text, theme
from battleboard.qt.controller import RulesController
from battleboard.qt.key_entry import find_entry
from battleboard.qt.panels.add_creatures.placing import place_in_room
from battleboard.qt.widgets import layouts
from battleboard.qt.widgets.buttons import button
from battleboard.qt.widgets.screen_fit import keep_on_screen
from battleboard.rules import rule_set
from battleboard.text_direction import in_reading_order

_WIDEST_COLUMN = 260
_FEW = 8
_MOST_WARNINGS = 4


class CreaturePreview(QDialog):
    def __init__(
        self,
        controller: RulesController,
        creatures: ImportedCreatures,
        window: QWidget,
        room: int | None = None,
    ) -> None:
        """`room` is the id of the room that the text was dropped in, if any."""
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Check what was read")
        self._controller = controller
        self._blocks, self._room = creatures.blocks, room
        dropped_in = find_entry(controller.map_state, room)
        self._place_text = f"Place in room {dropped_in.label}" if dropped_in else "Place on the board"
        rules = rule_set(creatures.rules)
        self._lines = [summary_lines(rules, block.record) for block in self._blocks]
        shared = _shared_warnings(self._blocks)
        self._doubts = [
            [each for each in block.warnings if _kind(each) not in shared] for block in self._blocks
        ]
        doubtful = sum(map(bool, self._doubts))
        heading = f"{counted(len(self._blocks), 'creature')} for {rules.title}"
        self.table = self._table()
        self.filter = QLineEdit(placeholderText="Find by name")
        self.filter.setAccessibleName("Show only the creatures with this in their names")
        self.filter.setFixedWidth(220)
        self.party = QCheckBox("On the party's side")
        self.warnings = plain_text.label(role="accent", wrap=True)
        self.source = QPlainTextEdit(readOnly=True)
        self.source.setAccessibleName("The text that it was read from")
        self.keep = button(
            "Keep in my bestiary", self._keep, tip="The selected ones, for any battle of this rule set"
        )
        then = "" if dropped_in else ". Then click the board"
        self.place = button(self._place_text, self._place, "primary", f"The selected ones{then}")
        self.place.setDefault(True)
        buttons = layouts.row(
            self.party, layouts.STRETCH, button("Cancel", self.reject), self.keep, self.place
        )
        title = plain_text.label(f"{heading}, {doubtful} to check" if doubtful else heading, "title")
        layout = layouts.column(layouts.row(title, self.filter, grow=title), on=self, margins=None)
        if remarks := [*creatures.warnings, *shared.values()]:
            layout.addWidget(plain_text.label("\n".join(remarks[:6]), "accent", wrap=True))
        layout.addWidget(self.table, 3 if len(self._blocks) > 3 else 1)
        layout.addWidget(self.warnings)
        layout.addWidget(self.source, 2)
        layout.addLayout(buttons)
        self.table.selectionModel().currentRowChanged.connect(self._describe)
        self.table.selectionModel().selectionChanged.connect(self._enable)
        self.filter.textChanged.connect(self._narrow)
        controller.opened.connect(self.reject)
        self.table.selectRow(0)
        self.table.selectAll()
        self.filter.setVisible(len(self._blocks) > _FEW)
        self.party.setVisible(any("side" not in block.record for block in self._blocks))
        (self.filter if len(self._blocks) > _FEW else self.place).setFocus()
        self.resize(1000, 640 if len(self._blocks) > 3 else 420)
        keep_on_screen(self)

    def _table(self) -> QTableView:
        labels = list(dict.fromkeys(label for lines in self._lines for label in lines))
        model = QStandardItemModel(0, len(labels) + 1, self)
        model.setHorizontalHeaderLabels(["Name", *labels])
        for block, lines, doubts in zip(self._blocks, self._lines, self._doubts, strict=True):
            count = f" ×{block.record['count']}" if "count" in block.record else ""
            name = QStandardItem(in_reading_order(f"{block.record['name']}{count}"))
            name.setIcon(theme.icon(*(("alert", theme.ACCENT) if doubts else ("check", theme.GOOD))))
            name.setForeground(QColor(theme.ACCENT if doubts else theme.TEXT))
            model.appendRow(
                [name, *(QStandardItem(in_reading_order(lines.get(label, ""))) for label in labels)]
            )
        table = QTableView(showGrid=False, wordWrap=False)
        table.setTabKeyNavigation(False)
        table.setAccessibleName("Creatures that were read")
        table.setModel(model)
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        table.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(table.fontMetrics().height() + 8)
        table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        table.horizontalHeader().setHighlightSections(False)
        table.horizontalHeader().setMaximumSectionSize(_WIDEST_COLUMN)
        table.resizeColumnsToContents()
        # This leaves room for three rows, the headings and a scroll bar.
        table.setMinimumHeight(5 * table.verticalHeader().defaultSectionSize())
        return table

    def _narrow(self, text: str) -> None:
        """Filter the rows by name, and select those that remain."""
        model, chosen = self.table.model(), QItemSelection()
        for row, block in enumerate(self._blocks):
            fits = all(word in block.record["name"].casefold() for word in text.casefold().split())
            self.table.setRowHidden(row, not fits)
            if fits:
                chosen.select(model.index(row, 0), model.index(row, model.columnCount() - 1))
        if not chosen.isEmpty():
            self.table.setCurrentIndex(model.index(chosen.first().top(), 0))
        self.table.selectionModel().select(chosen, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def _selected(self) -> list[Record]:
        rows = sorted(index.row() for index in self.table.selectionModel().selectedRows())
        side: Record = {"side": PARTY} if self.party.isChecked() else {}
        return [side | self._blocks[row].record for row in rows if not self.table.isRowHidden(row)]

    def _enable(self) -> None:
        number = len(self._selected())
        self.place.setText(
            plain_text.caption(self._place_text) + (f" ({number})" if len(self._blocks) > 1 else "")
        )
        for each in (self.keep, self.place):
            each.setEnabled(number > 0)

    def _describe(self) -> None:
        row = max(0, self.table.currentIndex().row())
        record, warnings = self._blocks[row]
        shown = self._doubts[row][:_MOST_WARNINGS]
        self.warnings.setText("\n".join(f"{record['name']}: {warning}" for warning in shown))
        self.warnings.setVisible(bool(shown))
        read = " · ".join(f"{label} {text}" for label, text in self._lines[row].items())
        also = "".join(f"\nAlso: {warning}" for warning in warnings if warning not in shown)
        self.source.setPlainText(f"Read as: {read}{also}\n\n{record.get('notes', '')}".strip())

    def _place(self) -> None:
        records = self._selected()
        self.accept()
        place_in_room(self._controller, records, self._room)

    def _keep(self) -> None:
        records = self._selected()
        try:
            self._controller.library().save_each(records)
        except BadInput as error:
            self.warnings.setText(str(error))
            self.warnings.show()
            return
        self._controller.library_changed.emit()
        self._controller.announced.emit(f"{counted(len(records), 'creature')} kept in your bestiary")
        self.accept()


def _kind(warning: str) -> str:
    return re.sub(r"\d+", "", warning)


def _shared_warnings(blocks: Sequence[StatBlock]) -> dict[str, str]:
    """Return the warnings that most blocks share, by kind. Each is shown once, so that a book's own
    conventions do not bury the real doubts.
    """
    if len(blocks) <= _FEW:
        return {}
    counts = Counter(kind for block in blocks for kind in set(map(_kind, block.warnings)))
    shared: dict[str, str] = {}
    for record, warnings in blocks:
        for warning in warnings:
            if (number := counts[_kind(warning)]) > 0.75 * len(blocks):
                shared.setdefault(_kind(warning), f"For {number} of them, as for {record['name']}: {warning}")
    return shared
