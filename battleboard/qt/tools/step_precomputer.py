"""Computes a move or a door's opening while the pointer rests on it, so that the click is quick."""

from contextlib import suppress

from PySide6.QtCore import QObject, QTimer

from battleboard.core.command import Command
from battleboard.core.step import Step
from battleboard.errors import BadInput
from battleboard.qt.controller import RulesController
from battleboard.views.cache_warming import is_big, warm_views

_REST_MILLISECONDS = 40


class StepPrecomputer(QObject):
    """Fills caches without saving or showing anything. It skips small maps, which are quick enough anyway."""

    def __init__(self, controller: RulesController, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self._command: Command | None = None
        self._rest = QTimer(self, singleShot=True, interval=_REST_MILLISECONDS)
        self._rest.timeout.connect(self._precompute)
        controller.changed.connect(self._rest.stop)

    def expect(self, command: Command | None) -> None:
        map_state, self._command = self._controller.map_state, command
        if command is not None and map_state is not None and is_big(map_state.terrain):
            self._rest.start()

    def _precompute(self) -> None:
        if self._command is not None and (game := self._controller.game) is not None:
            with suppress(BadInput):
                if isinstance(step := game.rehearse(self._command), Step):
                    board = warm_views(step.battle)
                    if not self._controller.policy.hides_secrets:
                        self._controller.ui_state.next_board_predicted.emit(board)
