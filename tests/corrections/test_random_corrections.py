"""Corrections of games that were played at random."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from battleboard.core.step import Step
from battleboard.corrections.correct import Correct
from battleboard.corrections.history import past_step, steps_to_replay
from battleboard.corrections.replay import replay
from battleboard.corrections.replay_table import RecordedDice
from tests.corrections.playing import correct
from tests.corrections.random_play import RandomPlay

GAMES = ("dragon-warriors", "thac0", "delver")


@pytest.fixture(
    scope="module",
    params=[(folder, key) for folder in ("encounters", "dungeons") for key in GAMES],
    ids="-".join,
)
def played(request):
    with closing(RandomPlay(*request.param, seed=0)) as played:
        if request.param[0] == "dungeons":
            played.evening()
        else:
            played.fight(45)
        yield played


@pytest.fixture
def game(played):
    """Each game is played once, and a test's corrections are undone after it."""
    last = played.game.file.cursor
    yield played.game
    played.game.go_to(last)


def sums(step):
    return [(line.text, line.sums) for line in step.lines if line.sums]


def test_every_step_replays_to_the_same_battle_and_the_same_sums(game):
    steps, _ = steps_to_replay(game.file, 1)
    dice = RecordedDice([step.input.record for step in steps], pytest.fail, pytest.fail)
    for step in replay(game.rules, game.file.battle_at(0), steps, dice, game.battle.next_id):
        stored = game.file.step_at(step.number)
        assert (step.remarks, sums(step)) == ((), sums(stored)), stored.label
        assert replace(step.battle, throws=0) == replace(stored.battle, throws=0), stored.label


def test_a_correction_that_changes_nothing_gives_the_same_battle(game):
    before = game.battle
    number, rolls = next((n, r) for n in range(1, 40) if (r := game.file.step_input(n).record.rolls))
    assert correct(game, number, 0, rolls[0].faces) == ["Nothing else changes"]
    assert game.battle == before


def test_any_correction_can_be_made_and_the_corrected_history_replays_to_the_same_battle(played, game):
    random, last = played.random, game.file.cursor
    rolled = [n for n in range(last // 2, last + 1) if game.file.step_input(n).record.rolls]
    number, struck = random.choice(rolled), random.randint(last // 2, last)
    rolls = past_step(game.file, number).input.record.rolls
    index = random.randrange(len(rolls))
    for command in (
        Correct(number, index, played.faces(rolls[index].asked)),
        Correct(struck, struck_out=True),
    ):
        result = game.submit(command)
        while not isinstance(result, Step):
            result = game.answer(None)
    corrected = game.battle
    assert correct(game, struck, struck_out=True) == ["Nothing else changes"]
    assert game.battle == corrected
