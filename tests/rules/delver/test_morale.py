"""Sneak attacks, reactions and breaking points."""

from fractions import Fraction

import pytest

from battleboard.core.commands.creatures import AdjustHealth
from tests.rules.delver.small_fights import TRIO, conditions, duel, gang
from tests.rules.scripted_battle import Bout, foe, hero


def band(count=6, **chief):
    imps = [foe(f"Imp {n}", (6, n), wil=5 + n) for n in range(1, count)]
    return Bout("delver", hero(attacks=["torch"]), foe("Chief", **{"wil": 4} | chief), *imps).start()


def fell(bout, *names, rolls=(), choices=()):
    return bout.do(AdjustHealth(bout.ids(names), -20), rolls, choices)


def test_h16_only_those_who_fail_miss_the_first_round_and_the_ambushers_go_first():
    bout = gang().edit("Cy", alert=True).start("enemy-sneak-attack", rolls=[11, 10])
    assert bout.acting == ["Ogre"]
    assert bout.end_turn().acting == ["Bo", "Cy"]
    assert bout.until("Ogre").end_turn().acting == TRIO


def test_h16_the_party_can_sneak_too():
    bout = gang().start("party-sneak-attack", rolls=[20])
    assert bout.until("Ogre").map_state.fight.round == 2


def test_h16_surprise_set_by_hand_lasts_one_round():
    assert gang(conditions="surprised").start().until("Ogre").map_state.fight.round == 2


def test_h16_a_trap_can_make_one():
    bout = gang().start().until("Ogre").act("sneak-attack", "Ann", "Ann", rolls=[20])
    assert bout.end_turn().acting == ["Bo", "Cy"]


def test_h16_in_a_solo_run_the_unseen_side_sneaks():
    dark, lit = duel(goblin={"dark_vision": 6}, darkness=True), duel()
    assert [bout.rules.surprise_opening(bout.map_state) for bout in (dark, lit)] == ["enemy-sneak-attack", ""]


@pytest.mark.parametrize(("disposition", "chance"), [("", Fraction(13, 20)), ("hostile", 0), ("friendly", 1)])
def test_h17_whoever_makes_contact_rolls_wil(disposition, chance):
    odds = duel({"wil": 13}, {"disposition": disposition}).odds("reaction", "Mira", "Goblin")
    assert odds.outcomes == {"favourable": chance}


@pytest.mark.parametrize(
    ("rolls", "gift", "mood"),
    [([11], False, "attack"), ([10, 10], False, "wary"), ([12, 11], True, "friendly")],
)
def test_h17_in_a_solo_run_a_gift_helps(rolls, gift, mood):
    assert duel().apply(lambda scene: scene.rules.reaction(scene, scene[1], scene[2], gift), rolls) == mood


def test_h18_one_alone_breaks_at_half_hp():
    bout = duel(goblin={"hp": 8}).start()
    assert not bout.do(AdjustHealth(bout.ids("Goblin"), -3)).throws
    bout.do(AdjustHealth(bout.ids("Goblin"), -1), rolls=[11])
    assert (conditions(bout["Goblin"]), bout.battle.map.outcome.winner) == ({"fleeing"}, "party")


def test_h18_old_wounds_and_old_bodies_are_no_breaking_point():
    bout = Bout("delver", hero(), foe(hp="1/8"), foe("Body", (5, 5), conditions="dead"))
    assert not bout.start().throws


def test_h18_an_attack_by_something_feared():
    bout = band(fears="ogres, Torch").act("attack", "Mira", "Chief", rolls=[1, 1])
    assert "attacked by what they fear" in bout.text


def test_h18_escape_needs_dex_and_a_way_out():
    bout = duel(goblin={"dex": 14, "conditions": "fleeing"})
    assert conditions(bout.act("escape", "Goblin", "Goblin", rolls=[15])["Goblin"]) == {"fleeing"}
    assert conditions(bout.act("escape", "Goblin", "Goblin", rolls=[14])["Goblin"]) == {"routed"}
    cell = duel(walls=[(3, 2, 4, 2), (4, 2, 4, 3), (4, 3, 3, 3), (3, 3, 3, 2)])
    assert cell.act("escape", "Goblin", "Goblin").cautions == ["Goblin has nowhere to go"]


def test_h18_a_hero_who_got_away_is_ready_for_the_next_fight():
    bout = duel().start().act("escape", "Mira", "Mira", rolls=[1])
    assert (bout.map_state.fight, bout["Mira"].conditions) == (None, ())


def test_h19_each_point_comes_up_once_on_the_best_wil_still_standing():
    bout = fell(band(), "Imp 5", rolls=[9])
    assert "(the first casualty): the foes hold, on Imp 4's WIL" in bout.text
    assert not fell(bout, "Imp 1").throws
    assert "half their number lost" in fell(bout, "Imp 2", rolls=[1]).text
    assert not fell(bout, "Imp 3").throws


def test_h19_the_leaders_wil_counts_and_the_gm_picks_surrender():
    bout = fell(band(leader=True), "Imp 1", rolls=[5], choices=[1])
    assert bout["Imp 5"].has("surrendered")


def test_h19_several_at_once_make_one_roll():
    bout = fell(band(2, leader=True), "Chief", rolls=[1])
    assert len(bout.throws) == 1
    assert "the first casualty, half their number lost, their leader killed" in bout.text


def test_c12_the_fearless_stay_and_the_gm_can_call_for_morale():
    bout = band(2, fearless=True).act("morale", "Chief", "Chief", rolls=[20])
    assert (conditions(bout["Chief"]), conditions(bout["Imp 1"])) == (set(), {"fleeing"})
    assert bout.until("Chief").acting == ["Chief", "Imp 1"]


@pytest.mark.parametrize(("ruling", "surprised"), [("those who fail", False), ("as worded", True)])
def test_a_passed_roll_saves_the_first_round_unless_the_sneak_attack_is_as_worded(ruling, surprised):
    bout = Bout("delver", hero(), foe(), options={"sneak_attack": ruling})
    assert bout.start("enemy-sneak-attack", rolls=[2])["Mira"].has("surprised") == surprised
    assert "WIL Danger Roll: d20 2" in bout.text
