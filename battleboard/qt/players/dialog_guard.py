"""Keeps the GM's dialogs, menus and tooltips off the players' display, even where that is the primary one."""

from PySide6.QtCore import QEvent, QObject, QRect
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from battleboard.qt.players import displays
from battleboard.qt.players.window import PlayersWindow

_SHOW = QEvent.Type.Show


class DialogGuard(QObject):
    def __init__(self, main_window: QWidget, parent: QObject) -> None:
        super().__init__(parent)
        self._main_window = main_window
        self._display: str | None = None

    def protect(self, display: str | None) -> None:
        """It sees every event in the program, so it listens only while there is a display to protect."""
        self._display = display
        if application := QApplication.instance():
            application.removeEventFilter(self)
            if display is not None:
                application.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # A widget is told that it is being shown before the system is.
        if event.type() == _SHOW and isinstance(watched, QWidget) and watched.isWindow():
            self._bring_home(watched)
        return False

    def _bring_home(self, window: QWidget) -> None:
        main, theirs = self._main_window, displays.named(self._display)
        if theirs is None or window is main or isinstance(window, PlayersWindow) or main.screen() is theirs:
            return
        dialog = isinstance(window, QDialog)
        if window.geometry().intersects(theirs.geometry()) or (dialog and window.parentWidget() is None):
            room, box = main.screen().availableGeometry(), QRect(window.geometry())
            if dialog or not box.intersects(room):
                box.moveCenter(main.geometry().center())
            x = max(room.left(), min(box.left(), room.right() + 1 - box.width()))
            y = max(room.top(), min(box.top(), room.bottom() + 1 - box.height()))
            if handle := window.windowHandle():
                handle.setScreen(main.screen())
            window.setGeometry(x, y, box.width(), box.height())
