from fractions import Fraction

import pytest

from battleboard.core.commands.creatures import SetCondition
from battleboard.core.creature import Condition
from tests.rules.thac0.small_fights import BOW, KNIFE, SWORD, begin, duel, needs, order, points


@pytest.mark.parametrize(
    ("thac0", "ac", "tags", "chance"),
    [
        (16, 5, [], "1/2"),
        (16, -2, [], "3/20"),
        (20, -5, [], "1/20"),
        (1, 10, [], "19/20"),
        (16, 5, ["behind", "charging"], "7/10"),
        (16, 5, ["heavy-cover"], "1/10"),
    ],
)
def test_t8_worked_values(thac0, ac, tags, chance):
    bout = duel({"thac0": thac0}, {"ac": ac})
    assert bout.odds("attack", "Mira", "Orc", tags=tags).outcomes["hit"] == Fraction(chance)


@pytest.mark.parametrize(
    ("tag", "needed"), [("high-ground", 10), ("light-cover", 13), ("called-shot", 15), ("moving", 13)]
)
def test_t9_circumstances(tag, needed):
    assert needs(duel(), tags=[tag]) == needed


def test_t9_strength_is_for_melee_dexterity_for_missiles_and_magic_for_both():
    attacks = [SWORD | {"magic": 1}, BOW | {"magic": 1}]
    bout = duel({"str": "18/00", "dex": 16, "attacks": attacks})
    assert (needs(bout), needs(bout, using=1)) == (7, 9)
    assert min(set(bout.odds("attack", "Mira", "Orc", using=1).damage) - {0}) == 2


def test_c1_c11_the_gm_and_conditions_add_to_the_roll():
    bout = duel(
        {"conditions": [{"name": "blessed", "hit": 1}]}, {"conditions": [{"name": "w", "defence": 4}]}
    )
    assert needs(bout, bonus=2) == 12


def test_c2_typed_totals_replace_the_parts():
    bout = duel({"str": 19, "attacks": [SWORD | {"magic": 2, "total_bonus": 1, "total_damage": "1d8+1"}]})
    assert needs(bout) == 10
    assert bout.offers("Mira")[0].detail == "+1 to hit, 1d8+1 damage"
    assert points(bout.act("attack", "Mira", "Orc", rolls=[15, 4]), "Orc") == 15


def test_c8_cover_comes_from_the_walls():
    bout = duel({"attacks": [BOW]}, {"at": (6, 2)}, walls=[(5.5, 0, 5.5, 2.3)])
    assert bout.chips("attack", "Mira", "Orc") == {"light-cover"}


@pytest.mark.parametrize(("column", "needed"), [(6, 11), (7, 13), (10, 13), (11, 16)])
def test_t10_range(column, needed):
    assert needs(duel({"attacks": [BOW]}, {"at": (column, 2)})) == needed


@pytest.mark.parametrize(("dex", "costs"), [(5, [-2, -4]), (16, [-1, -3]), (19, [0, -1])])
def test_t10_two_weapons(dex, costs):
    bout = duel({"dex": dex, "attacks": [SWORD, KNIFE | {"off_hand": True}]})
    bout.act("attack", "Mira", "Orc", rolls=[2, 2])
    assert [sum(mod.amount for mod in roll.mods) for roll in bout.throws] == costs


def test_t10_a_long_run_is_a_charge_and_costs_a_point_for_the_round():
    bout = begin(duel({}, {"at": (19, 2)}), 1, 9).act("attack", "Mira", "Orc", rolls=[9, 1])
    assert (points(bout, "Orc"), bout.cautions) == (19, [])
    assert needs(bout, "Orc", "Mira") == 10
    assert needs(bout.end_turn(), "Orc", "Mira") == 11


@pytest.mark.parametrize("condition", ["held", "paralysed", "asleep", "bound", "unconscious"])
def test_t11_the_helpless_are_hit_with_no_roll(condition):
    assert points(duel({}, {"conditions": [condition]}).act("attack", "Mira", "Orc", rolls=[3]), "Orc") == 17


def test_t12_darkness():
    sees = {"dark_vision": "60 ft"}
    assert needs(duel(sees, {}, darkness=True)) == 7
    assert needs(duel({}, sees, darkness=True)) == 15
    assert needs(duel(sees, {"ac": 8}, darkness=True)) == 6


