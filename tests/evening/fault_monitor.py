"""What would spoil an evening: errors and warnings of every kind, and anything that keeps growing."""

import gc
import logging
import sys
import threading
import traceback
import warnings
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from battleboard.qt.garbage_collection import release_free_memory

_ABOUT_THE_PLATFORM = "This plugin does not support"
_STATUS = Path("/proc/self/status")


class Faults(logging.Handler):
    """Takes over the process's hooks, so it belongs in a process of its own."""

    def __init__(self):
        super().__init__(logging.WARNING)
        self.found = set()
        self.doing = "starting"
        logging.getLogger().addHandler(self)
        warnings.simplefilter("always")
        logging.captureWarnings(True)
        qInstallMessageHandler(self._from_qt)
        sys.excepthook = lambda kind, error, trace: self.raised(error)
        sys.unraisablehook = threading.excepthook = lambda hook: self.raised(hook.exc_value)

    def add(self, text):
        if text not in self.found:
            self.found.add(text)
            print(f"Fault at {self.doing}:\n{text}", flush=True)

    def raised(self, error):
        self.add("".join(traceback.format_exception(error, limit=-8)))

    def emit(self, record):
        self.add(self.format(record))

    def _from_qt(self, kind, context, message):
        quiet = kind in (QtMsgType.QtDebugMsg, QtMsgType.QtInfoMsg)
        if not quiet and not message.startswith(_ABOUT_THE_PLATFORM):
            self.add(f"Qt: {message}\n{''.join(traceback.format_stack(limit=4)[:-1])}")


class ResourceCounts(NamedTuple):
    megabytes: int
    """Resident, less what the program gives back each minute. It is 0 where the system does not say."""
    python_objects: int
    widgets: int
    qobjects: int
    timers: int


SLACK = ResourceCounts(megabytes=60, python_objects=40_000, widgets=120, qobjects=250, timers=6)
"""Room for caches that are still filling, and for the sheet's groups, which come and go."""
EARLY_SLACK = ResourceCounts(megabytes=200, python_objects=80_000, widgets=400, qobjects=900, timers=12)
"""In a short evening, whole panels are still being made as they are first seen."""


def count_resources(*roots):
    gc.collect()
    release_free_memory()
    application = QApplication.instance()
    roots = [application, *roots, *(each for each in application.topLevelWidgets() if each.parent() is None)]
    objects = [each for root in roots for each in root.findChildren(QObject)]
    lines = _STATUS.read_text(encoding="utf-8").splitlines() if _STATUS.exists() else []
    return ResourceCounts(
        sum(int(line.split()[1]) // 1024 for line in lines if line.startswith("VmRSS")),
        len(gc.get_objects()),
        len(application.allWidgets()),
        len(objects),
        sum(isinstance(each, QTimer) for each in objects),
    )


def growth(counts, allowed=SLACK):
    """Whatever ends well above the most that it reached in the first half."""
    early = map(max, zip(*counts[: len(counts) // 2 + 1], strict=True))
    return [
        f"{name} grew from {before} to {after} in the second half"
        for name, before, after, slack in zip(ResourceCounts._fields, early, counts[-1], allowed, strict=True)
        if after > before + slack
    ]
