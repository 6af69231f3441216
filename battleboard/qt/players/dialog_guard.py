"""Keeps the GM's windows, menus and tooltips off the players' display, even where that is the primary one."""

from PySide6.QtCore import QEvent, QMargins, QObject, QRect, Qt
from PySide6.QtWidgets import QApplication, QWidget

from battleboard.qt.players import displays
from battleboard.qt.players.window import PlayersWindow

_SHOW = QEvent.Type.Show
_POPUPS = Qt.WindowType.Popup, Qt.WindowType.ToolTip
_FRAME = QMargins(8, 32, 8, 8)
"""Room for a title bar and borders, whose size is not known until a window is shown."""


class DialogGuard(QObject):
    def __init__(self, main_window: QWidget, parent: QObject) -> None:
        super().__init__(parent)
        self._main_window = main_window
        self._display: str | None = None

    def protect(self, display: str | None) -> None:
        """Guard a display, or stop with None. The filter sees every event in the program, so it is installed
        only when needed.
        """
        self._display = display
        if application := QApplication.instance():
            application.removeEventFilter(self)
            if display is not None:
                application.installEventFilter(self)

    def move_open_windows(self) -> None:
        """Bring back any that were already open there, or the players' screen would cover them."""
        for window in QApplication.topLevelWidgets():
            if window.isVisible():
                self._move_to_gm_display(window, placed=True)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # A widget gets its show event before the system shows it, so there is still time to move it.
        if event.type() == _SHOW and isinstance(watched, QWidget) and watched.isWindow():
            # The system chooses where a window goes that was never moved, and it prefers the primary display.
            self._move_to_gm_display(watched, placed=watched.testAttribute(Qt.WidgetAttribute.WA_Moved))
        return False

    def _move_to_gm_display(self, window: QWidget, *, placed: bool) -> None:
        main, theirs = self._main_window, displays.display_named(self._display)
        if theirs is None or window is main or isinstance(window, PlayersWindow) or main.screen() is theirs:
            return
        if placed and not window.geometry().intersects(theirs.geometry()):
            return
        room, box = main.screen().availableGeometry(), QRect(window.geometry())
        if window.windowType() not in _POPUPS:
            room = room.marginsRemoved(_FRAME)
            box.setSize(box.size().boundedTo(room.size()))
        if window.windowType() not in _POPUPS or not box.intersects(room):
            box.moveCenter(main.geometry().center())
        x = max(room.left(), min(box.left(), room.right() + 1 - box.width()))
        y = max(room.top(), min(box.top(), room.bottom() + 1 - box.height()))
        if handle := window.windowHandle():
            handle.setScreen(main.screen())
        window.setGeometry(x, y, box.width(), box.height())
