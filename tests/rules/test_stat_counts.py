import pytest

from battleboard.rules import rule_set
from battleboard.rules.stat_counts import read_counted_name

BLOCKS = {
    "thac0": "AC 6, HD 1, Dmg 1-6",
    "delver": "4 HP, 8 STR, spear (d6)",
    "dragon-warriors": "ATTACK 12, spear (d8, 4), DEFENCE 5, Health Points 7",
}


@pytest.mark.parametrize("key", BLOCKS)
@pytest.mark.parametrize(
    ("title", "name", "count"),
    [
        ("3 Wolves", "Wolf", 3),
        ("Sentries (3)", "Sentry", 3),
        ("Mud Man ×4", "Mud Man", 4),
        ("THREE REED MEN", "Reed Man", 3),
        ("Six Men-at-arms", "Man-at-arms", 6),
        ("2 Hounds of Ash", "Hound of Ash", 2),
        ("Two Headed Newt", "Two Headed Newt", 1),
        ("Type 2 Horror", "Type 2 Horror", 1),
    ],
)
def test_every_rule_set_reads_how_many_there_are(key, title, name, count):
    [(record, _)] = rule_set(key).read_stat_blocks(f"{title}: {BLOCKS[key]}")
    assert (record["name"], record.get("count", 1)) == (name, count)


def test_dice_for_how_many_are_left_to_the_gm():
    assert read_counted_name("2d4 Mudlings") == ("Mudlings", None, "2d4")
