"""What every field's editor has in common."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from battleboard.core.fields import Field
from battleboard.core.lengths import Scale
from battleboard.errors import BadInput
from battleboard.qt import plain
from battleboard.qt.widgets import layouts
from battleboard.qt.widgets.typing_in_progress import HoldsTyping

MIXED = "various"
WHOLE_ROW = 99

Change = Callable[[Any], Any]
"""From the value that a field has, to what should be written in it."""


class Subject(NamedTuple):
    """What a form edits: some creatures, one row, or the house rules."""

    key: object
    """The same for as long as it is the same thing."""
    name: str
    scale: Scale
    defaults: Mapping[str, Any]
    change: Callable[[Field, Change], str]
    """Makes a change, and returns the reason where it is refused."""


class Editor(QWidget, HoldsTyping):
    refused = Signal(str)
    """The reason, to be shown in place; nothing, once it is put right."""
    finished = Signal()
    """Enter or Esc has ended an edit, so the keyboard can move on."""

    span = 1
    """The columns of a form that it wants."""

    def __init__(self, field: Field) -> None:
        super().__init__()
        self.field = field
        self.subject: Subject | None = None
        self.values: Sequence[Any] = ()
        self.stand_in: Any = None
        self.row = layouts.row(on=self, gap=3)

    def show_values(self, subject: Subject, values: Sequence[Any], stand_in: Any = None) -> None:
        """A value for each of those being edited, and what stands in for a blank (C2)."""
        before, self.subject = self.subject, subject
        if before is not None and before.key != subject.key:
            self._leave(before)
        elif before and (before.scale, self.values, self.stand_in) == (subject.scale, values, stand_in):
            return
        self.values, self.stand_in = values, stand_in
        self.display()

    @property
    def mixed(self) -> bool:
        return any(value != self.values[0] for value in self.values)

    @property
    def scale(self) -> Scale:
        assert self.subject is not None
        return self.subject.scale

    def send(self, change: Change) -> bool:
        assert self.subject is not None
        reason = self.subject.change(self.field, change)
        self.refused.emit(self._without_label(reason))
        return not reason

    def flush(self) -> bool:
        """Send whatever has been typed. False where that is refused."""
        return True

    def commit_typing(self) -> bool:
        return self.flush()

    def discard_typing(self) -> None:
        self.take_typed(self.scale)
        self.display()
        self.refused.emit("")

    def set_read_only(self, read_only: bool) -> None:
        self.setEnabled(not read_only)

    def display(self) -> None:
        raise NotImplementedError

    def take_typed(self, scale: Scale) -> list[Change]:
        """Forget what has been typed, and return what was not yet sent."""
        return []

    def _leave(self, subject: Subject) -> None:
        """What was being typed still goes to those it was meant for, once the present step is shown."""
        for change in self.take_typed(subject.scale):
            QTimer.singleShot(0, self, lambda change=change: subject.change(self.field, change))
        self.refused.emit("")

    def _without_label(self, reason: str) -> str:
        if reason.casefold().startswith(f"{self.field.label}: ".casefold()):
            reason = reason[len(self.field.label) + 2 :]
        return plain.capitalised(reason)


def with_unit(field: Field, text: str, scale: Scale) -> str:
    """In a file a bare length is squares. Typed in the window, it is in the unit that is shown."""
    text = text.strip()
    with suppress(BadInput):
        other = scale._replace(square=scale.square + 1)
        if text[-1:].isdigit() and field.read(text, scale) != field.read(text, other):
            return f"{text} {scale.unit}"
    return text
