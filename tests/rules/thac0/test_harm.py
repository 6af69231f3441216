from fractions import Fraction

import pytest

from battleboard.core.commands.creatures import AdjustHealth
from battleboard.core.commands.fight import PassTime
from tests.rules.thac0.small_fights import begin, duel, mira, points


def felled(amount=22, choices=(), **settings):
    bout = duel({}, {}, mira(name="Bo", at=(2, 3), effects=["cure light wounds"]), **settings)
    return bout.do(AdjustHealth(bout.ids("Mira"), -amount), choices=choices)


def state(bout, name="Mira"):
    return points(bout, name), *(condition.name for condition in bout[name].conditions)


def test_t17_at_nothing_a_hero_is_down_and_a_monster_dead():
    bout = felled(20)
    assert state(bout) == (0, "down", "dying")
    assert state(bout.do(AdjustHealth(bout.ids("Orc"), -20)), "Orc") == (0, "dead")


def test_t18_the_dying_lose_one_a_round_and_die_at_minus_ten():
    bout = felled(28)
    assert state(bout.do(PassTime(60))) == (-9, "down", "dying")
    assert state(bout.do(PassTime(60))) == (-10, "dead")
    assert state(felled(30)) == (-10, "dead")


def test_t18_binding_stops_it():
    bout = begin(felled(), 1, 9).act("bind", "Bo", "Mira").end_turn()
    assert (bout.map_state.fight.round, state(bout)) == (2, (-2, "down"))


def test_t18_passing_time_offers_to_bind_first():
    assert state(felled().do(PassTime(600))) == (-2, "down")
    assert state(felled().do(PassTime(600), choices=[1])) == (-10, "dead")


def test_t18_magic_brings_the_dying_to_one():
    assert state(felled(27).act("effect", "Bo", "Mira", rolls=[2])) == (1,)
    assert state(felled(20).act("effect", "Bo", "Mira", rolls=[8])) == (1,)


def test_t18_house_rules_for_death():
    assert state(felled(options={"death": "dead"})) == (-2, "dead")
    assert state(felled(options={"death": "ask"}, choices=[1])) == (-2, "dead")
    assert state(felled(options={"death": "ask"}, choices=[0])) == (-2, "down", "dying")


@pytest.mark.parametrize(("using", "after", "days"), [(0, 6, 1), (1, 8, 1), (2, 20, 7)])
def test_t18_rest(using, after, days):
    bout = felled(15).act("rest", ["Bo", "Mira"], using=using)
    assert (points(bout, "Mira"), bout.battle.clock) == (after, days * 86_400)


def test_t18_resurrection():
    bout = felled(40)
    assert bout.odds("resurrect", "Mira", "Mira").outcomes["raised"] == Fraction(7, 10)
    assert bout.act("resurrect", "Mira", rolls=[71])["Mira"].has("dead")
    assert (state(bout.act("resurrect", "Mira", rolls=[70])), bout["Mira"].sheet.con) == ((1,), 9)


def test_c1_typed_hit_points_fell_and_raise():
    bout = duel()
    assert state(bout.edit("Mira", hp="-3/20")) == (-3, "down", "dying")
    assert state(bout.edit("Mira", hp="-12/20")) == (-12, "dead")
    assert state(bout.edit("Mira", hp="4/20")) == (4,)


def test_x5_a_camp_gets_the_fallen_up_and_a_level_brings_a_die_and_a_spell():
    bout = felled(26).edit("Mira", **{"class": "wizard", "level": 4})
    bout.apply(lambda scene: scene.rules.camp(scene, [scene.named("Mira")]))
    bout.apply(lambda scene: scene.rules.advance(scene, scene.named("Mira")), rolls=[3])
    sheet = bout["Mira"].sheet
    assert (state(bout), sheet.hp.full, sheet.level, sheet.effects[0].name) == ((4,), 23, 5, "Fireball")
