"""The strip that floats at the top of the board, with the variants and settings of the tool in hand."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QToolButton, QWidget

from battleboard.qt import glyphs, plain, theme
from battleboard.qt.tools.controls import Button, Control, Entry, Swatches, Variants, Words
from battleboard.qt.widgets import layouts
from battleboard.qt.widgets.keys import ENTER_KEYS
from battleboard.qt.widgets.typing_in_progress import HoldsTyping

_MARGIN = 4
_WORDED, _BARE = Qt.ToolButtonStyle.ToolButtonTextBesideIcon, Qt.ToolButtonStyle.ToolButtonIconOnly


class Strip(QFrame):
    def __init__(self, board: QWidget) -> None:
        super().__init__(board)
        self._board = board
        self._groups: list[list[QToolButton]] = []
        """For each control, its buttons that have both an icon and words."""
        self._row = layouts.row(on=self, margins=(_MARGIN, _MARGIN - 1, _MARGIN, _MARGIN - 1), gap=2)
        self.setProperty("role", "card")
        self.setAccessibleName("Tool settings")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        # Kept to the left, so that its buttons stay put as it grows.
        self.move(theme.GAP, theme.GAP)
        self.hide()

    def offer(self, controls: Sequence[Control]) -> None:
        self._empty()
        for index, control in enumerate(controls):
            self._groups.append([])
            if index:
                self._row.addSpacing(theme.GAP)
            for widget in self._widgets(control):
                self._row.addWidget(widget)
                widget.show()
        self.setVisible(bool(controls))
        self.fit()
        for box in self.findChildren(_Box):
            if box.entry.focused and box.isEnabled():
                box.setFocus()

    def fit(self) -> None:
        """On a narrow board the buttons that are off give up their words, the last group first."""
        for kept in range(len(self._groups), -1, -1):
            for index, group in enumerate(self._groups):
                for button in group:
                    button.setToolButtonStyle(_WORDED if index < kept or button.isChecked() else _BARE)
            self._row.activate()
            self.resize(self.sizeHint())
            if self.width() <= self._board.width() - 2 * theme.GAP:
                break

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """What a box leaves over is not for the board."""
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Escape):
            self._board.setFocus()

    def _empty(self) -> None:
        self._groups.clear()
        while item := self._row.takeAt(0):
            if widget := item.widget():
                widget.blockSignals(True)
                if widget.hasFocus():
                    self._board.setFocus()
                widget.hide()
                widget.setEnabled(False)
                widget.deleteLater()

    def _widgets(self, control: Control) -> list[QWidget]:
        match control:
            case Words():
                words = plain.label(control.text, control.role)
                words.setContentsMargins(_MARGIN, _MARGIN, _MARGIN, _MARGIN)
                return [words]
            case Button():
                return [self._button(control.label, control.icon, control.press)]
            case Variants():
                return [
                    self._button(label, icon, partial(control.choose, key), key == control.chosen)
                    for key, label, icon in control.variants
                ]
            case Swatches():
                return [self._swatch(control, name, colour) for name, colour in control.colours.items()]
            case Entry():
                return [*self._widgets(Words(control.label, "muted")), _Box(control)]

    def _button(
        self, label: str, icon: str, press: Callable[[], object], on: bool | None = None
    ) -> QToolButton:
        button = QToolButton()
        button.setText(plain.caption(label))
        button.setAccessibleName(label)
        button.setToolTip(plain.tooltip(label))
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.setCheckable(on is not None)
        button.setChecked(bool(on))
        button.clicked.connect(lambda: self._press(press))
        if icon:
            button.setIcon(theme.icon(icon))
            button.setIconSize(QSize(18, 18))
            self._groups[-1].append(button)
        return button

    def _press(self, press: Callable[[], object]) -> None:
        """What is typed in a box is taken first."""
        if isinstance(box := self.focusWidget(), _Box):
            box.finish()
        press()

    def _swatch(self, swatches: Swatches, name: str, colour: str) -> QToolButton:
        button = self._button(name, "", partial(swatches.choose, colour), colour == swatches.chosen)
        button.setIcon(glyphs.icon("circle", colour))
        return button


class _Box(QLineEdit, HoldsTyping):
    """Enter, or going elsewhere, takes what was typed. Esc leaves things as they were."""

    def __init__(self, entry: Entry) -> None:
        super().__init__(entry.text)
        self.entry = entry
        self.setAccessibleName(entry.label)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * entry.letters) + 20)
        self.editingFinished.connect(self.finish)

    def finish(self) -> None:
        typed, self.entry = self.entry, self.entry._replace(text=self.text())
        if typed.text != self.text():
            typed.enter(self.text())

    def commit_typing(self) -> bool:
        if self.isEnabled():
            self.finish()
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setText(self.entry.text)
        super().keyPressEvent(event)
