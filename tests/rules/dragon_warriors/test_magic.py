from fractions import Fraction

import pytest

from battleboard.core.creature_records import describe
from battleboard.core.sheet_fields import Gauge
from battleboard.rules.dragon_warriors import RULES
from battleboard.rules.dragon_warriors.sheet_fields import preset_effects
from battleboard.space.areas import AreaOfEffect
from tests.rules.dragon_warriors.small_fights import bout, needed
from tests.rules.scripted_battle import Bout, foe, hero


def sorcerer(*effects, **keys):
    return hero(profession="sorcerer", effects=list(effects), **keys)


def test_d9_a_spell_costs_magic_points_and_is_not_offered_without_them():
    fight = bout(sorcerer("Heavy Lids"), foe(at=(8, 2)))
    assert fight.act("effect", "Mira", "Goblin")["Mira"].sheet.magic_points == Gauge(2, 4)
    assert "Heavy Lids" in [offer.label for offer in fight.offers("Mira")]
    assert "Heavy Lids" not in [offer.label for offer in fight.act("effect", "Mira", "Goblin").offers("Mira")]
    assert fight.act("effect", "Mira", "Goblin").cautions


def test_d9_a_direct_spell_works_on_2d10_within_magical_attack_less_magical_defence():
    fight = bout(sorcerer("Heavy Lids"), foe(at=(8, 2), magical_defence=4))
    assert fight.odds("effect", "Mira", "Goblin").outcomes["affected"] == Fraction(55, 100)
    assert not fight.act("effect", "Mira", "Goblin", rolls=[12])["Goblin"].conditions
    assert fight.act("effect", "Mira", "Goblin", rolls=[11])["Goblin"].has("asleep")


def test_d9_an_area_is_dodged_on_2d10_and_evasion_at_or_over_its_speed():
    fight = bout(sorcerer("Balefire"), foe(at=(10, 2), evasion=5), foe("Orc", (11, 2), evasion=3))
    fight.act("effect", "Mira", area=AreaOfEffect("circle", (11, 2.5), 2), rolls=[9, 10, 11])
    assert [fight[name].sheet.hp.now for name in ("Goblin", "Orc")] == [20, 11]


@pytest.mark.parametrize(("poison", "dice"), [("mild", "2d6"), ("normal", "3d6"), ("strong", "4d6")])
def test_d9_poison_is_resisted_by_strength(poison, dice):
    fangs = {"name": "fangs", "bypass": "d4", "damage": 1, "poison": poison, "poison_effect": "paralysed"}
    fight = bout(hero(str=9), foe(attacks=[fangs])).act("attack", "Goblin", "Mira", rolls=[2, 9])
    assert (fight.throws[1].dice_text(), fight["Mira"].conditions) == (dice, ())
    assert fight.act("attack", "Goblin", "Mira", rolls=[2, 10])["Mira"].has("paralysed")


def test_d9_the_gm_can_call_for_poison_and_evasion_with_a_modifier_that_helps():
    fight = bout(hero(str=9, evasion=4))
    assert needed(fight.act("poison", "Mira", "Mira", using=2, bonus=2)) == 11
    assert needed(fight.act("evade", "Mira", "Mira", using=14, bonus=2)) == 7


@pytest.mark.parametrize("name", list(preset_effects()))
def test_d9_every_ready_effect_does_something(name):
    caster = sorcerer(name, magic_points=9, magical_attack=40, hp="1/20", conditions="weakened")
    fight = bout(caster, foe(evasion=0, str=0))
    offer = next(offer for offer in fight.offers("Mira") if offer.action == "effect")
    target = fight["Mira" if offer.aim == "ally" else "Goblin"]
    area = offer.area(fight.map_state, fight["Mira"], (4.5, 2.5)) if offer.aim == "area" else None

    def world():
        return fight.map_state.terrain, [
            (c.sheet.hp, c.conditions, c.light) for c in fight.map_state.members()
        ]

    before = world()
    rolls = [4] if "Speed" in offer.detail else []
    fight.do(offer.act(fight.ids("Mira"), () if area else (target.id,), area), rolls)
    assert world() != before


def test_c2_the_table_fills_blanks_and_a_typed_score_is_final():
    sheet = describe(
        RULES, {"name": "Mira", "profession": "knight", "defence": 2, "wears": "plate"}, RULES.scale
    )
    assert [sheet[key] for key in ("attack", "defence", "armour", "evasion", "hp")] == [13, 2, 5, 4, "1d6+7"]
    plain = describe(RULES, {"name": "Goblin"}, RULES.scale)
    assert [plain[key] for key in ("hp", "attack", "defence", "rank", "armour", "str")] == [
        4,
        11,
        5,
        1,
        0,
        10,
    ]


def test_x5_a_rank_raises_typed_and_table_scores_alike():
    fight = Bout("dragon-warriors", hero(profession="knight", hp=10, attack=15), hero("Tam"))
    fight.act("advance", ["Mira", "Tam"])
    assert fight["Mira"].sheet.scores[:2] == (16, 8)
    assert (fight["Mira"].sheet.hp, fight["Mira"].sheet.rank) == (Gauge(11, 11), 2)
    assert fight["Tam"].sheet.scores[:2] == (12, 6)


def test_x5_a_night_restores_half_of_full_health_and_all_magic_to_the_whole_side():
    fight = bout(sorcerer(hp="1/9", magic_points="0/4"), hero("Tam", hp="-2/4"), hero("Odo", hp="-3/8"))
    fight.act("rest", "Mira", "Mira")
    assert [fight[name].sheet.hp.now for name in ("Mira", "Tam", "Odo")] == [6, 1, -3]
    assert (fight["Mira"].sheet.magic_points.now, fight.battle.clock) == (4, 8 * 3600)


def test_evasion_dodges_on_a_tie():
    bout = Bout("dragon-warriors", hero(evasion=3))
    assert 1 - bout.odds("evade", "Mira", using=14).outcomes["evaded"] == Fraction(9, 20)
    assert "leaps clear" in bout.act("evade", "Mira", rolls=[11], using=14).text


@pytest.mark.parametrize(("typed", "attack"), [("Warlock", 12), ("Elementalist", 11), ("Rat catcher", 11)])
def test_any_profession_is_accepted_and_can_gain_a_rank(typed, attack):
    bout = Bout("dragon-warriors", hero(profession=typed))
    assert (bout["Mira"].sheet.profession, bout["Mira"].sheet.scores.attack) == (typed.lower(), attack)
    assert bout.act("advance", "Mira")["Mira"].sheet.rank == 2
