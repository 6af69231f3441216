import pytest

from battleboard.core.map_state import MapState
from battleboard.formats.encounter.reader import read_encounter
from battleboard.paths import resource
from battleboard.rules import RULE_SETS, rule_set


@pytest.mark.parametrize("key", RULE_SETS)
def test_each_sample_opens_cleanly_with_foes_in_sight_and_a_step_away(key):
    encounter = read_encounter(resource("encounters", f"{key}.toml").read_text(encoding="utf-8"), None)
    assert encounter.battle.rules == key
    assert encounter.description
    assert not encounter.warnings
    map_state = MapState(rule_set(key), encounter.battle)
    heroes, foes = map_state.side("party"), map_state.side("foes")
    assert (len(heroes), len(foes)) == (4, 6)
    assert map_state.terrain.darkness
    assert any(hero.light for hero in heroes)
    assert sum(map(map_state.party_sees, foes)) >= 4
    assert min(map_state.distance(hero, foe) for hero in heroes for foe in foes) <= 2 * map_state.scale.square


@pytest.mark.parametrize(("name", "glyph"), [("Grik", "emblem-goblin"), ("Goblin", ""), ("Old beggar", "")])
def test_like_gives_its_emblem_only_to_a_name_that_suggests_none(name, glyph):
    encounter = read_encounter(f'rules = "thac0"\n[[creature]]\nname = "{name}"\nlike = "goblin"', None)
    assert encounter.battle.map.creatures[0].glyph == glyph
