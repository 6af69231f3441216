"""Schedules backups of the open battle, and checks that its file still exists."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from battleboard import paths
from battleboard.qt.controller import RulesController
from battleboard.qt.notice import Notice
from battleboard.storage import backups
from battleboard.worker import Job

_CHECK_MILLISECONDS = 3_000
_FIRST_MILLISECONDS = 20_000
_EVERY_MILLISECONDS = 300_000


class BackupScheduler(QObject):
    def __init__(self, controller: RulesController) -> None:
        super().__init__(controller)
        self._controller = controller
        self._path: Path | None = None
        self._jobs: list[Job[object]] = []
        self._timer = QTimer(self)
        self._timer.timeout.connect(self.back_up)
        self._failed: Path | None = None
        self._warned: Path | None = None
        self._checking = QTimer(self, interval=_CHECK_MILLISECONDS)
        self._checking.timeout.connect(self.check)
        controller.file_changed.connect(self._follow)

    def check(self) -> None:
        self._controller.check_file()
        while self._jobs and self._jobs[0].done:
            self._jobs.pop(0).result()  # This raises any error that nobody expected.
        if self._failed == self._path != self._warned and self._path is not None:
            self._warned = self._path
            text = f"No backup could be made in {paths.home()}. Its disk may be full, or the battle damaged."
            self._controller.notice_posted.emit(Notice(text, alarm=True))

    def back_up(self) -> None:
        """Make a backup if one is due. This runs soon after opening, every few minutes, and on closing."""
        if self._path is not None and backups.is_due(self._path):
            self._jobs.append(Job(partial(self._copy, self._path), must_finish=True))
        self._timer.setInterval(_EVERY_MILLISECONDS)

    def _copy(self, path: Path) -> None:
        if backups.make(path) is None:
            self._failed = path

    def _follow(self) -> None:
        game = self._controller.game
        if (path := game.file.path if game else None) != self._path:
            self.back_up()
            self._path = path
            if path is None:
                self._timer.stop()
                self._checking.stop()
            else:
                self._jobs.append(Job(partial(backups.inherit, path), must_finish=True))
                self._timer.start(_FIRST_MILLISECONDS)
                self._checking.start()
