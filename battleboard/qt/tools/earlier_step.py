"""Defines the tool that is active while the board shows an earlier step, and refuses every change."""

from collections.abc import Sequence

from PySide6.QtCore import Qt

from battleboard.qt.tools.controls import ButtonControl, LabelControl, ToolControl
from battleboard.qt.tools.tool import PointerState, Tool


class EarlierStepTool(Tool):
    help = "This is the board as it was, and it cannot be changed. Esc returns to now"
    changes_battle = False

    def cursor(self) -> Qt.CursorShape:
        return Qt.CursorShape.ForbiddenCursor

    def click(self, pointer: PointerState) -> None:
        self.controller.refuse(self.help)

    def drop(self, trail: Sequence[PointerState]) -> None:
        self.controller.refuse(self.help)

    def controls(self) -> list[ToolControl]:
        return [
            LabelControl("You are looking at an earlier step. Nothing can be changed.", "accent"),
            ButtonControl("Back to now", "history", lambda: self.controller.view_step(None)),
        ]
