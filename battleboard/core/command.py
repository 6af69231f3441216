"""The one door for every change: a command goes in, and a step or a question comes out."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from battleboard.core import turns
from battleboard.core.battle import Battle
from battleboard.core.discovery import discover
from battleboard.core.log import Step
from battleboard.core.position import Position
from battleboard.core.ruleset import RuleSet
from battleboard.core.scene import Scene
from battleboard.core.sightings import keep_watch
from battleboard.core.table import Answer, AskingTable, Question, Table, Unanswered


class Command(Struct, frozen=True, tag=True, tag_field="command"):
    """Plain data, so that one waiting on a question can be stored and taken up again."""

    def label(self, position: Position) -> str:
        """A few words for Undo and for the question bar, given the position before it."""
        raise NotImplementedError

    def run(self, scene: Scene) -> None:
        raise NotImplementedError

    def is_aside(self, rules: RuleSet) -> bool:
        """Return whether it can be made while another command's question waits (C1)."""
        return False


class Aside(Command, frozen=True):
    """One that can be made while another's question waits, which is then asked again (C1)."""

    def is_aside(self, rules: RuleSet) -> bool:
        return True


def carry_out(scene: Scene, command: Command) -> None:
    """The command and all that follows by itself. A forecast calls this over and over on one scene."""
    scene.refusing = scene.battle.run is not None
    command.run(scene)
    scene.refusing = False
    turns.settle(scene)


def attempt(
    rules: RuleSet, battle: Battle, command: Command, answers: Sequence[Answer] = ()
) -> Step | Question:
    """Run a command as far as the answers go. Add an answer to the question, and attempt it again."""
    try:
        return step_at(rules, battle, command, AskingTable(dice_seed(battle), answers))
    except Unanswered as stop:
        return stop.question


def unattended(rules: RuleSet, battle: Battle, command: Command) -> Step:
    """Run a command with the program's dice and every default."""
    return step_at(rules, battle, command, Table(dice_seed(battle)))


def dice_seed(battle: Battle) -> int:
    return battle.seed << 32 | battle.throws


def step_at(rules: RuleSet, battle: Battle, command: Command, table: Table) -> Step:
    """Run a command with this table's dice and choices."""
    return make_step(Scene(rules, battle, table), command)


def make_step(scene: Scene, command: Command) -> Step:
    """Run a command on a fresh scene. If it stops at a question, the scene holds what has happened so far."""
    label, throws = command.label(scene), scene.battle.throws
    carry_out(scene, command)
    discover(scene)
    keep_watch(scene)
    lines = scene.close_log()
    battle = replace(scene.freeze(), throws=throws + scene.table.rolled)
    return Step(label, battle, lines, scene.freezes, scene.record)
