"""Lists the emblems, which are Battleboard's own glyphs for creatures."""

from functools import cache
from pathlib import Path

from battleboard.paths import resource

PREFIX = "emblem-"
"""This keeps an emblem's name apart from the Material Design icon of the same name, such as `bat`."""


def glyph_name(emblem: str) -> str:
    return PREFIX + emblem


@cache
def emblem_files() -> dict[str, Path]:
    """Return each emblem's picture by its glyph name. White is ink, grey is half ink, and black is clear."""
    return {glyph_name(file.stem): file for file in sorted(resource("emblems").glob("*.svg"))}
