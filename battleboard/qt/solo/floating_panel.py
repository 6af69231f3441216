"""Defines a panel that floats over the board, and keeps its place as the board resizes."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QFrame, QWidget

from battleboard.qt import theme


class FloatingPanel(QFrame):
    def __init__(self, board: QWidget, widest: int, down: float) -> None:
        """Create the panel. `down` is 0 for the top of the board, and 1 for the bottom."""
        super().__init__(board)
        self.setProperty("role", "plate")
        self._board, self._widest, self._down = board, widest, down
        board.installEventFilter(self)
        self.hide()

    def settle(self) -> None:
        room = self._board.rect().adjusted(theme.GAP, theme.GAP, -theme.GAP, -theme.GAP)
        self.ensurePolished()
        if layout := self.layout():
            layout.activate()
        width = min(self._widest, room.width())
        height = self.heightForWidth(width) if self.hasHeightForWidth() else self.sizeHint().height()
        top = room.top() + max(0, round((room.height() - height) * self._down))
        self.setGeometry(room.center().x() - width // 2, top, width, height)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.settle()
        return False
