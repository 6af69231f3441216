"""`battleboard [FILE]`."""

import gc
import os
import sys
from pathlib import Path

import click

from battleboard.cli.console import FILE
from battleboard.errors import BadInput

_NAMES_A_DISPLAY = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


@click.command()
@click.argument("file", type=FILE, required=False)
def window(file: Path | None) -> None:
    """Open the window, with FILE if you name one."""
    if file is not None and not os.path.exists(file):  # noqa: PTH110  (Path.exists raises on a long name)
        raise BadInput(f"{file}: there is no such file")
    # Qt would abort, with a page about plugins.
    if sys.platform not in ("win32", "darwin") and not any(map(os.environ.get, _NAMES_A_DISPLAY)):
        raise BadInput(
            "there is no display to open the board on (DISPLAY and WAYLAND_DISPLAY are not set); "
            "the commands in `battleboard --help` need none"
        )
    gc.disable()  # Starting makes many objects and no rubbish. The window's Collector takes over.
    from battleboard.qt.app import run

    sys.exit(run(file))
