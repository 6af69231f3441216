"""The odds shown for each of several targets, against every way that the whole act can go."""

from collections import Counter
from fractions import Fraction

import pytest
from msgspec.structs import replace

from battleboard.analysis.act_preview import preview
from battleboard.analysis.odds import every_outcome
from battleboard.rules import rule_set
from tests.rules.scripted_battle import Bout, foe, hero

GAMES = ("thac0", "dragon-warriors", "delver")
CASTER = {"thac0": {"level": 1, "class": "wizard"}, "dragon-warriors": {"magic_points": 30}, "delver": {}}


def effects_with_several_targets():
    for key in GAMES:
        field = next(field for field in rule_set(key).fields if field.key == "effects")
        for effect in field.read(list(field.presets()), rule_set(key).scale):
            if effect.harmful and (effect.size or effect.targets > 1):
                yield pytest.param(key, effect.name, id=f"{key} {effect.name}")


def aimed_at(bout, casters, targets):
    caster, ids = bout[casters[0]], bout.ids(casters)
    offer = next(offer for offer in bout.offers(casters[0]) if offer.action == "effect")
    if offer.aim == "area":
        return offer.act(ids, bout.ids(targets), offer.area(bout.map_state, caster, bout[targets[0]].centre))
    return offer.act(ids, bout.ids(targets))


def assert_preview_is_exact(bout, act):
    action, before = bout.rules.action(act.action), bout.map_state
    damage, afflicted = {each: Counter() for each in act.on}, Counter()
    for scene, chance, _ in every_outcome(bout.rules, bout.battle, lambda scene: action.resolve(scene, act)):
        for each in act.on:
            damage[each][bout.rules.health(before[each]).now - bout.rules.health(scene[each]).now] += chance
            afflicted[each] += chance * bool(scene[each].conditions)
    shown, effect = preview(bout.rules, bout.battle, act).odds, before[act.by[0]].sheet.effects[0]
    for each in act.on:
        if effect.damage and not getattr(effect, "score", ""):
            assert shown[each].damage == dict(damage[each])
        elif effect.condition:
            assert shown[each].outcomes["affected"] == afflicted[each]
    return shown


@pytest.mark.parametrize(("key", "name"), list(effects_with_several_targets()))
def test_each_targets_odds_are_those_of_the_whole_act(key, name):
    tough = {"thac0": {"hd": "3"}, "dragon-warriors": {"evasion": 6}, "delver": {"armour": 1}}[key]
    bout = Bout(
        key,
        hero(effects=[name], **CASTER[key]),
        foe("Ogre", (4, 2), hp=500, **tough),
        foe("Imp", (5, 2), hp=500),
    )
    assert_preview_is_exact(bout, aimed_at(bout, ["Mira"], ["Ogre", "Imp"]))


@pytest.mark.parametrize("casters", [["Mira"], ["Mira", "Ned"]])
def test_sleep_shares_its_budget_among_its_targets(casters):
    wizards = [hero(name, (1, row), effects=["sleep"]) for row, name in enumerate(("Mira", "Ned"))]
    fighter = foe("Fighter", (9, 6), level=4, **{"class": "warrior"})
    bout = Bout("thac0", *wizards, foe(at=(8, 5), count=5, hd="1-1"), fighter)
    targets = [*(f"Goblin {number}" for number in range(1, 6)), "Fighter"]
    shown = assert_preview_is_exact(bout, act := aimed_at(bout, casters, targets))
    if casters == ["Mira"]:
        sixteenths = [shown[each].outcomes["affected"] * 16 for each in act.on]
        assert sixteenths == [16, 16, 15, 13, 10, 0]
        assert preview(bout.rules, bout.battle, replace(act, on=act.on[5:])).odds[act.on[5]].outcomes[
            "affected"
        ] == Fraction(13, 16)
