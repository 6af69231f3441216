"""The result of a command: a step, and its lines for the log."""

from typing import Literal

from msgspec import Struct

from battleboard.core.battle import Battle
from battleboard.core.table_record import NOTHING_RECORDED, TableRecord

Tone = Literal["plain", "hit", "miss", "fall", "heading", "note", "quiet"]


class LogLine(Struct, frozen=True, omit_defaults=True):
    """One sentence of the log with its sums (C10). The players' wording is fixed when it is written."""

    text: str
    sums: tuple[str, ...] = ()
    tone: Tone = "plain"
    player_text: str = ""
    player_sums: tuple[str, ...] = ()


class Step(Struct, frozen=True):
    label: str
    battle: Battle
    lines: tuple[LogLine, ...] = ()
    freezes: bool = False
    """The players' screen is not updated until the GM accepts this step (D16)."""
    record: TableRecord = NOTHING_RECORDED
