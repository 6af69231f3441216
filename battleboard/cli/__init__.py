"""The command line."""

import io
import sys
from pathlib import Path

from battleboard.cli.launch import exists, has_display, open_window


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write to a file or a pipe in a code page that lacks most alphabets.
            encoding = "utf-8" if sys.platform == "win32" else None
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    # A launch from the desktop has nothing for Click to parse, and need not wait for it.
    match sys.argv[1:]:
        case [] if has_display():
            open_window(None)
        case [name] if has_display() and _can_only_be_a_file(name):
            open_window(Path(name))
        case _:
            from battleboard.cli.commands import battleboard

            battleboard.main(prog_name="battleboard", windows_expand_args=False)


def _can_only_be_a_file(name: str) -> bool:
    """Return whether an argument is an existing file with a full stop in it, which no command has."""
    return "." in name and not name.startswith("-") and exists(name)