@pytest.mark.parametrize(
    ("condition", "melee", "missile"),
    [("prone", 7, 13), ("stunned", 7, 11), ("surprised", 10, 10), ("blinded", 7, 7)],
)
def test_t12_the_targets_state(condition, melee, missile):
    bout = duel({"attacks": [SWORD, BOW]}, {"conditions": [condition]})
    assert (needs(bout), needs(bout, using=1)) == (melee, missile)


def test_t12_a_shield_is_lost_from_behind():
    bout = duel({}, {"shield": True})
    assert (needs(bout), needs(bout, tags=["behind"])) == (11, 8)


def test_t13_damage():
    strong = duel(
        {"str": 17, "attacks": [{"name": "long sword", "magic": 1, "specialist": True}]}, {"size": 2}
    )
    assert points(strong.act("attack", "Mira", "Orc", rolls=[8, 12]), "Orc") == 4
    assert points(duel({"str": 1}).act("attack", "Mira", "Orc", rolls=[20, 1]), "Orc") == 19


def test_t14_a_routine_lands_together():
    claw, bite = {"name": "claw", "damage": "1d3"}, {"name": "bite", "damage": "1d6"}
    bout = duel({}, {"attacks": [claw, claw, bite, SWORD]})
    assert [offer.label for offer in bout.offers("Orc")[:2]] == ["claw ×2, bite", "long sword"]
    assert points(bout.act("attack", "Orc", "Mira", rolls=[15, 3, 2, 15, 6]), "Mira") == 11


@pytest.mark.parametrize(
    ("level", "attack", "blows"),
    [
        (6, SWORD, [1, 1]),
        (7, SWORD, [1, 2]),
        (13, SWORD, [2, 2]),
        (13, SWORD | {"specialist": True}, [2, 3]),
        (13, BOW, [1, 1]),
        (1, {"name": "short bow"}, [2, 2]),
        (1, {"name": "heavy crossbow"}, [1, 0]),
    ],
)
def test_t14_attacks_a_round(level, attack, blows):
    bout, made = duel({"class": "warrior", "level": level, "attacks": [attack]}, {"hp": 999}).start(), [0, 0]
    while (now := bout.map_state.fight.round) <= 2:
        if bout.acting == ["Mira"]:
            made[now - 1] += bool(bout.act("attack", "Mira", "Orc").throws)
        elif bout.map_state.slot.pause:
            bout.end_turn(rolls=[1, 10])
        else:
            bout.end_turn()
    assert made == blows


def test_t14_the_extra_attack_comes_after_everyones_first():
    bout = begin(duel({"class": "fighter", "level": 13}), 1, 9).act("attack", "Mira", "Orc", rolls=[2])
    assert order(bout) == [("6", "6", "Mira"), ("14", "late", "Orc"), ("again", "late", "Mira")]


@pytest.mark.parametrize(("level", "damage"), [(1, 7), (5, 10), (9, 13), (13, 16)])
def test_t14_backstab(level, damage):
    bout = duel({"class": "thief", "level": level, "str": 16})
    assert (needs(bout), needs(bout, tags=["behind"])) == (11, 7)
    assert points(bout.act("attack", "Mira", "Orc", rolls=[7, 3], tags=["behind"]), "Orc") == 20 - damage


def test_t14_running_gives_a_free_attack_and_withdrawing_does_not():
    assert not begin(duel(), 1, 9).move("Mira", (2, 10)).throws
    assert points(begin(duel(), 1, 9).move("Mira", (2, 11), rolls=[9, 5]), "Mira") == 15


def test_c9_the_fleeing_are_struck_from_behind():
    bout = duel()
    assert needs(bout.do(SetCondition(bout.ids("Orc"), Condition("fleeing")))) == 9


def test_the_players_read_no_number_of_a_monsters_and_no_weapon_of_a_hidden_one():
    assert "AC" not in duel().act("attack", "Mira", "Orc", rolls=[15, 4]).player_text
    bout = duel({}, {"hidden": True}).act("attack", "Orc", "Mira", rolls=[15, 4])
    assert bout.player_text == "Something unseen hits Mira for 4"
