"""The window that the players look at. An import contract keeps the battle out of its reach."""

from typing import Literal

from PySide6.QtCore import QSizeF, Qt, Signal
from PySide6.QtGui import QCloseEvent, QPainter, QPaintEvent, QResizeEvent, QScreen
from PySide6.QtWidgets import QWidget

from battleboard.qt.painting.pictures import Pictures
from battleboard.qt.players.frame import Frame
from battleboard.qt.players.stage import Stage

Manner = Literal["full", "window", "here"]
"""Filling a display of its own; as a window to share; or over the GM's window, on the only display."""

_COMING_BACK = "B raises the curtain   ·   Esc comes back"


class PlayersWindow(QWidget):
    dismissed = Signal()
    """Someone has closed it."""

    def __init__(self, stage: Stage, pictures: Pictures, display: QScreen, manner: Manner) -> None:
        super().__init__()
        self._stage, self._manner = stage, manner
        self._display = display.name()
        self._frame = Frame(stage, pictures, self, self.update)
        self.setWindowTitle("Players' screen")
        self.setAccessibleName("Players' screen")
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        # Over the GM's window it does take the keys, or a stray one would act, or open a dialog, unseen.
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating, manner != "here")
        # On Windows this flag also removes the taskbar button, which a window to share needs.
        self.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus, manner == "full")
        self.setScreen(display)
        if manner == "window":
            room = display.availableGeometry()
            across = min(1280, room.width() * 9 // 20)
            self.resize(across, across * 9 // 16)
            self.move(room.right() - self.width() - 24, room.bottom() - self.height() - 48)
        else:
            self.setWindowFlag(Qt.WindowType.FramelessWindowHint)
            self.setWindowFlag(Qt.WindowType.WindowStaysOnTopHint, manner == "full")
            self.setGeometry(display.geometry())
            self.setWindowState(Qt.WindowState.WindowFullScreen)
        stage.changed.connect(self.update)
        pictures.ready.connect(self._show_picture)

    @property
    def astray(self) -> bool:
        """The system has moved it off the display that it should fill."""
        return self._manner == "full" and self.screen().name() != self._display

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.astray:
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), Qt.GlobalColor.black)
        else:
            self._frame.paint(self, hint=_COMING_BACK if self._manner == "here" else "")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._stage.size = QSizeF(self.size()).expandedTo(QSizeF(1, 1))
        self._stage.aim(cut=True)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.dismissed.emit()

    def _show_picture(self) -> None:
        self.update()
