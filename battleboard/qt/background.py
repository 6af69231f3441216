"""Slow work on another thread, so that the window never freezes."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import Any

from PySide6.QtCore import QObject, QTimer

from battleboard.qt.painting.decoding import rehearse

_POLL_MILLISECONDS = 15


class Background(QObject):
    """One job at a time: starting another, or cancelling, means that the last one's result is never used."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._job: tuple[Future[Any], Callable[[Future[Any]], None]] | None = None
        # Polled, so that the thread touches no Qt object and may outlive the window.
        self._poll = QTimer(self, interval=_POLL_MILLISECONDS)
        self._poll.timeout.connect(self._deliver)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(self, work: Callable[[], object], then: Callable[[Future[Any]], None]) -> None:
        future: Future[Any] = Future()

        def run() -> None:
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

        def begin() -> None:
            if self._job is job:
                rehearse()  # The work may decode a picture.
                Thread(target=run, daemon=True).start()
                self._poll.start()

        job = self._job = future, then
        # The window first shows that it is waiting, which it would be slow to do with the work under way.
        QTimer.singleShot(_POLL_MILLISECONDS, self, begin)

    def cancel(self) -> None:
        self._job = None
        self._poll.stop()

    def _deliver(self) -> None:
        if self._job is not None and self._job[0].done():
            future, then = self._job
            self.cancel()
            then(future)
