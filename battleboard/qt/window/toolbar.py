"""Builds the toolbar from the menu items that have a toolbar name."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QToolBar, QToolButton

from battleboard.qt.menu_items.menu_item import MenuItem

_ICON_ONLY = ("Undo", "Redo")
_Style = Qt.ToolButtonStyle


class Toolbar(QToolBar):
    """Hides the text of as many tools as it must, from the left, so that no button is pushed off."""

    def __init__(self, menu_items: Sequence[tuple[MenuItem, QAction]]) -> None:
        super().__init__("Tools", movable=False)
        self.setIconSize(QSize(18, 18))
        self.setToolButtonStyle(_Style.ToolButtonTextBesideIcon)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self._items = [(menu_item, action) for menu_item, action in menu_items if menu_item.toolbar]
        self._showing: list[tuple[MenuItem, QAction]] = []
        self._shrinking: list[QToolButton] = []
        self._saved: list[int] = []
        """This is the width saved by each button whose text is hidden."""

    def tidy(self) -> None:
        """Show the buttons that the moment needs, after any menu item's state has changed."""
        wanted = [
            (menu_item, action)
            for menu_item, action in self._items
            if action.isVisible() and (menu_item.on_toolbar_when is None or menu_item.on_toolbar_when())
        ]
        if wanted != self._showing:
            self._showing = wanted
            self._fill()
        self._fit()

    def _fill(self) -> None:
        for separator in [action for action in self.actions() if action.isSeparator()]:
            separator.deleteLater()
        self.clear()
        named: dict[str, list[QToolButton]] = {}
        last = ""
        for menu_item, action in self._showing:
            if last and menu_item.menu != last:
                self.addSeparator()
            last = menu_item.menu
            self.addAction(action)
            button = self.widgetForAction(action)
            assert isinstance(button, QToolButton)
            button.setAccessibleName(menu_item.label)
            if menu_item.toolbar in _ICON_ONLY:
                button.setToolButtonStyle(_Style.ToolButtonIconOnly)
            else:
                named.setdefault(menu_item.menu, []).append(button)
        self._shrinking, self._saved = next(iter(named.values()), []), []

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        needed = self.sizeHint().width()
        while self._saved and needed + self._saved[-1] <= self.width():
            needed += self._saved.pop()
            self._shrinking[len(self._saved)].setToolButtonStyle(self.toolButtonStyle())
        while needed > self.width() and len(self._saved) < len(self._shrinking):
            button = self._shrinking[len(self._saved)]
            before = button.sizeHint().width()
            button.setToolButtonStyle(_Style.ToolButtonIconOnly)
            self._saved.append(before - button.sizeHint().width())
            needed -= self._saved[-1]
            # A button that has yet to be shown does not tell the layout that its size has changed.
            if layout := self.layout():
                layout.invalidate()
