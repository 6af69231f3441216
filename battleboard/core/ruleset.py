"""What a rule set must say for itself. It owns its sheet, its damage, its actions and its turn order."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from msgspec import Struct

from battleboard.core.battle import Slot, State
from battleboard.core.clock import DAY, HOUR
from battleboard.core.creature import (
    COMMON_CONDITIONS,
    PARTY,
    UNABLE,
    Condition,
    Creature,
    Flame,
    Sheet,
)
from battleboard.core.dice import die
from battleboard.core.fields import Field, Flag, Gauge, GaugeField, OneOf, Record, read_record
from battleboard.core.fleeing import is_away
from battleboard.core.lengths import Scale
from battleboard.core.position import Position
from battleboard.core.run import Mood
from battleboard.core.scene import Scene
from battleboard.core.throws import Mod
from battleboard.errors import unknown
from battleboard.space.areas import Area
from battleboard.space.movement import Route

if TYPE_CHECKING:
    from battleboard.core.actions import Action, Offer


class Options(Struct, frozen=True):
    """House rules. A rule set adds its own in a subclass."""

    diagonals: str = "equal"
    facing: bool = False


COMMON_OPTIONS: tuple[Field, ...] = (
    OneOf(
        "diagonals",
        "Diagonal steps",
        ("equal", "alternating"),
        (("1-2-1", "alternating"),),
        help="C4. Equal: a diagonal costs one square. Alternating: they cost 1, 2, 1, 2.",
    ),
    Flag(
        "facing",
        "Facing",
        help="C9. On: the board tracks which way everyone faces, and works out who is behind. "
        "Off: you tick the chip.",
    ),
)


class Allowance(NamedTuple):
    """Squares of movement in this turn, before any is spent."""

    with_action: int
    full: int


class Opening(NamedTuple):
    """A way to start a fight other than plainly: by rolling for surprise, say."""

    key: str
    label: str
    help: str


class StatBlock(NamedTuple):
    record: Record
    warnings: tuple[str, ...] = ()
    """What was guessed, or left blank because it could not be read."""


class RuleSet(ABC, Generic[Sheet, State]):
    key: str
    title: str
    blurb: str
    scale: Scale
    round_seconds: int
    sheet_type: type[Sheet]
    """Every field has a default."""
    state_type: type[State]
    """Every field has a default."""
    fields: tuple[Field, ...]
    actions: "tuple[Action[Sheet, State], ...]"
    flames: tuple[Flame, ...]
    options_type: type[Options] = Options
    options: tuple[Field, ...] = COMMON_OPTIONS
    conditions: tuple[str, ...] = COMMON_CONDITIONS
    openings: tuple[Opening, ...] = ()
    track: tuple[str, ...] = ()
    """The boxes of a round, where its order is shown on a track."""

    def read_options(self, record: Mapping[str, Any]) -> Options:
        return self.options_type(**read_record(self.options, record, self.scale))

    @cached_property
    def gauges(self) -> tuple[GaugeField, ...]:
        return tuple(field for field in self.fields if isinstance(field, GaugeField))

    @cached_property
    def deeds(self) -> "tuple[Action[Sheet, State], ...]":
        """The actions that take a turn. The first is the plain attack, which every creature is offered."""
        return tuple(action for action in self.actions if action.takes_turn)

    def action(self, key: str) -> "Action[Sheet, State]":
        for action in self.actions:
            if action.key == key:
                return action
        raise unknown("action", key, [action.key for action in self.actions])

    def offers(self, position: Position[Sheet, State], creature: Creature[Sheet]) -> "list[Offer]":
        """All that it could be asked to do. The first that is aimed at a foe is what a click on one does."""
        solo = position.battle.solo and creature.side == PARTY
        actions = [action for action in self.actions if not (solo and action.needs_a_gm)]
        return [offer for action in actions for offer in action.offers(position, creature)]

    # The sheet

    def complete(self, values: dict[str, Any]) -> dict[str, Any]:
        """Add to a new sheet's values what follows from the others: hit points by Hit Dice, say."""
        return values

    def from_tables(self, sheet: Sheet) -> dict[str, Any]:
        """C2: by key, the value that stands in for each field that was left blank."""
        return {}

    @abstractmethod
    def health(self, creature: Creature[Sheet]) -> Gauge:
        """What the arc on its token shows."""

    @abstractmethod
    def headline(self, creature: Creature[Sheet]) -> str:
        """Its main numbers on one short line."""

    def status(self, position: Position[Sheet, State], creature: Creature[Sheet]) -> str:
        """A few words for the GM beside its name in the order: its intent, or its target."""
        return ""

    def declared(self, position: Position[Sheet, State]) -> Sequence[tuple[int, int]]:
        """Each (attacker, target) of the attacks that are declared and not yet rolled (H2)."""
        return ()

    def declared_areas(self, position: Position[Sheet, State]) -> Sequence[Area]:
        """Where the spells that are declared and not yet cast will fall (T3)."""
        return ()

    @abstractmethod
    def read_stat_blocks(self, text: str) -> list[StatBlock]:
        """Every block of this rule set in a text, which may have prose between them."""

    # Harm

    @abstractmethod
    def hurt(self, scene: Scene[Sheet, State], creature: Creature[Sheet], amount: int) -> None:
        """Damage that is already past any armour, and all that follows from it."""

    @abstractmethod
    def heal(self, scene: Scene[Sheet, State], creature: Creature[Sheet], amount: int) -> None: ...

    @abstractmethod
    def edited(self, scene: Scene[Sheet, State], before: Creature[Sheet]) -> None:
        """The creature is new, or its sheet was edited: bring its conditions into line, with no dice."""

    # Movement

    @abstractmethod
    def allowance(self, position: Position[Sheet, State], creature: Creature[Sheet]) -> Allowance: ...

    def before_move(self, scene: Scene[Sheet, State], creature: Creature[Sheet], route: Route) -> None:
        """In a fight, as it sets off. If this leaves it helpless or out, it stays where it is."""
        return

    def after_move(self, scene: Scene[Sheet, State], creature: Creature[Sheet], route: Route) -> None:
        """In a fight, it has arrived, and has not yet done anything there."""
        return

    def before_act(self, scene: Scene[Sheet, State], creature: Creature[Sheet]) -> None:
        """In a fight, it is about to strike, cast or otherwise use its turn."""
        return

    def is_flight(self, position: Position[Sheet, State], creature: Creature[Sheet], route: Route) -> bool:
        """Return whether a fleeing creature may make this walk without a warning."""
        return is_away(position, creature, route)

    # Turns. The rule set lays out each round, and core/turns.py walks it.

    def fight_begins(self, scene: Scene[Sheet, State], opening: str) -> None:
        return

    @abstractmethod
    def plan_round(self, scene: Scene[Sheet, State]) -> Sequence[Slot]:
        """Include those who cannot act now: they are passed over if that is still so."""

    def slot_begins(self, scene: Scene[Sheet, State], slot: Slot) -> None:
        return

    def slot_ends(self, scene: Scene[Sheet, State], slot: Slot) -> None:
        return

    def round_ends(self, scene: Scene[Sheet, State]) -> None:
        return

    def fight_ends(self, scene: Scene[Sheet, State]) -> None:
        return

    def joins(self, scene: Scene[Sheet, State], creature: Creature[Sheet]) -> None:
        """It has come late to the fight. Unless this gives it a slot, it acts from the next round."""
        return

    def can_act(self, position: Position[Sheet, State], creature: Creature[Sheet]) -> bool:
        return not (creature.conditions and creature.has_any(UNABLE))

    def finished(self, position: Position[Sheet, State], creature: Creature[Sheet]) -> bool:
        """C13: nothing is left to do in its turn."""
        spent = position.spent(creature)
        return spent.acted or 0 < spent.moved >= self.allowance(position, creature).full

    def settle(self, scene: Scene[Sheet, State]) -> None:
        """After every command in a fight, raise whatever has fallen due: morale, fright, breaking points."""
        return

    def precaution(
        self,
        position: Position[Sheet, State],
        creature: Creature[Sheet],
        foes: Callable[[], Sequence[Creature[Sheet]]],
    ) -> "Offer | None":
        """For the tactics: a standing choice, which takes no turn, called for by the foes it knows of."""
        return None

    # Time

    def time_passes(self, scene: Scene[Sheet, State], seconds: int) -> None:
        """The clock has just moved on by this much, in a fight or out of one."""
        return

    def condition_ends(self, scene: Scene[Sheet, State], creature: Creature[Sheet], ended: Condition) -> None:
        """Its rounds or its timer have run out, and it is already off the creature."""
        scene.tell_condition("{who} is no longer {what}", creature, ended.name, "quiet")

    def clock_text(self, position: Position[Sheet, State]) -> str:
        days, seconds = divmod(position.battle.clock, DAY)
        return f"Day {days + 1}, {seconds // HOUR}:{seconds // 60 % 60:02d}"

    # A solo run

    short_rest_heals = False
    """Where it does not, the party may dress its wounds instead (X1)."""

    @abstractmethod
    def advance(self, scene: Scene[Sheet, State], creature: Creature[Sheet]) -> None:
        """X5: a level or Rank, with what comes with it."""

    @abstractmethod
    def camp(self, scene: Scene[Sheet, State], creatures: Sequence[Creature[Sheet]]) -> None:
        """X5: what a safe night restores. The caller moves the clock."""

    def short_rest(self, scene: Scene[Sheet, State], creatures: Sequence[Creature[Sheet]]) -> None:
        """What ten minutes' rest restores. The caller moves the clock."""
        return

    @abstractmethod
    def resists_trap(self, scene: Scene[Sheet, State], creature: Creature[Sheet]) -> bool:
        """X3: roll the rule set's own save. The caller logs what comes of it."""

    def shakes_off_pursuit(self, scene: Scene[Sheet, State], creature: Creature[Sheet]) -> bool:
        """X9: roll whatever it takes to get away from a fight. The caller logs what comes of it."""
        return True

    def reaction(
        self, scene: Scene[Sheet, State], hero: Creature[Sheet], creature: Creature[Sheet], gift: bool
    ) -> Mood:
        """X6: how a creature takes to being spoken to. The caller logs it."""
        rolled = scene.roll(die(6, 2), by=hero, why="reaction", mods=[Mod(1, "gift")] if gift else [])
        return "attack" if rolled <= 5 else "wary" if rolled <= 8 else "friendly"

    @abstractmethod
    def surprise_opening(self, position: Position[Sheet, State]) -> str:
        """The key of the opening with which a chance meeting starts."""

    @abstractmethod
    def is_thief(self, creature: Creature[Sheet]) -> bool:
        """X3: it is good with locks, traps and secret doors."""

    @abstractmethod
    def threat(self, creature: Creature[Sheet]) -> float:
        """A rough strength, for stocking a dungeon. An ordinary fighter of the first level is 1."""
