"""What a step leaves behind."""

from typing import Literal

from msgspec import Struct

from battleboard.core.battle import Battle
from battleboard.core.table_record import NOTHING_RECORDED, TableRecord

Tone = Literal["plain", "hit", "miss", "fall", "heading", "note", "quiet"]


class LogLine(Struct, frozen=True, omit_defaults=True):
    """One plain sentence with its sums (C10). What the players read is fixed when it happens."""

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
    """The players' screen holds still until the GM lets this stand (D16)."""
    record: TableRecord = NOTHING_RECORDED
