"""Defines the command palette, a searchable list of every menu item that is available now."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QApplication, QFrame, QHeaderView, QLineEdit, QTreeView, QWidget

from battleboard.qt import plain_text, theme
from battleboard.qt.menu_items.menu_item import MenuItem
from battleboard.qt.widgets import layouts
from battleboard.qt.widgets.keys import LIST_KEYS
from battleboard.qt.widgets.screen_fit import keep_on_screen
from battleboard.text_direction import in_reading_order


class CommandPalette(QFrame):
    def __init__(self, menu_items: Sequence[MenuItem], window: QWidget) -> None:
        super().__init__(window, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setProperty("role", "card")
        self._menu_items = menu_items
        self._found: list[MenuItem] = []
        self.box = QLineEdit(placeholderText="What do you want to do?")
        self.box.setAccessibleName("Search the commands")
        self._model = QStandardItemModel(0, 3, self)
        self._list = QTreeView(rootIsDecorated=False, headerHidden=True, uniformRowHeights=True)
        self._list.setModel(self._model)
        self._list.setAccessibleName("Commands")
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._list.setEditTriggers(QTreeView.EditTrigger.NoEditTriggers)
        self._list.header().setStretchLastSection(False)
        self._list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self._list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._help = plain_text.label(role="muted", wrap=True)
        self._help.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        layouts.column(self.box, self._list, self._help, on=self, margins=None)
        self.box.textChanged.connect(self._search)
        self.box.returnPressed.connect(lambda: self._run(self._list.currentIndex()))
        self._list.clicked.connect(self._run)
        self._list.selectionModel().currentRowChanged.connect(self._explain)
        self._search("")
        self.resize(620, 420)
        self.move(window.mapToGlobal(QPoint((window.width() - self.width()) // 2, 70)))
        keep_on_screen(self)
        self.box.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in LIST_KEYS:
            QApplication.sendEvent(self._list, QKeyEvent(event.type(), event.key(), event.modifiers()))
        else:
            super().keyPressEvent(event)

    def _search(self, text: str) -> None:
        words = text.casefold().split()

        def rank(menu_item: MenuItem) -> int:
            name = menu_item.label.casefold()
            places = (
                name,
                f"{menu_item.menu.casefold()} {name}",
                f"{menu_item.menu} {name} {menu_item.help}".casefold(),
            )
            near = next((n for n, place in enumerate(places, 1) if all(word in place for word in words)), 9)
            return 0 if name.startswith(" ".join(words)) else near

        self._found = sorted((menu_item for menu_item in self._menu_items if rank(menu_item) < 9), key=rank)
        self._model.setRowCount(0)
        for menu_item in self._found:
            name = QStandardItem(
                theme.icon(menu_item.icon or "circle-small", theme.MUTED), in_reading_order(menu_item.label)
            )
            asides = [QStandardItem(menu_item.menu.replace("/", " › ")), QStandardItem(menu_item.key_text)]
            for aside in asides:
                aside.setForeground(self.palette().placeholderText())
            self._model.appendRow([name, *asides])
        self._help.setText("Nothing by that name can be done just now.")
        self._list.setCurrentIndex(self._model.index(0, 0))

    def _explain(self, index: QModelIndex) -> None:
        if 0 <= index.row() < len(self._found):
            self._help.setText(self._found[index.row()].help)

    def _run(self, index: QModelIndex) -> None:
        if index.isValid():
            self.close()
            self._found[index.row()].run()
