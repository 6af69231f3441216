"""Each rule set's own rules, reached through the main window with real dice."""

import pytest

from battleboard.core.commands.creatures import AdjustHealth
from tests.qt.board.driver import CTRL
from tests.qt.test_action_budgets import HERO, at_adas_turn, melee
from tests.rules.scripted_battle import Bout, foe, hero

PARTY, EVERYONE = {"real_dice": ("party",)}, {"real_dice": ("party", "foes")}


def answer(gm, *typed):
    for each in typed:
        assert gm.question, f"nothing asked for {each}"
        gm.type(each)
    assert gm.question is None


# Dragon Warriors


def warriors(gm, *others, **settings):
    mira = hero(reflexes=15, defence=7, **HERO["dragon-warriors"])
    return gm.open(Bout("dragon-warriors", mira, *others, **settings))


def test_d5_defence_is_split_any_way_that_its_owner_likes(gm):
    orcs = [foe(f"Orc {n}", (3, n), reflexes=18, attack=12) for n in (1, 2, 3)]
    warriors(gm, *orcs, real_dice=("foes",)).press("Space")
    faced = []
    for share in ("1", "4", ""):
        gm.click("Mira")
        if share:
            gm.push(share, gm.bar.chips)
        faced.append(12 - gm.question.needs.target)
        answer(gm, "20")
    assert faced == [1, 4, 2]


def test_d7_a_retreat_is_safe_and_running_draws_a_free_blow(gm):
    warriors(gm, foe(reflexes=3), **EVERYONE).press("Space")
    gm.choose("Move", "Retreat")
    assert (gm.question, gm.acting) == (None, ["Goblin"])
    gm.ctrl("Z")
    gm.drag("Mira", (2, 9))
    assert gm.question.needs.target == 11
    answer(gm, "11")
    assert (gm["Mira"].at, gm.health("Mira")) == ((2, 9), 88)


def test_d8_a_missile_takes_its_range_from_the_board_and_the_rest_from_chips(gm):
    archer = hero(attack=14, attacks=[{"name": "sling", "bypass": "d6", "damage": 3, "ranges": [4, 12, 20]}])
    gm.open(Bout("dragon-warriors", archer, foe(at=(12, 2), armour=2), **PARTY)).drag("Mira", "Goblin")
    gm.push("small", gm.bar.chips)
    assert "needs 9 or less" in gm.bar.headline.text()
    answer(gm, "9", "3")
    assert gm.health("Goblin") == 1


def test_d12_surprised_heroes_only_defend(gm):
    warriors(gm, foe(reflexes=3, at=(7, 2)), **EVERYONE).push("Roll surprise")
    answer(gm, "1")
    assert gm.acting == ["Goblin"]
    gm.click("Mira")
    answer(gm, "20")
    assert gm.acting == ["Mira"]


def test_d14_a_hero_flees_for_ten_rounds_and_is_then_released(gm):
    friend = hero("Pip", (2, 3), reflexes=2, fearless=True)
    warriors(gm, friend, foe(reflexes=3, at=(7, 2), hideous=True), **PARTY).press("Space")
    answer(gm, "20")
    gm.push("Run away")
    assert gm["Mira"].at != (2, 2)
    while gm.question is None:
        gm.press("Space")
    gm.press("1")
    assert (gm.map_state.fight.round, gm["Mira"].has("fleeing")) == (11, False)


def test_d16_a_death_by_fright_is_held_from_the_players_and_not_lost_among_the_other_rolls(gm):
    others = [hero(f"Squire {n}", (1, n), reflexes=4 + n) for n in range(3)]
    warriors(gm, *others, foe(reflexes=3, fright="d12"), **EVERYONE).press("F5")
    gm.activate(gm.main)
    gm.press("B", "Space")
    # A 1 or a 2 on the fright die cannot kill a Rank 1 victim, who is not asked to roll.
    answer(gm, "12", "5 6", "1", "2", "3", "0 0")
    assert gm.bar.notices.text() == "Mira is scared to death"
    assert "frozen" in gm.news
    gm.push("Let it stand")
    assert (gm.news, gm["Mira"].has("dead")) == ("", True)


