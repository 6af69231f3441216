"""Python's search for rubbish, kept on the window's thread.

Left alone it runs on whichever thread is allocating, and a Qt object destroyed there can crash the program.
"""

import gc

from PySide6.QtCore import QObject, QTimer

_EVERY_MILLISECONDS = 1000


class Collector(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        gc.disable()
        gc.freeze()  # What has been made so far is never searched, which keeps each search short.
        timer = QTimer(self, interval=_EVERY_MILLISECONDS)
        timer.timeout.connect(collect_what_is_due)
        timer.start()


def collect_what_is_due() -> None:
    due = [count > most for count, most in zip(gc.get_count(), gc.get_threshold(), strict=True)]
    if due[0]:
        gc.collect(2 if due[2] else int(due[1]))
