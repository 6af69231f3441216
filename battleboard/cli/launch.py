"""From the command line to the window."""

import gc
import os
import sys
from pathlib import Path
from typing import NoReturn

_NAMES_A_DISPLAY = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def has_display() -> bool:
    """Without one Qt would abort, with a page about plugins."""
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, _NAMES_A_DISPLAY))


def exists(file: Path | str) -> bool:
    return os.path.exists(file)  # noqa: PTH110  (Path.exists raises on a long name)


def open_window(file: Path | None) -> NoReturn:
    gc.disable()  # Starting makes many objects and no rubbish. The window's Collector takes over.
    from battleboard.qt.app import run

    sys.exit(run(file))
