"""The tokens of battles that the release saved."""

import shutil

import pytest

from battleboard.core.emblems import glyph_of
from battleboard.rules import RULE_SETS, rule_set
from battleboard.storage.battle_file import BattleFile
from battleboard.storage.format_1_tokens import upgrade_tokens
from tests.storage.make_format_fixtures import FOLDER


@pytest.mark.parametrize("key", RULE_SETS)
def test_heroes_and_monsters_from_the_bestiary_gain_emblems_and_heroes_gain_colours(key, tmp_path):
    with BattleFile.open(shutil.copy(FOLDER / f"format-1-{key}.battle", tmp_path / "old.battle")) as file:
        creatures = [each for played in file.battle_at(file.last).maps for each in played.creatures]
    heroes = [each for each in creatures if each.side == "party"]
    monsters = [each for each in creatures if each.kind in ("Goblin", "Skeleton")]
    assert {glyph_of(rule_set(key), each) for each in monsters} in ({"emblem-goblin"}, {"emblem-skeleton"})
    assert all(glyph_of(rule_set(key), each).startswith("emblem-") for each in heroes)
    assert len({each.colour for each in heroes} - {None}) == len(heroes) >= 4


def test_a_glyph_that_the_user_chose_is_kept():
    stored = [("Bugbear 2", "teddy-bear"), ("Bugbear 3", "skull"), ("Mr Buttons", "teddy-bear")]
    creatures = [{"id": 1, "name": name, "glyph": glyph} for name, glyph in stored]
    upgrade_tokens(creatures)
    assert [each["glyph"] for each in creatures] == ["", "skull", "teddy-bear"]
