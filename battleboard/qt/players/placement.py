"""Puts the players' window on a display, and takes it away for as long as that display is gone."""

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen, QWindow
from PySide6.QtWidgets import QWidget

from battleboard.qt.painting.pictures import Pictures
from battleboard.qt.players import displays
from battleboard.qt.players.awake import Awake
from battleboard.qt.players.dialog_guard import DialogGuard
from battleboard.qt.players.stage import Stage
from battleboard.qt.players.window import Manner, PlayersWindow

_SETTLING_MILLISECONDS = 400
_MOST_TRIES = 3


class Placement(QObject):
    changed = Signal()
    """The window has come or gone, or the displays are different."""
    made = Signal(QWidget)
    dismissed = Signal()

    def __init__(self, stage: Stage, pictures: Pictures, main_window: QWidget, parent: QObject) -> None:
        super().__init__(parent)
        self._stage, self._pictures, self._main_window = stage, pictures, main_window
        self.manner: Manner | None = None
        """None while it is closed."""
        self.window: PlayersWindow | None = None
        """None while it is closed, or its display is away."""
        self._on: str | None = None
        self._wanted = ""
        self._tries = 0
        self._awake = Awake()
        self._guard = DialogGuard(main_window, self)
        # A display that has just come is often moved and resized before it comes to rest.
        self._settling = QTimer(self, singleShot=True, interval=_SETTLING_MILLISECONDS)
        self._settling.timeout.connect(self._come_back)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenAdded.connect(self._display_added)
        application.screenRemoved.connect(self._display_removed)
        application.focusWindowChanged.connect(self._keyboard_moved)
        for display in application.screens():
            display.geometryChanged.connect(self._display_changed)

    @property
    def is_open(self) -> bool:
        return self.manner is not None

    @property
    def display(self) -> QScreen | None:
        return displays.named(self._on)

    def open(self, manner: Manner, display: QScreen) -> None:
        self._take_down()
        self.manner, self._wanted, self._tries = manner, displays.key(display), 0
        if handle := self._main_window.windowHandle():
            handle.screenChanged.connect(self._display_changed, Qt.ConnectionType.UniqueConnection)
        self._put_up(manner, display)

    def close(self) -> None:
        self.manner = None
        self._settling.stop()
        self._take_down()
        self.changed.emit()

    def _put_up(self, manner: Manner, display: QScreen) -> None:
        self._on = display.name()
        self.window = window = PlayersWindow(self._stage, self._pictures, display, manner)
        window.dismissed.connect(self.dismissed)
        self.made.emit(window)
        if manner == "full":
            self._guard.protect(self._on)
            self._guard.move_open_windows()
        self._awake.keep(True)
        self.changed.emit()
        window.show()
        window.windowHandle().screenChanged.connect(self._window_moved)
        if manner == "here":
            window.activateWindow()

    def _take_down(self) -> None:
        window, self.window, self._on = self.window, None, None
        self._guard.protect(None)
        self._awake.keep(False)
        if window is not None:
            window.dismissed.disconnect(self.dismissed)
            window.windowHandle().screenChanged.disconnect(self._window_moved)
            # On macOS a full-screen window that is only hidden leaves its Space behind, black.
            window.close()
            window.deleteLater()

    def _go_away(self) -> None:
        self._take_down()
        self._settling.start()
        self.changed.emit()

    def _come_back(self) -> None:
        if self.manner is None or self.window is not None:
            return
        # One that comes back as a mirror of the laptop is not yet the players' own.
        found = (each for each in displays.others(self._main_window) if displays.key(each) == self._wanted)
        if display := next(found, None):
            self._put_up(self.manner, display)

    def _keyboard_moved(self, to: QWindow | None) -> None:
        """Some desktops give it to a window that asked not to have it. One to share may be chosen later."""
        if to is None or self.window is None or to is not self.window.windowHandle():
            return
        if self.manner == "full" or (self.manner == "window" and not to.isExposed()):
            QTimer.singleShot(0, self, self._return_keyboard)

    def _return_keyboard(self) -> None:
        if self.window is not None and self.window.isActiveWindow():
            self._main_window.activateWindow()

    def _window_moved(self) -> None:
        """Some systems move the window first, and say only afterwards that its display has gone."""
        if self.window is None:
            return
        if self.window.astray:
            self._tries += 1
            self._go_away()
            if self._tries >= _MOST_TRIES:
                self._settling.stop()
        elif self.manner != "full":
            self._on = self.window.screen().name()
            self._guard.protect(None if self.window.screen() is self._main_window.screen() else self._on)
            self.changed.emit()

    def _display_added(self, display: QScreen) -> None:
        display.geometryChanged.connect(self._display_changed)
        self._display_changed()

    def _display_removed(self, display: QScreen) -> None:
        """Qt says this before it moves the display's windows to another."""
        if display.name() != self._on:
            self.changed.emit()
        elif self.manner == "full":
            self._go_away()
        else:
            self.dismissed.emit()

    def _display_changed(self) -> None:
        self._tries = 0
        window, display = self.window, self.display
        if self.manner == "full" and (not window or not display or window.geometry() != display.geometry()):
            self._go_away()
        else:
            self.changed.emit()
