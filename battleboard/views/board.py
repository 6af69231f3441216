"""A map as it is to be drawn. Plain frozen values, which know nothing of the battle that they came from."""

from msgspec import Struct

from battleboard.space.grid import Box, Point, Polygon, Segment, Square, centre
from battleboard.space.terrain import Door, Feature, Light, Mark, Note, Picture

Ring = bytes
"""The corners of an outline as pairs of doubles, which are quick to compare, to hash and to hand to Qt."""
Shape = tuple[Ring, ...]
"""What lies inside an odd number of the rings."""
Mask = tuple[tuple[int, bytes], ...]
"""A bitmap in the fog's tiles, each with its key."""


class TokenView(Struct, frozen=True):
    name: str
    at: Square
    size: int = 1
    side: str = "foes"
    """The players are told only "party", "neutral" or "foes"."""
    id: int | None = None
    """Never set for the players."""
    glyph: str = ""
    portrait: str = ""
    health: float | None = None
    """From 0 to 1. For the players, a monster's says no more than its word does."""
    conditions: tuple[str, ...] = ()
    fallen: bool = False
    active: bool = False
    """It is the one whose turn it is."""
    ready: bool = False
    """It shares the turn, and has yet to act."""
    hidden: bool = False
    unseen: bool = False
    """For the GM: the party, or the creature looked through, does not see it."""
    heard: bool = False
    """C6: a nameless shape."""
    known_as: str = ""
    """For the GM: what the players call it, where that has another number."""
    facing: tuple[int, int] | None = None

    @property
    def centre(self) -> Point:
        return centre(self.at, self.size)

    def covers(self, square: Square) -> bool:
        return 0 <= square[0] - self.at[0] < self.size and 0 <= square[1] - self.at[1] < self.size


class Arrow(Struct, frozen=True):
    """Whom a creature has declared against."""

    start: Point
    end: Point
    side: str = "foes"


class Glow(Struct, frozen=True, cache_hash=True):
    """A light, a creature's dark vision, or magical darkness: the part of a circle that is inside a shape."""

    at: Point
    radius: float
    shape: Shape
    colour: str = "#ffffff"
    intensity: float = 1.0


class Ground(Struct, frozen=True):
    """What lies under the light."""

    picture: Picture | None = None
    walls: tuple[Segment, ...] = ()
    pillars: tuple[Polygon, ...] = ()
    floors: tuple[Polygon, ...] = ()
    """With none, all is floor but `rock`."""
    rock: Mask = ()
    doors: tuple[Door, ...] = ()
    features: tuple[Feature, ...] = ()
    difficult: frozenset[Square] = frozenset()
    marks: tuple[Mark, ...] = ()
    lamps: tuple[Light, ...] = ()
    """Lights that are drawn as things."""


class Shade(Struct, frozen=True):
    """What is lit, seen and remembered."""

    darkness: bool = False
    glows: tuple[Glow, ...] = ()
    dark_vision: tuple[Glow, ...] = ()
    glooms: tuple[Glow, ...] = ()
    sight: tuple[Shape, ...] | None = None
    """Where lines of sight reach. None picks out nowhere: no one is looking, or the glows are cut to it."""
    explored: Mask | None = None
    """All else is black. None for the GM, who is shown the whole map."""
    covered: Mask = ()
    """Fog that the GM has painted on."""


class BoardView(Struct, frozen=True):
    size: tuple[int, int]
    ground: Ground = Ground()
    shade: Shade = Shade()
    tokens: tuple[TokenView, ...] = ()
    """From the bottom up."""
    notes: tuple[Note, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    known: Box | None = None
    """Round all that there is to see, for a camera to fit. None where there is nothing."""
    templates: tuple[Polygon, ...] = ()
    """For the GM: where declared spells will fall."""

    def token_at(self, square: Square) -> TokenView | None:
        return next((token for token in reversed(self.tokens) if token.covers(square)), None)
