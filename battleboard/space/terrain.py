"""Everything on a map that is not a creature. Immutable: an edit shares the parts that it leaves alone."""

from typing import Literal

from msgspec import Struct

from battleboard.space.grid import Point, Polygon, Segment, Square

DoorKind = Literal["door", "locked", "secret", "window", "portcullis"]
FeatureKind = Literal["stairs-up", "stairs-down", "steps", "water", "rubble", "treasure", "trap", "goal"]

TORCHLIGHT = "#ffb45e"


class Walls(Struct, frozen=True, cache_hash=True):
    """What stops sight and movement for good. Hashed once, as the key of the geometry caches."""

    segments: tuple[Segment, ...] = ()
    objects: tuple[Polygon, ...] = ()
    """Closed outlines of pillars and the like, without a repeated first point."""


class Door(Struct, frozen=True, omit_defaults=True):
    """A door is known by its line."""

    line: Segment
    kind: DoorKind = "door"
    open: bool = False
    in_wall: bool = False
    """It cut its gap out of a wall, which closes again if the door is taken away."""

    @property
    def stops_sight(self) -> bool:
        return not self.open and self.kind not in ("window", "portcullis")

    @property
    def stops_movement(self) -> bool:
        return not self.open


class Light(Struct, frozen=True, omit_defaults=True):
    at: Point
    radius: float
    colour: str = TORCHLIGHT
    intensity: float = 1.0
    kind: str = ""
    """ "torch" and the like for one that can be picked up; empty for a fixture."""
    until: int | None = None
    """The game second at which it goes out."""


class Gloom(Struct, frozen=True, omit_defaults=True):
    """Magical darkness (C5)."""

    at: Point
    radius: float
    until: int | None = None


class Note(Struct, frozen=True, omit_defaults=True):
    """For the GM's eyes only."""

    at: Point
    text: str
    label: str = ""


class Mark(Struct, frozen=True, omit_defaults=True):
    """A freehand line."""

    points: tuple[Point, ...]
    colour: str = "#d9534f"


class Feature(Struct, frozen=True, omit_defaults=True):
    """Something on the floor that stops neither sight nor movement."""

    kind: FeatureKind
    at: Square
    facing: tuple[int, int] = (0, 1)
    secret: bool = False


class Picture(Struct, frozen=True, omit_defaults=True):
    """A map's art, kept apart from the battle under the SHA-256 of its bytes."""

    digest: str
    pixels: tuple[int, int]
    """Width and height, once turned upright."""
    square: tuple[float, float]
    """Pixels across and down one square: fractions, or the grid drifts by the far corner."""
    offset: Point = (0.0, 0.0)
    """The pixel at the grid's top-left corner."""
    baked_light: bool = False


def same_place(at: Point, old: Picture, new: Picture) -> Point:
    """Where a point under the old grid is under the new one."""
    x, y = ((at[i] * old.square[i] + old.offset[i] - new.offset[i]) / new.square[i] for i in (0, 1))
    return round(x, 6), round(y, 6)


class Terrain(Struct, frozen=True, dict=True, cache_hash=True):
    size: tuple[int, int] = (30, 20)
    darkness: bool = False
    walls: Walls = Walls()
    doors: tuple[Door, ...] = ()
    lights: tuple[Light, ...] = ()
    glooms: tuple[Gloom, ...] = ()
    difficult: frozenset[Square] = frozenset()
    floors: tuple[Polygon, ...] = ()
    """Rooms and corridors, painted as floor amid rock. With none, the whole map is floor."""
    features: tuple[Feature, ...] = ()
    notes: tuple[Note, ...] = ()
    marks: tuple[Mark, ...] = ()
    picture: Picture | None = None

    def holds(self, at: Square, size: int = 1) -> bool:
        return 0 <= at[0] <= self.size[0] - size and 0 <= at[1] <= self.size[1] - size
