"""Playing earlier steps again, with the same acts and dice, and dropping what is no longer possible."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from battleboard.analysis.tactics.chosen_moves import BeginTurn, FinishDeclaring, WalkRoute
from battleboard.core import turns
from battleboard.core.actions import Act
from battleboard.core.battle import Battle
from battleboard.core.command import Command, finish_step
from battleboard.core.commands.fight import EndTurn, Wait
from battleboard.core.commands.moves import Move, ToggleDoor
from battleboard.core.creature import OUT_OF_FIGHT
from battleboard.core.log import LogLine
from battleboard.core.ruleset import RuleSet
from battleboard.core.scene import Scene
from battleboard.core.step import StepContext, StepInput
from battleboard.corrections.history import PastStep
from battleboard.corrections.replay_table import RecordedDice, ReplayTable, RollPlace
from battleboard.corrections.turn_alignment import bring_to_turn, why_out
from battleboard.errors import BadInput


class ReplayedStep(NamedTuple):
    number: int
    battle: Battle
    lines: tuple[LogLine, ...] = ()
    freezes: bool = False
    remarks: tuple[str, ...] = ()
    """These sentences name what was dropped, and who lost a turn."""
    places: Sequence[RollPlace] = ()


class _Impossible(Exception):
    def __init__(self, part: int, reason: str) -> None:
        self.part, self.reason = part, reason


def replay(
    rules: RuleSet, battle: Battle, steps: Sequence[PastStep], dice: RecordedDice, next_id: int
) -> list[ReplayedStep]:
    """Play the steps from this battle on. `next_id` is the first id that none of them gave out."""
    replayed = []
    later_ids = [*(step.input.context.next_id for step in steps[1:]), next_id]
    for index, step in enumerate(steps):
        played = (
            ReplayedStep(step.number, battle)
            if step.struck_out
            else _replay_step(rules, battle, step, dice, index, later_ids[index])
        )
        replayed.append(played)
        battle = played.battle
    return replayed


def _replay_step(
    rules: RuleSet, battle: Battle, step: PastStep, dice: RecordedDice, index: int, next_steps_id: int
) -> ReplayedStep:
    """A scene cannot be wound back, so the step starts again without each part that proves impossible."""
    context, parts = step.input.context, list(step.input.tactics or (step.input.command,))
    if len(battle.maps) != context.maps:
        return ReplayedStep(
            step.number, battle, remarks=(f"“{step.input.label}” is dropped: its map is gone",)
        )
    # Later commands name creatures by their ids, so those must be given out as they were.
    start, dropped = replace(battle, next_id=context.next_id, current=context.map), list[str]()
    while parts:
        scene = Scene(rules, start, table := ReplayTable(dice, index, step.number, next_steps_id))
        try:
            remarks = _play(scene, parts, step.input)
        except _Impossible as impossible:
            dropped += _drop(scene, parts, impossible, step)
            continue
        dice.used.update(table.places)
        after, lines = finish_step(scene)
        return ReplayedStep(step.number, after, lines, scene.freezes, (*remarks, *dropped), table.places)
    return ReplayedStep(step.number, battle, remarks=tuple(dropped))


def _play(scene: Scene, parts: Sequence[Command], played: StepInput[Command]) -> list[str]:
    context, by_tactics = played.context, bool(played.tactics)
    remarks: list[str] = []
    for index, part in enumerate(parts):
        try:
            if isinstance(part, BeginTurn):
                remarks += bring_to_turn(scene, part.who, part.round, part.at_pause)
            elif not by_tactics:
                part = _with_actor_named(part, context)
                remarks += _prepare(scene, part, context)
            if isinstance(part, Act):
                _check_targets(scene, part, () if by_tactics else context.out)
            elif isinstance(part, ToggleDoor) and not by_tactics and part.label(scene) != played.label:
                # The same click would do the opposite of what it did.
                raise BadInput("the door is that way already")
            part.run(scene)
        except BadInput as error:
            raise _Impossible(index, str(error)) from None
    turns.advance_fight(scene)
    return remarks


def _with_actor_named(command: Command, context: StepContext) -> Command:
    """Space ends the turn of whoever is next, who may be someone else after a correction."""
    if isinstance(command, EndTurn) and not (command.who or context.at_pause):
        return EndTurn(context.acting[:1])
    return command


def _prepare(scene: Scene, command: Command, context: StepContext) -> list[str]:
    """Put the fight where it stood when the command was made, as far as the command depends on that."""
    if not context.round:
        if scene.fight is None or command.is_aside(scene.rules):
            return []
        turns.end_fight(scene)
        return ["The fight is no longer decided, and is broken off where it ended before"]
    if isinstance(command, EndTurn) and context.at_pause:
        return bring_to_turn(scene, None, context.round, at_pause=True)
    in_turn = [each for each in _actors(scene, command) if each in context.acting]
    return bring_to_turn(scene, in_turn[0], context.round, context.at_pause) if in_turn else []


def _actors(scene: Scene, command: Command) -> Sequence[int]:
    match command:
        case Act() if not scene.rules.action(command.action).needs_a_gm and not command.is_aside(scene.rules):
            return command.by
        case Move() if not command.place:
            return [who for who, _ in command.moves]
        case EndTurn():
            return command.who
        case Wait():
            return (command.who,)
    return ()


def _check_targets(scene: Scene, act: Act, already_out: Sequence[int]) -> None:
    targets = [scene[each] for each in act.on]
    if (
        scene.fight
        and targets
        and all(each.has_any(OUT_OF_FIGHT) and each.id not in already_out for each in targets)
    ):
        offer = act.offer(scene, scene[act.by[0]])
        if offer is not None and offer.aim == "foe":
            raise BadInput(why_out(targets[0]))


def _drop(scene: Scene, parts: list[Command], impossible: _Impossible, step: PastStep) -> list[str]:
    """Take an impossible part out, and return the sentences that name it.

    A group acts without those who no longer can. If a turn cannot begin, all its moves go.
    """
    first = last = impossible.part
    part = parts[first]
    if isinstance(part, Act) and len(part.by) > 1:
        able = tuple(
            each for each in part.by if each in scene.creatures and scene.rules.can_act(scene, scene[each])
        )
        if 0 < len(able) < len(part.by):
            parts[first] = replace(part, by=able, on=able if part.on == part.by else part.on)
            gone = replace(part, by=tuple(each for each in part.by if each not in able))
            return [_dropped_text(scene, gone, step, impossible.reason)]
    if isinstance(part, BeginTurn):
        while last + 1 < len(parts) and not isinstance(parts[last + 1], BeginTurn | FinishDeclaring):
            last += 1
    gone_parts = parts[first : last + 1]
    del parts[first : last + 1]
    named = [each for each in gone_parts if not isinstance(each, EndTurn)]
    if step.input.tactics:
        # A turn is named by its last act, or else by its walk.
        moves = [each for each in named if isinstance(each, Act | WalkRoute)]
        named = [*sorted(moves, key=lambda each: isinstance(each, Act))[-1:]]
    return [_dropped_text(scene, each, step, impossible.reason) for each in named]


def _dropped_text(scene: Scene, part: Command, step: PastStep, reason: str) -> str:
    what, here = f"“{step.input.label}”", scene.creatures
    if isinstance(part, Act) and all(each in here for each in (*part.by, *part.on)):
        offer = part.offer(scene, here[part.by[0]])
        what = f"{', '.join(here[each].name for each in part.by)}'s {offer.label if offer else part.action}"
        if part.on and part.on != part.by:
            what += f" on {', '.join(here[each].name for each in part.on)}"
    elif isinstance(part, WalkRoute) and part.who in here:
        what = f"{here[part.who].name}'s move"
    when = f" in round {step.input.context.round}" if step.input.context.round else ""
    return f"{what}{when} is dropped: {reason}"
