"""What a solo run remembers beside its map. Much of it is secret: the window reads it through solo/."""

from itertools import product
from typing import Literal

from msgspec import Struct

from battleboard.space.grid import Segment, Square

Phase = Literal["arriving", "exploring", "meeting", "fighting", "camp", "ended"]
Difficulty = Literal["gentle", "fair", "grim"]
Mood = Literal["attack", "wary", "friendly"]


class Room(Struct, frozen=True, omit_defaults=True):
    box: tuple[int, int, int, int]
    """Left, top, right and bottom edges."""
    heart: Square
    name: str = ""
    text: str = ""
    entered: bool = False

    def holds(self, at: Square, margin: int = 0) -> bool:
        left, top, right, bottom = self.box
        return left - margin <= at[0] < right + margin and top - margin <= at[1] < bottom + margin

    def squares(self, margin: int = 0) -> list[Square]:
        left, top, right, bottom = self.box
        return list(product(range(left - margin, right + margin), range(top - margin, bottom + margin)))


class Band(Struct, frozen=True, omit_defaults=True):
    """Monsters that are met together."""

    members: tuple[int, ...]
    room: int | None = None
    """None for wanderers."""
    speaks: bool = False
    sign: str = ""
    """What can be heard or smelt of them from the rooms near by."""
    gold: int = 0
    mood: Mood | None = None
    """None until they are met."""


class Chest(Struct, frozen=True, omit_defaults=True):
    at: Square
    gold: int = 0
    torches: int = 0
    potion: str = ""


class Lull(Struct, frozen=True):
    """The round in which someone was last hurt, and everybody's health added up then."""

    round: int = 0
    health: int = 0


class Tally(Struct, frozen=True, omit_defaults=True):
    rooms: int = 0
    beaten: int = 0
    parleys: int = 0
    secrets: int = 0
    fallen: tuple[str, ...] = ()


class Run(Struct, frozen=True, omit_defaults=True):
    seed: int
    theme: str
    goal: str
    difficulty: Difficulty = "fair"
    company: int = 4
    """How many set out. Each level is stocked for that many, whoever has died or been hired."""
    phase: Phase = "arriving"
    depth: int = 1
    has_goal: bool = False
    gold: int = 0
    torches: int = 0
    rooms: tuple[Room, ...] = ()
    bands: tuple[Band, ...] = ()
    chests: tuple[Chest, ...] = ()
    tried: tuple[Segment, ...] = ()
    """The doors that the party has found to be locked."""
    trail: tuple[Square, ...] = ()
    """The last walk."""
    trodden: tuple[tuple[int, Square], ...] = ()
    """Heroes who have just walked over a hidden trap in a fight, and where (X3)."""
    met: int = 0
    """The index in `bands` of those being met."""
    lull: Lull = Lull()
    undressed: bool = False
    """There are wounds that no rest has yet seen to (X1)."""
    watched: int = 0
    """The game second up to which wandering monsters have been rolled for (X2)."""
    tally: Tally = Tally()
