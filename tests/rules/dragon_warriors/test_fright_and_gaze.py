from fractions import Fraction

import pytest

from battleboard.core.commands.fight import ActNow, EndFight, StartFight
from battleboard.core.commands.lights import Kindle
from tests.rules.dragon_warriors.small_fights import bout, needed
from tests.rules.scripted_battle import Bout, foe, hero

TAM = hero("Tam", (2, 9), fearless=True)


def test_d14_worked_value():
    fight = bout(hero(rank=3, str=12, int=10), foe(attack=18))
    assert fight.odds("morale", "Goblin", "Mira").outcomes == {"flee": Fraction(13, 20)}


@pytest.mark.parametrize(("attack", "flees"), [(1, 0), (21, 1)])
def test_d15_morale_has_no_automatic_1_or_20(attack, flees):
    assert bout(hero(), foe(attack=attack)).odds("morale", "Goblin", "Mira").outcomes["flee"] == flees


def test_d15_it_comes_up_on_first_sight_once_for_each_kind():
    fight = bout(
        hero(), foe(at=(8, 2), hideous=True, count=3), foe("Hag", (8, 6), hideous=True), darkness=True
    )
    assert not fight.start().throws
    fight.do(Kindle(fight["Mira"].id, "torch"), rolls=[1, 1])
    assert [roll.why for roll in fight.throws] == ["morale", "morale"]
    assert not fight.end_turn().throws


def test_d15_the_board_counts_ten_turns_of_flight_and_then_asks_the_gm():
    fight = bout(hero(), TAM, foe(at=(12, 2), hideous=True)).start(rolls=[20])
    turns = 0
    while not fight.asked:
        turns += fight.acting == ["Mira"]
        fight.end_turn()
    assert (turns, fight["Mira"].conditions) == (10, ())


def test_d15_a_round_already_played_is_not_one_of_the_ten_and_the_gm_may_keep_the_hero_running():
    fight = bout(hero(), TAM, foe(at=(12, 2))).start().end_turn().act("morale", "Goblin", "Mira", rolls=[20])
    assert fight.rules.status(fight.map_state, fight["Mira"]) == "flees 11 more"
    fight.edit("Mira", conditions=[{"name": "fleeing", "rounds": 1}]).end_turn().end_turn(choices=[1])
    assert fight["Mira"].condition("fleeing").rounds is None


def test_d15_fleeing_from_melee_is_running_however_short_the_step():
    fight = bout(hero(), TAM, foe(hideous=True)).start(rolls=[20]).move("Mira", (1, 2), rolls=[20])
    assert "free blow" in fight.text


def test_d15_one_who_could_have_run_is_not_cornered():
    assert not bout(hero(), TAM, foe(hideous=True)).start(rolls=[20]).end_turn()["Mira"].has("cornered")


def test_d15_the_cornered_only_defend():
    fight = bout(
        hero(at=(0, 0), defence=7), foe(at=(1, 0), hideous=True, attack=12), TAM, walls=[(0, 1, 5, 1)]
    )
    fight.start(rolls=[20])
    assert fight.chips("attack", "Goblin", "Mira") == {"behind"}
    assert "cornered" in fight.act("run", "Mira", "Mira").text
    assert needed(fight.act("attack", "Goblin", "Mira", rolls=[20])) == 5
    assert "is fleeing" in fight.until("Mira").act("attack", "Mira", "Goblin").cautions[0]


@pytest.mark.parametrize(
    ("rank", "dies"), [(1, Fraction(11, 60)), (3, Fraction(1, 10)), (10, Fraction(1, 1200)), (11, 0)]
)
def test_d16_worked_values(rank, dies):
    assert bout(hero(rank=rank), foe(fright="d12")).odds("fright", "Goblin", "Mira").outcomes["dead"] == dies


def test_d16_it_is_rolled_for_each_victim_once_and_a_death_freezes_the_screen():
    fight = bout(hero(), TAM, foe(at=(8, 2), fright="d12")).start(rolls=[9, 8, 9, 9])
    assert (fight["Mira"].has("dead"), fight["Tam"].has("dead"), fight.step.freezes) == (True, False, True)
    assert (fight.end_turn().throws, fight.step.freezes) == ([], False)


def test_d16_a_hidden_horror_frightens_nobody_until_it_is_shown():
    fight = bout(hero(), foe(fright="d8", hidden=True))
    assert not fight.start().throws
    assert [roll.dice_text() for roll in fight.edit("Goblin", hidden=False).throws] == ["d8", "2d10"]


