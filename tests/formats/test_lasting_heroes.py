"""Abilities, race, experience, coins and gear go through encounter files, rosters and the library."""

import os

import pytest

from battleboard.core.creature import Item
from battleboard.formats.creature_list import parse_creature_list
from battleboard.formats.encounter.writer import write_encounter
from battleboard.formats.reader import read_file
from battleboard.rules import RULE_SETS, rule_set
from battleboard.rules.presets import potions
from battleboard.storage.library import Library
from tests.rules.scripted_battle import Bout, foe, hero

ABILITIES = {
    "thac0": {"str": 9, "dex": 11, "con": 12, "int": 13, "wis": 14, "cha": 15},
    "dragon-warriors": {"str": 9, "reflexes": 11, "int": 12, "psychic_talent": 13, "looks": 14},
    "delver": {"str": 9, "dex": 11, "wil": 12},
}


@pytest.mark.parametrize("key", RULE_SETS)
def test_an_encounter_file_keeps_all_that_a_hero_has(key, tmp_path):
    gear = ["6 torches", "rope (50 ft, silk)", f"{potions(key)[0]} x2", "0 arrows"]
    bout = Bout(key, hero(race="elf", xp=1250, coins="1,200 gp 3 sp", gear=gear, **ABILITIES[key]), foe(xp=0))
    write_encounter(tmp_path / "kept.toml", bout.battle, lambda _: None)
    again = read_file(tmp_path / "kept.toml").battle.map.creatures
    assert [(c.sheet, c.xp, c.coins, c.gear) for c in again] == [
        (c.sheet, c.xp, c.coins, c.gear) for c in bout.battle.map.creatures
    ]
    assert (again[0].sheet.race, again[0].xp, len(again[0].gear), again[1].xp) == ("elf", 1250, 4, 0)


def test_a_roster_adds_up_its_coin_columns_and_keeps_odd_cells_in_the_notes(tmp_path):
    path = tmp_path / "party.csv"
    rows = 'Mira,8,Low,14,"1,250",12,30,"3 torches, rope",next: 2000\n'
    path.write_text(f"Name,HP,Int,Wisdom,XP,GP,SP,Equipment,Experience\n{rows}", encoding="utf-8")
    mira = Bout("thac0", *(block.record for block in read_file(path, rule_set("thac0")).blocks))["Mira"]
    assert (mira.sheet.wis, mira.xp, mira.coins) == (14, 1250, (Item("gp", 12), Item("sp", 30)))
    assert mira.gear == (Item("torches", 3), Item("rope"))
    assert "Int: Low" in mira.notes and "next: 2000" in mira.notes


def test_party_is_the_ready_one_until_heroes_are_kept_and_then_the_last_kept():
    library = Library(rule_set("thac0"))
    bout = Bout("thac0", hero("Ada"), hero("Bran"), hero("Cass"), foe(count=2))

    def keep(*names):
        for path in library.folder.glob("*.toml"):
            os.utime(path, (0, 0))
        chosen = [bout[name] for name in names]
        library.save(library.name_for(chosen), chosen, lambda _: None)
        return [each["name"] for each in parse_creature_list("the party", library.entries_to_type()).records]

    assert keep("Goblin 1", "Goblin 2") == ["Mira", "Aldric", "Pip", "Oswin"]
    assert keep("Cass", "Bran") == ["Cass", "Bran"]
    assert keep("Ada", "Bran") == ["Ada", "Bran"]
    assert keep("Bran", "Cass") == ["Bran", "Cass"]
    assert sum(entry.own for entry in library.entries()) == 3
