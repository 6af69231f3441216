from fractions import Fraction

import pytest

from battleboard.analysis.act_preview import preview
from battleboard.core.commands.creatures import AddCreatures, RemoveCreatures, SetSeats
from battleboard.core.commands.fight import ActNow, Wait
from battleboard.space.areas import AreaOfEffect
from tests.rules.delver.small_fights import TRIO, duel, gang, pool, weapon
from tests.rules.scripted_battle import Bout, foe, hero


def test_h1_the_players_go_first_in_seat_order_and_then_the_enemy():
    bout = gang()
    bout.do(SetSeats(bout.ids(["Cy", "Ann", "Bo"]))).start()
    assert bout.acting == ["Cy", "Ann", "Bo"]
    assert bout.end_turn().end_turn().end_turn().acting == ["Ogre"]


def test_h1_the_gm_can_let_the_enemy_go_first():
    assert gang().start("enemy-first").acting == ["Ogre"]


def test_h1_a_latecomer_goes_with_its_side():
    bout = gang().start().do(AddCreatures((foe("Imp", (9, 9)), hero("Di", (0, 0)))))
    assert bout.acting == [*TRIO, "Di"]
    assert bout.until("Ogre").acting == ["Ogre", "Imp"]


def test_h2_the_pool_is_rolled_when_the_last_has_declared_and_only_the_highest_counts():
    bout = gang(armour=2).start().act("attack", "Ann", "Ogre").act("attack", "Bo", "Ogre")
    assert not bout.throws
    assert bout.rules.declared(bout.map_state) == [bout.ids([name, "Ogre"]) for name in ("Ann", "Bo")]
    assert bout.rules.status(bout.map_state, bout["Bo"]) == "d8 → Ogre"
    bout.act("attack", "Cy", "Ogre", rolls=["3 7 5"])
    assert bout["Ogre"].sheet.hp.now == 25
    assert "d6 3, d8 7, d10 5, highest 7 −2 Armour = 5" in bout.text
    assert (bout.acting, bout.rules.declared(bout.map_state)) == (["Ogre"], [])


def test_h2_each_target_has_its_own_pool():
    bout = gang(foe("Imp", (3, 3), hp=9)).start().act("attack", ["Ann", "Bo"], "Ogre")
    bout.act("attack", "Cy", "Imp", rolls=["2 4", 6])
    assert (bout["Ogre"].sheet.hp.now, bout["Imp"].sheet.hp.now) == (26, 3)


def test_h2_outside_a_fight_an_attack_is_rolled_at_once():
    assert gang().act("attack", TRIO, "Ogre", rolls=["1 2 9"])["Ogre"].sheet.hp.now == 21


def test_h2_armour_takes_damage_down_to_nothing_and_no_further():
    assert gang(armour=3).act("attack", "Ann", "Ogre", rolls=[1])["Ogre"].sheet.hp.now == 30


@pytest.mark.parametrize(("damage", "dice"), [("d6+d6", "d6, d6"), ("d10+1", "d10+1"), ("2d6", "2d6")])
def test_h2_two_dice_joined_by_a_plus_are_a_pool(damage, dice):
    assert pool(duel({"attacks": weapon(damage)})) == dice


def test_h2_the_preview_counts_those_already_declared():
    bout = gang().start().act("attack", "Ann", "Ogre")
    shown = preview(bout.rules, bout.battle, bout.command("attack", "Bo", "Ogre"))
    assert shown.odds[bout["Ogre"].id].mean_damage == Fraction(251, 48)


def test_h2_declaring_again_replaces_the_first_declaration():
    bout = gang(foe("Imp", (3, 1))).start().act("attack", "Ann", "Ogre").act("attack", "Ann", "Imp")
    assert bout.rules.declared(bout.map_state) == [bout.ids(["Ann", "Imp"])]


