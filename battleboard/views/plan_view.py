"""A move, template or ruler that is being lined up, as the players see it. No field could hold a secret."""

from typing import Literal

from msgspec import Struct

from battleboard.space.grid import Point, Polygon, Square
from battleboard.views.board_view import TokenView


class RulerView(Struct, frozen=True):
    points: tuple[Point, ...]
    text: str


class MoveView(Struct, frozen=True):
    hero: TokenView
    near: frozenset[Square]
    """The hero could stop on these squares and still act."""
    far: frozenset[Square]
    path: tuple[Square, ...] = ()
    """This is empty if the party knows no way to the goal."""
    length: str = ""
    cost: Literal["part of the move", "the whole move", "too far"] = "part of the move"
    remark: str = ""


class TemplateView(Struct, frozen=True):
    name: str
    outline: Polygon
    squares: frozenset[Square]
    """It covers these explored squares, as far as the party can tell from the walls that it knows."""
    caught: tuple[TokenView, ...]


PlanView = MoveView | TemplateView | RulerView
