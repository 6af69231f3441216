"""Fields laid out in columns, each under its label, with any refusal beneath its row."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QWidget

from battleboard.core.fields import Field, Flag, GaugeField, OneOf, Text
from battleboard.qt import plain, theme
from battleboard.qt.fields.chosen import ChoiceEditor, FlagEditor, GlyphEditor
from battleboard.qt.fields.editor import WHOLE_ROW, Editor, Subject
from battleboard.qt.fields.typed import GaugeEditor, LineEditor, NotesEditor
from battleboard.qt.widgets import layouts
from battleboard.qt.widgets.line import Line


def editor_for(field: Field) -> Editor:
    """For any field but rows, whose own forms are made of these."""
    if isinstance(field, GaugeField):
        return GaugeEditor(field)
    if isinstance(field, OneOf):
        return ChoiceEditor(field)
    if isinstance(field, Flag):
        return FlagEditor(field)
    if field.key == "glyph":
        return GlyphEditor(field)
    return NotesEditor(field) if isinstance(field, Text) and field.long else LineEditor(field)


class Form(QWidget):
    finished = Signal()
    """An edit has ended with Enter or Esc."""

    def __init__(
        self,
        editors: Sequence[Editor],
        columns: int,
        *,
        explained: bool = False,
        heading: str = "",
        grouped: bool = False,
    ) -> None:
        """`explained` puts each field's help in view. A label that only repeats `heading` is left out.

        `grouped` starts each group of fields on a new row, under its name.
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
        label = plain.label(group, "accent")
        label.setContentsMargins(0, theme.GAP if self._next_line else 0, 0, 0)
        self._grid.addWidget(label, self._next_line, 0, 1, columns)

    def _add_rows(self, editors: Sequence[Editor], columns: int, explained: bool, heading: str) -> None:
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
        self, subject: Subject, values: Callable[[Field], Sequence[Any]], stand_ins: dict[str, Any]
    ) -> None:
        for key, editor in self.editors.items():
            editor.show_values(subject, values(editor.field), stand_ins.get(key))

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

    def _add_reason(self, editor: Editor, line: int, columns: int) -> None:
        reason = self.reasons[editor.field.key] = plain.label(role="danger", wrap=True)
        self._grid.addWidget(reason, line, 0, 1, columns)
        reason.hide()
        editor.refused.connect(reason.setText)
        editor.refused.connect(lambda text: reason.setVisible(bool(text)))


def _rows(editors: Sequence[Editor], columns: int) -> list[list[tuple[Editor, int]]]:
    """In order, except that a narrow one moves up to fill a gap, and a wide one fills out its row."""
    rows: list[list[tuple[Editor, int]]] = []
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


def _cell(editor: Editor, explained: bool, heading: str) -> QWidget:
    field, cell = editor.field, QWidget()
    layout = layouts.column(on=cell, gap=3 if explained else 1)
    layout.setAlignment(Qt.AlignmentFlag.AlignBottom)
    tip = f"{field.label}. {field.help}" if field.help else field.label
    if not isinstance(editor, FlagEditor) and (field.label != heading or editor.span < WHOLE_ROW):
        label = Line(role="" if explained else "caption")
        label.say(field.label, tip)
        label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        layout.addWidget(label)
    elif isinstance(editor, FlagEditor) and not explained:
        layout.setContentsMargins(0, 3, 0, 3)
    layout.addWidget(editor)
    editor.setAccessibleDescription(field.help)
    if not explained:
        editor.setToolTip(plain.tooltip(tip))
        cell.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    elif field.help:
        layout.addWidget(plain.label(field.help, "muted", wrap=True))
    return cell
