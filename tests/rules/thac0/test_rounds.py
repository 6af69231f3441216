import pytest

from battleboard.core.commands.creatures import AddCreatures, RemoveCreatures
from battleboard.core.commands.fight import ActNow, PassTime
from tests.rules.thac0.small_fights import BOW, KNIFE, SWORD, begin, duel, mira, orc, order, points


def test_t1_the_clock_shows_turn_round_and_segment():
    bout = duel().do(PassTime(86_400 + 13 * 60))
    assert bout.rules.clock_text(bout.map_state) == "Day 2, turn 2, round 4"
    begin(bout, 2, 9)
    assert (bout.map_state.fight.round, bout.rules.clock_text(bout.map_state)) == (
        1,
        "Day 2, turn 2, segment 7",
    )


@pytest.mark.parametrize(("opening", "free"), [("party-surprised", "Orc"), ("foes-surprised", "Mira")])
def test_t6_the_gm_can_rule_that_a_side_is_surprised(opening, free):
    bout = duel().start(opening, choices=[2])
    assert order(bout) == [("surprise", segment, free) for segment in "123"]
    assert "3 segments" in bout.text


def test_t2_the_low_total_acts_first_whichever_side_it_is():
    bout = begin(duel(), 1, 3)
    assert order(bout) == [("6", "6", "Mira"), ("8", "8", "Orc")]
    assert bout.end_turn().end_turn().end_turn(rolls=[4, 2]).acting == ["Orc"]


def test_t2_individual_initiative():
    bout = begin(duel({}, {"count": 2}, options={"initiative": "individual"}), 2, 3, 1)
    assert [slot[2] for slot in order(bout)] == ["Orc 2", "Mira", "Orc 1"]


def test_t2_typed_initiative_is_kept_once():
    bout = begin(duel().edit("Mira", initiative=4), 1)
    assert order(bout) == [("6", "6", "Orc"), ("9", "9", "Mira")]
    assert len(bout.end_turn().end_turn().end_turn().throws) == 2


def test_t3_the_intent_defaults_to_last_rounds_weapon():
    bout = begin(duel({"attacks": [SWORD, KNIFE]}), 1, 9).act("attack", "Mira", "Orc", using=1, rolls=[2])
    assert bout.offers("Mira")[0].label == "knife"
    assert order(bout.end_turn().end_turn(rolls=[1, 9]))[0] == ("3", "3", "Mira")


def test_t3_an_attack_chosen_before_the_roll_is_declared_and_then_made():
    bout = duel({}, {"at": (6, 2)}).start().act("attack", "Mira", "Orc")
    assert (bout.cautions, bout.throws, bout["Mira"].at) == ([], [], (2, 2))
    assert bout.rules.status(bout.map_state, bout["Mira"]) == "long sword → Orc"
    assert bout.rules.declared(bout.map_state) == [(1, 2)]
    bout.end_turn(rolls=[1, 9, 15, 6])
    assert (points(bout, "Orc"), bout.acting) == (14, ["Orc"])


def test_t3_the_roll_comes_by_itself_when_all_have_declared():
    bout = duel().start().act("attack", "Mira", "Orc").act("declare", "Orc", using=0, rolls=[9, 1])
    assert order(bout)[0] == ("1", "1", "Orc")
    assert "Orc" not in bout.player_text


def test_t3_a_declared_target_that_is_gone_leaves_the_turn_free():
    bout = duel({}, {"count": 2}).start().act("attack", "Mira", "Orc 1")
    assert bout.do(RemoveCreatures(bout.ids("Orc 1"))).end_turn(rolls=[1, 9]).acting == ["Mira"]


def test_t3_in_a_tie_both_strike_though_one_falls():
    bout = begin(duel({"hp": 2}, {"hp": 2}), 3, 3).act("attack", "Mira", "Orc", rolls=[15, 4])
    assert bout.acting == ["Orc"]
    bout.act("attack", "Orc", "Mira", rolls=[11, 4])
    assert bout["Mira"].has("down") and bout.battle.map.outcome.winner is None


def test_t3_totals_over_ten_are_late_or_carried():
    assert order(begin(duel(), 9, 7)) == [("12", "late", "Orc"), ("14", "late", "Mira")]
    bout = begin(duel(options={"late": "next round"}), 9, 2)
    assert order(bout) == [("7", "7", "Orc")]
    assert order(bout.end_turn().end_turn(rolls=[1])) == [("4", "4", "Mira"), ("6", "6", "Orc")]


