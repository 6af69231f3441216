import pytest

from battleboard.core.position import Position
from battleboard.formats.encounter.reader import read_encounter
from battleboard.paths import resource
from battleboard.rules import RULE_SETS, rule_set


@pytest.mark.parametrize("key", RULE_SETS)
def test_each_sample_opens_cleanly_with_foes_in_sight_and_a_step_away(key):
    encounter = read_encounter(resource("encounters", f"{key}.toml").read_text(encoding="utf-8"), None)
    assert encounter.battle.rules == key
    assert encounter.description
    assert not encounter.warnings
    position = Position(rule_set(key), encounter.battle)
    heroes, foes = position.side("party"), position.side("foes")
    assert (len(heroes), len(foes)) == (4, 6)
    assert position.terrain.darkness
    assert any(hero.light for hero in heroes)
    assert sum(map(position.party_sees, foes)) >= 4
    assert min(position.distance(hero, foe) for hero in heroes for foe in foes) <= 2 * position.scale.square
