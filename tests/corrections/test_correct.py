"""Correcting an earlier step keeps everything since."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from battleboard.analysis.tactics import TakeTurns
from battleboard.core.commands.creatures import AddCreatures, AdjustHealth
from battleboard.core.commands.fight import EndTurn, StartFight, WriteNote
from battleboard.core.commands.moves import Move
from battleboard.core.map_state import MapState
from battleboard.corrections import history
from battleboard.corrections.correct import Correct
from battleboard.errors import BadInput
from battleboard.game import Game
from tests.corrections.playing import correct, play
from tests.rules.scripted_battle import Bout, foe, hero

GAMES = ("dragon-warriors", "thac0", "delver")
REAL = {"real_dice": ("party", "foes")}
SWORD = [{"name": "sword", "damage": "1d8", "speed": 0}]


@pytest.fixture
def start():
    games = []

    def start(battle):
        games.append(Game.start(battle))
        return games[-1]

    yield start
    for game in games:
        game.close()


def creature(game, name):
    return MapState(game.rules, game.battle).named(name)


def health(game, name):
    return game.rules.health(creature(game, name)).now


@pytest.fixture
def duel(start):
    """Step 3: Mira, who needs 10, rolls a 9 against Goblin 1. Step 5: both goblins hit her, for 5 and 2."""
    goblins = [foe(f"Goblin {n}", (3, n), hp=4, fearless=True, attacks=SWORD) for n in (1, 2)]
    bout = Bout("thac0", hero(hp=14, attacks=SWORD), *goblins, **REAL)
    game = start(bout.battle)
    play(game, StartFight())
    play(game, EndTurn(), 1, 9)
    play(game, bout.command("attack", "Mira", "Goblin 1"), 9)
    play(game, WriteNote("Rain sets in"))
    play(game, TakeTurns(), 15, 5, 16, 2)
    assert health(game, "Mira") == 7
    return game


def test_a_forgotten_modifier_asks_for_damage_and_drops_the_dead_goblins_blow(duel):
    assert correct(duel, 3, 0, modifier=1, new_dice=[6]) == [
        "Goblin 1 dies in round 1",
        "Goblin 1's sword on Mira in round 1 is dropped: Goblin 1 is already dead",
        "Mira has 12, not 7",
    ]
    assert (duel.file.cursor, health(duel, "Mira"), duel.battle.map.fight.round) == (6, 12, 2)


def test_undo_reverses_a_correction_and_redo_makes_it_again(duel):
    before = duel.battle
    correct(duel, 5, 1, (1,))
    after = duel.battle
    duel.go_to(5)
    assert duel.battle == before != after
    duel.go_to(6)
    assert duel.battle == after


def test_a_second_correction_builds_on_the_first_and_can_take_it_back(duel):
    before = duel.battle.maps
    correct(duel, 3, 0, (19,), new_dice=[6])
    assert correct(duel, 5, 3, (4,)) == ["Mira has 10, not 12"]
    correct(duel, 5, 3, (2,))
    assert "Goblin 1 does not die" in correct(duel, 3, 0, (9,))
    assert duel.battle.maps == before


def test_a_step_can_be_struck_out_and_restored(duel):
    before = duel.battle.maps
    assert "Mira has 14, not 7" in correct(duel, 5, struck_out=True)
    correct(duel, 5)
    assert duel.battle.maps == before


def test_the_log_shows_the_correction_and_the_players_read_only_their_own_hit_points(duel):
    start = duel.file.line_count()
    correct(duel, 3, 0, (19,), new_dice=[6])
    lines = [entry.line for entry in duel.file.entries(start)]
    assert lines[0].text == "Correction: Mira's d20 (attack) is 19, not 9"
    assert any("damage: d8 6" in line.sums and (line.retells, line.rolls) == (3, (0, 1)) for line in lines)
    assert [(line.player_text, line.player_sums) for line in lines if line.player_text] == [
        ("After a correction, Mira has 12", ())
    ]


def test_a_correction_that_waits_for_a_die_survives_closing(duel):
    duel.submit(Correct(3, 0, (19,)))
    duel.close()
    with closing(Game.open(duel.file.path)) as game:
        assert game.pending.question.why == "damage"
        game.answer((6,))
        game.answer(0)
        assert health(game, "Mira") == 12


def test_one_who_no_longer_dies_loses_the_turns_that_it_never_had(start):
    goblins = [foe(f"Goblin {n}", (3, n), hp=4, fearless=True, attacks=SWORD) for n in (1, 2)]
    bout = Bout("thac0", hero(hp=14, attacks=SWORD), *goblins, **REAL)
    game = start(bout.start().end_turn(rolls=[1, 9]).battle)
    play(game, bout.command("attack", "Mira", "Goblin 1"), 19, 6)
    play(game, TakeTurns(), 2)
    play(game, EndTurn(), 2, 8)
    play(game, bout.command("attack", "Mira", "Goblin 2"), 19, 1)
    sentences = correct(game, 1, 1, (2,))
    assert "Goblin 1 has no turn to replay in round 1, and does nothing" in sentences
    assert [health(game, f"Goblin {n}") for n in (1, 2)] == [2, 3]


def test_a_corrected_initiative_die_keeps_every_blow(duel):
    assert correct(duel, 2, 0, (10,)) == [
        "The order of round 1 changes, but its acts are replayed as they were played"
    ]
    assert duel.file.step_at(6).lines[0].text == "Correction: The d10 (initiative of the party) is 10, not 1"
    assert (health(duel, "Mira"), duel.battle.map.fight.round) == (7, 2)


def test_a_pool_keeps_the_dice_of_those_who_are_still_in_it(start):
    rats = [foe(f"Rat {n}", (3, n), hp=3, str=2, fearless=True, attacks=["dagger"]) for n in (1, 2)]
    bout = Bout("delver", hero(hp=10, attacks=[{"name": "axe", "damage": "d8"}]), *rats, **REAL)
    game = start(bout.start().battle)
    play(game, bout.command("attack", "Mira", "Rat 2"), 1)
    play(game, bout.command("attack", "Rat 1", "Mira"))
    play(game, bout.command("attack", "Rat 2", "Mira"), "2 4")
    assert "Mira has 8, not 6" in correct(game, 1, 0, (8,))


def test_steps_after_a_fight_that_is_no_longer_won_are_kept(start):
    bout = Bout("thac0", hero(hp=14, attacks=SWORD), foe(hp=4), **REAL)
    game = start(bout.start().end_turn(rolls=[1, 9]).battle)
    play(game, bout.command("attack", "Mira", "Goblin"), 19, 6)
    play(game, Move(((1, (9, 9)),)))
    assert "Goblin does not die" in correct(game, 1, 1, (1,))
    assert (creature(game, "Mira").at, health(game, "Goblin")) == ((9, 9), 3)


def test_striking_out_an_added_creature_leaves_later_ones_as_they_were(start):
    game = start(Bout("thac0", hero()).battle)
    play(game, AddCreatures((foe("Orc"),)))
    play(game, AddCreatures((foe("Troll", (6, 6), hp=30),)))
    play(game, AdjustHealth((2,), -1))
    play(game, AdjustHealth((3,), -5))
    assert correct(game, 1, struck_out=True)[0].startswith("“Deal 1 damage” is dropped")
    assert health(game, "Troll") == 25


def test_an_impossible_face_or_too_long_a_reach_is_refused(duel, monkeypatch):
    with pytest.raises(BadInput, match="d20 shows 1 to 20"):
        duel.submit(Correct(3, 0, (21,)))
    monkeypatch.setattr(history, "MOST_STEPS_BACK", 2)
    with pytest.raises(BadInput, match="at most 2 steps"):
        duel.submit(Correct(3, 0, (19,)))


def test_a_step_from_format_1_says_why_it_cannot_be_corrected(tmp_path):
    old = Path(__file__).parents[1] / "files" / "battles" / "format-1-thac0.battle"
    game = Game.open(shutil.copy(old, tmp_path / "old.battle"))
    with closing(game), pytest.raises(BadInput, match="an earlier version of Battleboard saved it without"):
        game.submit(Correct(1, struck_out=True))


def test_a_blow_at_someone_who_fell_before_the_fight_is_kept(start):
    bout = Bout("thac0", hero(attacks=SWORD), foe("Orc", (3, 1), hp=4), foe("Troll", (3, 2), hp=30), **REAL)
    game = start(bout.battle)
    play(game, AdjustHealth((2,), -4))
    play(game, StartFight())
    play(game, EndTurn(), 1, 9)
    play(game, bout.command("attack", "Mira", "Orc"))
    assert correct(game, 1) == ["Nothing else changes"]
