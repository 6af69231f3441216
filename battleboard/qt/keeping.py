"""Backups while a battle is open: soon after opening it, every few minutes of play, and on closing."""

from pathlib import Path
from threading import Thread

from PySide6.QtCore import QObject, QTimer

from battleboard.qt.controller import RulesController
from battleboard.storage import backups

_FIRST_MILLISECONDS = 20_000
_EVERY_MILLISECONDS = 300_000


class Keeper(QObject):
    def __init__(self, controller: RulesController) -> None:
        super().__init__(controller)
        self._controller = controller
        self._path: Path | None = None
        self._thread: Thread | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self.back_up)
        controller.file_changed.connect(self._follow)

    def back_up(self) -> None:
        if self._path is not None and backups.is_due(self._path):
            self.wait()
            self._thread = Thread(target=backups.make, args=(self._path,))
            self._thread.start()
        self._timer.setInterval(_EVERY_MILLISECONDS)

    def wait(self) -> None:
        if self._thread is not None:
            self._thread.join()

    def _follow(self) -> None:
        game = self._controller.game
        if (path := game.file.path if game else None) != self._path:
            self.back_up()
            self._path = path
            self._timer.start(_FIRST_MILLISECONDS)
