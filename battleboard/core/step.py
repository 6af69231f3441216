"""A step: the battle after one command, and the facts of how it came about."""

from typing import TYPE_CHECKING, Generic, TypeVar

from msgspec import Struct

from battleboard.core.battle import Battle
from battleboard.core.events import Event
from battleboard.core.log import LogLine
from battleboard.core.table_record import NOTHING_RECORDED, TableRecord
from battleboard.player_events import PlayerEvent

if TYPE_CHECKING:
    from battleboard.core.command import Command

AnyCommand = TypeVar("AnyCommand")
"""The battle file fills this in with the union of all commands, to read a stored one back."""


class StepContext(Struct, frozen=True, array_like=True):
    """How things stood when a command was made, so that a replay can tell whether it is still possible."""

    map: int = 0
    maps: int = 1
    next_id: int = 1
    round: int = 0
    """This is 0 where no fight was running."""
    at_pause: bool = False
    acting: tuple[int, ...] = ()
    out: tuple[int, ...] = ()
    """These creatures were already out of the fight, or had fallen before it."""


class StepInput(Struct, Generic[AnyCommand], frozen=True, omit_defaults=True):
    """Everything that is needed to play a step again."""

    command: AnyCommand
    record: TableRecord = NOTHING_RECORDED
    tactics: tuple[AnyCommand, ...] = ()
    """What the tactics chose to do. A replay runs these in place of the command, so nobody chooses again."""
    label: str = ""
    context: StepContext = StepContext()


class Revision(Struct, Generic[AnyCommand], frozen=True, omit_defaults=True):
    """What a correction made of one earlier step."""

    step: int
    input: StepInput[AnyCommand] | None = None
    """This is None where the step was struck out."""


class Step(Struct, frozen=True):
    label: str
    battle: Battle
    lines: tuple[LogLine, ...] = ()
    freezes: bool = False
    """The players' screen is not updated until the GM accepts this step (D16)."""
    input: "StepInput[Command] | None" = None
    """This is None for a battle's first step, and for the steps of a battle saved in format 1."""
    revisions: "tuple[Revision[Command], ...]" = ()
    """A correction lists here the earlier steps that it changed."""
    events: tuple[Event, ...] = ()
    """This is what happened, in order. The steps of a battle saved in format 1 have none."""
    player_events: tuple[PlayerEvent, ...] = ()
    """This is what the party saw happen."""

    @property
    def record(self) -> TableRecord:
        return self.input.record if self.input else NOTHING_RECORDED
