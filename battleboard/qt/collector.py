"""Python's search for rubbish, kept on the window's thread.

Left alone it runs on whichever thread is allocating, and a Qt object destroyed there can crash the program.
"""

import ctypes
import gc
import sys

from PySide6.QtCore import QObject, QTimer

_SEARCH_MILLISECONDS, _GIVE_BACK_MILLISECONDS = 1000, 60_000


class Collector(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        gc.disable()
        gc.freeze()  # What has been made so far is never searched, which keeps each search short.
        for every, work in (
            (_SEARCH_MILLISECONDS, collect_what_is_due),
            (_GIVE_BACK_MILLISECONDS, give_back_memory),
        ):
            timer = QTimer(self, interval=every)
            timer.timeout.connect(work)
            timer.start()


def collect_what_is_due() -> None:
    due = [count > most for count, most in zip(gc.get_count(), gc.get_threshold(), strict=True)]
    if due[0]:
        gc.collect(2 if due[2] else int(due[1]))


def give_back_memory() -> None:
    """Unless asked, glibc keeps the holes that tiles and lights leave, which add up over an evening."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(ctypes.c_size_t(0))
