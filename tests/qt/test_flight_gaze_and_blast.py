"""Ambushing gazers, fleeing creatures, routs and Blasts, played through the window."""

from pathlib import Path

import pytest

from battleboard.core.table import Caution
from battleboard.space.grid import gap
from tests.rules.scripted_battle import Bout, foe, hero

ENCOUNTERS = Path(__file__).parents[1] / "files" / "rules"


def starts_group(a, b):
    return max(gap(a.at, a.size, b.at, b.size))


def test_a_gazer_that_comes_round_a_corner_makes_the_surprised_test_before_its_blow(gm):
    gm.drop(ENCOUNTERS / "gaze-ambush.toml")
    gm.push("Heroes are surprised")
    assert gm.question.text.startswith("No foe sees the party")
    gm.press("Return")
    assert "meet the gaze" not in gm.log
    gm.click("Balin")
    assert gm.log.index("needs 80 or less (80 surprised)") < gm.log.index("to hit")


def test_a_hidden_gazer_makes_the_test_when_it_is_revealed_in_its_turn(gm):
    gorgon = foe("Gorgon", (6, 2), gaze="paralysed", hidden=True, reflexes=3)
    gm.open(Bout("dragon-warriors", hero(reflexes=12), gorgon).start("heroes-surprised"))
    gm.controller.ui_state.select([gm["Gorgon"].id])
    gm.press("H", "H", "H")
    assert gm.log.count("needs 80 or less (80 surprised)") == 1


@pytest.fixture
def balin_flees(gm):
    gm.drop(ENCOUNTERS / "fleeing.toml")
    gm.press("Space")
    while gm.question:
        gm.type({"fright": "1", "morale": "20" if gm.question.who == "Balin" else "1"}[gm.question.why])
    assert gm.acting == ["Balin"] and gm["Balin"].has("fleeing")
    return gm


def test_ending_a_fleeing_heros_turn_runs_him_away_at_full_speed(balin_flees):
    gm = balin_flees
    gm.press("Space")
    assert starts_group(gm["Balin"], gm["Ghost"]) == 3 + 8


@pytest.mark.parametrize("goal", [(11, 5), (8, 5), "Ghost"])
def test_any_other_move_or_a_blow_by_a_fleeing_hero_draws_a_warning(balin_flees, goal):
    gm = balin_flees
    gm.drag("Balin", goal)
    assert isinstance(gm.question, Caution) and "Balin is fleeing" in gm.question.text


def test_a_fleeing_hero_can_be_dragged_away_at_full_speed(balin_flees):
    gm = balin_flees
    gm.drag("Balin", (1, 3))
    assert (gm.question, gm["Balin"].at) == (None, (1, 3))


def test_a_click_with_a_blast_weapon_rolls_against_all_who_are_near(gm):
    gm.drop(ENCOUNTERS / "blast.toml")
    gm.press("Space")
    gm.point_at("Rat 1")
    assert len(gm.controller.aim.preview.odds) == 4
    gm.click("Rat 1")
    for _ in range(4):
        gm.type("1")
    assert [gm.health(f"Rat {number}") for number in range(1, 5)] == [1] * 4


@pytest.fixture
def rout(gm):
    """Mira kills one goblin, and the morale of the other two breaks."""
    sword = [{"name": "sword", "damage": "1d8", "speed": 0}]
    goblins = [foe(f"Goblin {y}", (3, y), hp=1 if y == 1 else 30, morale=2) for y in (1, 2, 3)]
    bout = Bout("thac0", hero(hp=30, attacks=sword), *goblins, real_dice=("party", "foes"))
    gm.open(bout.start().end_turn(rolls=[1, 9]))
    gm.click("Goblin 1")
    for typed in ("19", "4", "20"):
        gm.type(typed)
    assert gm["Goblin 2"].has("fleeing") and gm.acting == ["Goblin 2", "Goblin 3"]
    return gm


def test_the_routed_run_on_their_turns_and_draw_parting_blows(rout):
    rout.press("Space")
    assert (rout.question.who, rout.question.why) == ("Mira", "attack")
    rout.type("2")
    assert starts_group(rout["Goblin 2"], rout["Mira"]) > 10 and rout.map_state.fight


def test_the_bar_offers_to_end_a_rout_at_once(rout):
    rout.push("End the fight")
    assert (rout.map_state.fight, rout.map_state.battle.map.outcome.winner) == (None, "party")


def test_a_rout_ends_with_the_round_in_which_the_last_gets_out_of_sight(rout):
    rout.press("D")
    while rout.map_state.fight:
        assert rout.map_state.fight.round == 1
        rout.type("2") if rout.question else rout.press("Space")
    assert rout.map_state.battle.map.outcome.winner == "party"
