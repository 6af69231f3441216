"""The `battleboard render` command, which draws a map as a PNG picture."""

from pathlib import Path
from typing import Literal

import click

from battleboard.cli.console import FILE, warn_of
from battleboard.errors import BadInput


@click.command(short_help="Draw the map as a PNG picture.")
@click.argument("file", type=FILE)
@click.option(
    "--view", type=click.Choice(["gm", "player"], case_sensitive=False), required=True, help="Whose."
)
@click.option(
    "--square",
    metavar="PIXELS",
    type=click.IntRange(min=1),
    default=70,
    show_default=True,
    help="The side of one square.",
)
@click.option("-o", "--out", metavar="OUT.png", type=FILE, required=True, help="The picture to write.")
def render(file: Path, view: Literal["gm", "player"], square: int, out: Path) -> None:
    """Draw the whole map of a battle, encounter or map file, as the GM or the players see it."""
    from battleboard.cli.loading import load_with_grid
    from battleboard.formats.file_writing import PNG, check_replaceable
    from battleboard.formats.text import tracking_sources

    with tracking_sources() as sources:
        contents = load_with_grid(file)
    if contents.battle is None:
        raise BadInput(f"{file}: this holds creatures, and no map to draw")
    check_replaceable(out, PNG, [file, *sources.paths])
    from battleboard.qt.render import render_png

    render_png(contents.battle, contents.picture, view, square, out)
    warn_of(contents.warnings)
