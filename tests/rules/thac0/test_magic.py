from fractions import Fraction

import pytest

from battleboard.core.commands.fight import PassTime
from battleboard.errors import BadInput
from battleboard.rules.thac0.sheet_fields import preset_effects
from tests.rules.thac0.small_fights import KNIFE, begin, duel, mira, needs, orc, order, points


def wizard(spell, its=(), *others, level=5, **settings):
    return duel({"class": "wizard", "level": level, "effects": [spell]}, its, *others, **settings)


def aimed(bout, point):
    offer = next(offer for offer in bout.offers("Mira") if offer.action == "effect")
    return offer.act(bout.ids("Mira"), area=offer.area(bout.map_state, bout["Mira"], point))


def left(bout):
    return bout["Mira"].sheet.effects[0].left


def test_t5_a_blow_spoils_a_spell():
    bout = wizard("magic missile", {"attacks": [KNIFE]}).start().act("effect", "Mira", "Orc")
    bout.end_turn(rolls=[9, 1]).act("attack", "Orc", "Mira", rolls=[15, 1])
    assert "Mira loses Magic missile" in bout.text
    assert (left(bout), points(bout, "Orc"), bout.map_state.fight.round) == (0, 20, 2)


def test_t5_a_miss_does_not_and_a_failed_save_does():
    bout = wizard("magic missile").start().act("effect", "Mira", "Orc").end_turn(rolls=[9, 1])
    ready = bout.battle
    assert points(bout.act("attack", "Orc", "Mira", rolls=[2, "1 2 3"]), "Orc") == 11
    bout.battle = ready
    assert left(bout.act("save", "Mira", "Mira", rolls=[2])) == 0


def test_t2_a_spell_chosen_late_waits_for_its_casting_time():
    bout = duel({"hp": "5/20", "attacks": [KNIFE], "effects": ["cure light wounds"]})
    begin(bout, 2, 1).act("effect", "Mira", "Mira")
    assert order(bout)[1:] == [("6", "6", "Orc"), ("7", "7", "Mira")]
    assert points(bout.end_turn(rolls=[6]), "Mira") == 11


def test_t3_a_casting_of_a_round_runs_into_the_next():
    bout = wizard("bless", {}, mira(name="Bo", at=(2, 4))).start().act("effect", "Mira", "Mira")
    bout.end_turn(rolls=[2, 9]).end_turn().end_turn()
    assert not bout["Bo"].conditions
    bout.end_turn(rolls=[9, 9])
    assert (needs(bout, "Bo"), bout["Mira"].has("blessed"), bout["Orc"].conditions) == (10, True, ())


def test_t7_a_surprise_segment_is_a_segment_of_casting():
    bout = duel({"stealthy": True, "level": 1, "effects": ["fireball"]}, {"at": (12, 2)})
    ready = bout.battle
    bout.start("surprise", rolls=[5, 3]).do(aimed(bout, (12.5, 2.5)), rolls=[2, 6])
    assert points(bout, "Orc") == 14
    bout.battle = ready
    bout.start("surprise", rolls=[5, 2]).do(aimed(bout, (12.5, 2.5))).end_turn(rolls=[4, 9, 2, 6])
    assert (order(bout)[0], points(bout, "Orc")) == (("5", "5", "Mira"), 14)


def test_t15_saves():
    bout = duel({"class": "warrior", "level": 5}, {"saves": [1, 30, 10, 10, 10]})
    cases = [("Mira", "breath"), ("Orc", "death"), ("Orc", "wand")]
    chances = [bout.odds("save", who, who, tags=[kind]).outcomes["saved"] for who, kind in cases]
    assert chances == [Fraction(2, 5), Fraction(19, 20), Fraction(1, 20)]
    bout.edit("Mira", conditions="blinded")
    assert bout.odds("save", "Mira", "Mira", tags=["breath"]).outcomes["saved"] == Fraction(1, 5)


def test_t16_a_fireballs_victims_share_one_damage_roll_and_save_apart():
    bout = wizard("fireball", {"at": (12, 5), "count": 3, "hp": 30}, orc(name="Far", at=(19, 11)))
    bout.do(aimed(bout, (12.5, 5.5)), rolls=[17, 20, 2, 2])
    assert [points(bout, name) for name in ("Orc 1", "Orc 2", "Orc 3", "Far", "Mira")] == [22, 13, 13, 20, 20]
    assert bout.throws[0].dice_text() == "5d6"
    assert all(offer.action != "effect" for offer in bout.offers("Mira"))