@pytest.mark.parametrize(
    ("keys", "total"),
    [
        ({"conditions": ["hasted"]}, 6),
        ({"conditions": ["slowed"]}, 10),
        ({"conditions": ["higher ground"]}, 7),
        ({"initiative_modifier": -3}, 5),
        ({"attacks": [KNIFE | {"magic": 3}]}, 3),
        ({"attacks": [{"name": "bite", "damage": "1d6"}]}, 6),
        ({"attacks": [{"name": "bite", "damage": "1d6"}], "size": 2}, 9),
        ({"attacks": [{"name": "bite", "damage": "1d6"}], "size": 4}, 12),
    ],
)
def test_t4_modifiers(keys, total):
    assert order(begin(duel({"attacks": [KNIFE | {"speed": 0}]}, keys), 1, 3))[1][0] == str(total)


@pytest.mark.parametrize(
    ("label", "total"), [("set against a charge", "6"), ("called shot", "9"), ("bow", "10")]
)
def test_t4_declared_stances(label, total):
    bout = duel({"attacks": [SWORD, BOW]}).start()
    offer = next(offer for offer in bout.offers("Mira") if (offer.action, offer.label) == ("declare", label))
    assert order(bout.do(offer.act(bout.ids("Mira"))).end_turn(rolls=[3, 10]))[0][0] == total


def test_t6_the_surprised_lose_the_segments_rolled():
    bout = duel().start("surprise", rolls=[3, 2])
    assert order(bout) == [("surprise", "1", "Mira"), ("surprise", "2", "Mira")]
    assert bout.rules.allowance(bout.map_state, bout["Mira"]) == (0, 2)
    bout.act("attack", "Mira", "Orc", rolls=[10, 1]).act("attack", "Mira", "Orc", rolls=[10, 1])
    assert (points(bout, "Orc"), bout["Orc"].conditions, bout.map_state.slot.pause) == (
        18,
        (),
        "Roll initiative",
    )


def test_t7_where_both_are_surprised_the_difference_counts():
    assert order(duel().start("surprise", rolls=[2, 1])) == [("surprise", "1", "Orc")]
    assert order(duel().start("surprise", rolls=[2, 2])) == []


@pytest.mark.parametrize("keys", [{"class": "thief"}, {"race": "Elf"}, {"stealthy": True}])
def test_t7_stealth(keys):
    assert len(order(duel(keys).start("surprise", rolls=[4, 4]))) == 4
    assert order(duel(keys, {}, mira(name="Bo")).start("surprise", rolls=[4, 4])) == []
    assert order(duel(keys, options={"stealth": "as worded"}).start("surprise", rolls=[3, 3]))[0][2] == "Orc"


def test_hidden_ambushers_leave_no_trace():
    assert "urprise" not in duel({}, {"hidden": True}).start("surprise", rolls=[2, 5]).player_text


def test_one_who_joins_before_the_roll_is_in_the_round_and_one_who_has_acted_is_not():
    bout = duel().start().do(AddCreatures((orc(name="Ogre", attacks=[KNIFE]),)))
    bout.do(ActNow(bout["Mira"].id)).act("attack", "Mira", "Orc", rolls=[2]).end_turn(rolls=[1])
    assert order(bout)[1:] == [("3", "3", "Ogre"), ("6", "6", "Orc")]


def band(**keys):
    return duel({}, {"count": 6, "morale": 11} | keys).start()


def test_t19_morale_at_the_first_death_and_at_half():
    bout = band()
    counts = [
        len(bout.apply(fall(f"Orc {n}"), rolls=[11] * (n in (1, 3))) or bout.throws) for n in range(1, 6)
    ]
    assert counts == [1, 0, 1, 0, 0]
    assert not bout["Orc 6"].has("fleeing")


def test_t19_a_sleeper_does_not_flee_with_the_rest():
    bout = band()
    bout.apply(lambda scene: scene.add_condition(scene.named("Orc 6"), "asleep"))
    bout.apply(fall("Orc 1"), rolls=[20])
    assert (bout["Orc 5"].has("fleeing"), bout["Orc 6"].has("fleeing")) == (True, False)


def fall(name):
    def rule(scene):
        scene.rules.hurt(scene, scene.named(name), 99)
        scene.rules.run_triggers(scene)

    return rule


def test_t19_a_failed_test_sends_them_fleeing():
    bout = band(morale=7, morale_dice="2d6")
    bout.apply(fall("Orc 1"), rolls=[8])
    assert (bout.throws[0].dice_text(), bout["Orc 2"].has("fleeing")) == ("2d6", True)


def test_c12_the_fearless_are_never_tested():
    bout = band(fearless=True)
    bout.apply(fall("Orc 1"))
    assert not bout.throws and not bout.act("morale", "Orc 2").throws


def test_x7_alone_monsters_with_no_score_are_tested_at_half():
    for solo in (False, True):
        bout = duel({}, {"count": 2}, solo=solo).start()
        bout.apply(fall("Orc 1"), rolls=[8] * solo)
        assert bout["Orc 2"].has("fleeing") == solo
