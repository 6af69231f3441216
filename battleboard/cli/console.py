"""Printing for the commands. Results go to standard output, and everything else to standard error."""

import errno
import json
import os
import re
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path

import click

# Click does not check the path, because reading the file gives a better error message.
FILE = click.Path(readable=False, path_type=Path)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for a program to read.")

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def say(text: str = "") -> None:
    try:
        click.echo(_CONTROL.sub(" ", text))
    except OSError as error:
        # Nothing more can be written, not even as Python closes. Windows calls a closed pipe EINVAL.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            warn(f"Error: the result cannot be written ({error.strerror})")
        sys.exit(1)


def say_json(value: object) -> None:
    """Print JSON on one line, in ASCII, which every console can show."""
    say(json.dumps(value))


def say_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        say("  ".join(cell + " " * (w - _width(cell)) for cell, w in zip(row, widths, strict=True)).rstrip())


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text if not unicodedata.combining(c))


def warn(text: str) -> None:
    click.echo(_CONTROL.sub(" ", text.replace("\n", " ")), err=True)


def warn_of(warnings: Iterable[str]) -> None:
    for warning in warnings:
        warn(f"Warning: {warning}")
