"""In hand while the board shows an earlier step, when nothing can be changed."""

from collections.abc import Sequence

from PySide6.QtCore import Qt

from battleboard.qt.tools.controls import Button, Control, Words
from battleboard.qt.tools.tool import Pointer, Tool


class PastTool(Tool):
    help = "This is the board as it was, and it cannot be changed. Esc returns to now"
    changes_battle = False

    def cursor(self) -> Qt.CursorShape:
        return Qt.CursorShape.ForbiddenCursor

    def click(self, pointer: Pointer) -> None:
        self.controller.refuse(self.help)

    def drop(self, trail: Sequence[Pointer]) -> None:
        self.controller.refuse(self.help)

    def controls(self) -> list[Control]:
        return [
            Words("You are looking at an earlier step. Nothing can be changed.", "accent"),
            Button("Back to now", "history", lambda: self.controller.revisit(None)),
        ]
