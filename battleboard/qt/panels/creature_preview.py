"""What was read from stat blocks or a roster, with its guesses marked, before any of it is placed."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QDialog, QHBoxLayout, QPlainTextEdit, QTableView, QVBoxLayout, QWidget

from battleboard.core.fields import Record
from battleboard.errors import BadInput
from battleboard.formats.imported_map import counted
from battleboard.formats.reader import Creatures
from battleboard.formats.record_lines import record_lines
from battleboard.qt import plain, theme
from battleboard.qt.controller import RulesController
from battleboard.qt.panels.placing import hand_to_board
from battleboard.rules import rule_set

_WIDEST_COLUMN = 260


class CreaturePreview(QDialog):
    def __init__(self, controller: RulesController, creatures: Creatures, window: QWidget) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Check what was read")
        self._controller = controller
        self._blocks = creatures.blocks
        rules = rule_set(creatures.rules)
        self._lines = [record_lines(rules, block.record) for block in self._blocks]
        doubtful = sum(bool(block.warnings) for block in self._blocks)
        heading = f"{counted(len(self._blocks), 'creature')} for {rules.title}"
        self.table = self._table()
        self.warnings = plain.label(role="accent", wrap=True)
        self.source = QPlainTextEdit(readOnly=True)
        self.source.setAccessibleName("The text that it was read from")
        self.keep = plain.button(
            "Keep in my bestiary", tip="The selected ones, for any battle of this rule set"
        )
        self.place = plain.button(
            "Place on the board", "primary", tip="The selected ones. Then click the board"
        )
        self.place.setDefault(True)
        cancel = plain.button("Cancel")
        buttons = QHBoxLayout()
        buttons.addWidget(plain.label("Select the ones that you want.", "muted"), 1)
        for button in (cancel, self.keep, self.place):
            buttons.addWidget(button)
        layout = QVBoxLayout(self)
        layout.addWidget(plain.label(f"{heading}, {doubtful} to check" if doubtful else heading, "title"))
        if creatures.warnings:
            layout.addWidget(plain.label("\n".join(creatures.warnings[:6]), "accent", wrap=True))
        layout.addWidget(self.table, 3)
        layout.addWidget(self.warnings)
        layout.addWidget(self.source, 2)
        layout.addLayout(buttons)
        self.table.selectionModel().currentRowChanged.connect(self._describe)
        self.table.selectionModel().selectionChanged.connect(self._enable)
        self.keep.clicked.connect(self._keep)
        self.place.clicked.connect(self._place)
        cancel.clicked.connect(self.reject)
        controller.opened.connect(self.reject)
        self.table.selectRow(0)
        self.table.selectAll()
        self.place.setFocus()
        self.resize(900, 600 if len(self._blocks) > 3 else 420)

    def _table(self) -> QTableView:
        labels = list(dict.fromkeys(label for lines in self._lines for label in lines))
        model = QStandardItemModel(0, len(labels) + 1, self)
        model.setHorizontalHeaderLabels(["Name", *labels])
        for block, lines in zip(self._blocks, self._lines, strict=True):
            count = f" ×{block.record['count']}" if "count" in block.record else ""
            name = QStandardItem(f"{block.record['name']}{count}")
            name.setIcon(theme.icon(*(("alert", theme.ACCENT) if block.warnings else ("check", theme.GOOD))))
            name.setForeground(QColor(theme.ACCENT if block.warnings else theme.TEXT))
            model.appendRow([name, *(QStandardItem(lines.get(label, "")) for label in labels)])
        table = QTableView(showGrid=False, wordWrap=False, tabKeyNavigation=False)
        table.setAccessibleName("Creatures that were read")
        table.setModel(model)
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        table.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        table.verticalHeader().hide()
        table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        table.horizontalHeader().setHighlightSections(False)
        table.horizontalHeader().setMaximumSectionSize(_WIDEST_COLUMN)
        table.resizeColumnsToContents()
        return table

    def _selected(self) -> list[Record]:
        rows = sorted(index.row() for index in self.table.selectionModel().selectedRows())
        return [self._blocks[row].record for row in rows]

    def _enable(self) -> None:
        for button in (self.keep, self.place):
            button.setEnabled(bool(self._selected()))

    def _describe(self) -> None:
        row = max(0, self.table.currentIndex().row())
        record, warnings = self._blocks[row]
        self.warnings.setText("\n".join(f"{record['name']}: {warning}" for warning in warnings[:6]))
        self.warnings.setVisible(bool(warnings))
        read = " · ".join(f"{label} {text}" for label, text in self._lines[row].items())
        self.source.setPlainText(f"Read as: {read}\n\n{record.get('notes', '')}".strip())

    def _place(self) -> None:
        records = self._selected()
        self.accept()
        hand_to_board(self._controller, records)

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