def test_t16_a_declared_fireball_waits_to_be_aimed_again_if_a_friend_walks_in():
    bout = wizard("fireball", {"at": (12, 5)}, mira(name="Bo", at=(5, 5), attacks=[KNIFE])).start()
    bout.do(aimed(bout, (12.5, 5.5))).end_turn(rolls=[1, 9]).act("attack", "Bo", "Orc", rolls=[2])
    assert (bout.acting, left(bout), bout.offers("Mira")[0].label) == (["Mira"], 1, "Fireball")
    bout.do(aimed(bout, (16.0, 5.5)), rolls=[2, 10])
    assert (points(bout, "Orc"), points(bout, "Bo")) == (10, 20)


def test_t16_sleep_takes_the_weakest_first_and_a_wound_wakes():
    others = [orc(name=name, at=(11, 5), hd=hd) for name, hd in (("Rat", "1/2"), ("Gnoll", 2), ("Troll", 6))]
    bones = orc(name="Bones", at=(11, 5), hd=1, immune=["asleep"])
    bout = wizard("sleep", {"at": (11, 5), "hd": 3}, *others, bones)
    bout.do(aimed(bout, (11.5, 5.5)), rolls=[5])
    assert [c.name for c in bout.map_state.creatures.values() if c.has("asleep")] == ["Rat", "Gnoll"]
    assert bout["Rat"].condition("asleep").rounds == 25
    assert not bout.act("attack", "Mira", "Rat", rolls=[1])["Rat"].has("asleep")


@pytest.mark.parametrize(("level", "low"), [(1, 2), (2, 2), (3, 4), (20, 10)])
def test_t16_dice_grow_with_level(level, low):
    assert min(wizard("magic missile", level=level).odds("effect", "Mira", "Orc").damage) == low


def test_t16_hold_person_takes_several():
    bout = wizard("hold person", {"count": 2}).act("effect", "Mira", ["Orc 1", "Orc 2"], rolls=[20, 3])
    assert (bout["Orc 1"].has("held"), bout["Orc 2"].condition("held").rounds) == (False, 10)


def test_t16_light_and_darkness_are_set_on_the_map_and_run_out():
    for spell, dark in (("light", True), ("darkness", False)):
        bout = wizard(spell, darkness=dark)
        assert bout.do(aimed(bout, (3.0, 2.5))).map_state.sees(bout["Mira"], bout["Orc"]) == dark
        assert bout.do(PassTime(3000)).map_state.sees(bout["Mira"], bout["Orc"]) != dark


def test_t16_a_light_with_an_aim_is_carried():
    bout = wizard({"name": "Glow", "light": "10 ft", "aim": "self", "rounds": 3}).act(
        "effect", "Mira", "Mira"
    )
    assert (bout["Mira"].light.radius, bout["Mira"].light.seconds) == (10, 180)


def test_t16_venom_works_on_a_hit():
    bout = duel({}, {"attacks": [KNIFE | {"effect": "deadly venom"}]})
    assert bout.act("attack", "Orc", "Mira", rolls=[15, 1, 2])["Mira"].has("dead")
    with pytest.raises(BadInput, match='did you mean "deadly venom"'):
        duel({}, {"attacks": [KNIFE | {"effect": "dedly venom"}]})


def test_t16_a_written_effect_is_taken_as_written_and_a_named_one_is_filled_in():
    own = wizard({"name": "Fireball", "damage": "1d4"})["Mira"].sheet.effects[0]
    ready = wizard({"name": "fireball", "uses": 3})["Mira"].sheet.effects[0]
    assert (own.size, own.save, ready.size, ready.left) == (0, "", 20, 3)
    with pytest.raises(BadInput, match='did you mean "fireball"'):
        wizard("firebal")
    with pytest.raises(BadInput, match="needs a `size`"):
        wizard({"name": "Blast", "damage": "1d4", "shape": "cone"})


def test_t16_spells_come_back_with_a_day_and_potions_do_not():
    bout = duel({"hp": "1/20", "effects": ["magic missile", "potion of healing"]})
    bout.act("effect", "Mira", "Orc").act("effect", "Mira", "Mira", using=1, rolls=[5])
    assert points(bout, "Mira") == 8
    effects = bout.do(PassTime(86_400))["Mira"].sheet.effects
    assert [(effect.name, effect.left) for effect in effects] == [("Magic missile", 1)]


@pytest.mark.parametrize("name", preset_effects())
def test_t16_every_ready_effect_changes_something(name):
    ailments = preset_effects()[name].get("cures", ["slowed"])[-1]
    bout = wizard(name, {"saves": [30] * 5}, seed=3).edit("Mira", hp="5/20", conditions=ailments)
    offer = next(offer for offer in bout.offers("Mira") if offer.action == "effect")
    target = bout.ids("Orc" if offer.aim == "foe" else "Mira")

    def state():
        return bout.map_state.terrain, [(c.sheet.hp, c.conditions) for c in (bout["Mira"], bout["Orc"])]

    before = state()
    bout.do(aimed(bout, (3.5, 2.5)) if offer.aim == "area" else offer.act(bout.ids("Mira"), target))
    assert state() != before
