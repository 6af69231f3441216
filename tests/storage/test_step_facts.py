"""A step comes back from the file with its command, its dice and its events."""

import subprocess
import sys
import zlib
from contextlib import closing
from importlib import import_module
from itertools import islice
from pkgutil import walk_packages
from random import Random

import pytest
from msgspec import msgpack
from msgspec.structs import replace

import battleboard
from battleboard.core.command import Command, run_unattended
from battleboard.core.commands.creatures import AddCreatures, EditCreature, EditEach, SetCondition
from battleboard.core.commands.fight import RollDice, WriteNote
from battleboard.core.commands.maps import AddMap, EditTerrain
from battleboard.core.commands.settings import SetOption
from battleboard.core.creature import Condition
from battleboard.core.creature_records import record_of
from battleboard.core.dice import D20
from battleboard.core.log import LogLine
from battleboard.core.scene import Scene
from battleboard.core.step import Revision, Step, StepInput
from battleboard.core.table import Table
from battleboard.game import Game
from battleboard.rules import RULE_SETS, rule_set
from battleboard.space.terrain import Terrain, Walls
from battleboard.storage.battle_file import BattleFile
from battleboard.storage.stored_types import COMMAND_PACKAGES, UnknownTag
from tests.storage.campaign import fight_steps, sample
from tests.storage.make_format_fixtures import FOLDER, spelled_out
from tests.storage.scripted_game import small_game, write_notes


def saved_and_reopened(first, steps):
    with BattleFile.in_memory(Step("Begin", first)) as file:
        for step in steps:
            file.append(step)
        return file.copy(None)


@pytest.mark.parametrize("key", RULE_SETS)
def test_every_field_of_every_step_of_a_fight_comes_back(key):
    steps = list(islice(fight_steps(sample(key)), 30))
    with saved_and_reopened(sample(key), steps) as file:
        assert file.step_input(0) is None
        for number, step in enumerate(steps, 1):
            read = file.step_at(number)
            # A roll's modifiers may be a list or a tuple, so the input is compared as plain data.
            assert spelled_out(read.input) == spelled_out(step.input)
            assert (read.input.command, read.input.tactics) == (step.input.command, step.input.tactics)
            assert replace(read, input=None) == replace(step, input=None)
    assert any(
        step.record.rolls and step.events and step.player_events and step.input.tactics for step in steps
    )
    assert any(line.rolls for step in steps for line in step.lines)


@pytest.mark.parametrize("key", RULE_SETS)
def test_a_command_that_holds_untyped_data_does_the_same_when_it_is_read_back(key):
    rules, battle = rule_set(key), sample(key)
    first = battle.map.creatures[0]
    commands = [
        AddCreatures(
            tuple(
                record_of(rules, each, Scene(rules, battle, Table(0)).scale) for each in battle.map.creatures
            )
        ),
        EditEach((EditCreature((first.id,), "notes", "long " * 50), EditCreature((first.id,), "hp", "3/9"))),
        EditCreature((first.id,), "light", "torch"),
        SetCondition((first.id,), Condition("cursed", 3, hit=-1)),
        SetOption("facing", True),
        RollDice(D20),
    ]
    steps = [run_unattended(rules, battle, command) for command in commands]
    with saved_and_reopened(battle, steps) as file:
        for number, step in enumerate(steps, 1):
            assert run_unattended(rules, battle, file.step_input(number).command).battle == step.battle


def test_corrections_are_listed_until_a_new_step_takes_their_place():
    battle = sample()
    revisions = Revision(1, StepInput(WriteNote("Mended"), tactics=(RollDice(D20),))), Revision(2)
    correction = Step(
        "Correct", battle, (LogLine("Again", rolls=(0, 2), retells=1),), True, revisions=revisions
    )
    with saved_and_reopened(battle, [Step("A", battle), Step("B", battle), correction]) as file:
        assert file.step_at(3) == correction
        assert (file.revisions(3), file.revisions(2)) == (revisions, ())
        assert (file.corrections(0, 4), file.corrections(3, 4), file.corrections(0, 3)) == ([3], [3], [])
        file.move_cursor(1)
        file.append(Step("C", battle))
        assert file.corrections(0, 9) == []


