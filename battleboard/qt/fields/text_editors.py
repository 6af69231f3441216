"""Defines the field editors that are typed in: numbers, gauges, dice, lengths, text and short lists."""

import re
from typing import Any

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QCompleter, QLineEdit, QPlainTextEdit

from battleboard.core.coins import CoinsField
from battleboard.core.lengths import MapScale
from battleboard.core.sheet_fields import (
    DiceField,
    Gauge,
    LengthField,
    ListField,
    NumberField,
    SheetField,
    TextField,
)
from battleboard.qt import plain_text, theme
from battleboard.qt.fields.editor import MIXED, WHOLE_ROW, FieldEditor, ValueChange, with_unit
from battleboard.qt.widgets.input_boxes import SelectAllTextBox, TextBox
from battleboard.qt.widgets.keys import is_escape

_STEPS = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}


class _NumberBox(SelectAllTextBox):
    """In this box the arrow keys step the number, or the placeholder's number if the box is blank."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        number = self.text().strip() or self.placeholderText() or "0"
        if (step := _STEPS.get(Qt.Key(event.key()))) and re.fullmatch(r"[+-]?[0-9]{1,9}", number):
            self.setText(str(int(number) + step))
            self.setModified(True)
        else:
            super().keyPressEvent(event)


class _TextBoxEditor(FieldEditor):
    """Submits typed text on Enter or on losing focus. Nothing overwrites the text until it is accepted."""

    def __init__(self, field: SheetField, *boxes: TextBox) -> None:
        super().__init__(field)
        self.boxes = boxes
        self.setFocusProxy(boxes[0])
        for box in boxes:
            box.setMinimumWidth(30)
            box.entered.connect(self.enter)
            box.left.connect(self.flush)
            box.escaped.connect(self._revert)
            box.textEdited.connect(lambda _, box=box: box.mark(False))
            self.row.addWidget(box)

    def texts(self, box: TextBox) -> tuple[str, str]:
        """Return the text and the placeholder for a box."""
        raise NotImplementedError

    def change(self, box: TextBox, scale: MapScale) -> ValueChange:
        raise NotImplementedError

    def display(self) -> None:
        for box in self.boxes:
            text, placeholder = self.texts(box)
            box.setPlaceholderText(placeholder)
            if not box.isModified() and text != box.text():
                box.setText(text)
                box.setCursorPosition(0)

    def set_read_only(self, read_only: bool) -> None:
        """Block editing without greying the text, so that it is still easy to read."""
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, read_only)
        for box in self.boxes:
            box.setReadOnly(read_only)
            box.setFocusPolicy(Qt.FocusPolicy.NoFocus if read_only else Qt.FocusPolicy.StrongFocus)

    def enter(self) -> None:
        if self.flush():
            self.finished.emit()

    def flush(self) -> bool:
        for box in self.boxes:
            if box.isModified():
                typed, change = box.text(), self.change(box, self.scale)
                box.setModified(False)
                if typed == self.texts(box)[0]:
                    self.refused.emit("")
                elif not self.send(change):
                    box.setText(typed)
                    box.setModified(True)
                    box.mark(True)
                    return False
                box.mark(False)
                self.display()
        return True

    def take_unsent_changes(self, scale: MapScale) -> list[ValueChange]:
        typed = [self.change(b, scale) for b in self.boxes if b.isModified() and not b.property("invalid")]
        for box in self.boxes:
            box.setModified(False)
            box.mark(False)
        return typed

    def _revert(self) -> None:
        self.discard_typing()
        self.finished.emit()


class LineEditor(_TextBoxEditor):
    """Edits any field that fits on one line: a number, dice, a length, a word, or a list of these."""

    def __init__(self, field: SheetField) -> None:
        free_text = type(field) is TextField and not field.suggestions
        self.box = (
            _NumberBox if isinstance(field, NumberField) else TextBox if free_text else SelectAllTextBox
        )(field.label)
        super().__init__(field, self.box)
        if free_text:
            self.span = 2 if field.key == "name" else 3
        elif isinstance(field, ListField | CoinsField):
            self.span = 2
        elif isinstance(field, TextField) and field.suggestions:
            self.span = 2
            self._suggest(field.suggestions)

    def texts(self, box: TextBox) -> tuple[str, str]:
        if self.mixed:
            return "", MIXED
        stand_in = self.field.show(self.stand_in, self.scale)
        return self.field.show(self.values[0], self.scale), stand_in or self._example()

    def change(self, box: TextBox, scale: MapScale) -> ValueChange:
        text = with_unit(self.field, box.text(), scale)
        return lambda _: text

    def _example(self) -> str:
        kind = self.field.item if isinstance(self.field, ListField) else self.field
        return (
            self.scale.unit
            if isinstance(kind, LengthField)
            else "dice"
            if isinstance(kind, DiceField)
            else ""
        )

    def _suggest(self, suggestions: tuple[str, ...]) -> None:
        completer = QCompleter(list(suggestions), self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setMaxVisibleItems(12)
        self.box.setCompleter(completer)
        completer.activated.connect(self._take)
        icon = theme.icon("chevron-down", theme.MUTED)
        drop = self.box.addAction(icon, QLineEdit.ActionPosition.TrailingPosition)
        drop.setText(f"Suggestions for {plain_text.caption(self.field.label)}")
        drop.triggered.connect(lambda: self._drop_down(completer))

    def _drop_down(self, completer: QCompleter) -> None:
        self.box.setFocus()
        completer.setCompletionPrefix("")
        completer.complete()

    def _take(self, suggestion: str) -> None:
        self.box.setText(suggestion)
        self.box.setModified(True)
        self.enter()


class GaugeEditor(_TextBoxEditor):
    """Edits a current and a maximum value. Either box also takes `7/20`, or dice to roll for both."""

    def __init__(self, field: SheetField) -> None:
        self.now, self.full = _NumberBox(f"{field.label} now"), _NumberBox(f"{field.label} when full")
        super().__init__(field, self.now, self.full)
        self.row.insertWidget(1, plain_text.label("/", "muted"))

    def texts(self, box: TextBox) -> tuple[str, str]:
        shown = {self._part(gauge, box) for gauge in self.values}
        return (shown.pop(), self._part(self.stand_in, box)) if len(shown) == 1 else ("", "…")

    def change(self, box: TextBox, scale: MapScale) -> ValueChange:
        text, stand_in = box.text().strip(), self.stand_in

        def changed(gauge: Gauge | None) -> str:
            gauge = gauge or stand_in
            if gauge is None or not text or re.search(r"[/dD]|\d\s*[-–]", text):
                return text
            if box is self.now:
                return f"{text}/{gauge.full}" if gauge.full else text
            lower = text.isdecimal() and len(text) < 9 and int(text) < gauge.now
            return text if lower or gauge.now == gauge.full else f"{gauge.now}/{text}"

        return changed

    def _part(self, gauge: Any, box: TextBox) -> str:
        return str(gauge.now if box is self.now else gauge.full) if isinstance(gauge, Gauge) else ""


class _NotesBox(QPlainTextEdit):
    left = Signal()
    escaped = Signal()

    def event(self, event: QEvent) -> bool:
        if not is_escape(event):
            return super().event(event)
        if event.type() == QEvent.Type.KeyPress:
            self.escaped.emit()
        event.accept()
        return True

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.left.emit()


class NotesEditor(FieldEditor):
    """Edits long text. Enter starts a new line, so the text is saved on losing focus, which Esc also
    causes.
    """

    span = WHOLE_ROW

    def __init__(self, field: SheetField) -> None:
        super().__init__(field)
        self.page = _NotesBox()
        self.page.setAccessibleName(field.label)
        self.page.setTabChangesFocus(True)
        self.page.setFixedHeight(self.fontMetrics().lineSpacing() * 7)
        self.page.left.connect(self.flush)
        self.page.escaped.connect(self.finished)
        self.setFocusProxy(self.page)
        self.row.addWidget(self.page)

    def display(self) -> None:
        text = "" if self.mixed else self.field.show(self.values[0], self.scale)
        self.page.setPlaceholderText(MIXED if self.mixed else "")
        # A blank line that has just been typed is not saved, but it and the cursor must stay where they are.
        if not self.page.document().isModified() and text != self.page.toPlainText().strip():
            self.page.setPlainText(text)

    def flush(self) -> bool:
        if not self.page.document().isModified():
            return True
        accepted = all(self.send(change) for change in self.take_unsent_changes(self.scale))
        if not accepted:
            self.page.document().setModified(True)
        return accepted

    def take_unsent_changes(self, scale: MapScale) -> list[ValueChange]:
        if not self.page.document().isModified():
            return []
        self.page.document().setModified(False)
        text = self.page.toPlainText()
        return [lambda _: text]
