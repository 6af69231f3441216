import os
import sqlite3
from contextlib import closing, suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from battleboard.core.actions import Act
from battleboard.core.commands.creatures import AdjustHealth, EditCreature, SetCondition
from battleboard.core.commands.fight import EndTurn, PassTime, RollDice, StartFight
from battleboard.core.commands.lights import SetDarkness
from battleboard.core.commands.moves import Move
from battleboard.core.creature import Condition
from battleboard.core.dice import D6
from battleboard.core.rolls import Roll
from battleboard.core.table import Caution
from battleboard.errors import BadInput
from battleboard.game import Game
from battleboard.rules import RULE_SETS
from battleboard.storage.battle_file import BattleFile
from tests.storage.scripted_game import log_of, small_game, wound, write_notes

ATTACK = Act("attack", (1,), (2,))
WHO = st.sampled_from([1, 2])
COMMANDS = st.one_of(
    st.sampled_from([StartFight(), EndTurn(), EndTurn(), ATTACK, Act("attack", (2,), (1,)), PassTime(600)]),
    st.builds(SetDarkness, st.booleans()),
    st.builds(lambda who, x, y: Move(((who, (x, y)),)), WHO, st.integers(0, 12), st.integers(0, 8)),
    st.builds(lambda who, amount: AdjustHealth((who,), amount), WHO, st.integers(-25, 5)),
    st.builds(lambda who: SetCondition((who,), Condition("blinded", 2)), WHO),
)


def reopened(game):
    game.close()
    return Game.open(game.file.path)


def play(game, command):
    """Through each of its questions in turn."""
    try:
        game.submit(command)
    except BadInput:
        return
    yield
    while game.pending:
        game.answer(None)
        yield


@pytest.mark.parametrize("rules", RULE_SETS)
@settings(max_examples=25)
@given(commands=st.lists(COMMANDS, min_size=3, max_size=8))
def test_undo_restores_everything_and_doing_it_again_gives_the_same_dice(rules, commands):
    with closing(small_game(rules)) as game:
        for command in commands:
            before, cursor, log = game.battle, game.file.cursor, log_of(game.file)
            if list(play(game, command)):
                after = game.battle, log_of(game.file)
                game.go_to(cursor)
                assert (game.battle, log_of(game.file)) == (before, log)
                list(play(game, command))
                assert (game.battle, log_of(game.file)) == after


@pytest.mark.parametrize("rules", RULE_SETS)
@settings(max_examples=15)
@given(commands=st.lists(COMMANDS, min_size=3, max_size=8))
def test_closing_at_any_step_or_question_resumes_exactly_there(rules, commands):
    game = small_game(rules, real_dice=("party", "foes"))
    for command in commands:
        with suppress(BadInput):
            game.submit(command)
        while True:
            was = game.battle, game.pending, game.file.cursor, log_of(game.file)
            game = reopened(game)
            assert (game.battle, game.pending, game.file.cursor, log_of(game.file)) == was
            if game.pending is None:
                break
            game.answer(None)
    game.close()


def test_redo_survives_a_restart_and_gives_way_to_a_new_step():
    game = small_game()
    write_notes(game, "one", "two")
    game.go_to(1)
    with closing(reopened(game)) as game:
        assert (game.file.cursor, game.file.last, log_of(game.file)) == (1, 2, ["one"])
        write_notes(game, "three")
        assert (game.file.last, log_of(game.file)) == (2, ["one", "three"])


def test_a_modifier_added_in_mid_blow_keeps_the_die_already_typed():
    with closing(small_game(real_dice=("party",))) as game:
        game.submit(ATTACK)
        game.answer((15,))
        assert isinstance(game.amend(replace(ATTACK, bonus=2)), Roll)
        game.answer((2,))
        assert "d20 15 +2 GM = 17" in game.file.entries()[0].line.sums[0]


def test_one_answer_overrules_every_warning_of_a_command():
    with closing(small_game()) as game:
        game.submit(SetCondition((1,), Condition("held")))
        game.submit(StartFight())
        game.submit(Move(((2, (19, 11)),), place=True))
        game.submit(EndTurn())
        assert isinstance(game.submit(ATTACK), Caution)
        game.answer(None)
        assert game.pending is None


def test_save_as_moves_an_untitled_battle_and_leaves_a_named_one(tmp_path):
    with closing(small_game()) as game:
        untitled = game.file.path
        assert game.untitled
        game.save_as(tmp_path / "a.battle")
        write_notes(game, "in a")
        game.save_as(tmp_path / "b.battle")
        write_notes(game, "in b")
        assert not game.untitled
    assert not untitled.exists()
    with BattleFile.open(tmp_path / "a.battle") as a, BattleFile.open(tmp_path / "b.battle") as b:
        assert (log_of(a), log_of(b)) == (["in a"], ["in a", "in b"])


