"""The strip that floats at the top of the board, with the variants and settings of the tool in hand."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLineEdit, QToolButton, QWidget

from battleboard.qt import glyphs, plain, theme
from battleboard.qt.tools.controls import Button, Control, Entry, Swatches, Variants, Words

_TOP = 8
_MARGIN = 4


class Strip(QFrame):
    def __init__(self, board: QWidget) -> None:
        super().__init__(board)
        self._board = board
        self._worded: list[QToolButton] = []
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(_MARGIN, _MARGIN - 1, _MARGIN, _MARGIN - 1)
        self._row.setSpacing(2)
        self.setProperty("role", "card")
        self.setAccessibleName("Tool settings")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.hide()

    def offer(self, controls: Sequence[Control]) -> None:
        self._empty()
        for index, control in enumerate(controls):
            if index:
                self._row.addSpacing(theme.GAP)
            for widget in self._widgets(control):
                self._row.addWidget(widget)
                widget.show()
        self.setVisible(bool(controls))
        self.place()
        for box in self.findChildren(_Box):
            if box.entry.focused and box.isEnabled():
                box.setFocus()

    def place(self) -> None:
        """On a narrow board the buttons that are off give up their words."""
        for narrow in (False, True):
            for button in self._worded:
                bare = narrow and not button.isChecked()
                styles = Qt.ToolButtonStyle
                button.setToolButtonStyle(
                    styles.ToolButtonIconOnly if bare else styles.ToolButtonTextBesideIcon
                )
            self._row.activate()
            self.resize(self.sizeHint())
            if self.width() <= self._board.width() - 2 * _MARGIN:
                break
        self.move(max(0, (self._board.width() - self.width()) // 2), _TOP)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """What a box leaves over is not for the board."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self._board.setFocus()

    def _empty(self) -> None:
        self._worded.clear()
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
            self._worded.append(button)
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


class _Box(QLineEdit):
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

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setText(self.entry.text)
        super().keyPressEvent(event)
