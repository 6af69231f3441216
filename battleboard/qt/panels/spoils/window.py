"""Defines the window that holds the spoils and the recap."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QPushButton, QTabWidget, QWidget

from battleboard.qt.controller import RulesController
from battleboard.qt.panels.spoils.recap_page import RecapPage
from battleboard.qt.panels.spoils.sharing_page import SharingPage
from battleboard.qt.widgets import layouts
from battleboard.qt.widgets.keys import ENTER_KEYS
from battleboard.qt.widgets.screen_fit import keep_on_screen


class SpoilsWindow(QDialog):
    def __init__(self, controller: RulesController, parent: QWidget) -> None:
        super().__init__(parent)
        self._controller = controller
        self.setWindowTitle("Spoils and recap")
        self.sharing, self.recap = SharingPage(controller), RecapPage(controller)
        self.tabs = QTabWidget()
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.addTab(self.sharing, "Spoils")
        self.tabs.addTab(self.recap, "Recap")
        layouts.column(self.tabs, on=self, margins=(0, 4, 0, 0))
        self.resize(480, 480)
        keep_on_screen(self)
        self.finished.connect(parent.activateWindow)
        self.sharing.shared.connect(self.accept)
        self.sharing.escaped.connect(self.reject)
        self.tabs.currentChanged.connect(self._refresh)
        controller.changed.connect(self._refresh)

    def open_at(self, page: QWidget) -> None:
        # The spoils hold the GM's words and a foe's true worth, so a player gets the recap alone.
        self.tabs.setCurrentWidget(page)
        self.tabs.setTabVisible(0, not self._controller.policy.hides_secrets)
        self.show()
        self._refresh()
        self.activateWindow()
        if page is self.sharing:
            (self.sharing.share if self.sharing.share.isEnabled() else self.sharing.treasure).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if event.key() in ENTER_KEYS and isinstance(focused, QPushButton):
            focused.click()
        elif event.key() in ENTER_KEYS and self.sharing.isVisible():
            self.sharing.share.click()
        else:
            super().keyPressEvent(event)

    def _refresh(self) -> None:
        if self.isVisible():
            (self.sharing if self.tabs.currentWidget() is self.sharing else self.recap).refresh()
