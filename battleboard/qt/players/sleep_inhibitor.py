"""Keeps the displays from sleeping while nobody touches the laptop."""

import logging
import threading


class SleepInhibitor:
    def __init__(self) -> None:
        self._release: threading.Event | None = None

    def keep(self, wanted: bool) -> None:
        if wanted and self._release is None:
            self._release = threading.Event()
            threading.Thread(target=_hold, args=(self._release,), name="awake", daemon=True).start()
        elif not wanted and self._release is not None:
            self._release.set()
            self._release = None


def _hold(release: threading.Event) -> None:
    """Block sleep until `release` is set. This has its own thread, because the import and the desktop can
    both be slow.
    """
    try:
        from wakepy import keep

        with keep.presenting(on_fail="pass"):
            release.wait()
    except Exception as error:
        logging.getLogger(__name__).info("The display may sleep: %s", error)
