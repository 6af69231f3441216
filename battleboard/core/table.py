"""The one door for chance and choice. Rules ask a Table, and never know who answers."""

from collections import deque
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from battleboard.core.dice import roll_faces
from battleboard.core.table_record import NOTHING_RECORDED, RollRecord, TableRecord
from battleboard.core.throws import Faces, Throw


class Choice(NamedTuple):
    prompt: str
    options: tuple[str, ...]
    default: int = 0


class Caution(NamedTuple):
    """The board objects, and one more action does it anyway (C1)."""

    text: str


class Nudge(Struct, frozen=True):
    """C1: the GM's modifier and chips on the throw being asked for, which is then asked for again."""

    amount: int
    chips: dict[str, bool] = {}


Question = Throw | Choice | Caution
Answer = Faces | int | Nudge | None
"""Faces for a throw, or an option's index for a choice. None rolls it, takes the default, or goes ahead."""


class Table:
    """The program's dice and every default: a table with nobody at it."""

    attended = False
    """Whether somebody is there to answer questions."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._random: Random | None = None

    @property
    def rolled(self) -> bool:
        return self._random is not None

    def faces(self, throw: Throw) -> Faces:
        if self._random is None:
            self._random = Random(self._seed)
        random = self._random.random
        if len(throw.pool) == 1:
            return tuple(roll_faces(throw.pool[0], random))
        return tuple([face for dice in throw.pool for face in roll_faces(dice, random)])

    def recorded_roll(self, throw: Throw) -> RollRecord:
        """Roll for a scene that keeps a log, and so needs more than the result."""
        return RollRecord(throw, self.faces(throw))

    def switched(self, roller: int) -> dict[str, bool]:
        """Return the chips that the GM has switched on this creature's next roll."""
        return {}

    @property
    def unused_rolls(self) -> tuple[RollRecord, ...]:
        """Return the rolls from an earlier run of the command that this run has not asked for."""
        return ()

    def throw(self, throw: Throw) -> tuple[int, Faces]:
        """The result before modifiers, and the faces that made it."""
        faces = self.faces(throw)
        return throw.result(faces), faces

    def choose(self, choice: Choice) -> int:
        return choice.default

    def caution(self, caution: Caution) -> None:
        """With nobody to warn, go ahead."""


class Unanswered(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class AskingTable(Table):
    """Uses the dice that were already rolled, then the answers given, and stops at the next question."""

    attended = True

    def __init__(
        self, seed: int, answers: Sequence[Answer] = (), kept: TableRecord = NOTHING_RECORDED
    ) -> None:
        super().__init__(seed)
        self._answers = deque(answers)
        self._kept_rolls = list(kept.rolls)
        self._kept_choices = list(kept.choices)
        self._overruled = kept.overruled

    @property
    def unused_rolls(self) -> tuple[RollRecord, ...]:
        return tuple(self._kept_rolls)

    def recorded_roll(self, throw: Throw) -> RollRecord:
        # The dice are always drawn, so that typing one roll leaves the program's later ones as they were.
        drawn = self.faces(throw)
        if not drawn:
            return RollRecord(throw, drawn)
        if kept := self.take_kept(throw):
            if kept.final:
                throw = throw._replace(mods=kept.asked.mods, needs=kept.asked.needs)
            return replace(kept, asked=throw._replace(chips=()))
        if not self.must_ask(throw):
            return RollRecord(throw, drawn)
        modifier, chips = 0, dict[str, bool]()
        while self._answers and isinstance(nudge := self._answers[0], Nudge):
            modifier, chips = nudge.amount, chips | nudge.chips
            self._answers.popleft()
        typed = self._answer(throw.nudged(modifier) if modifier else throw)
        faces = typed if isinstance(typed, tuple) else drawn
        return RollRecord(throw._replace(chips=()), faces, modifier, chips, isinstance(typed, tuple))

    def must_ask(self, throw: Throw) -> bool:
        return throw.real

    def take_kept(self, throw: Throw) -> RollRecord | None:
        """Return the same roll from an earlier run of the command, if it was made. Each is used once."""
        identity = throw.identity if self._kept_rolls else None
        for index, kept in enumerate(self._kept_rolls):
            if kept.asked.identity == identity:
                return self._kept_rolls.pop(index)
        return None

    def switched(self, roller: int) -> dict[str, bool]:
        for kept in self._kept_rolls:
            if kept.asked.context.attacker == roller:
                return kept.chips
        chips: dict[str, bool] = {}
        for answer in self._answers:
            if not isinstance(answer, Nudge):
                break
            chips |= answer.chips
        return chips

    def choose(self, choice: Choice) -> int:
        kept = next((each for each in self._kept_choices if each[0] == choice.prompt), None)
        if kept:
            self._kept_choices.remove(kept)
        answer = kept[1] if kept else self._answer(choice)
        return answer if isinstance(answer, int) and 0 <= answer < len(choice.options) else choice.default

    def caution(self, caution: Caution) -> None:
        if not self._overruled:
            self._answer(caution)
            self._overruled = True

    def _answer(self, question: Question) -> Answer:
        if not self._answers:
            raise Unanswered(question)
        return self._answers.popleft()
