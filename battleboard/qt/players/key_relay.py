"""Passes the GM's keys on from the players' window, which Wayland or a click can give the keyboard."""

from collections.abc import Iterable

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QWidget

from battleboard.qt.menu_items.menu_item import MenuItem


class KeyRelay(QObject):
    def __init__(self, main_window: QWidget) -> None:
        super().__init__(main_window)
        self._main_window = main_window
        self._actions: list[QAction] = []

    def share(self, menu_items: Iterable[tuple[MenuItem, QAction]]) -> None:
        """Keys that may open a window are left out, as the desktop would put it where the keyboard is."""
        self._actions = [
            action for menu_item, action in menu_items if menu_item.key and not _may_open_a_window(menu_item)
        ]

    def attach(self, window: QWidget) -> None:
        window.addActions(self._actions)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Presses, releases and the chance to override a shortcut go to the GM's focused widget."""
        if not isinstance(event, QKeyEvent) or event.key() == Qt.Key.Key_Menu:
            return False
        copy = event.clone()
        QCoreApplication.sendEvent(self._main_window.focusWidget() or self._main_window, copy)
        event.setAccepted(copy.isAccepted())
        return True


def _may_open_a_window(menu_item: MenuItem) -> bool:
    return menu_item.label.endswith("…") or menu_item.menu.partition("/")[0] in ("File", "Help")
