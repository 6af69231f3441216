from battleboard.rules.delver import RULES
from battleboard.rules.delver.sheet_fields import preset_effects
from battleboard.rules.presets import bestiary, potions, presets
from tests.rules.delver.small_fights import duel
from tests.rules.scripted_battle import Bout


def test_the_bestiary_stands_ready_to_fight():
    creatures = Bout("delver", *bestiary("delver").values(), size=(40, 40)).map_state.creatures.values()
    heroes = [creature for creature in creatures if creature.side == "party"]
    assert (len(creatures) - len(heroes) >= 30, len(heroes) >= 6) == (True, True)
    assert not any(creature.conditions for creature in creatures)
    assert any(hero.light for hero in heroes[:4])
    assert 0.7 < sum(map(RULES.threat, heroes[:4])) / 4 < 1.3


def test_every_weapon_and_effect_can_be_picked_and_used():
    weapons, effects = list(presets("equipment", "delver", "weapon")), list(preset_effects())
    bout = duel({"attacks": weapons, "effects": effects})
    for using in range(len(weapons)):
        assert bout.odds("attack", "Mira", "Goblin", using=using).mean_damage > 2
    for using, name in enumerate(effects):
        assert name in duel({"effects": effects}).act("effect", "Mira", "Goblin", using=using).text.lower()
    assert "Healing draught" in potions(RULES.key)
