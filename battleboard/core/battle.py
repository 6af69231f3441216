"""A battle at one moment. Immutable, so that snapshots share whatever a step left alone."""

from typing import Any, Generic, TypeVar

from msgspec import Struct

from battleboard.core.creature import Creature, Sheet
from battleboard.core.run import Run
from battleboard.space.fog import Fog
from battleboard.space.grid import Square
from battleboard.space.terrain import Terrain

State = TypeVar("State", bound=Struct)
"""What a rule set remembers during one fight."""


class Slot(Struct, frozen=True, omit_defaults=True):
    """One place in a round's order. Its actors may go in any order among themselves."""

    actors: tuple[int, ...] = ()
    label: str = ""
    """Shown to the GM beside it: an initiative total, say."""
    kind: str = ""
    """The rule set's own word for what happens in it."""
    segment: str = ""
    """Its box on the rule set's track, where there is one."""
    pause: str = ""
    """For a slot that waits for the GM and not for actors: the words on the button that ends it."""
    together: bool = False
    """Everyone who could act as it began still does, even after falling (T3)."""
    begun: bool = False
    done: tuple[int, ...] = ()


class Spent(Struct, frozen=True, array_like=True):
    """What a creature has used of its turn."""

    moved: int = 0
    acted: bool = False


class Lore(Struct, frozen=True, omit_defaults=True):
    """What one side remembers of its foes."""

    places: dict[int, Square] = {}
    """Where each was last seen or heard."""
    trail: Square | None = None
    """Where one last fell, or was looked for and not found."""
    lost_in: int = 0
    """The round in which that was."""


class Fight(Struct, Generic[State], frozen=True):
    state: State
    members: tuple[int, ...]
    round: int = 0
    order: tuple[Slot, ...] = ()
    turn: int = 0
    """The index in `order` of the slot being played."""
    spent: dict[int, Spent] = {}
    contested: bool = False
    """Two sides have stood in it, so that one can win."""
    lore: dict[str, Lore] = {}
    """By side."""


class Outcome(Struct, frozen=True):
    winner: str | None
    rounds: int


class Map(Struct, Generic[Sheet, State], frozen=True):
    name: str
    square: float
    """The side of one square, in the rule set's unit."""
    terrain: Terrain = Terrain()
    creatures: tuple[Creature[Sheet], ...] = ()
    """In seat order."""
    fight: Fight[State] | None = None
    outcome: Outcome | None = None
    """How the last fight here ended."""
    fog: Fog = Fog()


class Battle(Struct, Generic[Sheet, State], frozen=True):
    rules: str
    maps: tuple[Map[Sheet, State], ...]
    title: str = "Untitled battle"
    current: int = 0
    """The map that the GM has open."""
    shown: int = 0
    """The map that the players see."""
    options: dict[str, Any] = {}
    """The house rules that differ from the defaults, as plain data."""
    real_dice: tuple[str, ...] = ()
    """The sides that roll at the table."""
    clock: int = 0
    """Game seconds."""
    seed: int = 0
    throws: int = 0
    """How many steps have used dice. With the seed, this fixes the next step's."""
    next_id: int = 1
    solo: bool = False
    """There is no GM, and the main window shows only what the party knows."""
    run: Run | None = None
    stops_at_rolls: bool = False
    """C1: the program's dice wait for the GM, as real ones do."""

    @property
    def map(self) -> Map[Sheet, State]:
        return self.maps[self.current]