def test_h2_a_declaration_lapses_with_its_attacker_or_target():
    bout = gang(foe("Imp", (3, 1))).start().act("attack", "Ann", "Imp").act("attack", "Bo", "Ogre")
    bout.do(RemoveCreatures(bout.ids("Imp"))).edit("Bo", conditions="asleep")
    assert not bout.end_turn().throws


def test_h2_another_creature_acting_now_leaves_the_pools_waiting():
    bout = gang().start().act("attack", "Ann", "Ogre")
    bout.do(ActNow(bout["Ogre"].id)).act("attack", "Ogre", "Bo", rolls=[2])
    assert (bout.acting, bout["Ogre"].sheet.hp.now) == (["Bo", "Cy"], 30)


def test_h2_the_pools_do_not_wait_for_one_who_waits():
    bout = gang().start().act("attack", ["Ann", "Bo"], "Ogre")
    assert bout.do(Wait(bout["Cy"].id), rolls=["2 3"])["Ogre"].sheet.hp.now == 27


def test_c1_the_gm_can_roll_the_pools_early_or_attack_out_of_turn():
    bout = gang().start().act("attack", "Ann", "Ogre").act("roll-pools", "Bo", "Bo", rolls=[4])
    assert (bout["Ogre"].sheet.hp.now, bout.acting) == (26, ["Bo", "Cy"])
    assert bout.act("attack", "Ogre", "Bo", rolls=[3]).cautions == ["It is not Ogre's turn"]
    bout.edit("Bo", conditions="stunned").act("attack", "Bo", "Ogre", rolls=[5])
    assert bout["Ogre"].sheet.hp.now == 21


def test_c11_modifiers_stay_with_their_own_dice():
    bout = gang(armour=1, conditions=[{"name": "warded", "defence": 2}])
    bout.edit("Ann", conditions=[{"name": "blessed", "damage": 3}])
    bout.act("attack", ["Ann", "Bo"], "Ogre", rolls=["5 7"])
    assert bout["Ogre"].sheet.hp.now == 25
    assert "+3 blessed" in bout.text
    assert "+2 GM" in bout.act("attack", "Bo", "Ogre", rolls=[4], bonus=2).text


@pytest.mark.parametrize(("typed", "left"), [("", 27), (0, 24)])
def test_c2_what_is_worn_fills_only_a_blank_armour(typed, left):
    bout = gang(wears="chain mail", shield=True, armour=typed).act("attack", "Ann", "Ogre", rolls=[6])
    assert bout["Ogre"].sheet.hp.now == left


def test_only_the_die_that_ignores_armour_does_so():
    bout = gang(armour=3).edit("Ann", attacks=weapon("d6", ignores_armour=True))
    assert bout.act("attack", ["Ann", "Bo"], "Ogre", rolls=["4 6"])["Ogre"].sheet.hp.now == 26
    assert bout.act("attack", ["Ann", "Bo"], "Ogre", rolls=["1 8"])["Ogre"].sheet.hp.now == 21


@pytest.mark.parametrize(
    ("mira", "goblin", "dice"),
    [
        ({"conditions": "grappled", "attacks": weapon("d10+d10")}, {}, "d4"),
        ({}, {"conditions": "held"}, "d12"),
        ({}, {"conditions": "vulnerable"}, "d12"),
        ({}, {"detachment": True}, "d4"),
        ({"detachment": True}, {}, "d12"),
    ],
)
def test_h3_impaired_is_a_d4_and_enhanced_a_d12(mira, goblin, dice):
    assert pool(duel(mira, goblin)) == dice


def test_h3_cover_impairs_a_missile_until_the_gm_says_otherwise():
    bout = duel({"attacks": ["bow"]}, {"at": (8, 2)}, walls=[(7, 0, 7, 2.3)])
    assert bout.chips("attack", "Mira", "Goblin") == {"impaired"}
    assert (pool(bout), pool(bout, chips={"impaired": False})) == ("d4", "d6")


