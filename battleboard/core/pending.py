"""A command that waits on a question, and which of its answers still hold when something changes (C1)."""

from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from battleboard.core.actions import Act
from battleboard.core.battle import Battle
from battleboard.core.command import Command, attempt
from battleboard.core.log import Step
from battleboard.core.ruleset import RuleSet
from battleboard.core.table import Answer, Caution, Nudge, Question
from battleboard.core.throws import Throw
from battleboard.errors import BadInput


class Pending(NamedTuple):
    """A command that has stopped at a question."""

    command: Command
    answers: tuple[Answer, ...]
    question: Question

    @property
    def nudge(self) -> Nudge | None:
        """What the GM last did to the waiting throw."""
        last = self.answers[-1] if self.answers else None
        return last if isinstance(last, Nudge) else None

    def takes_bonus(self, rules: RuleSet, battle: Battle, act: Act) -> bool:
        """Whether the waiting throw is its act's first, and is changed by the act's own bonus."""
        earlier = (attempt(rules, battle, act, self.answers[:count]) for count in range(len(self.answers)))
        if any(isinstance(question, Throw) for question in earlier):
            return False
        raised = attempt(rules, battle, replace(act, bonus=act.bonus + 1), self.answers)
        return raised != self.question and _same_question(raised, self.question)

    def still_fitting(
        self, rules: RuleSet, before: Battle, now: Battle, command: Command
    ) -> tuple[Answer, ...]:
        """The answers given in the battle as it was, as far as this command asks the same things now."""
        kept: list[Answer] = []
        for count, answer in enumerate(self.answers):
            was = attempt(rules, before, self.command, self.answers[:count])
            if _same_question(was, attempt(rules, now, command, kept)):
                kept.append(answer)
            elif not isinstance(was, Caution):
                break
        return tuple(kept)

    def asked_again(self, rules: RuleSet, before: Battle, now: Battle) -> "Pending | None":
        """After an aside. None where the command is now refused, or has nothing left to ask."""
        with suppress(BadInput):
            answers = self.still_fitting(rules, before, now, self.command)
            # Where the answers now see it through, the last is asked again sooner than take a step unasked.
            for kept in (answers, answers[:-1]):
                question = attempt(rules, now, self.command, kept)
                if not isinstance(question, Step):
                    return Pending(self.command, kept, question)
        return None


def _same_question(a: Step | Question, b: Step | Question) -> bool:
    if isinstance(a, Throw) and isinstance(b, Throw):
        return (a.why, a.who, [dice.groups for dice in a.pool]) == (b.why, b.who, [d.groups for d in b.pool])
    return a == b or (isinstance(a, Caution) and isinstance(b, Caution))