@pytest.mark.parametrize(
    ("keys", "tenths"),
    [
        ({}, 4),
        ({"avert": 3}, 1),
        ({"avert": 6}, 0),
        ({"conditions": "surprised"}, 8),
        ({"conditions": "surprised", "avert": 6}, 2),
        ({"conditions": "blinded"}, 0),
    ],
)
def test_d17_the_chance_of_meeting_a_gaze(keys, tenths):
    fight = bout(hero(**keys), foe(gaze="petrified"))
    assert fight.odds("gaze", "Goblin", "Mira").outcomes["met"] == Fraction(tenths, 10)


@pytest.mark.parametrize(
    ("keys", "attack", "defence"),
    [
        ({"avert": 3}, 3, 6),
        ({"avert": 7}, 4, 8),
        ({"avert": 7, "conditions": "surprised"}, 7, 14),
        ({"avert": 2, "conditions": "blinded"}, 4, 8),
        ({"avert": 6, "conditions": "blinded, surprised"}, 6, 12),
    ],
)
def test_d18_what_averting_costs_and_that_darkness_does_not_add_to_it(keys, attack, defence):
    fight = bout(hero(attack=18, defence=15, **keys), foe(attack=18, defence=0))
    assert needed(fight.act("attack", "Mira", "Goblin", rolls=[20])) == 18 - attack
    assert needed(fight.act("attack", "Goblin", "Mira", rolls=[20])) == 3 + defence


def test_d18_averting_takes_no_turn_and_stands_until_the_fight_ends():
    fight = bout(hero(), foe(gaze="petrified")).start().act("avert", "Mira", "Mira", using=4)
    assert fight.acting == ["Mira"]
    assert (fight.end_turn().throws, fight.end_turn()["Mira"].sheet.avert) == ([], 4)
    assert fight.do(EndFight())["Mira"].sheet.avert == 0


def test_d19_the_gaze_is_tested_on_the_gazers_turn_once_a_round_for_each_who_sees_it():
    fight = bout(hero(), TAM, foe(gaze="stone"), hero("Odo", (19, 2)), walls=[(15, 0, 15, 12)])
    assert not fight.start().end_turn().throws
    fight.end_turn(rolls=[40, 41])
    assert [fight[name].has("petrified") for name in ("Mira", "Tam", "Odo")] == [True, False, False]
    assert not fight.end_turn().do(ActNow(fight["Goblin"].id)).throws


def test_d19_a_magical_attack_follows_where_the_sheet_gives_one():
    fight = bout(hero(magical_defence=5), foe(gaze="paralysed", gaze_rounds=3, magical_attack=16))
    assert not fight.act("gaze", "Goblin", "Mira", rolls=[1, 12])["Mira"].conditions
    assert fight.act("gaze", "Goblin", "Mira", rolls=[1, 11])["Mira"].condition("paralysed").rounds == 3


def test_d19_a_gaze_may_wound_or_kill():
    assert (
        bout(hero(), foe(gaze="2d4")).act("gaze", "Goblin", "Mira", rolls=[1, 7])["Mira"].sheet.hp.now == 13
    )
    assert bout(hero(), foe(gaze="Death")).act("gaze", "Goblin", "Mira", rolls=[1])["Mira"].has("dead")


@pytest.mark.parametrize(
    ("solo", "rolls", "flees"), [(True, [7], False), (True, [8], True), (False, [], False)]
)
def test_x7_in_a_solo_run_monsters_test_morale_at_half_their_number(solo, rolls, flees):
    fight = bout(hero(), foe(hp=1, count=2), solo=solo).start()
    fight.act("attack", "Mira", "Goblin 1", rolls=[1, *rolls])
    assert (fight["Goblin 2"].has("fleeing"), len(fight.throws)) == (flees, 1 + len(rolls))


def test_a_gazer_seen_only_in_passing_is_tested_once():
    walls = [(4, 0, 4, 2), (4, 3, 4, 12)]
    gorgon = foe("Gorgon", (5, 0), gaze="paralysed", reflexes=18)
    bout = Bout("dragon-warriors", hero(reflexes=3), gorgon, walls=walls)
    bout.do(StartFight(among=bout.ids(["Mira", "Gorgon"])))
    assert not bout.map_state.sees(bout["Mira"], bout["Gorgon"])
    bout.move("Gorgon", (5, 5), rolls=[41])
    assert not bout.map_state.sees(bout["Mira"], bout["Gorgon"])
    assert [roll.why for roll in bout.throws] == ["meet the gaze"]
    assert not bout.move("Gorgon", (5, 2)).throws


def test_a_horror_that_comes_round_a_corner_is_faced_before_its_blow():
    ghoul = foe("Ghoul", (5, 0), hideous=True, reflexes=18, move=40)
    bout = Bout("dragon-warriors", hero(reflexes=3), ghoul, walls=[(4, 0, 4, 4)]).start()
    assert [roll.why for roll in bout.act("attack", "Ghoul", "Mira").throws][:2] == ["morale", "to hit"]
