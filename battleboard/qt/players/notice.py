"""What the GM must know about the players' screen, on a card over the board that waits for no answer."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QMainWindow

from battleboard.qt import plain, theme

if TYPE_CHECKING:
    from battleboard.qt.players.projection import Projection

Reply = tuple[str, Callable[[], None]]
_WIDEST = 720


class Notice(QFrame):
    def __init__(self, projection: "Projection") -> None:
        super().__init__(projection.main_window)
        self._projection = projection
        self._replies: list[Reply] = []
        self.setProperty("role", "alarm")
        self.setAccessibleName("Notice about the players' screen")
        self.words = plain.label(wrap=True)
        self.buttons = [plain.button("", "primary"), plain.button("")]
        row = QHBoxLayout(self)
        row.setContentsMargins(12, theme.GAP, theme.GAP, theme.GAP)
        row.addWidget(self.words, 1)
        for index, button in enumerate(self.buttons):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.clicked.connect(lambda _=False, index=index: self._replies[index][1]())
            row.addWidget(button)
        self.hide()
        projection.changed.connect(self._refresh)
        projection.main_window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest) and not self.isHidden():
            self._place()
        return False

    def _news(self) -> tuple[str, list[Reply]]:
        projection = self._projection
        close: Reply = ("Close it", projection.close)
        if projection.held is not None:
            text = "The players have not seen that. Their screen is frozen until you let it stand or undo it."
            return text, [("Let it stand", projection.toggle_freeze), ("Undo it", projection.undo_held)]
        if projection.broken:
            text = "The players' screen could not be drawn, so the curtain has fallen. The battle is safe."
            return text, [("Try again", projection.toggle_curtain), close]
        if projection.maybe_mirrored:
            text = "There is only one display. A projector may be mirroring this window, secrets and all."
            return text, [("Player view here", projection.open_here), ("Dismiss", projection.dismiss_warning)]
        if projection.is_open and projection.placement.window is None:
            return "The players' display has gone. Their screen will come back with it.", [close]
        if projection.frozen:
            return "The players' screen is frozen.", [("Unfreeze", projection.toggle_freeze)]
        return "", []

    def _refresh(self) -> None:
        text, self._replies = self._news()
        if text != self.words.text():
            self.words.setText(text)
            for index, button in enumerate(self.buttons):
                button.setVisible(index < len(self._replies))
                if index < len(self._replies):
                    button.setText(self._replies[index][0])
            self._place()
            self.setVisible(bool(text))

    def _place(self) -> None:
        window = self._projection.main_window
        centre = window.centralWidget() if isinstance(window, QMainWindow) else None
        room = centre.geometry() if centre else window.rect()
        buttons = sum(button.sizeHint().width() + theme.GAP for button in self.buttons[: len(self._replies)])
        wanted = self.words.fontMetrics().horizontalAdvance(self.words.text()) + buttons + 4 * theme.GAP
        across = min(wanted, _WIDEST, room.width() - 2 * theme.GAP)
        self.setGeometry(
            room.center().x() - across // 2, room.top() + theme.GAP, across, self.heightForWidth(across)
        )
        self.raise_()
