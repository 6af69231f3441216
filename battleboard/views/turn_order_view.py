"""The turn order as it is to be listed, in plain values that hold no reference to the battle."""

from typing import Literal

from msgspec import Struct

from battleboard.views.board_view import TokenView

TurnStatus = Literal["now", "ready", "waiting", "done"]
"""A "ready" creature shares the turn with the one that is acting "now"."""
TrackSpell = Literal["", "gathering", "due", "lost"]
"""A spell gathers through the boxes before the one in which it is due, or would have been if it is lost."""


class TurnOrderRow(Struct, frozen=True):
    """A row for one creature, for several of one kind, or, with no token, for a heading."""

    name: str
    token: TokenView | None = None
    ids: tuple[int, ...] = ()
    turn: TurnStatus = "waiting"
    label: str = ""
    """This is the label of the row's slot, such as an initiative total."""
    status: str = ""
    health: tuple[float, ...] = ()
    """This is the health of each creature in the row, from 0 to 1."""
    hit_points: str = ""
    conditions: tuple[str, ...] = ()
    out: bool = False
    hidden: bool = False
    fold: str = ""
    """This is the key by which to ask for a folded row to be opened."""
    opened: bool = False
    inner: bool = False
    """The row is listed under an opened group."""
    seated: bool = False
    """The row is a hero's, and can be dragged to another seat."""


class TrackBox(Struct, frozen=True):
    name: str
    ids: tuple[int, ...]
    names: tuple[str, ...]
    sides: tuple[str, ...]
    turn: TurnStatus
    spell: TrackSpell = ""


class TurnOrderView(Struct, frozen=True):
    round: int = 0
    """The round is 0 when there is no fight."""
    clock: str = ""
    rows: tuple[TurnOrderRow, ...] = ()
    track: tuple[TrackBox, ...] = ()
