"""T21: the B/X house rule, and T22: class names."""

import pytest

import battleboard
from battleboard.analysis.auto_fight import play
from battleboard.core.commands.creatures import AddCreatures, AdjustHealth
from battleboard.core.commands.lights import Kindle
from battleboard.core.commands.settings import SetOption
from tests.rules.scripted_battle import Bout, foe, hero


def basic(*records):
    return Bout("thac0", *records, options={"edition": "b/x"})


def order(bout):
    fight, here = bout.map_state.fight, bout.map_state
    return [[here[who].name for who in slot.actors] for slot in fight.order if not slot.pause]


def test_the_high_d6_goes_first_and_two_handed_weapons_last():
    bout = basic(hero(attacks=["two-handed sword"]), hero("Pip", (2, 3), attacks=["dagger"]), foe(hp=9))
    assert order(bout.start().end_turn(rolls=[5, 2])) == [["Pip"], ["Goblin"], ["Mira"]]
    assert [roll.dice_text() for roll in bout.throws] == ["d6", "d6"] and not bout.map_state.rules.track


def test_a_tie_is_simultaneous_and_a_hero_dies_at_0():
    bout = basic(hero(hp=1), foe(hp=1)).start().end_turn(rolls=[3, 3])
    bout.act("attack", "Goblin", "Mira", rolls=[20, 1]).act("attack", "Mira", "Goblin", rolls=[20, 1])
    assert bout["Mira"].has("dead") and bout["Goblin"].has("dead") and bout.battle.clock == 10


def test_a_declared_spell_goes_off_with_its_side_or_is_lost_to_a_blow():
    def declared():
        bout = basic(hero(hp=9, effects=["magic missile"], **{"class": "magic-user"}), foe(hp=30))
        return bout.start().act("effect", "Mira", "Goblin")

    assert declared().end_turn(rolls=[6, 1])["Goblin"].sheet.hp.now < 30
    struck = declared().end_turn(rolls=[1, 6]).act("attack", "Goblin", "Mira", rolls=[20, 1])
    assert "loses Magic missile" in struck.text and struck["Goblin"].sheet.hp.now == 30


@pytest.mark.parametrize(("rolls", "acting"), [([2, 3], ["Goblin"]), ([3, 1], ["Mira"])])
def test_surprise_costs_a_whole_round(rolls, acting):
    bout = basic(hero(), foe()).start("surprise", rolls=rolls)
    assert bout.acting == acting
    assert bout.end_turn().map_state.fight.round == 2 and bout.map_state.slot.pause


def test_a_third_of_the_move_goes_with_an_attack_and_nobody_attacks_twice():
    bout = basic(hero(level=13, attacks=["long sword", "short bow"], **{"class": "fighter"}), foe(hp=99))
    assert bout.map_state.rules.allowance(bout.map_state, bout["Mira"]) == (8, 24)
    for using in (0, 1):
        bout.start().end_turn(rolls=[6, 1]).act("attack", "Mira", "Goblin", using=using)
        assert order(bout) == [["Mira"], ["Goblin"]]


@pytest.mark.parametrize(("score", "bonus"), [(3, -3), (5, -2), (8, -1), (12, 0), (13, 1), (17, 2), (18, 3)])
def test_ability_bonuses(score, bonus):
    bout = basic(hero(str=score, dex=score, attacks=["long sword", "short bow"]), foe(hp=99))
    for using, damage in ((0, bonus), (1, 0)):
        hit, wound = bout.act("attack", "Mira", "Goblin", rolls=[20, 5], using=using).throws
        assert (sum(mod.amount for mod in hit.mods), sum(mod.amount for mod in wound.mods)) == (bonus, damage)


@pytest.mark.parametrize(("keys", "score"), [({"morale": 8}, 8), ({"morale": 10, "morale_dice": "2d10"}, 6)])
def test_morale_is_on_2d6(keys, score):
    bout = basic(hero(), foe(count=3, **keys)).start()
    [roll] = bout.do(AdjustHealth(bout.ids("Goblin 1"), -9)).throws
    assert (roll.dice_text(), roll.needs.target) == ("2d6", score)


def test_a_torch_lights_30_feet_for_an_hour_once_the_house_rule_is_on():
    bout = Bout("thac0", hero(light="torch"))
    assert bout["Mira"].light.radius == 15
    light = bout.do(SetOption("edition", "B/X")).do(Kindle(1, "torch"))["Mira"].light
    assert (light.radius, light.seconds) == (30, 3600)


def test_a_latecomer_acts_with_its_side():
    bout = basic(hero(), foe()).start().end_turn(rolls=[6, 1]).do(AddCreatures((foe("Orc", (4, 4)),)))
    assert order(bout) == [["Mira"], ["Goblin", "Orc"]]


def test_the_tactics_fight_it_to_an_end():
    bout = basic(hero(hp=30, effects=["sleep"], attacks=["halberd"]), foe(at=(12, 6), count=3, hd="1"))
    assert list(play(bout.rules, bout.battle))[-1].winner


@pytest.mark.parametrize("name", ["elf", "Dwarf", "halfling", "paladin", "ranger"])
def test_t22_these_classes_fight_and_save_as_warriors(name):
    bout = Bout("thac0", hero(level=5, **{"class": name}), hero("Ned", level=5, **{"class": "warrior"}))
    own, warriors = (bout.rules.from_tables(bout[each].sheet) for each in ("Mira", "Ned"))
    assert (own["thac0"], own["saves"]) == (warriors["thac0"], warriors["saves"])
    assert own["stealthy"] == (name in ("elf", "halfling"))


def test_inspect_gives_the_morale_dice_that_were_left_blank(tmp_path):
    path = tmp_path / "orc.toml"
    path.write_text('rules = "thac0"\n[[creature]]\nname = "Orc"', encoding="utf-8")
    assert battleboard.load(path).creatures[0]["morale_dice"] == "2d10"