def test_d17_averted_eyes_lower_the_chance_of_a_gaze_and_cost_attack(gm):
    warriors(gm, foe(reflexes=3, gaze="held", defence=5), **PARTY).press("Space")
    gm.choose("Avert eyes", "Avert eyes 30%")
    gm.click("Goblin")
    assert "needs 6 or less" in gm.bar.headline.text()
    gm.type("20")
    assert "needs 10 or less" in gm.bar.headline.text()
    answer(gm, "10")
    assert "Mira meets the gaze of Goblin" in gm.log


# THAC0


def test_t7_each_segment_of_surprise_is_one_attack(gm):
    gm.open(Bout("thac0", hero(**HERO["thac0"]), foe(hp=30), **EVERYONE)).push("Roll surprise")
    answer(gm, "5", "2")
    for _ in range(2):
        gm.click("Goblin")
        answer(gm, "9", "3")
    assert (gm.health("Goblin"), gm.map_state.slot.pause) == (24, "Roll initiative")
    told = [entry.line.player_text for entry in gm.controller.game.file.entries()]
    assert "Surprise costs the enemy 2 segments" in told


def test_t3_a_declared_attack_says_whom_it_is_against_when_its_die_is_asked_for(gm):
    gm.open(melee("thac0", **PARTY)).click("Goblin 1")
    gm.press("Space")
    gm.type("1")
    assert gm.bar.aside.text().endswith("As declared, Ada: sword → Goblin 1")
    answer(gm, "10", "4")
    assert gm.health("Goblin 1") == 26


def test_t5_a_declared_spell_is_lost_to_a_blow(gm):
    wizard = hero(hp=9, level=5, effects=["fireball"], **{"class": "wizard"})
    gm.open(Bout("thac0", wizard, foe(), foe("Orc", (14, 8)), **EVERYONE)).press("Space")
    assert gm.bar.notices.text().startswith("To declare")
    gm.push("Fireball")
    gm.click("Orc")
    gm.press("Space")
    answer(gm, "9", "1")
    gm.click("Mira")
    answer(gm, "19", "2")
    assert "Mira loses Fireball" in gm.log


def test_t14_a_long_run_is_a_charge_and_running_on_draws_a_free_attack(gm):
    bout = Bout("thac0", hero(at=(1, 2), **HERO["thac0"]), foe(at=(16, 2), hp=30), **EVERYONE)
    gm.open(bout.start().end_turn(rolls=[1, 9])).click("Goblin")
    assert gm.button("charging", gm.bar.chips).isChecked()
    answer(gm, "4", "1")
    gm.drag("Goblin", (16, 11))
    answer(gm, "4", "2")
    assert (gm.health("Goblin"), gm["Goblin"].at) == (27, (16, 11))


def test_t18_from_deaths_door_to_binding_rest_and_resurrection(gm):
    bout = melee("thac0", heroes=3, **PARTY).end_turn(rolls=[1, 9])
    gm.open(bout.do(AdjustHealth(bout.ids("Bran"), -92)).do(AdjustHealth(bout.ids("Cass"), -100)))
    gm.push("Bind wounds")
    gm.click("Bran")
    gm.command("end the fight")
    gm.click("Cass")
    gm.push("Resurrect")
    answer(gm, "70")
    gm.choose("Rest", "A day in bed")
    assert [(gm.health(name), gm[name].conditions) for name in ("Bran", "Cass")] == [(1, ()), (4, ())]
    assert gm["Cass"].sheet.con == 9


def test_t19_morale_is_asked_for_at_the_first_death(gm):
    band = foe(count=3, hp=1, morale=12)
    gm.open(Bout("thac0", hero(**HERO["thac0"]), band, **EVERYONE).start().end_turn(rolls=[1, 9]))
    gm.click("Goblin 1")
    answer(gm, "20", "1", "13")
    gm.push("End the fight")
    assert gm.map_state.battle.map.outcome.winner == "party"


# Delver


def trip(gm):
    gm.choose("Shenanigans", "Trip")
    gm.click("Goblin 1")
    gm.type("10")
    assert "needs 10 or less" in gm.bar.headline.text()
    gm.type("20")


