"""Defines the box for the GM's free modifier (C1)."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from battleboard.core.sheet_fields import whole_number
from battleboard.errors import BadInput
from battleboard.qt import plain_text
from battleboard.qt.controller import RulesController
from battleboard.qt.widgets import layouts
from battleboard.qt.widgets.buttons import icon_button
from battleboard.qt.widgets.input_boxes import SelectAllTextBox
from battleboard.qt.widgets.typing_in_progress import HoldsTyping

_MOST = 99


class ModifierBox(QWidget, HoldsTyping):
    finished = Signal()

    def __init__(self, controller: RulesController) -> None:
        super().__init__()
        self._controller = controller
        self.box = SelectAllTextBox("GM's modifier", "±0")
        self.box.setToolTip(plain_text.tooltip("Your own modifier. A plus helps whoever rolls."))
        self.box.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.box.setFixedWidth(self.fontMetrics().horizontalAdvance("+99") + 20)
        self.less = icon_button("minus", "One less on the roll", lambda: self._step(-1))
        self.more = icon_button("plus", "One more on the roll", lambda: self._step(1))
        layouts.row(self.less, self.box, self.more, on=self, gap=0)
        self.box.entered.connect(self._enter)
        self.box.left.connect(self.flush)
        self.box.escaped.connect(self._revert)

    def refresh(self) -> None:
        if not (self.box.isModified() and self.box.hasFocus()):
            bonus = self._controller.aim.bonus
            self.box.setText(f"{bonus:+d}" if bonus else "")
            self.box.mark(False)

    def take(self, text: str) -> bool:
        try:
            bonus = whole_number(text.strip() or 0, -_MOST, _MOST)
        except BadInput as error:
            self._controller.refuse(str(error))
            return False
        self._controller.aim.set_bonus(bonus)
        return True

    def flush(self) -> bool:
        if self.box.isModified():
            self.box.setModified(False)
            if not self.take(self.box.text()):
                self.box.setModified(True)
                self.box.mark(True)
                return False
        return True

    def commit_typing(self) -> bool:
        """A modifier that is no number is not worth stopping for."""
        self.flush()
        return True

    def _enter(self) -> None:
        if self.flush():
            self.finished.emit()

    def _step(self, by: int) -> None:
        self.box.setModified(False)
        self.take(str(self._controller.aim.bonus + by))

    def _revert(self) -> None:
        self.box.setModified(False)
        self.refresh()
        self.finished.emit()
