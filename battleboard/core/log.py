"""A line of the log."""

from typing import Literal

from msgspec import Struct

Tone = Literal["plain", "hit", "miss", "fall", "heading", "note", "quiet"]


class LogLine(Struct, frozen=True, omit_defaults=True):
    """One sentence of the log with its sums (C10). The players' wording is fixed when it is written."""

    text: str
    sums: tuple[str, ...] = ()
    tone: Tone = "plain"
    player_text: str = ""
    player_sums: tuple[str, ...] = ()
    rolls: tuple[int, ...] = ()
    """These are the places of its dice among the rolls of its step."""
    retells: int = 0
    """On a correction's line, this is the earlier step that the line tells afresh."""
