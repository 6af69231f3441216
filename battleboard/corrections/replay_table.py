"""The table for a replay. It finds each roll among those that were made, and asks for any that is new."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from battleboard import limits
from battleboard.core.rolls import Faces, Roll
from battleboard.core.table import Caution, Choice, Table
from battleboard.core.table_record import RollRecord, TableRecord
from battleboard.errors import BadInput

RollPlace = tuple[int, int]
"""This is a step's index among those replayed, and a roll's index in that step's record."""

_NEARBY_STEPS = 60
_FIRST_SPARE_ID = 1_000_000


class RecordedDice:
    """The records of all the steps replayed, with the rolls that have been used so far."""

    def __init__(
        self,
        records: Sequence[TableRecord],
        ask_roll: Callable[[Roll], RollRecord],
        ask_choice: Callable[[Choice], int],
    ) -> None:
        self.records = list(records)
        self.ask_roll, self.ask_choice = ask_roll, ask_choice
        self.used: set[RollPlace] = set()


class ReplayTable(Table):
    """Serves one attempt at one step. Its rolls count as used only once the attempt is kept."""

    def __init__(self, dice: RecordedDice, step: int, number: int, next_steps_id: int) -> None:
        """`step` is the step's index among those replayed, and `number` is its place in the file."""
        super().__init__(0)
        self._dice, self._step = dice, step
        self._number, self._next_steps_id = number, next_steps_id
        self._choices = list(self._record.choices)
        self.attended = not self._record.unattended
        self.places: list[RollPlace] = []
        """This says where each of the scene's rolls came from."""

    @property
    def _record(self) -> TableRecord:
        return self._dice.records[self._step]

    def creature_id(self, next_id: int) -> int:
        """A corrected die can bring more creatures than before, and they must not take later steps' ids."""
        extra = next_id - self._next_steps_id
        return next_id if extra < 0 else _FIRST_SPARE_ID + self._number * limits.CREATURES + extra

    def recorded_roll(self, roll: Roll) -> RollRecord:
        if not any(part.groups for part in roll.pool):
            return RollRecord(roll, ())
        roll, identity = roll._replace(chips=()), roll.identity
        for place, kept in self._candidates(roll):
            if kept.asked.identity == identity:
                self.places.append(place)
                return kept.used_for(roll)
        for place, kept in self._candidates(roll):
            if faces := _faces_from_pool(kept, roll):
                self.places.append(place)
                return replace(kept, asked=roll, faces=faces)
        new = self._dice.ask_roll(roll)
        self.places.append((self._step, len(self._record.rolls)))
        self._dice.records[self._step] = replace(self._record, rolls=(*self._record.rolls, new))
        return new

    def _candidates(self, roll: Roll) -> Iterator[tuple[RollPlace, RollRecord]]:
        """Yield the step's own unused rolls, and then those that may have moved here from the same round.

        Initiative, morale, pools and wandering checks come up when their moment does, and a correction can
        move that moment. Between fights, a check that was passed over is used before one that is yet to come.
        """
        yield from self._unused(self._step)
        if roll.context.automatic or (roll.context.round and roll.context.side):
            for direction in (1, -1) if roll.context.round else (-1, 1):
                for step in range(self._step + direction, self._step + direction * _NEARBY_STEPS, direction):
                    if not 0 <= step < len(self._dice.records):
                        break
                    rolls = self._dice.records[step].rolls
                    if rolls and all(kept.asked.context.round != roll.context.round for kept in rolls):
                        break
                    for place, kept in self._unused(step):
                        context = kept.asked.context
                        if context.round == roll.context.round and (context.automatic or context.side):
                            yield place, kept

    def _unused(self, step: int) -> Iterator[tuple[RollPlace, RollRecord]]:
        for index, kept in enumerate(self._dice.records[step].rolls):
            if (step, index) not in self._dice.used and (step, index) not in self.places:
                yield (step, index), kept

    def switched(self, roller: int) -> dict[str, bool]:
        return next(
            (kept.chips for _, kept in self._unused(self._step) if kept.asked.context.attacker == roller), {}
        )

    def choose(self, choice: Choice) -> int:
        for kept in self._choices:
            if kept[0] == choice.prompt and kept[1] < len(choice.options):
                self._choices.remove(kept)
                return kept[1]
        chosen = self._dice.ask_choice(choice)
        self._dice.records[self._step] = replace(
            self._record, choices=(*self._record.choices, (choice.prompt, chosen))
        )
        return chosen

    def caution(self, caution: Caution) -> None:
        """A warning that the GM did not overrule at the time means that the act is no longer possible."""
        if not self._record.overruled:
            raise BadInput(caution.text)


def _faces_from_pool(kept: RollRecord, roll: Roll) -> Faces | None:
    """H2: return the dice of those who are still in a pool, or None if anyone's die is new."""
    old = kept.asked
    if old.purpose != roll.purpose or old.context.attacker or len(roll.context.rollers) != len(roll.pool):
        return None
    if not len(old.context.rollers) == len(old.pool) == len(kept.faces):
        return None
    left = list(zip(old.context.rollers, (part.groups for part in old.pool), kept.faces, strict=True))
    faces = []
    for roller, part in zip(roll.context.rollers, roll.pool, strict=True):
        if (found := next((each for each in left if each[:2] == (roller, part.groups)), None)) is None:
            return None
        left.remove(found)
        faces.append(found[2])
    return tuple(faces)
