"""All that the players' screen is told. There is no field here that could hold a secret."""

from msgspec import Struct

from battleboard.views.board import BoardView, TokenView


class ConditionView(Struct, frozen=True):
    name: str
    rounds: int | None = None
    timer: int = 0
    """Seconds of real time that it was given. The window keeps that clock (H9)."""


class TorchView(Struct, frozen=True):
    kind: str
    seconds: int | None
    """How long it has left to burn. None is for ever."""
    lit: bool


class HeroView(Struct, frozen=True):
    token: TokenView
    hit_points: int
    full: int
    headline: str = ""
    conditions: tuple[ConditionView, ...] = ()
    torch: TorchView | None = None


class TurnView(Struct, frozen=True):
    """A creature in sight, at its place in the round."""

    token: TokenView
    health: str
    """A word."""
    done: bool = False


class Result(Struct, frozen=True):
    text: str
    sums: tuple[str, ...] = ()
    tone: str = "plain"


class PlayerView(Struct, frozen=True):
    board: BoardView
    round: int = 0
    """0 where there is no fight."""
    turn: TurnView | None = None
    next: TurnView | None = None
    order: tuple[TurnView, ...] = ()
    last: Result | None = None
    heroes: tuple[HeroView, ...] = ()
    others: tuple[TurnView, ...] = ()
    """Everyone else in sight, by name, in a fight or out of one."""
    clock: str = ""
