"""Shows one row of chips, and puts those that do not fit in a menu at its end."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from battleboard.qt import plain_text
from battleboard.qt.widgets.buttons import button

_GAP = 4
_PADDING = 22
_SHORTEST = 150


class ChipItem(NamedTuple):
    text: str
    on: bool = False
    tip: str = ""


class ChipRow(QWidget):
    clicked = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._items: tuple[ChipItem, ...] = ()
        self._left_out: list[int] = []
        self._buttons: list[QPushButton] = []
        self.menu = QMenu(self)
        self.more = button("More", self._open_menu, "chip")
        self.more.setParent(self)
        self.more.hide()

    def show_items(self, items: Sequence[ChipItem]) -> None:
        if tuple(items) != self._items:
            self._items = tuple(items)
            while len(self._buttons) < len(items):
                self._add_button(len(self._buttons))
            self._arrange()

    def sizeHint(self) -> QSize:
        return QSize(0, self.more.sizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _add_button(self, index: int) -> None:
        chip = button("", lambda: self._click(index), "chip")
        chip.setCheckable(True)
        chip.setParent(self)
        self._buttons.append(chip)

    def _click(self, index: int) -> None:
        # The click is undone here, because only the battle decides whether a chip is on.
        self._buttons[index].setChecked(self._items[index].on)
        self.clicked.emit(index)

    def _arrange(self) -> None:
        metrics, items, x = self.fontMetrics(), self._items, 0
        widths = self._widths()
        self._left_out = self._overflow(widths)
        for index, chip in enumerate(self._buttons):
            shown = index < len(items) and index not in self._left_out
            if shown:
                text, on, tip = items[index]
                short = metrics.elidedText(text, Qt.TextElideMode.ElideRight, widths[index] - _PADDING + 1)
                chip.setText(plain_text.caption(short))
                chip.setAccessibleName(text)
                chip.setToolTip(plain_text.tooltip(tip or (text if short != text else "")))
                chip.setChecked(on)
                chip.setGeometry(x, 0, widths[index], self.height())
                x += widths[index] + _GAP
            chip.setVisible(shown)
        self.more.setText(f"{len(self._left_out)} more…")
        self.more.setGeometry(x, 0, self._more_width(), self.height())
        self.more.setVisible(bool(self._left_out))

    def _more_width(self) -> int:
        return self.fontMetrics().horizontalAdvance("99 more…") + _PADDING

    def _widths(self) -> list[int]:
        """Return the chips' widths. The longest are shortened to fit, down to a minimum."""
        widths = [self.fontMetrics().horizontalAdvance(item.text) + _PADDING for item in self._items]
        room = self.width() - _GAP * (len(widths) - 1)
        for count, width in enumerate(sorted(widths)):
            if width > (share := room // (len(widths) - count)):
                return [min(each, max(share, _SHORTEST)) for each in widths]
            room -= width
        return widths

    def _overflow(self, widths: list[int]) -> list[int]:
        """Return the chips that do not fit. Chips that are on are the last to be left out."""
        if sum(widths) + _GAP * (len(widths) - 1) <= self.width():
            return []
        room, left_out = self.width() - self._more_width(), []
        for index in sorted(range(len(widths)), key=lambda index: not self._items[index].on):
            room -= widths[index] + _GAP
            if room < 0:
                left_out.append(index)
        return sorted(left_out)

    def _open_menu(self) -> None:
        self.menu.clear()
        shown = self._items
        for index in self._left_out:
            action = self.menu.addAction(plain_text.caption(shown[index].text))
            action.setCheckable(True)
            action.setChecked(shown[index].on)
            action.triggered.connect(lambda _=False, at=index: self._choose(shown, at))
        self.menu.popup(self.more.mapToGlobal(self.more.rect().topLeft()))

    def _choose(self, shown: tuple[ChipItem, ...], index: int) -> None:
        if shown is self._items:
            self.clicked.emit(index)
