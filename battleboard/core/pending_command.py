"""A command that waits on a question, and how it carries on when something changes meanwhile (C1)."""

from typing import NamedTuple

from msgspec.structs import replace

from battleboard.core.actions import Act
from battleboard.core.battle import Battle
from battleboard.core.command import Command, dice_seed, make_step
from battleboard.core.discovery import discover
from battleboard.core.events import Event
from battleboard.core.log import LogLine
from battleboard.core.rolls import Roll
from battleboard.core.ruleset import RuleSet
from battleboard.core.scene import Scene
from battleboard.core.step import Step
from battleboard.core.table import Answer, AskingTable, Question, RollAdjustment, Unanswered
from battleboard.core.table_record import NOTHING_RECORDED, RollRecord, TableRecord
from battleboard.player_events import PlayerEvent


class Progress(NamedTuple):
    """What a waiting command has done so far. It is only shown, and never saved."""

    battle: Battle
    lines: tuple[LogLine, ...]
    freezes: bool
    """Whether the players' screen would have to wait for the GM, if the step ended here (D16)."""
    events: tuple[Event, ...]
    player_events: tuple[PlayerEvent, ...]
    rolls: tuple[RollRecord, ...]


class PendingCommand(NamedTuple):
    """A command that has stopped at a question."""

    command: Command
    answers: tuple[Answer, ...]
    question: Question
    kept: TableRecord = NOTHING_RECORDED
    """The dice and choices from before it was last interrupted or amended. The answers follow them."""
    so_far: TableRecord = NOTHING_RECORDED
    """Every die and choice that it has had: those kept, those answered and the program's."""
    story: tuple[str, ...] = ()
    """What has happened on the way to the question, for the GM who must answer it."""
    discards_dice: bool = False
    """Whether the question is only the warning that this command would cancel another that has had dice."""
    progress: Progress | None = None
    """This is None where there is nothing to show, as at a warning that comes before any die."""
    unused: tuple[RollRecord, ...] = ()
    """These dice have been given, but their rolls have not come up. They are the last in `so_far`."""

    @property
    def adjustment(self) -> RollAdjustment | None:
        """Return what the GM has done to the waiting roll: its modifier, and all the chips switched."""
        adjustment: RollAdjustment | None = None
        for answer in self.answers:
            chips = adjustment.chips if adjustment else {}
            adjustment = (
                RollAdjustment(answer.amount, chips | answer.chips)
                if isinstance(answer, RollAdjustment)
                else None
            )
        return adjustment

    def answered(self, rules: RuleSet, battle: Battle, answer: Answer) -> "Step | PendingCommand":
        return run_command(rules, battle, self.command, (*self.answers, answer), self.kept)

    def restarted(self, final: bool) -> "PendingCommand":
        """Return it with all its dice kept, ready to be run in a battle that has changed.

        With `final`, those dice keep their verdicts, because the change came after them.
        """
        kept = self.so_far.finalised() if final else self.so_far
        return self._replace(answers=(self.adjustment,) if self.adjustment else (), kept=kept, so_far=kept)

    def run_again(self, rules: RuleSet, battle: Battle, command: Command) -> "Step | PendingCommand":
        """Run this command, or an amended one, with the dice that have been rolled."""
        again = run_command(rules, battle, command, (), self.so_far)
        if (
            self.adjustment
            and isinstance(again, PendingCommand)
            and _same_roll(again.question, self.question)
        ):
            return again.answered(rules, battle, self.adjustment)
        return again

    def one_answer_back(self, rules: RuleSet, battle: Battle) -> "PendingCommand | None":
        """Return it as it was before its last answer, or None if it has had none."""
        answers, kept = self.answers[:-1], self.kept
        if not self.answers:
            used = [roll for roll in kept.rolls if roll not in self.unused]
            asked = [index for index, roll in enumerate(used) if roll.asked.real]
            if not asked:
                return None
            kept = replace(kept, rolls=(*used[: asked[-1]], *self.unused))
        earlier = run_command(rules, battle, self.command, answers, kept)
        return earlier if isinstance(earlier, PendingCommand) else None

    def takes_bonus(self, rules: RuleSet, battle: Battle, act: Act) -> bool:
        """Return whether the waiting roll is the first that its act asks for, and takes the act's bonus."""
        if any(roll.asked.real for roll in self.so_far.rolls):
            return False
        raised = run_command(rules, battle, replace(act, bonus=act.bonus + 1), self.answers, self.kept)
        return (
            isinstance(raised, PendingCommand)
            and raised.question != self.question
            and _same_roll(raised.question, self.question)
        )


def run_command(
    rules: RuleSet,
    battle: Battle,
    command: Command,
    answers: tuple[Answer, ...] = (),
    kept: TableRecord = NOTHING_RECORDED,
) -> Step | PendingCommand:
    """Run a command as far as the kept dice and the answers go."""
    scene = Scene(rules, battle, AskingTable(dice_seed(battle), answers, kept))
    try:
        return make_step(scene, command)
    except Unanswered as stop:
        # A kept roll that has not come up yet may still be wanted after this question.
        unused = scene.table.unused_rolls
        so_far = replace(scene.record, rolls=(*scene.rolls, *unused))
        story = [line.text for line in scene.lines if line.tone != "quiet"] + scene.unlogged_sums
        rolling = scene.rolls or isinstance(stop.question, Roll)
        progress = _progress(scene) if rolling and command.shows_progress() else None
        return PendingCommand(
            command, answers, stop.question, kept, so_far, tuple(story), progress=progress, unused=unused
        )


def _progress(scene: Scene) -> Progress:
    discover(scene)
    return Progress(
        scene.freeze(), tuple(scene.lines), scene.freezes, *scene.close_events(), tuple(scene.rolls)
    )


def _same_roll(a: Question, b: Question) -> bool:
    return isinstance(a, Roll) and isinstance(b, Roll) and a.identity == b.identity
