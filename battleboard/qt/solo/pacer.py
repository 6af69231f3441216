"""Plays what is due by itself, slowly enough to follow."""

from PySide6.QtCore import QElapsedTimer, QObject, QTimer

from battleboard.qt.controller import RulesController
from battleboard.solo.proceeding import Proceed, automatic

_BEAT_MS = 330
_PATIENCE_MS = 1300
"""After this long the rest go at once, so that however many there are it is over inside two seconds."""


class Pacer(QObject):
    """It follows a new step or an opened file. It never follows an undo, which it would at once redo."""

    def __init__(self, controller: RulesController, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self._fresh = True
        self._waited = QElapsedTimer()
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._proceed)
        controller.opened.connect(self._arm)
        controller.stepped.connect(self._arm)
        controller.changed.connect(self._follow)

    def _arm(self) -> None:
        self._fresh = True

    def _follow(self) -> None:
        position, fresh, self._fresh = self._controller.position, self._fresh, False
        self._timer.stop()
        if position is None or not fresh or not self._controller.proceeding:
            self._waited.invalidate()
            return
        if not self._waited.isValid():
            self._waited.start()
        watched = any(map(position.party_sees, automatic(position)[:1]))
        just_won = position.fight is None and position.battle.run and position.battle.run.phase == "fighting"
        self._timer.start(_BEAT_MS if watched or just_won else 0)

    def _proceed(self) -> None:
        if self._controller.pending is None:
            self._controller.submit(Proceed(hurry=self._waited.hasExpired(_PATIENCE_MS)))
        if self._controller.pending is not None:
            self._waited.invalidate()
