"""Runs garbage collection on the GUI thread. By default Python collects on whichever thread is allocating,
and destroying a Qt object on another thread can crash the program.
"""

import ctypes
import gc
import sys

from PySide6.QtCore import QObject, QTimer

_COLLECT_MILLISECONDS, _RELEASE_MILLISECONDS = 1000, 60_000


class GarbageCollector(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        gc.disable()
        gc.freeze()  # Objects made so far are never scanned, which keeps each collection short.
        for every, work in (
            (_COLLECT_MILLISECONDS, collect_due_generations),
            (_RELEASE_MILLISECONDS, release_free_memory),
        ):
            timer = QTimer(self, interval=every)
            timer.timeout.connect(work)
            timer.start()


def collect_due_generations() -> None:
    due = [count > most for count, most in zip(gc.get_count(), gc.get_threshold(), strict=True)]
    if due[0]:
        gc.collect(2 if due[2] else int(due[1]))


def release_free_memory() -> None:
    """Ask glibc to return free memory. Otherwise it keeps the gaps left by tiles and lights, which add up
    over hours.
    """
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(ctypes.c_size_t(0))
