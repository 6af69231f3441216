import pytest

from battleboard.core.commands.creatures import AddCreatures
from tests.rules.dragon_warriors.small_fights import bout, needed
from tests.rules.scripted_battle import Bout, foe, hero


def order(fight):
    return [[fight.map_state[actor].name for actor in slot.actors] for slot in fight.map_state.fight.order]


def next_round(fight):
    now = fight.map_state.fight.round
    while fight.map_state.fight.round == now:
        fight.end_turn()
    return fight


def test_d1_highest_reflexes_first_and_3d6_rolled_once_for_one_with_none():
    fight = Bout("dragon-warriors", hero(reflexes=9), hero("Tam", reflexes=14), foe()).start(rolls=[11])
    assert order(fight) == [["Tam"], ["Goblin"], ["Mira"]]
    assert not next_round(fight).throws
    assert order(fight) == [["Tam"], ["Goblin"], ["Mira"]]


def test_d1_ties_are_rolled_off_once():
    fight = bout(hero(reflexes=10), foe(reflexes=10)).start(rolls=[4, 17])
    assert order(fight) == [["Goblin"], ["Mira"]]
    assert not next_round(fight).throws
    assert order(fight) == [["Goblin"], ["Mira"]]


def test_d1_thirty_alike_share_a_roll_and_a_slot_and_a_latecomer_joins_them():
    fight = Bout("dragon-warriors", hero(reflexes=2), foe(count=30)).start(rolls=[12])
    assert [len(slot) for slot in order(fight)] == [30, 1]
    fight.do(AddCreatures((foe(),)))
    assert [len(slot) for slot in order(next_round(fight))] == [31, 1]


def test_d1_a_house_rule_gives_each_its_own_place():
    fight = Bout("dragon-warriors", hero(reflexes=10), foe(count=2), options={"initiative": "individual"})
    assert order(fight.start(rolls=[5, 15])) == [["Goblin 2"], ["Mira"], ["Goblin 1"]]


@pytest.mark.parametrize(("column", "warned"), [(5, False), (6, True)])
def test_d6_a_quarter_move_and_an_attack(column, warned):
    fight = bout(hero(), foe(at=(column, 2))).start().act("attack", "Mira", "Goblin")
    assert bool(fight.cautions) == warned


def test_d6_a_whole_move_is_8_squares_and_ends_the_turn():
    fight = bout(hero(), foe(at=(19, 2))).start().move("Mira", (10, 2))
    assert (fight.cautions, fight.acting) == ([], ["Goblin"])


def test_d7_a_retreat_is_the_whole_action_and_draws_no_blow():
    fight = bout(hero(), foe()).start().move("Mira", (0, 2))
    assert (fight.throws, fight.acting) == ([], ["Goblin"])
    assert "retreats" in fight.text


def test_d7_a_runner_has_no_defence_against_the_free_blows():
    fight = bout(hero(at=(5, 5), defence=9), foe(at=(6, 5), attack=12), foe("Orc", (6, 6), attack=13)).start()
    fight.move("Mira", (2, 5), rolls=[12, 14])
    assert [needed(fight, 0), needed(fight, 1)] == [12, 13]
    assert (fight["Mira"].at, fight["Mira"].sheet.hp.now) == ((2, 5), 16)
    assert not fight.map_state.spent(fight["Goblin"]).acted


def test_d7_one_cut_down_as_it_runs_stays_where_it_was():
    fight = bout(hero(at=(5, 5), hp=4), foe(at=(6, 5))).start().move("Mira", (0, 5), rolls=[2])
    assert fight["Mira"].at == (5, 5)


def test_d7_circling_a_foe_is_free_and_leaving_it_for_another_is_running():
    fight = bout(hero(at=(5, 5)), foe(at=(6, 5)), foe("Orc", (3, 4))).start().move("Mira", (5, 4))
    assert (fight.throws, fight.acting) == ([], ["Mira"])
    fight.act("attack", "Mira", "Orc", rolls=[20, 20])
    assert [roll.who for roll in fight.throws] == ["Goblin", "Mira"]


@pytest.mark.parametrize(("action", "away", "blows"), [("retreat", 3, 0), ("run", 9, 1)])
def test_d7_the_buttons_pick_the_way_out(action, away, blows):
    fight = bout(hero(at=(3, 2)), foe(at=(2, 2))).start().act(action, "Mira", "Mira", rolls=[20] * blows)
    assert fight.map_state.distance(fight["Mira"], fight["Goblin"]) == away * 1.25
    assert (len(fight.throws), fight.cautions, fight.acting) == (blows, [], ["Goblin"])


def test_d12_on_a_1_the_heroes_only_defend_and_the_monsters_close_from_half_a_move():
    fight = bout(hero(defence=7), foe(at=(7, 2), attack=12)).start("surprise", rolls=[1])
    assert fight.acting == ["Goblin"]
    fight.act("attack", "Goblin", "Mira", rolls=[20])
    assert (needed(fight), fight.cautions) == (5, [])
    assert (fight.map_state.fight.round, fight.acting) == (2, ["Mira"])
    assert fight.rules.allowance(fight.map_state, fight["Goblin"]).with_action == 2


def test_d12_any_other_roll_is_no_surprise_and_a_plain_start_rolls_none():
    assert bout(hero(), foe()).start("surprise", rolls=[2]).acting == ["Mira"]
    assert not bout(hero(), foe()).start().throws


@pytest.mark.parametrize(("rolls", "surprised"), [([1, 1], []), ([3, 1], ["Goblin"]), ([1, 3], ["Mira"])])
def test_d13_the_monsters_roll_too_and_both_surprised_cancels(rolls, surprised):
    fight = bout(hero(), foe()).start("surprise-both", rolls=rolls)
    assert [name for name in ("Mira", "Goblin") if fight[name].has("surprised")] == surprised


def test_d13_heroes_with_a_light_in_the_dark_surprise_nobody():
    fight = bout(hero(light="torch"), foe(), darkness=True).start("surprise-both", rolls=[4])
    assert len(fight.throws) == 1


def test_d13_the_players_hear_nothing_of_a_roll_for_hidden_monsters():
    assert "surprised" not in bout(hero(), foe(hidden=True)).start("surprise", rolls=[3]).player_text
