"""What the table supplied for one command: each roll, each choice, and the warnings that were overruled."""

from msgspec import Struct
from msgspec.structs import replace

from battleboard.core.dice import Dice
from battleboard.core.rolls import Faces, Roll
from battleboard.player_events import SeenRoll


class RollRecord(Struct, frozen=True, omit_defaults=True):
    """One roll as it fell."""

    asked: Roll
    """The roll as the rule asked for it, before the GM's modifier."""
    faces: Faces
    modifier: int = 0
    chips: dict[str, bool] = {}
    """The chips that the GM switched while the roll was waiting (T3)."""
    typed: bool = False
    """Whether the faces came from real dice."""
    final: bool = False
    """Whether it keeps its old modifiers and target number when the command is run again."""

    @property
    def roll(self) -> Roll:
        return self.asked.adjusted(self.modifier) if self.modifier else self.asked

    @property
    def result(self) -> int:
        return self.asked.result(self.faces)

    def as_seen(self, with_target: bool) -> SeenRoll:
        """Return the dice as they lie on the table, and perhaps the number that they needed."""
        roll = self.roll
        dice = ", ".join(Dice(part.groups).spoken for part in roll.pool)
        return SeenRoll(dice, roll.part_results(self.faces), roll.short_needs_text() if with_target else "")

    def used_for(self, roll: Roll) -> "RollRecord":
        """Return these dice as the answer to the same roll in another run of the command."""
        if self.final:
            roll = roll._replace(mods=self.asked.mods, needs=self.asked.needs)
        return replace(self, asked=roll._replace(chips=()))

    @property
    def summary(self) -> str:
        """Return a few words such as `d20 19 (Ogre, to hit)`."""
        reason = ", ".join(filter(None, (self.asked.who, self.asked.purpose)))
        return f"{self.asked.faces_text(self.faces)} ({reason})"


class TableRecord(Struct, frozen=True, omit_defaults=True):
    """A command that is run again with this record gets the same dice and choices, and asks only for more."""

    rolls: tuple[RollRecord, ...] = ()
    choices: tuple[tuple[str, int], ...] = ()
    """Each is a prompt, and the index of the option chosen."""
    overruled: bool = False
    """Whether the GM went ahead despite a warning."""
    unattended: bool = False
    """Whether it was played with nobody at the table, as the `play` command does."""

    def finalised(self) -> "TableRecord":
        """Return a copy whose rolls keep their verdicts, whatever changes afterwards."""
        return replace(self, rolls=tuple(replace(roll, final=True) for roll in self.rolls))


NOTHING_RECORDED = TableRecord()


def rolls_summary(rolls: tuple[RollRecord, ...], most: int = 3) -> str:
    listed = "; ".join(roll.summary for roll in rolls[:most])
    return listed if len(rolls) <= most else f"{listed} and {len(rolls) - most} more"
