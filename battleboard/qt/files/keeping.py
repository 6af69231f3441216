"""Watching over the open battle: that its file is still there, and that it has backups."""

from pathlib import Path
from threading import Thread

from PySide6.QtCore import QObject, QTimer

from battleboard import paths
from battleboard.qt.controller import RulesController
from battleboard.qt.notice import Notice
from battleboard.storage import backups

_CHECK_MILLISECONDS = 3_000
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
        self._failed: Path | None = None
        self._warned: Path | None = None
        self._checking = QTimer(self, interval=_CHECK_MILLISECONDS)
        self._checking.timeout.connect(self.check)
        controller.file_changed.connect(self._follow)

    def check(self) -> None:
        self._controller.check_file()
        if self._failed == self._path != self._warned and self._path is not None:
            self._warned = self._path
            text = f"No backup could be made in {paths.home()}. Its disk may be full, or the battle damaged."
            self._controller.noticed.emit(Notice(text, alarm=True))

    def back_up(self) -> None:
        """Soon after opening, every few minutes of play, and on closing."""
        if self._path is not None and backups.is_due(self._path):
            self.wait()
            self._thread = Thread(target=self._copy, args=(self._path,))
            self._thread.start()
        self._timer.setInterval(_EVERY_MILLISECONDS)

    def wait(self) -> None:
        if self._thread is not None:
            self._thread.join()

    def _copy(self, path: Path) -> None:
        if backups.make(path) is None:
            self._failed = path

    def _inherit(self, path: Path, backing_up: Thread | None) -> None:
        if backing_up is not None:
            backing_up.join()
        backups.inherit(path)

    def _follow(self) -> None:
        game = self._controller.game
        if (path := game.file.path if game else None) != self._path:
            self.back_up()
            self._path = path
            if path is None:
                self._timer.stop()
                self._checking.stop()
            else:
                self._thread = Thread(target=self._inherit, args=(path, self._thread))
                self._thread.start()
                self._timer.start(_FIRST_MILLISECONDS)
                self._checking.start()
