"""Working a move or a door out while the pointer rests on it, so that little is left for the click."""

from contextlib import suppress

from PySide6.QtCore import QObject, QTimer

from battleboard.core.command import Command
from battleboard.core.log import Step
from battleboard.errors import BadInput
from battleboard.qt.controller import RulesController
from battleboard.views.readying import is_big, ready_views

_REST_MILLISECONDS = 40


class Rehearsal(QObject):
    """Nothing is saved or shown: it only fills caches. A small map is quick enough without."""

    def __init__(self, controller: RulesController, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self._command: Command | None = None
        self._rest = QTimer(self, singleShot=True, interval=_REST_MILLISECONDS)
        self._rest.timeout.connect(self._rehearse)
        controller.changed.connect(self._rest.stop)

    def expect(self, command: Command | None) -> None:
        position, self._command = self._controller.position, command
        if command is not None and position is not None and is_big(position.terrain):
            self._rest.start()

    def _rehearse(self) -> None:
        if self._command is not None and (game := self._controller.game) is not None:
            with suppress(BadInput):
                if isinstance(step := game.rehearse(self._command), Step):
                    board = ready_views(step.battle)
                    if not self._controller.solo:
                        self._controller.focus.foresaw.emit(board)
