"""Collects a change of hit points as it is typed on the board, such as `-6` or `+3`."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from battleboard.core.commands.creatures import AdjustHealth
from battleboard.qt import theme
from battleboard.qt.painting.overlay import ToolOverlay
from battleboard.qt.tools.hit_testing import HitTester
from battleboard.qt.tools.previews import above

SIGNS = {"-": -1, "−": -1, "+": 1, "=": 1}
"""`=` counts as `+`, because many keyboards have them on the same key."""
_MOST_DIGITS = 5


class HitPointEntry:
    def __init__(self, who: tuple[int, ...], sign: int) -> None:
        self.who, self._sign, self._digits = who, sign, ""

    def take(self, event: QKeyEvent) -> None:
        text = event.text()
        if event.key() == Qt.Key.Key_Backspace:
            self._digits = self._digits[:-1]
        elif text in SIGNS:
            self._sign = SIGNS[text]
        elif text.isdecimal() and len(self._digits) < _MOST_DIGITS:
            self._digits += text

    def command(self) -> AdjustHealth | None:
        amount = int(self._digits or 0)
        return AdjustHealth(self.who, self._sign * amount) if amount else None

    def paint(self, overlay: ToolOverlay, shown: HitTester) -> None:
        sign, colour = ("+", theme.GOOD) if self._sign > 0 else ("−", theme.DANGER)
        for who, token in shown.tokens().items():
            if who in self.who:
                overlay.tag(above(token.at, token.size), f"{sign}{self._digits or '…'}", colour=colour)
