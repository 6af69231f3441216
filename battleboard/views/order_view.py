"""The turn order as it is to be listed. Plain values, which know nothing of the battle."""

from typing import Literal

from msgspec import Struct

from battleboard.views.board import TokenView

Turn = Literal["now", "ready", "waiting", "done"]
"""Those who are ready share the turn with the one whose turn it is now."""


class OrderRow(Struct, frozen=True):
    """A creature, several alike, or (with no token) a heading."""

    name: str
    token: TokenView | None = None
    ids: tuple[int, ...] = ()
    turn: Turn = "waiting"
    label: str = ""
    """Its slot's: an initiative total, say."""
    status: str = ""
    health: tuple[float, ...] = ()
    """For each of them, from 0 to 1."""
    hit_points: str = ""
    conditions: tuple[str, ...] = ()
    out: bool = False
    hidden: bool = False
    fold: str = ""
    """What to ask for, to have a row of several opened."""
    opened: bool = False
    inner: bool = False
    """It stands under an opened row."""
    seated: bool = False
    """A hero, who can be dragged to another seat."""


class TrackBox(Struct, frozen=True):
    name: str
    ids: tuple[int, ...]
    names: tuple[str, ...]
    sides: tuple[str, ...]
    turn: Turn


class OrderView(Struct, frozen=True):
    round: int = 0
    """0 where there is no fight."""
    clock: str = ""
    rows: tuple[OrderRow, ...] = ()
    track: tuple[TrackBox, ...] = ()
