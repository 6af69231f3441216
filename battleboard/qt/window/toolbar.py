"""Builds the toolbar from the menu items that have a toolbar name."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QToolBar, QToolButton

from battleboard.qt.menu_items.menu_item import MenuItem

_ICON_ONLY = ("Undo", "Redo")
_Style = Qt.ToolButtonStyle


class Toolbar(QToolBar):
    """Hides the text of its first group of buttons in a narrow window, so that no button is pushed off."""

    def __init__(self, menu_items: Sequence[tuple[MenuItem, QAction]]) -> None:
        super().__init__("Tools", movable=False)
        self.setIconSize(QSize(18, 18))
        self.setToolButtonStyle(_Style.ToolButtonTextBesideIcon)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        named: dict[str, list[QToolButton]] = {}
        last = ""
        for menu_item, action in menu_items:
            if menu_item.toolbar:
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
        self._shrinking = next(iter(named.values()), [])
        self._saved = 0
        """This is the width saved by hiding the buttons' text, or 0 while the text is shown."""

    def tidy(self) -> None:
        """Update the separators and the fit, after buttons have been shown or hidden."""
        followed = False
        for action in reversed(self.actions()):
            if action.isSeparator():
                action.setVisible(followed)
            followed = not action.isSeparator() and (followed or action.isVisible())
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        full = self.sizeHint().width() + self._saved
        if (cramped := full > self.width()) != bool(self._saved):
            before = self._names_width()
            for button in self._shrinking:
                button.setToolButtonStyle(_Style.ToolButtonIconOnly if cramped else self.toolButtonStyle())
            self._saved = before - self._names_width() if cramped else 0

    def _names_width(self) -> int:
        return sum(b.sizeHint().width() for b in self._shrinking if b.defaultAction().isVisible())
