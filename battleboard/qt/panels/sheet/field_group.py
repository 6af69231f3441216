"""Defines a collapsible group of fields. Its editors are created when it is first opened."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from battleboard.core.sheet_fields import SheetField
from battleboard.qt import theme
from battleboard.qt.fields.form import FieldForm
from battleboard.qt.fields.rows_editor import any_editor
from battleboard.qt.widgets import layouts
from battleboard.qt.widgets.buttons import button
from battleboard.qt.widgets.keys import release_keyboard_focus

_COLUMNS = 3


class FieldGroup(QWidget):
    toggled = Signal(QWidget)

    def __init__(self, title: str, fields: Sequence[SheetField], opened: bool) -> None:
        """Create the group. A group with no title is always open."""
        super().__init__()
        self.title, self.fields = title, fields
        self.form: FieldForm | None = None
        self.opened = False
        self.heading = button(title, self._toggle, "fold")
        self.heading.setCursor(Qt.CursorShape.PointingHandCursor)
        self._layout = layouts.column(self.heading, on=self, gap=2)
        self.heading.setVisible(bool(title))
        self._open(opened or not title)

    def _toggle(self) -> None:
        if self.form is None or not self.opened or self.form.flush():
            self._open(not self.opened)
            self.toggled.emit(self)

    def _open(self, opened: bool) -> None:
        self.opened = opened
        self.heading.setIcon(theme.icon("chevron-down" if opened else "chevron-right", theme.MUTED))
        if opened and self.form is None:
            self.form = FieldForm([any_editor(field) for field in self.fields], _COLUMNS, heading=self.title)
            self.form.setContentsMargins(0, 0, 0, 6)
            self.form.finished.connect(self._finish)
            self._layout.addWidget(self.form)
        if self.form is not None:
            if not opened:
                self._finish()
            self.form.setVisible(opened)

    def _finish(self) -> None:
        release_keyboard_focus(self)
