"""Defines a list that drops down under a button, and is filtered as the user types."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QEvent, QModelIndex, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QListView, QWidget

from battleboard.qt import plain_text, theme
from battleboard.qt.widgets import layouts
from battleboard.qt.widgets.input_boxes import TextBox
from battleboard.qt.widgets.keys import LIST_KEYS
from battleboard.qt.widgets.lists import NO_PARENT, Index
from battleboard.qt.widgets.screen_fit import keep_on_screen


def pop_up(popup: QWidget, anchor: QWidget) -> None:
    """Show a popup under its anchor, or above it if there is no room below."""
    screen, place = anchor.screen().availableGeometry(), popup.rect()
    place.moveTopLeft(anchor.mapToGlobal(anchor.rect().bottomLeft()))
    if place.bottom() > min(screen.bottom(), anchor.window().geometry().bottom() + place.height() // 2):
        place.moveBottom(anchor.mapToGlobal(anchor.rect().topLeft()).y() - 4)
    popup.move(place.topLeft())
    keep_on_screen(popup)
    popup.show()


class _Names(QAbstractListModel):
    def __init__(self, picker: "SearchPicker") -> None:
        super().__init__(picker)
        self._picker = picker
        self.names: list[str] = []
        self.new = ""

    def show(self, names: list[str], new: str) -> None:
        self.beginResetModel()
        self.names, self.new = [*names, new] if new else names, new
        self.endResetModel()

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.names)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        name, picker = self.names[index.row()], self._picker
        if role == Qt.ItemDataRole.DisplayRole and not picker.as_grid:
            return f"New: {name}" if name == self.new else name
        if role == Qt.ItemDataRole.DecorationRole and picker.glyph:
            return theme.icon(picker.glyph(name))
        if role == Qt.ItemDataRole.ToolTipRole:
            return plain_text.tooltip(picker.detail(name) if name != self.new else "")
        return name if role == Qt.ItemDataRole.AccessibleTextRole else None


class SearchPicker(QFrame):
    """Lets the user pick a name from a list. With `open_ended`, a name that is not listed can be picked
    too.
    """

    def __init__(
        self,
        anchor: QWidget,
        names: Sequence[str],
        pick: Callable[[str], object],
        *,
        detail: Callable[[str], str] = lambda name: "",
        glyph: Callable[[str], str] | None = None,
        open_ended: bool = False,
        as_grid: bool = False,
    ) -> None:
        super().__init__(anchor.window(), Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setProperty("role", "popup")
        self.detail, self.glyph, self.as_grid = detail, glyph, as_grid
        self._names, self._pick, self._open_ended = names, pick, open_ended
        self._model = _Names(self)
        self.search = TextBox("Search", "Search, or name a new one" if open_ended else "Search")
        self.list = QListView()
        self.list.setAccessibleName("Choices")
        self.list.setUniformItemSizes(True)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setMouseTracking(True)
        self.list.setModel(self._model)
        if as_grid:
            self.list.setViewMode(QListView.ViewMode.IconMode)
            self.list.setMovement(QListView.Movement.Static)
            self.list.setResizeMode(QListView.ResizeMode.Adjust)
            self.list.setIconSize(QSize(28, 28))
            self.list.setGridSize(QSize(37, 37))
        else:
            self.list.setSpacing(1)
        self._detail = plain_text.label(role="muted", wrap=True)
        layouts.column(self.search, self.list, self._detail, on=self, margins=theme.GAP)

        self.search.installEventFilter(self)
        self.search.textChanged.connect(self._narrow)
        self.search.entered.connect(lambda: self._choose(self.list.currentIndex()))
        self.search.escaped.connect(self.close)
        self.list.clicked.connect(self._choose)
        self.list.entered.connect(self.list.setCurrentIndex)
        self.list.selectionModel().currentChanged.connect(self._describe)
        self._narrow("")
        self.setFixedSize(330 if as_grid else 290, 340)
        pop_up(self, anchor)
        self.search.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.key() in LIST_KEYS:
            QApplication.sendEvent(self.list, event)
            return True
        return False

    def _narrow(self, text: str) -> None:
        typed = " ".join(text.split())
        wanted = typed.casefold()
        found = [name for name in self._names if all(word in name.casefold() for word in wanted.split())]
        found.sort(key=lambda name: (name.casefold() != wanted, not name.casefold().startswith(wanted)))
        known = bool(found) and found[0].casefold() == wanted
        self._model.show(found, typed if self._open_ended and not known else "")
        self._detail.setText("" if self._model.names else "Nothing has that name")
        self._detail.setVisible(not self._model.names)
        self.list.setCurrentIndex(self._model.index(0))

    def _describe(self, index: QModelIndex) -> None:
        if index.isValid():
            name = self._model.names[index.row()]
            self._detail.setText("" if name == self._model.new else self.detail(name))
            self._detail.setVisible(bool(self._detail.text()))

    def _choose(self, index: QModelIndex) -> None:
        if index.isValid():
            name = self._model.names[index.row()]
            self.close()
            self._pick(name)
