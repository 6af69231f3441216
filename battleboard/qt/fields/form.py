"""Lays out field editors in columns, each under its label, with any error beneath its row."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QWidget

from battleboard.core.sheet_fields import ChoiceField, FlagField, GaugeField, SheetField, TextField
from battleboard.qt import plain_text, theme
from battleboard.qt.fields.choice_editors import ChoiceEditor, FlagEditor, GlyphEditor
from battleboard.qt.fields.editor import WHOLE_ROW, EditTarget, FieldEditor
from battleboard.qt.fields.text_editors import GaugeEditor, LineEditor, NotesEditor
from battleboard.qt.widgets import layouts
from battleboard.qt.widgets.elided_label import ElidedLabel


def editor_for(field: SheetField) -> FieldEditor:
    """Return the editor for any field but a `Rows`, whose dialog is itself built from these editors."""
    if isinstance(field, GaugeField):
        return GaugeEditor(field)
    if isinstance(field, ChoiceField):
        return ChoiceEditor(field)
    if isinstance(field, FlagField):
        return FlagEditor(field)
    if field.key == "glyph":
        return GlyphEditor(field)
    return NotesEditor(field) if isinstance(field, TextField) and field.long else LineEditor(field)


class FieldForm(QWidget):
    finished = Signal()
    """Fires when Enter or Esc ends an edit."""

    def __init__(
        self,
        editors: Sequence[FieldEditor],
        columns: int,
        *,
        explained: bool = False,
        heading: str = "",
        grouped: bool = False,
    ) -> None:
        """Lay out the editors. `explained` shows each field's help. A label that only repeats `heading` is
        left out. `grouped` starts each group of fields on a new row, under its name.
        """
        super().__init__()
        self.editors = {editor.field.key: editor for editor in editors}
        self.reasons: dict[str, QLabel] = {}
        self._read_only = False
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(theme.GAP)
        self._grid.setVerticalSpacing(theme.GAP * 2 if explained else 5)
        for column in range(columns):
            self._grid.setColumnStretch(column, 1)
        for group, members in groupby(editors, lambda editor: editor.field.group if grouped else ""):
            if group:
                self._add_heading(group, columns)
            self._add_rows(list(members), columns, explained, heading)

    @property
    def _next_line(self) -> int:
        return self._grid.rowCount() if self._grid.count() else 0

    def _add_heading(self, group: str, columns: int) -> None:
        label = plain_text.label(group, "accent")
        label.setContentsMargins(0, theme.GAP if self._next_line else 0, 0, 0)
        self._grid.addWidget(label, self._next_line, 0, 1, columns)

    def _add_rows(self, editors: Sequence[FieldEditor], columns: int, explained: bool, heading: str) -> None:
        line = self._next_line
        for row in _rows(editors, columns):
            column = 0
            for editor, span in row:
                self._grid.addWidget(_cell(editor, explained, heading), line, column, 1, span)
                column += span
            for editor, _ in row:
                line += 1
                self._add_reason(editor, line, columns)
                editor.finished.connect(self.finished)
            line += 1

    def show_values(
        self,
        edit_target: EditTarget,
        values: Callable[[SheetField], Sequence[Any]],
        stand_ins: dict[str, Any],
    ) -> None:
        for key, editor in self.editors.items():
            editor.show_values(edit_target, values(editor.field), stand_ins.get(key))

    def set_read_only(self, read_only: bool) -> None:
        if read_only != self._read_only:
            self._read_only = read_only
            for editor in self.editors.values():
                editor.set_read_only(read_only)

    def flush(self) -> bool:
        refused = [editor for editor in self.editors.values() if not editor.flush()]
        if refused:
            refused[0].setFocus()
        return not refused

    def _add_reason(self, editor: FieldEditor, line: int, columns: int) -> None:
        reason = self.reasons[editor.field.key] = plain_text.label(role="danger", wrap=True)
        self._grid.addWidget(reason, line, 0, 1, columns)
        reason.hide()
        editor.refused.connect(reason.setText)
        editor.refused.connect(lambda text: reason.setVisible(bool(text)))


def _rows(editors: Sequence[FieldEditor], columns: int) -> list[list[tuple[FieldEditor, int]]]:
    """Pack the editors into rows in order. A narrow one may move up into a gap, and a wide one fills its
    row.
    """
    rows: list[list[tuple[FieldEditor, int]]] = []
    for editor in editors:
        span = min(editor.span, columns)
        row = next((row for row in rows[-2:] if sum(taken for _, taken in row) + span <= columns), None)
        if row is None:
            rows.append(row := [])
        row.append((editor, span))
    for row in rows:
        if (spare := columns - sum(taken for _, taken in row)) and row[-1][1] > 1:
            row[-1] = (row[-1][0], row[-1][1] + spare)
    return rows


def _cell(editor: FieldEditor, explained: bool, heading: str) -> QWidget:
    field, cell = editor.field, QWidget()
    layout = layouts.column(on=cell, gap=3 if explained else 1)
    layout.setAlignment(Qt.AlignmentFlag.AlignBottom)
    tip = f"{field.label}. {field.help}" if field.help else field.label
    if not isinstance(editor, FlagEditor) and (field.label != heading or editor.span < WHOLE_ROW):
        label = ElidedLabel(role="" if explained else "caption")
        label.show_text(field.label, tip)
        label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        layout.addWidget(label)
    elif isinstance(editor, FlagEditor) and not explained:
        layout.setContentsMargins(0, 3, 0, 3)
    layout.addWidget(editor)
    editor.setAccessibleDescription(field.help)
    if not explained:
        editor.setToolTip(plain_text.tooltip(tip))
        cell.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    elif field.help:
        layout.addWidget(plain_text.label(field.help, "muted", wrap=True))
    return cell
