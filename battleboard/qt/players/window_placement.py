"""Puts the players' window on a display, and removes it while that display is disconnected."""

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen, QWindow
from PySide6.QtWidgets import QWidget

from battleboard.qt.painting.picture_cache import PictureCache
from battleboard.qt.players import displays
from battleboard.qt.players.dialog_guard import DialogGuard
from battleboard.qt.players.screen_state import PlayersScreenState
from battleboard.qt.players.sleep_inhibitor import SleepInhibitor
from battleboard.qt.players.window import PlayersWindow, WindowMode

_SETTLING_MILLISECONDS = 400
_MOST_TRIES = 3


class WindowPlacement(QObject):
    changed = Signal()
    """Fires when the window appears or disappears, or the displays change."""
    made = Signal(QWidget)
    dismissed = Signal()

    def __init__(
        self, screen_state: PlayersScreenState, pictures: PictureCache, main_window: QWidget, parent: QObject
    ) -> None:
        super().__init__(parent)
        self._screen_state, self._pictures, self._main_window = screen_state, pictures, main_window
        self.window_mode: WindowMode | None = None
        """This is None while the players' screen is closed."""
        self.window: PlayersWindow | None = None
        """This is None while the players' screen is closed, or its display is disconnected."""
        self._on: str | None = None
        self._wanted = ""
        self._tries = 0
        self._sleep_inhibitor = SleepInhibitor()
        self._guard = DialogGuard(main_window, self)
        # A display that has just been connected is often moved and resized before it settles.
        self._settling = QTimer(self, singleShot=True, interval=_SETTLING_MILLISECONDS)
        self._settling.timeout.connect(self._restore_window)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenAdded.connect(self._display_added)
        application.screenRemoved.connect(self._display_removed)
        application.focusWindowChanged.connect(self._keyboard_moved)
        for display in application.screens():
            display.geometryChanged.connect(self._display_changed)

    @property
    def is_open(self) -> bool:
        return self.window_mode is not None

    @property
    def display(self) -> QScreen | None:
        return displays.display_named(self._on)

    def open(self, window_mode: WindowMode, display: QScreen) -> None:
        self._remove_window()
        self.window_mode, self._wanted, self._tries = window_mode, displays.key(display), 0
        if handle := self._main_window.windowHandle():
            handle.screenChanged.connect(self._display_changed, Qt.ConnectionType.UniqueConnection)
        self._show_window(window_mode, display)

    def close(self) -> None:
        self.window_mode = None
        self._settling.stop()
        self._remove_window()
        self.changed.emit()

    def _show_window(self, window_mode: WindowMode, display: QScreen) -> None:
        self._on = display.name()
        self.window = window = PlayersWindow(self._screen_state, self._pictures, display, window_mode)
        window.dismissed.connect(self.dismissed)
        self.made.emit(window)
        if window_mode == "full":
            self._guard.protect(self._on)
            self._guard.move_open_windows()
        self._sleep_inhibitor.keep(True)
        self.changed.emit()
        window.show()
        window.windowHandle().screenChanged.connect(self._window_moved)
        if window_mode == "here":
            window.activateWindow()

    def _remove_window(self) -> None:
        window, self.window, self._on = self.window, None, None
        self._guard.protect(None)
        self._sleep_inhibitor.keep(False)
        if window is not None:
            window.dismissed.disconnect(self.dismissed)
            window.windowHandle().screenChanged.disconnect(self._window_moved)
            # On macOS a full-screen window that is only hidden leaves its Space behind, black.
            window.close()
            window.deleteLater()

    def _wait_for_display(self) -> None:
        self._remove_window()
        self._settling.start()
        self.changed.emit()

    def _restore_window(self) -> None:
        if self.window_mode is None or self.window is not None:
            return
        # A display that comes back as a mirror of the laptop does not count as the players' display.
        found = (
            each for each in displays.other_displays(self._main_window) if displays.key(each) == self._wanted
        )
        if display := next(found, None):
            self._show_window(self.window_mode, display)

    def _keyboard_moved(self, to: QWindow | None) -> None:
        """Some desktops give it to a window that asked not to have it. One to share may be chosen later."""
        if to is None or self.window is None or to is not self.window.windowHandle():
            return
        if self.window_mode == "full" or (self.window_mode == "window" and not to.isExposed()):
            QTimer.singleShot(0, self, self._return_keyboard)

    def _return_keyboard(self) -> None:
        if self.window is not None and self.window.isActiveWindow():
            self._main_window.activateWindow()

    def _window_moved(self) -> None:
        """Handle a move to another display. Some systems move the window before they report that its display
        has gone.
        """
        if self.window is None:
            return
        if self.window.on_wrong_display:
            self._tries += 1
            self._wait_for_display()
            if self._tries >= _MOST_TRIES:
                self._settling.stop()
        elif self.window_mode != "full":
            self._on = self.window.screen().name()
            self._guard.protect(None if self.window.screen() is self._main_window.screen() else self._on)
            self.changed.emit()

    def _display_added(self, display: QScreen) -> None:
        display.geometryChanged.connect(self._display_changed)
        self._display_changed()

    def _display_removed(self, display: QScreen) -> None:
        """Handle a disconnected display. Qt reports this before it moves that display's windows elsewhere."""
        if display.name() != self._on:
            self.changed.emit()
        elif self.window_mode == "full":
            self._wait_for_display()
        else:
            self.dismissed.emit()

    def _display_changed(self) -> None:
        self._tries = 0
        window, display = self.window, self.display
        if self.window_mode == "full" and (
            not window or not display or window.geometry() != display.geometry()
        ):
            self._wait_for_display()
        else:
            self.changed.emit()
