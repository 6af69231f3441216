"""Tables of wanderers, as typed and in encounter files."""

import pytest

from battleboard.core.expedition import table_dice
from battleboard.errors import BadInput
from battleboard.formats.bestiary import bestiary_entries
from battleboard.formats.encounter.reader import read_encounter
from battleboard.formats.encounter.writer import encounter_text
from battleboard.formats.wanderer_table import parse_wanderer_table
from battleboard.rules import RULE_SETS, rule_set


def parse(text):
    return parse_wanderer_table(text.splitlines(), bestiary_entries(rule_set("thac0")))


@pytest.mark.parametrize(
    ("text", "dice", "lines"),
    [
        ("1-2: 1d6 goblins\n\n3 – 6 :an  ogre", "d6", ["1-2: 1d6 goblins", "3-6: an ogre"]),
        ("2-8 goblins\n3 orcs", "d2", ["1: 2-8 goblins", "2: 3 orcs"]),
        ("1. orcs\n2) an ogre\n3\t2 orcs", "d3", ["1: orcs", "2: an ogre", "3: 2 orcs"]),
        ("2-6: an orc\n7-12: an ogre", "2d6", ["2-6: an orc", "7-12: an ogre"]),
        ("01-75: an orc\n76-00: an ogre", "d100", ["1-75: an orc", "76-100: an ogre"]),
    ],
)
def test_tables_are_read_as_gms_write_them(text, dice, lines):
    rows = parse(text).rows
    assert (table_dice(rows).spoken, [row.line for row in rows]) == (dice, lines)


def test_a_line_may_have_several_kinds_and_an_unknown_one_is_reported():
    table = parse("1: 2d4 goblins and a grue")
    groups = [(group.amount.low, group.amount.high, group.record["name"]) for group in table.rows[0].groups]
    assert (groups, table.unknown) == ([(2, 8, "Goblin"), (1, 1, "Grue")], ("Grue",))


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("1: an orc\n3: an ogre", "line 2: nothing comes on 2"),
        ("1-3: an orc\n3: an ogre", "line 2: 3 is already used; this line should start at 4"),
        ("4-2: an orc", "must go upwards"),
        ("1-2000: an orc", "at most 1,000"),
        ("2-4: an orc\n5: an ogre", "no dice roll 2 to 5"),
        ("1:", "line 1: type a name"),
        ("one: an orc", "before the colon"),
        ("1: 900d6 orcs", "not from 1 to 1,000 creatures"),
        ("1: 0 orcs", "not from 1 to 1,000 creatures"),
        ("an orc\n" * 101, "at most 100 lines"),
        ("1: " + "orc " * 60, "at most 200 characters"),
    ],
)
def test_a_bad_table_is_refused_with_the_cause(text, error):
    with pytest.raises(BadInput, match=error):
        parse(text)


@pytest.mark.parametrize("key", RULE_SETS)
def test_an_encounter_files_wanderers_are_written_back_with_their_own_creatures(key):
    text = f"""rules = "{key}"
        [map]
        wanderers = ["1-2: 1d6 goblins", "3: 2 cave hags", "4: a grue"]
        [[wanderer]]
        name = "Cave hag"
        like = "goblin"
        hp = 17
    """
    encounter = read_encounter(text, None)
    rows = encounter.battle.map.wanderers
    assert rows[1].groups[0].record["hp"] == 17 and "Grue is not in the bestiary" in encounter.warnings[0]
    written = encounter_text(encounter.battle, {})
    assert written.count("[[wanderer]]") == 1 and read_encounter(written, None).battle.map.wanderers == rows


@pytest.mark.parametrize(
    ("value", "error"), [("3", "write a list of lines"), ('["1: orc", "5: orc"]', "wanderers: line 2")]
)
def test_a_bad_table_in_a_file_says_where(value, error):
    with pytest.raises(BadInput, match=error):
        read_encounter(f'rules = "thac0"\n[map]\nwanderers = {value}', None)
