"""What every creature has, whatever its rule set. Its numbers are on its sheet."""

from typing import Generic, TypeVar

from msgspec import Struct

from battleboard.space.grid import Point, Square, footprint
from battleboard.space.terrain import TORCHLIGHT

Sheet = TypeVar("Sheet", bound=Struct)

PARTY, FOES, NEUTRAL = "party", "foes", "neutral"

FALLEN = frozenset({"down", "dead", "unconscious", "petrified"})
OUT = FALLEN | {"surrendered", "routed"}
"""Those with one of these take no turns, and stand in nobody's way."""
BEATEN = OUT | {"fleeing"}
DYING = frozenset({"dying"})
HELPLESS = FALLEN | {"held", "paralysed", "asleep", "bound", "catatonic"}
PAST_MORALE = BEATEN | HELPLESS
"""They have broken already, or could not run."""
UNABLE = OUT | HELPLESS | {"stunned", "surprised"}
"""Those with one of these cannot act."""
COMMON_CONDITIONS = (
    *("blinded", "prone", "stunned", "surprised", "held", "paralysed", "asleep", "bound", "petrified"),
    *("fleeing", "surrendered", "routed", "down", "dead"),
)


class Condition(Struct, frozen=True, omit_defaults=True):
    """C11. A positive modifier helps the creature, whichever way its rule set counts."""

    name: str
    rounds: int | None = None
    hit: int = 0
    damage: int = 0
    defence: int = 0
    saves: int = 0
    timer: int = 0
    """Seconds of real time after which it also ends. The window keeps that clock (H9)."""


class Flame(Struct, frozen=True, omit_defaults=True):
    """A light that a creature carries (C7)."""

    kind: str
    radius: float
    seconds: int | None = None
    """How long it has left to burn. None is for ever."""
    lit: bool = True
    colour: str = TORCHLIGHT


class Creature(Struct, Generic[Sheet], frozen=True, omit_defaults=True):
    id: int
    name: str
    sheet: Sheet
    side: str = FOES
    at: Square = (0, 0)
    size: int = 1
    hidden: bool = False
    light: Flame | None = None
    dark_vision: float = 0.0
    conditions: tuple[Condition, ...] = ()
    fearless: bool = False
    leader: bool = False
    beast: bool = False
    """It cannot work a door."""
    notes: str = ""
    glyph: str = ""
    portrait: str = ""
    """The digest of a picture."""
    temperament: str = ""
    facing: tuple[int, int] = (0, 1)
    real_dice: bool | None = None
    """None does as its side does."""
    known_as: str = ""
    """What the party calls it, numbered in the order met so that no gap hints at others."""

    @property
    def kind(self) -> str:
        """Its name without its number: what alike creatures share."""
        stem, _, number = self.name.rpartition(" ")
        return stem if stem and number.isdigit() else self.name

    @property
    def centre(self) -> Point:
        return self.at[0] + self.size / 2, self.at[1] + self.size / 2

    @property
    def squares(self) -> tuple[Square, ...]:
        return (self.at,) if self.size == 1 else footprint(self.at, self.size)

    # Plain loops: a forecast asks these thousands of times a fight.

    def has(self, name: str) -> bool:
        for condition in self.conditions:  # noqa: SIM110
            if condition.name == name:
                return True
        return False

    def has_any(self, names: frozenset[str]) -> bool:
        for condition in self.conditions:  # noqa: SIM110
            if condition.name in names:
                return True
        return False

    def condition(self, name: str) -> Condition | None:
        for condition in self.conditions:
            if condition.name == name:
                return condition
        return None

    def is_foe(self, other: "Creature") -> bool:
        """C3."""
        return self.side != other.side and self.side != NEUTRAL and other.side != NEUTRAL
