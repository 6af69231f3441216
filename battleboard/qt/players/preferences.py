"""Holds the GM's settings for the players' screen, which are saved between sessions."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

CameraMode = Literal["fit", "turn", "gm", "scale"]
CAMERA_NAMES: dict[CameraMode, str] = {
    "turn": "Follow the action",
    "fit": "Fit what is known",
    "gm": "Follow the GM",
    "scale": "True scale",
}
LEAST_DIAGONAL, MOST_DIAGONAL = 5.0, 400.0
LEAST_SQUARE, MOST_SQUARE = 0.25, 4.0


class ScreenPreferences(Struct, frozen=True):
    camera: CameraMode = "turn"
    quarter_turns: Annotated[int, Meta(ge=0, le=3)] = 0
    """The screen is rotated clockwise by this many quarter turns."""
    party_tokens: bool = True
    cards: bool = True
    grid: bool = True
    labels: bool = False
    lift: Annotated[float, Meta(ge=0, le=1)] = 0.0
    square_inches: Annotated[float, Meta(ge=LEAST_SQUARE, le=MOST_SQUARE)] = 1.0
    diagonals: dict[str, Annotated[float, Meta(ge=LEAST_DIAGONAL, le=MOST_DIAGONAL)]] = {}
    """This holds each display's diagonal in inches. Unlike pixels per inch, it stays right at any resolution
    or scale.
    """
    display: str = ""
    """This is the key of the display that was chosen last."""
    windowed: bool = False
    anchor: tuple[str, int, int] | None = None
    """Older settings name one map here, and where true scale was on it. That is kept in each battle."""