def test_h4_impaired_and_enhanced_cancel_and_the_unseen_are_impaired():
    assert pool(duel(), tags=["impaired", "enhanced"]) == "d8"
    dark = duel(goblin={"dark_vision": "60 ft"}, darkness=True)
    assert (pool(dark, chips={"impaired": False}), pool(dark, "Goblin", "Mira")) == ("d4", "d8")


@pytest.mark.parametrize(
    ("attack", "training", "tags", "dice"),
    [
        ({"type": "light"}, "light", [], "d6"),
        ({"type": "light"}, "light", ["impaired"], "d4"),
        ({"type": "light"}, "light", ["enhanced"], "d12"),
        ({"type": "light"}, "heavy", [], "d4"),
        ({"type": "medium"}, "", [], "d6"),
        ({"type": "heavy"}, "Fighter", [], "d12"),
        ({"type": "heavy", "damage": "d12"}, "heavy", [], "d12"),
        ({"type": "light", "total_damage": "d6"}, "light", [], "d6"),
    ],
)
def test_h12_training_raises_the_die_a_step(attack, training, tags, dice):
    assert pool(duel({"attacks": [{"name": "blade", **attack}], "training": training}), tags=tags) == dice


def test_the_weapon_last_used_is_offered_first():
    bout = duel({"attacks": ["sword", "bow"]}).act("attack", "Mira", "Goblin", rolls=[1], using=1)
    assert [offer.label for offer in bout.offers("Mira")[:2]] == ["bow", "sword"]


def test_h13_a_blast_rolls_for_each_target_and_joins_its_pool():
    bout = gang(foe("Imp", (4, 2), hp=9)).edit("Cy", attacks=["fire pot"], armour=0).start()
    bout.act("attack", ["Ann", "Bo"], "Ogre")
    bout.act("blast", "Cy", area=AreaOfEffect("circle", (4.5, 2.5), 1), rolls=["1 2 5", 3])
    assert (bout["Ogre"].sheet.hp.now, bout["Imp"].sheet.hp.now) == (25, 6)


def test_h13_a_swung_blast_spares_its_wielder():
    bout = duel({"attacks": weapon("d6", blast=True)})
    bout.act("blast", "Mira", area=AreaOfEffect("circle", (3.5, 2.5), 2), rolls=[2])
    assert (bout["Mira"].sheet.hp.now, bout["Goblin"].sheet.hp.now) == (4, 2)


def test_h13_in_doubt_the_damage_die_says_how_many_are_caught():
    rats = [foe(f"Rat {n}", (4 + n, 2), hp=9) for n in range(1, 5)]
    bout = Bout("delver", hero(attacks=["fire pot"]), *rats)
    bout.act("counted-blast", "Mira", "Rat 4", rolls=[2, 6, 1])
    assert [bout[rat["name"]].sheet.hp.now for rat in rats] == [9, 9, 8, 3]


def test_h13_a_spell_joins_the_pool_and_a_danger_roll_impairs_it():
    bout = gang().edit("Cy", effects=["Scalding breath"]).start().act("attack", ["Ann", "Bo"], "Ogre")
    assert bout.odds("effect", "Cy", "Ogre").outcomes["resisted"] == Fraction(1, 2)
    bout.act("effect", "Cy", "Ogre", rolls=[3, "1 2 4"])
    assert (bout.throws[-1].dice_text(), bout["Ogre"].sheet.hp.now) == ("d6, d8, d4", 26)


def test_the_players_read_no_number_or_intent_of_a_monster():
    bout = gang(foe("Imp", (3, 1), hidden=True), hp=2, armour=1, str=17).start("enemy-first")
    assert bout.act("attack", "Ogre", "Ann").player_text == ""
    assert bout.act("attack", "Imp", "Ann", rolls=["1 2"]).player_text == "Ann is hit for 2"
    told = bout.act("attack", TRIO, "Ogre", rolls=["1 1 6", 2]).player_text
    assert "Ogre is wounded" in told
    assert not any(secret in told for secret in ("Armour", "STR", "14", "Imp"))
