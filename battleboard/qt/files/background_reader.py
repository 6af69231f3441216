"""Reads files without freezing the window."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from battleboard.formats.encounter.reader import Encounter
from battleboard.formats.maps.imported_map import ImportedMap
from battleboard.qt.background import Background
from battleboard.qt.controller import RulesController
from battleboard.qt.notice import Notice
from battleboard.views.cache_warming import warm_battle, warm_terrain
from battleboard.worker import Job

QUICK_BYTES = 20_000
ReadResult = Callable[[], object]
"""This function returns what was read, or raises the error that reading raised."""


class BackgroundReader(QObject):
    """Runs a slow read on the worker thread, with its light and sight, and lets the user cancel it."""

    cancelled = Signal()

    def __init__(self, controller: RulesController, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self._background = Background(self)

    @property
    def busy(self) -> bool:
        return self._background.busy

    def start(self, name: str, work: ReadResult, use: Callable[[ReadResult], None], quick: bool) -> None:
        def finish(job: Job[Any]) -> None:
            self._controller.notice_posted.emit(Notice(""))
            use(job.result)

        if quick:
            use(work)
        else:
            self._controller.notice_posted.emit(
                Notice(f"Reading {name}…", (("Cancel", self.cancel),), busy=True)
            )
            self._background.start(lambda: _with_sight_prepared(work()), finish)

    def cancel(self) -> None:
        self._background.cancel()
        self.cancelled.emit()


def is_quick(path: Path) -> bool:
    """Return whether a file can be read on the GUI thread. A small encounter may name a very large
    picture.
    """
    try:
        return not path.is_file() or (
            path.stat().st_size <= QUICK_BYTES and b"file" not in path.read_bytes().lower()
        )
    except OSError:
        return True


def _with_sight_prepared(found: object) -> object:
    if isinstance(found, Encounter):
        warm_battle(found.battle)
    elif isinstance(found, ImportedMap):
        warm_terrain(found.terrain)
    return found
