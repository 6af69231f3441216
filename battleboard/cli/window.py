"""The `battleboard [FILE]` command, which opens the window."""

from pathlib import Path

import click

from battleboard.cli.console import FILE
from battleboard.cli.launch import exists, has_display, open_window
from battleboard.errors import BadInput


@click.command()
@click.argument("file", type=FILE, required=False)
def window(file: Path | None) -> None:
    """Open the window, with FILE if you name one."""
    if file is not None and not exists(file):
        raise BadInput(f"{file}: there is no such file")
    if not has_display():
        raise BadInput(
            "there is no display to open the board on (DISPLAY and WAYLAND_DISPLAY are not set); "
            "the commands in `battleboard --help` need none"
        )
    open_window(file)
