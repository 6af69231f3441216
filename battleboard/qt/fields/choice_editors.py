"""Defines the field editors in which the user picks a value: a drop-down, a check box and a glyph picker."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QWidget

from battleboard.core.sheet_fields import ChoiceField, SheetField
from battleboard.qt import glyphs, plain_text, theme
from battleboard.qt.fields.editor import MIXED, FieldEditor
from battleboard.qt.widgets.buttons import button, icon_button
from battleboard.qt.widgets.input_boxes import DropDown
from battleboard.qt.widgets.search_picker import SearchPicker


class ChoiceEditor(FieldEditor):
    def __init__(self, field: ChoiceField) -> None:
        super().__init__(field)
        self._choices = field.choices
        self.span = 2 if max(map(len, field.choices), default=0) > 9 else 1
        self.combo = DropDown(field.label)
        self.combo.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.combo.setMaxVisibleItems(16)
        self.combo.activated.connect(self._choose)
        self.setFocusProxy(self.combo)
        self.row.addWidget(self.combo)

    def display(self) -> None:
        assert self.edit_target is not None
        combo = self.combo
        combo.clear()
        if not self.edit_target.defaults.get(self.field.name):
            combo.addItem("–", "")
        for choice in self._choices:
            combo.addItem(choice, choice)
        combo.setPlaceholderText(MIXED if self.mixed else str(self.stand_in or "–"))
        combo.setCurrentIndex(-1 if self.mixed or not self.values[0] else combo.findData(self.values[0]))

    def _choose(self, index: int) -> None:
        choice = self.combo.itemData(index)
        if self.mixed or choice != (self.values[0] or ""):
            self.send(lambda _: choice)
        self.display()


class FlagEditor(FieldEditor):
    """Edits a flag with a check box, which shows the field's label itself."""

    def __init__(self, field: SheetField) -> None:
        super().__init__(field)
        self.span = 2 if len(field.label) > 11 else 1
        self.check = QCheckBox(plain_text.caption(field.label))
        self.check.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.check.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.check.clicked.connect(self._switch)
        self.setFocusProxy(self.check)
        self.row.addWidget(self.check)

    @property
    def _on(self) -> bool:
        return all(self.stand_in if value is None else value for value in self.values)

    def display(self) -> None:
        self.check.setChecked(self._on)
        if self.mixed:
            self.check.setCheckState(Qt.CheckState.PartiallyChecked)

    def _switch(self) -> None:
        on = not self._on
        self.send(lambda _: on)
        self.display()


def pick_glyph(anchor: QWidget, choose: Callable[[str], object]) -> None:
    SearchPicker(anchor, glyphs.names(), choose, detail=str, glyph=str, as_grid=True)


class GlyphEditor(FieldEditor):
    span = 2

    def __init__(self, field: SheetField) -> None:
        super().__init__(field)
        self.button = button("", lambda: pick_glyph(self.button, self.choose))
        self.button.setAccessibleName(field.label)
        self.button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.row.addWidget(self.button, 1)
        self.row.addWidget(icon_button("close", "Choose by its name or class", lambda: self.choose("")))

    def choose(self, name: str) -> None:
        self.send(lambda _: name)

    def display(self) -> None:
        name = "" if self.mixed else self.values[0]
        self.button.setText(plain_text.caption(MIXED if self.mixed else name or "Automatic"))
        self.button.setIcon(theme.icon(name or "shape-outline"))