@pytest.mark.parametrize("order", ["first", "after", "by the chip"])
def test_h14_a_shenanigan_goes_with_an_attack_in_either_order(gm, order):
    at_adas_turn(gm, "delver", heroes=1 if order == "by the chip" else 2, **EVERYONE)
    if order == "first":
        trip(gm)
    gm.click("Goblin 1")
    if order == "by the chip":
        gm.push("then a Shenanigan")
    elif order == "after":
        gm.click("Ada")
    if order != "first":
        trip(gm)
    if order != "by the chip":
        assert gm.selected == gm.acting == ["Bran"]
        gm.press("Space")
    assert gm.question.dice_text() == "d12"
    answer(gm, "12")
    assert (gm.health("Goblin 1"), gm.acting) == (18, ["Goblin 1"])


def test_h13_a_blast_rolls_for_each_under_its_template(gm):
    flask = {"name": "flask", "damage": "d6", "blast": True, "ranges": ["60 ft"]}
    gm.open(Bout("delver", hero(attacks=[flask]), foe(at=(9, 5), count=2, hp=9), **PARTY)).press("Space")
    gm.push("flask (Blast)")
    gm.click((9, 5))
    answer(gm, "2", "5")
    assert [gm.health(f"Goblin {n}") for n in (1, 2)] == [7, 4]


def felled(gm, *rolls):
    ogre = foe("Ogre", hp=30, attacks=[{"name": "club", "damage": "d8"}])
    gm.open(Bout("delver", hero(hp=3), hero("Pip", (1, 2)), ogre, **EVERYONE)).push("Enemy first")
    gm.click("Mira")
    answer(gm, *rolls)


def test_h7_a_scar_comes_at_exactly_nothing_and_can_be_waived(gm):
    felled(gm, "3")
    assert len(gm["Mira"].sheet.scars) == 1
    gm.choose("Scars", "Waive")
    assert (gm["Mira"].sheet.scars, gm["Mira"].conditions) == ((), ())


def test_h8_the_injured_are_tended_and_rise_after_a_short_rest(gm):
    felled(gm, "5", "9")
    gm.push("Tend")
    gm.click("Mira")
    assert not gm["Mira"].has("dying")
    gm.click("Pip", CTRL)
    gm.choose("Rest", "Short Rest")
    gm.push("Do it anyway")
    assert (gm.health("Mira"), [each.name for each in gm["Mira"].conditions]) == (3, ["injured"])


def test_h9_an_hour_untended_offers_a_new_delver(gm):
    felled(gm, "5", "9")
    gm.command("end the fight")
    gm.command("1 hour")
    gm.press("2")
    answer(gm, "12", "4 4 5", "9", "6")
    assert gm["Mira"].has("dead")
    assert (gm.health("New Delver"), gm["New Delver"].sheet.dex.now) == (6, 13)


def test_h16_a_sneak_attack_costs_those_who_fail_their_first_round(gm):
    gm.open(Bout("delver", hero(), hero("Pip", (1, 2)), foe(), **PARTY)).push("Sneak attack on the party")
    answer(gm, "11", "10")
    assert gm.acting == ["Goblin"]
    gm.press("Space")
    assert gm.acting == ["Pip"]


def test_h17_whoever_makes_contact_rolls_for_the_reaction(gm):
    gm.open(Bout("delver", hero(), foe(), **PARTY)).click("Mira")
    gm.choose("Rolls", "Make contact")
    gm.click("Goblin")
    answer(gm, "10")
    assert "Goblin is willing to listen" in gm.log


def test_h19_a_blow_at_a_score_and_then_a_breaking_point_where_the_gm_picks_surrender(gm):
    gm.open(Bout("delver", hero(), foe(count=3, str=3), **EVERYONE)).press("Space")
    gm.choose("Aim at a score", "unarmed, at STR")
    gm.click("Goblin 1")
    gm.type("3")
    gm.type("11")
    gm.press("2")
    assert [gm[f"Goblin {n}"].has("surrendered") for n in (1, 2, 3)] == [False, True, True]
