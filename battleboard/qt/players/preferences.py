"""How the GM has set up the players' screen. It is kept from one evening to the next."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

CameraMode = Literal["fit", "turn", "gm", "scale"]
CAMERA_NAMES: dict[CameraMode, str] = {
    "fit": "Fit what is known",
    "turn": "Follow the turn",
    "gm": "Follow the GM",
    "scale": "True scale",
}
LEAST_DIAGONAL, MOST_DIAGONAL = 5.0, 400.0
LEAST_SQUARE, MOST_SQUARE = 0.25, 4.0


class Preferences(Struct, frozen=True):
    camera: CameraMode = "fit"
    quarter_turns: Annotated[int, Meta(ge=0, le=3)] = 0
    """Clockwise."""
    party_tokens: bool = True
    cards: bool = True
    grid: bool = True
    labels: bool = False
    lift: Annotated[float, Meta(ge=0, le=1)] = 0.0
    square_inches: Annotated[float, Meta(ge=LEAST_SQUARE, le=MOST_SQUARE)] = 1.0
    diagonals: dict[str, Annotated[float, Meta(ge=LEAST_DIAGONAL, le=MOST_DIAGONAL)]] = {}
    """Each display's picture, in inches. Unlike pixels to the inch, it holds at any resolution or scale."""
    display: str = ""
    """The one last chosen."""
    windowed: bool = False
    anchor: tuple[str, int, int] | None = None
    """A map, and the corner of its grid that true scale keeps in the middle, under the miniatures."""
