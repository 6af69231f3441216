"""Walking the order. Dragon Warriors lays it out here, because its order needs no dice."""

import pytest

from battleboard.core.battle import FightOutcome
from battleboard.core.commands.creatures import AddCreatures, RemoveCreatures
from battleboard.core.commands.fight import ActNow, EndFight, SetFighting, Wait
from battleboard.errors import BadInput
from tests.rules.dragon_warriors.small_fights import bout
from tests.rules.scripted_battle import foe, hero


@pytest.fixture
def fight():
    return bout(hero("Ada", (0, 0)), foe("Bat", (9, 0)), hero("Cai", (0, 9)), foe("Dog", (9, 9))).start()


def turns(fight, count):
    """Whose the next turns are, with their rounds."""
    names = []
    for _ in range(count):
        names.append(f"{fight.acting[0]}{fight.map_state.fight.round}")
        fight.end_turn()
    return " ".join(names)


def test_the_order_comes_round_again(fight):
    assert turns(fight, 5) == "Ada1 Bat1 Cai1 Dog1 Ada2"
    assert fight.battle.clock == 6


@pytest.mark.parametrize(
    ("gone", "then"),
    [("Ada", "Bat1 Cai1 Dog1 Bat2"), ("Bat", "Cai1 Dog1 Ada2 Cai2"), ("Dog", "Ada2 Bat2 Cai2 Ada3")],
)
def test_removing_a_creature_on_its_turn_passes_the_turn_on(fight, gone, then):
    assert turns(fight.until(gone).do(RemoveCreatures(fight.ids(gone))), 4) == then


@pytest.mark.parametrize(("gone", "then"), [("Ada", "Cai1 Dog1 Bat2"), ("Dog", "Cai1 Ada2 Bat2")])
def test_removing_another_leaves_the_turn_where_it_is(fight, gone, then):
    assert turns(fight.until("Cai").do(RemoveCreatures(fight.ids(gone))), 3) == then


def test_one_who_waits_goes_last_in_this_round_only_with_what_it_had_left(fight):
    fight.move("Ada", (1, 0)).do(Wait(fight["Ada"].id))
    assert turns(fight, 3) == "Bat1 Cai1 Dog1"
    assert fight.map_state.spent(fight["Ada"]).moved == 1
    assert turns(fight, 3) == "Ada1 Ada2 Bat2"


def test_one_of_a_group_waits_for_the_others():
    fight = bout(foe(at=(9, 9), count=3), hero()).start()
    assert turns(fight.do(Wait(fight["Goblin 1"].id)), 4) == "Goblin 21 Goblin 31 Goblin 11 Mira1"


def test_only_one_whose_turn_it_is_can_wait(fight):
    with pytest.raises(BadInput, match="Cai has no turn"):
        fight.do(Wait(fight["Cai"].id))


def test_acting_now_brings_a_turn_forward_and_the_one_interrupted_goes_on(fight):
    assert turns(fight.do(ActNow(fight["Cai"].id)), 5) == "Cai1 Ada1 Bat1 Dog1 Ada2"


def test_acting_now_gives_a_fresh_turn_to_one_who_has_had_one(fight):
    fight.move("Ada", (8, 4)).do(ActNow(fight["Ada"].id))
    assert not fight.move("Ada", (7, 4)).cautions
    assert turns(fight, 2) == "Ada1 Bat1"


def test_those_who_cannot_act_are_passed_over(fight):
    assert turns(fight.edit("Bat", conditions="asleep"), 2) == "Ada1 Cai1"


def test_with_nobody_able_the_rounds_wait_for_the_gm(fight):
    fight.edit(["Ada", "Bat", "Cai", "Dog"], conditions=[{"name": "held", "rounds": 3}])
    assert fight.map_state.slot.pause
    assert fight.end_turn().end_turn().acting == ["Ada"]


def test_latecomers_act_from_the_next_round_and_leavers_not_at_all(fight):
    fight.do(AddCreatures((foe("Eel", (5, 5), reflexes=99), foe("Fox", (6, 6), side="neutral"))))
    fight.do(SetFighting(fight.ids("Bat"), fighting=False))
    assert turns(fight, 7) == "Ada1 Cai1 Dog1 Eel2 Ada2 Cai2 Dog2"


def test_a_fight_ends_when_one_side_is_left_or_when_the_gm_says(fight):
    before = fight.battle
    assert fight.do(RemoveCreatures(fight.ids(["Bat", "Dog"]))).battle.map.outcome == FightOutcome("party", 1)
    fight.battle = before
    assert fight.do(EndFight()).battle.map.outcome == FightOutcome(None, 1)
    with pytest.raises(BadInput, match="no fight"):
        fight.end_turn()


def test_a_fight_with_one_side_goes_on_until_another_has_come_and_gone():
    fight = bout(hero()).start()
    assert (len(fight.cautions), fight.acting) == (1, ["Mira"])
    fight.do(AddCreatures((foe(),))).edit("Goblin", hp="0/4")
    assert fight.battle.map.outcome.winner == "party"
