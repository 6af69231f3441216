"""One typed line of real dice, which may answer several rolls: a group's d20s, or a d20 and its damage."""

import re
from random import Random
from typing import NamedTuple

from battleboard.core.battle import Battle
from battleboard.core.command import dice_seed
from battleboard.core.dice import roll_faces
from battleboard.core.look_ahead import attack_of, kind_of, rolls_to_come
from battleboard.core.pending_command import PendingCommand
from battleboard.core.rolls import Faces, Roll
from battleboard.core.ruleset import RuleSet
from battleboard.core.table import Answer
from battleboard.core.table_record import RollRecord
from battleboard.errors import BadInput

TypedRolls = tuple[tuple[Roll, Faces], ...]


class LineReading(NamedTuple):
    typed: TypedRolls
    """These are the rolls that the text answers, as far as it makes sense."""
    problem: str = ""
    """This says why the rest of the text cannot be taken."""


class DiceLine:
    """The rolls that are asked for together, and the reading of what is typed for them.

    Numbers beyond those rolls go to the next dice of the same attacks, and never to any other roll.
    """

    def __init__(self, rules: RuleSet, battle: Battle, pending: PendingCommand) -> None:
        self._rules, self._battle, self.pending = rules, battle, pending
        self.rolls = rolls_to_come(rules, battle, pending)
        self._following: dict[tuple[Faces, ...], tuple[Roll, ...]] = {}

    def answer(self, text: str) -> Answer:
        """Return the answer that a line gives. An empty line has the program roll all that is asked for."""
        if not text.strip():
            return tuple(map(self._rolled_by_program, self.rolls[1:])) or None
        typed, problem = self.read(text)
        if problem:
            raise BadInput(problem)
        return _as_answer(typed)

    def read(self, text: str) -> LineReading:
        """Share the numbers out among the rolls in order, one for each die."""
        words, rolls = re.findall(r"[^\s,;]+", text), list(self.rolls)
        if "+" in text or (text.strip() and not words):
            # `3+4` is one roll's dice. The 2 of `14+2` must not become somebody's damage.
            words = [text]
        typed: TypedRolls = ()
        while words:
            if not (rolls := rolls or list(self.following(typed))):
                return LineReading(typed, _too_many(typed, words))
            roll = rolls.pop(0)
            count = sum(dice.count for dice in roll.pool)
            try:
                if len(words) < count and typed and rolls:
                    # A total is taken only where it cannot be mistaken for the first of several dice.
                    raise BadInput(f"{roll.dice_text()} takes {count} numbers, not {len(words)}")
                typed += ((roll, roll.read(" ".join(words[:count]))),)
            except BadInput as error:
                whose = f"{roll.who}: " if len(self.rolls) > 1 else ""
                return LineReading(typed, f"{whose}{error}")
            words = words[count:]
        return LineReading(typed)

    def following(self, typed: TypedRolls) -> tuple[Roll, ...]:
        """Return the rolls that these dice lead to within the same attacks, such as the damage of a hit."""
        attacks = {attack_of(roll) for roll, _ in typed} - {None}
        key = tuple(faces for _, faces in typed)
        if attacks and self.pending.progress and key not in self._following:
            after = self.pending.answered(self._rules, self._battle, _as_answer(typed))
            if isinstance(after, PendingCommand) and isinstance(after.question, Roll):
                rolls = rolls_to_come(self._rules, self._battle, after)
                if attack_of(rolls[0]) in attacks:
                    self._following[key] = tuple(roll for roll in rolls if attack_of(roll) in attacks)
        return self._following.setdefault(key, ())

    def misdirected(self) -> list[RollRecord]:
        """Return the dice already given that are asked for again, because their attacker has a new target."""
        asked = {(roll.context.rollers, kind_of(roll)) for roll in self.rolls}
        aims = {(roll.context.rollers, roll.context.target) for roll in self.rolls}
        return [
            each
            for each in self.pending.unused
            if (each.asked.context.rollers, kind_of(each.asked)) in asked
            and (each.asked.context.rollers, each.asked.context.target) not in aims
        ]

    def _rolled_by_program(self, roll: Roll) -> RollRecord:
        # Each has a stream of its own, since its place in the step's stream is not known yet.
        random = Random(f"{dice_seed(self._battle)} {len(self.pending.so_far.rolls)} {roll.identity}").random
        return RollRecord(roll, tuple(face for dice in roll.pool for face in roll_faces(dice, random)))


def _as_answer(typed: TypedRolls) -> Answer:
    (_, first), *later = typed
    return (*first, *(RollRecord(roll, faces, typed=True) for roll, faces in later))


def _too_many(typed: TypedRolls, spare: list[str]) -> str:
    roll, faces = typed[-1]
    if len(typed) == 1 and not attack_of(roll):
        try:
            roll.read(" ".join([*map(str, faces), *spare]))
        except BadInput as error:
            return str(error)
    return f"no more dice are needed here, so leave out {' '.join(spare)[:40]}"
