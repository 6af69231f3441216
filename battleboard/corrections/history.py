"""The steps that a correction replays, as earlier corrections have left them."""

from typing import NamedTuple, Protocol

from battleboard.core.battle import Battle
from battleboard.core.command import Command
from battleboard.core.step import Revision, Step, StepInput
from battleboard.errors import BadInput

MOST_STEPS_BACK = 1000


class StepHistory(Protocol):
    """What a correction reads from a battle file."""

    cursor: int

    def battle_at(self, number: int) -> Battle: ...
    def step_at(self, number: int) -> Step: ...
    def step_input(self, number: int) -> StepInput[Command] | None: ...
    def revisions(self, number: int) -> tuple[Revision[Command], ...]: ...
    def corrections(self, start: int, stop: int) -> list[int]: ...


class PastStep(NamedTuple):
    number: int
    input: StepInput[Command]
    struck_out: bool = False


def past_step(history: StepHistory, number: int) -> PastStep:
    """Return a step that can be corrected, or say why it cannot be."""
    if number == 0:
        raise BadInput("this is where the battle begins, so there is nothing to correct")
    if number > history.cursor:
        raise BadInput("that step has been undone")
    if history.revisions(number):
        raise BadInput("this step is itself a correction. Correct the step that it changed, or undo it")
    _check_reach(history, number)
    return _revised(history, [_as_played(history, number)])[0]


def steps_to_replay(history: StepHistory, number: int) -> tuple[list[PastStep], bool]:
    """Return the steps from the last sound snapshot on, and whether any earlier correction changed them.

    A snapshot is stale if a later correction changed a step at or before it.
    """
    start, corrections = number, set()
    for correction in reversed(history.corrections(1, history.cursor + 1)):
        if correction >= start:
            corrections.add(correction)
            start = min(start, *(revision.step for revision in history.revisions(correction)))
    _check_reach(history, start)
    numbers = [each for each in range(start, history.cursor + 1) if each not in corrections]
    return _revised(history, [_as_played(history, each) for each in numbers]), bool(corrections)


def _check_reach(history: StepHistory, start: int) -> None:
    if history.cursor - start >= MOST_STEPS_BACK:
        raise BadInput(f"a correction can replay at most {MOST_STEPS_BACK:,} steps, and this needs more")


def _as_played(history: StepHistory, number: int) -> PastStep:
    if (played := history.step_input(number)) is None:
        raise BadInput(
            "this cannot be corrected, because an earlier version of Battleboard saved it without its dice. "
            "You can still go back to it, or edit the sheets"
        )
    return PastStep(number, played)


def _revised(history: StepHistory, steps: list[PastStep]) -> list[PastStep]:
    by_number = {step.number: step for step in steps}
    for correction in history.corrections(steps[0].number, history.cursor + 1):
        for revision in history.revisions(correction):
            if step := by_number.get(revision.step):
                by_number[step.number] = PastStep(
                    step.number, revision.input or step.input, not revision.input
                )
    return list(by_number.values())