@pytest.mark.parametrize("command", [lambda new: AddMap("Caves", new), lambda new: EditTerrain("walls", new)])
def test_the_terrain_in_a_command_is_not_stored_a_second_time(command):
    chance = Random(1).random
    terrain = Terrain(
        (40, 40), walls=Walls(tuple((30 + chance(), 30, 30 + chance(), 31) for _ in range(3000)))
    )
    battle = sample()
    step = Step("Caves", replace(battle, maps=(replace(battle.map, terrain=terrain),)))
    with (
        saved_and_reopened(battle, [step]) as without,
        saved_and_reopened(battle, [replace(step, input=StepInput(command(terrain)))]) as file,
    ):
        assert file.step_input(1).command == command(terrain)
        assert len(file._database.serialize()) - len(without._database.serialize()) <= 4096


def test_a_step_is_saved_even_if_its_command_cannot_be():
    step = Step("Huge", sample(), freezes=True, input=StepInput(SetOption("facing", 10**30)))
    with saved_and_reopened(sample(), [step]) as file:
        assert file.step_at(1) == replace(step, input=None)


def test_a_command_that_is_no_longer_known_does_not_keep_the_battle_shut():
    with closing(small_game(real_dice=("party",))) as game:
        write_notes(game, "one", "two")
        game.submit(RollDice(D20, by=1))
        database = game.file._database
        gone = {"command": "Teleport"}
        database.execute(
            "UPDATE facts SET data = ?", (zlib.compress(msgpack.encode({"input": {"command": gone}})),)
        )
        game.remember("waiting", [(gone, ())])
    with closing(Game.open(game.file.path)) as game:
        assert game.pending is None
        with pytest.raises(UnknownTag, match='does not know what "Teleport" is'):
            game.file.step_input(2)
        game.go_to(1)
        write_notes(game, "three")
        assert game.file.step_input(2).command == WriteNote("three")


class RingThePlugInsBell(Command, frozen=True):
    times: int


def test_a_command_from_another_package_is_found_by_its_tag():
    step = Step("Ring", sample(), input=StepInput(RingThePlugInsBell(3)))
    with saved_and_reopened(sample(), [step]) as file:
        assert file.step_input(1).command == RingThePlugInsBell(3)


def test_solos_commands_are_imported_only_when_one_is_read():
    script = """
import pathlib, sys
from battleboard.storage.battle_file import BattleFile
file = BattleFile.open(pathlib.Path(sys.argv[1]), read_only=True)
assert not [name for name in sys.modules if name.startswith("battleboard.solo.")]
print(type(file.step_input(1).command).__module__)
"""
    command = [sys.executable, "-c", script, FOLDER / "format-2-solo.battle"]
    result = subprocess.run(command, cwd=FOLDER.parents[2], capture_output=True, text=True, check=False)
    assert result.stdout.startswith("battleboard.solo."), result.stderr


def test_every_command_has_its_own_tag_and_is_where_the_file_looks_for_it():
    for module in walk_packages(battleboard.__path__, "battleboard."):
        if not module.name.startswith(("battleboard.qt", "battleboard.__main__")):
            import_module(module.name)
    kinds = [Command]
    for kind in kinds:
        kinds += [each for each in kind.__subclasses__() if each.__module__.startswith("battleboard.")]
    assert len({kind.__struct_config__.tag for kind in kinds}) == len(set(kinds)) > 50
    searched = tuple(f"battleboard.{name}." for name in COMMAND_PACKAGES)
    assert [kind for kind in kinds if not kind.__module__.startswith(searched)] == []
