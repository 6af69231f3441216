"""Opening the window from the command line."""

import gc
import os
import sys
from pathlib import Path
from typing import NoReturn

_NAMES_A_DISPLAY = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def has_display() -> bool:
    """Return whether there is a display. Without one, Qt would abort with a long message about plugins."""
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, _NAMES_A_DISPLAY))


def exists(file: Path | str) -> bool:
    return os.path.exists(file)  # noqa: PTH110  (Path.exists raises on a long name)


def open_window(file: Path | None) -> NoReturn:
    gc.disable()  # Starting makes many objects and no garbage. The window runs collections itself.
    from battleboard.qt.app import run

    sys.exit(run(file))
