import pytest

from battleboard.rules.delver.shenanigans import SHENANIGAN_KINDS
from tests.rules.delver.small_fights import TRIO, conditions, duel, gang, pool, weapon
from tests.rules.scripted_battle import foe

USING = {trick.name: index for index, trick in enumerate(SHENANIGAN_KINDS)}


def trick(bout, name="Climb", by="Ann", on="Ogre"):
    return bout.act("shenanigan", by, on, rolls=[5, 15], using=USING[name])


def test_h14_a_shenanigan_leaves_the_attack_to_be_made():
    bout = trick(gang().start())
    assert bout.acting == TRIO
    assert pool(bout, "Ann", "Ogre") == "d12"
    assert bout.rules.allowance(bout.map_state, bout["Ann"]) == (8, 8)


def test_h14_there_is_one_shenanigan_a_turn():
    def offered():
        return "shenanigan" in {offer.action for offer in bout.offers("Ann")}

    bout = trick(gang().start())
    assert not offered()
    assert trick(bout).cautions
    bout.until("Ogre").until("Ann")
    assert offered()


def test_h14_a_failure_gives_a_free_attack_outside_any_pool():
    bout = gang(attacks=weapon("d10")).edit("Ann", conditions="off balance").start()
    bout.act("shenanigan", "Ann", "Ogre", rolls=[15, 5, 6])
    assert (bout.throws[-1].dice_text(), bout["Ann"].sheet.hp.now) == ("d10", 4)
    assert bout.until("Ogre").acting == ["Ogre"]


def test_h14_the_free_action_may_be_something_else():
    assert gang().act("shenanigan", "Ann", "Ogre", rolls=[15, 5], choices=[1])["Ann"].sheet.hp.now == 10


@pytest.mark.parametrize(
    ("mine", "theirs", "wins"),
    [
        (1, 13, True),
        (9, 8, True),
        (8, 9, False),
        (9, 9, False),
        (12, 15, True),
        (12, 14, False),
        (11, 2, False),
    ],
)
def test_h15_versus_rolls_of_10_against_12(mine, theirs, wins):
    bout = duel(goblin={"str": 12}).act("shenanigan", "Mira", "Goblin", rolls=[mine, theirs])
    assert bout["Goblin"].has("off balance") == wins


def test_h15_the_gm_can_pick_another_score():
    bout = duel({"dex": 16}).act("shenanigan", "Mira", "Goblin", rolls=[15, 9], tags=["dex"])
    assert bout["Goblin"].has("off balance")


def test_h15_the_d12_replaces_the_smallest_die_once():
    bout = gang().start().act("attack", ["Ann", "Bo"], "Ogre")
    trick(bout, by="Cy").act("attack", "Cy", "Ogre", rolls=["12 1 1"])
    assert (bout.throws[0].dice_text(), bout["Ogre"].sheet.hp.now) == ("d12, d8, d10", 18)
    assert pool(bout, "Ann", "Ogre") == "d6"


def test_h15_it_cancels_an_impaired_die():
    assert pool(trick(gang()), "Bo", "Ogre", tags=["impaired"]) == "d8"


def test_h15_the_opening_lasts_only_through_next_round():
    bout = trick(gang().start()).until("Ogre").until("Ann")
    assert pool(bout.until("Ogre"), "Ann", "Ogre") == "d12"
    assert pool(bout.until("Ann"), "Ann", "Ogre") == "d6"


def test_h15_the_push_moves_where_there_is_room():
    assert trick(gang(), "Push", "Bo")["Ogre"].at == (4, 2)
    assert trick(gang(foe("Imp", (4, 2))), "Push", "Bo")["Ogre"].at == (3, 2)
    assert trick(duel(walls=[(4, 1.9, 4, 3.1)]), "Push", "Mira", "Goblin")["Goblin"].at == (3, 2)


@pytest.mark.parametrize("name", ["Blind", "Disarm", "Restrain"])
def test_h15_a_hindrance_lasts_for_one_of_the_victims_turns(name):
    bout = trick(gang(attacks=weapon("d10")).start(), name).until("Ogre")
    assert pool(bout, "Ogre", "Ann") == "d4"
    trick(bout, name, "Ogre", "Bo").until("Bo")
    assert conditions(bout["Ogre"]) == {"off balance"}
    assert SHENANIGAN_KINDS[USING[name]].condition in conditions(bout["Bo"])


def test_h15_the_tripped_must_get_up_and_the_stunned_miss_a_turn():
    bout = trick(gang().start(), "Trip")
    assert bout.rules.allowance(bout.map_state, bout["Ogre"]) == (0, 8)
    assert trick(bout, "Stun", "Bo").until("Ogre").map_state.fight.round == 2