def test_a_failed_save_as_changes_nothing(tmp_path):
    (tmp_path / "file").touch()
    with closing(small_game()) as game:
        path = game.file.path
        with pytest.raises(BadInput, match="not saved"):
            game.save_as(tmp_path / "file" / "a.battle")
        write_notes(game, "still here")
        assert (game.file.path, game.save_problem) == (path, "")


def fill_the_disk(game):
    game.file._database.execute("PRAGMA max_page_count = 1")


def make_read_only(game):
    game.file._database.execute("PRAGMA query_only = ON")


def delete_the_file(game):
    if os.name == "nt":
        pytest.skip("Windows does not delete an open file")
    game.file.path.unlink()


def write_from_elsewhere(game):
    with closing(sqlite3.connect(game.file.path)) as other, other:
        other.execute("UPDATE steps SET label = 'meddled'")


@pytest.mark.parametrize("home_works", [True, False])
@pytest.mark.parametrize(
    ("mishap", "cause"),
    [
        (fill_the_disk, "the disk is full"),
        (make_read_only, "cannot be written to"),
        (delete_the_file, "moved, replaced or deleted"),
        (write_from_elsewhere, "another program"),
    ],
)
def test_play_goes_on_under_a_warning_and_save_as_rescues_everything(
    tmp_path, monkeypatch, mishap, cause, home_works
):
    long_note = "after " * 5000
    with closing(small_game()) as game:
        game.save_as(tmp_path / "evening.battle")
        game.add_pictures({"art": b"picture"})
        write_notes(game, "before")
        mishap(game)
        if not home_works:
            monkeypatch.setenv("BATTLEBOARD_HOME", __file__)
        write_notes(game, long_note)
        wound(game, 3)
        assert cause in game.save_problem
        assert ("memory only" in game.save_problem) != home_works
        game.save_as(tmp_path / "rescued.battle")
        assert game.save_problem == ""
    with BattleFile.open(tmp_path / "rescued.battle") as file:
        assert log_of(file)[:2] == ["before", long_note]
        assert [file.battle_at(n).map.creatures[0].sheet.hp.now for n in range(4)] == [20, 20, 20, 3]
        assert file.picture("art") == b"picture"


def test_a_file_emptied_under_it_loses_only_the_history(tmp_path):
    with closing(small_game()) as game:
        wound(game, 3)
        game.file.path.write_bytes(b"")
        write_notes(game, "after")
        assert "Earlier steps cannot be read" in game.save_problem
        game.save_as(tmp_path / "rescued.battle")
    with closing(Game.open(tmp_path / "rescued.battle")) as game:
        assert (game.battle.map.creatures[0].sheet.hp.now, log_of(game.file)) == (3, ["after"])


def test_a_new_battle_plays_even_where_no_file_can_be_made(home):
    home.write_text("a file, not a folder")
    with closing(small_game()) as game:
        write_notes(game, "one")
        assert "not being saved" in game.save_problem
        assert log_of(game.file) == ["one"]


def test_a_sheet_edited_in_mid_blow_keeps_the_question_and_the_die_already_typed():
    game = small_game(real_dice=("party",))
    game.submit(ATTACK)
    game.answer((15,))
    wound(game, 3)
    write_notes(game, "she is tiring")
    with closing(reopened(game)) as game:
        assert (game.pending.command, game.pending.question.why) == (ATTACK, "damage")
        game.submit(EditCreature((2,), "ac", -5))
        assert game.pending is None
        assert "misses" in log_of(game.file)[-1]


def test_a_roll_made_while_another_waits_is_asked_first_and_loses_nothing():
    game = small_game(real_dice=("party",))
    game.submit(ATTACK)
    game.answer((15,))
    game.submit(RollDice(D6, by=1))
    with closing(reopened(game)) as game:
        game.answer((4,))
        assert log_of(game.file)[-1].endswith("rolls 1d6: 4")
        assert game.pending.question.why == "damage"
        assert [roll.faces for roll in game.answer((2,)).record.rolls] == [(15,), (2,)]


def test_an_aside_that_makes_a_die_needless_has_the_log_name_it():
    with closing(small_game(real_dice=("party",))) as game:
        game.submit(ATTACK)
        game.answer((15,))
        game.submit(SetCondition((2,), Condition("held")))
        game.answer((2,))
        assert log_of(game.file)[-1].startswith("No longer needed: d20 15")
