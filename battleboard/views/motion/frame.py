"""One moment of motion, as it is to be painted."""

from typing import TYPE_CHECKING

from msgspec import Struct

from battleboard.space.grid import Point
from battleboard.views.board_view import BoardView, TokenView

if TYPE_CHECKING:
    from battleboard.views.motion.effects import Effect, Mark


class MovingToken(Struct, frozen=True):
    token: TokenView
    centre: Point
    opacity: float = 1.0


class Frame(Struct, frozen=True):
    board: BoardView
    """This holds the ground and the light of the moment, and the tokens that take no part."""
    tokens: tuple[MovingToken, ...] = ()
    effects: "tuple[tuple[Effect, float], ...]" = ()
    """Each effect has its progress, from 0 to 1."""
    marks: "tuple[Mark, ...]" = ()
