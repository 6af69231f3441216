"""Caches map pictures and portraits, which are decoded once, off the GUI thread, at several scales."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QImage

from battleboard.errors import BadInput
from battleboard.qt.painting.picture_decoding import decode_levels, warm_up_decoder
from battleboard.worker import Job

_BUDGET = 420 * 1024 * 1024
"""Above this many bytes, the maps that were drawn longest ago are evicted."""
_SMALL = 8 * 1024 * 1024
_POLL_MILLISECONDS = 15


class PictureCache(QObject):
    ready = Signal(str)
    busy = Signal(bool)
    failed = Signal(str, str)
    """Carries the digest of a picture that cannot be shown, and the reason."""

    def __init__(
        self, fetch: Callable[[str], bytes | None], parent: QObject | None = None, *, background: bool = True
    ) -> None:
        super().__init__(parent)
        self._fetch = fetch
        self._background = background
        self._levels: dict[str, list[QImage]] = {}
        self._pending: dict[str, Job[list[QImage]]] = {}
        self.faults: dict[str, str] = {}
        # Polled, so that the worker touches no Qt object.
        self._poll = QTimer(self, interval=_POLL_MILLISECONDS)
        self._poll.timeout.connect(self._collect)

    def whole(self, digest: str, longest: float) -> QImage | None:
        """Return the smallest copy whose longer side reaches `longest`, or else the largest. Return None
        until it is decoded.
        """
        if digest not in self._levels and digest not in self._pending and digest not in self.faults:
            self._start(digest)
        levels = self._levels.pop(digest, None)
        if levels is None:
            return None
        self._levels[digest] = levels
        return next((each for each in levels[::-1] if max(each.width(), each.height()) >= longest), levels[0])

    @property
    def decoding(self) -> bool:
        return bool(self._pending)

    def wait(self) -> None:
        for job in self._pending.values():
            job.wait()
        self._collect()

    def clear(self) -> None:
        for digest, job in list(self._pending.items()):
            job.cancel()
            self._stop_waiting_for(digest)
        self._levels.clear()
        self.faults.clear()

    def _start(self, digest: str) -> None:
        try:
            data = self._fetch(digest)
            if data is None:
                raise BadInput("it is missing from the battle")
            if not self._background:
                self._keep(digest, decode_levels(data))
                return
        except BadInput as error:
            self._fail(digest, error)
            return
        warm_up_decoder()
        self._pending[digest] = Job(lambda: decode_levels(data))
        if len(self._pending) == 1:
            self._poll.start()
            self.busy.emit(True)

    def _stop_waiting_for(self, digest: str) -> None:
        del self._pending[digest]
        if not self._pending:
            self._poll.stop()
            self.busy.emit(False)

    def _collect(self) -> None:
        for digest, job in [(digest, job) for digest, job in self._pending.items() if job.done]:
            self._stop_waiting_for(digest)
            if job.stopped:
                continue
            try:
                self._keep(digest, job.result())
            except BadInput as error:
                self._fail(digest, error)
            else:
                self.ready.emit(digest)

    def _keep(self, digest: str, levels: list[QImage]) -> None:
        self._levels[digest] = levels
        sizes = {key: sum(level.sizeInBytes() for level in kept) for key, kept in self._levels.items()}
        # The last two are kept, because the GM's map and the players' map would otherwise keep evicting each
        # other.
        for old in [key for key, size in sizes.items() if size > _SMALL][:-2]:
            if sum(sizes.values()) > _BUDGET:
                del self._levels[old], sizes[old]

    def _fail(self, digest: str, error: BadInput) -> None:
        self.faults[digest] = f"A picture cannot be shown: {error}."
        self.failed.emit(digest, self.faults[digest])
