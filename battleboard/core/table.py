"""The one door for chance and choice. Rules ask a Table, and never know who answers."""

from collections import deque
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from msgspec import Struct

from battleboard.core.dice import roll_faces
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

    def nudged(self, throw: Throw) -> Throw:
        return throw

    def switched(self) -> dict[str, bool]:
        """The chips that the GM has switched on the next throw to be asked for."""
        return {}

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
    """Replays the answers given so far, and stops at the first question past them."""

    def __init__(self, seed: int, answers: Sequence[Answer], overruled: bool = False) -> None:
        """With `overruled`, no caution is put to anybody."""
        super().__init__(seed)
        self._answers = deque(answers)
        self._overruled = overruled

    def nudged(self, throw: Throw) -> Throw:
        amount, asked = 0, throw.real and any(dice.groups for dice in throw.pool)
        while asked and self._answers and isinstance(nudge := self._answers[0], Nudge):
            amount = nudge.amount
            self._answers.popleft()
        return throw.nudged(amount) if amount else throw

    def switched(self) -> dict[str, bool]:
        chips: dict[str, bool] = {}
        for answer in self._answers:
            if not isinstance(answer, Nudge):
                break
            chips |= answer.chips
        return chips

    def faces(self, throw: Throw) -> Faces:
        # Always drawn, so that typing one roll leaves the program's later ones as they were.
        drawn = super().faces(throw)
        typed = self._answer(throw) if throw.real and drawn else None
        return typed if isinstance(typed, tuple) else drawn

    def choose(self, choice: Choice) -> int:
        answer = self._answer(choice)
        return answer if isinstance(answer, int) and 0 <= answer < len(choice.options) else choice.default

    def caution(self, caution: Caution) -> None:
        if not self._overruled:
            self._answer(caution)
            self._overruled = True

    def _answer(self, question: Question) -> Answer:
        if not self._answers:
            raise Unanswered(question)
        return self._answers.popleft()
