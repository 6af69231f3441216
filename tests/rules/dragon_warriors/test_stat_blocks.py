import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battleboard.core.creature_records import read_creature
from battleboard.rules.dragon_warriors import RULES

GUARD = {
    "name": "Barrow Guard",
    "attack": 14,
    "defence": 6,
    "armour": 2,
    "magical_defence": 4,
    "evasion": 3,
    "move": "10m",
    "hp": "1d6+6",
    "attacks": [{"name": "sword", "bypass": "d8", "damage": 4}],
}
LAYOUTS = [
    "Barrow Guard  ATTACK 14, Sword (d8, 4)  DEFENCE 6  Armour Factor 2  MAGICAL DEFENCE 4  EVASION 3  "
    "Movement 10m (20m)  Health Points 1d6+6",
    "BARROW GUARD\nIt has stood here since the mound was raised, and does not\nmean to stop.\n\n"
    "ATTACK 14, Sword (d8,4) Armour Factor 2\nDEFENCE 6 Movement: 10m (20m)\nMAGICAL\nDEFENCE 4 EVASION 3\n"
    "Health Points 1d6 + 6\nSTEALTH 9 PERCEPTION 5",
    "## Barrow Guard\n### Statistics\n- **Attack:** 14\n- **Defense:** 6\n"
    "- **Weapon:** Sword (d8, 4 points)\n- **Armor Factor:** 2\n- **Magical Defense:** 4\n"
    "- **Evasion:** 3\n- **Movement:** 10 m\n- **Health:** 1d6+6",
    "# Barrow Guard\n| Attack | 14 |\n|---|---|\n| Defence | 6 |\n| AF | 2 |\n| Mag. Def | 4 |\n"
    "| Evasion | 3 |\n| Move | 10m |\n| HP | 1d6+6 |\n| Weapon | sword (d8, 4) |",
    "Barrow Guard: ATT 14; DEF 6; MD 4; EV 3; AF 2; MV 10m; HP 1D6+6; sword (d8/4).",
    "Barrow Guard – 14 Attack, 6 Defence, 2 AF, 4 MD, 3 Evasion, 1d6+6 HP, Move\xa010m, sword (d8, 4)",
    "The door sticks. Barrow Guard (attack 14, sword (d8, 4), defence 6, armour 2, magical defence 4, "
    "evasion 3, movement 10m, health points 1d6+6) waits behind it.",
]


def records(text):
    return [{k: v for k, v in block.record.items() if k != "notes"} for block in RULES.read_stat_blocks(text)]


def one(text):
    (block,) = RULES.read_stat_blocks(text)
    return block


@pytest.mark.parametrize("text", LAYOUTS)
def test_each_layout_gives_the_same_creature(text):
    assert records(text) == [GUARD]
    assert one(text).warnings == ()
    assert "14" in one(text).record["notes"]


@pytest.mark.parametrize(
    "between", ["\n", "\n\n", "\n\nIn sunlight it has a Rank 9 curse on it, and cannot attack.\n\n"]
)
def test_blocks_do_not_borrow_from_their_neighbours(between):
    text = between.join(
        [
            "Fen Cat\nATTACK 13, claws (d4, 2) DEFENCE 4 Health Points 5",
            "Mire Hulk\nRank 4 Armour Factor 3\n"
            "ATTACK 17, fist (d6, 5) or two-handed\nsword (d10, 5) DEFENCE 2",
            "Reed Wisp\nATTACK 9 DEFENCE 12 EVASION 8 Health Points 2",
        ]
    )
    cat, hulk, wisp = records(text)
    assert [each["name"] for each in (cat, hulk, wisp)] == ["Fen Cat", "Mire Hulk", "Reed Wisp"]
    assert [each.get("rank") for each in (cat, hulk, wisp)] == [None, 4, None]
    assert [each.get("armour") for each in (cat, hulk, wisp)] == [None, 3, None]
    assert [each.get("hp") for each in (cat, hulk, wisp)] == [5, None, 2]
    assert [weapon["name"] for weapon in hulk["attacks"]] == ["fist", "two-handed sword"]


@pytest.mark.parametrize(
    ("title", "name", "count"),
    [
        ("4 Marsh Wolves", "Marsh Wolf", 4),
        ("2d4 Mudlings", "Mudlings", None),
        ("12. Cellar Thing", "Cellar Thing", None),
        ("Guard 2", "Guard 2", None),
    ],
)
def test_only_a_plain_leading_number_is_a_count(title, name, count):
    (record,) = records(f"{title} ATTACK 12, bite (d4, 3) DEFENCE 5 AF 1 HP 7")
    assert (record["name"], record.get("count"), record["attack"]) == (name, count, 12)


@pytest.mark.parametrize("written", ["varies", "12-15", "+2", "12/14", "2d6", "12.5"])
def test_an_unclear_number_is_left_blank_with_a_warning(written):
    block = one(f"Shade\nATTACK {written}, touch (d6, 2)\nDEFENCE 5\nEVASION 4\nHealth Points 6")
    assert "attack" not in block.record
    assert any(warning.startswith("Attack") for warning in block.warnings)


def test_guesses_and_second_values_are_marked():
    block = one(
        "Sir Ulf, 5th-rank knight\nATTACK 17, bow (d6, 4) or fangs (d4, 2 and strong poison), shield\n"
        "DEFENCE 11 (DEFENCE 7 in daylight)\nArmour Factor 3 (1 against silver)\nHealth Points 14, 12, 9\n"
        "PERCEPTION 9 (darksight)\nAnyone who meets the gaze of this knight is turned to stone at once."
    )
    assert [block.record[key] for key in ("name", "rank", "defence", "armour", "shield")] == [
        "Sir Ulf",
        5,
        11,
        3,
        True,
    ]
    assert [len(block.record["attacks"][0]["ranges"]), block.record["attacks"][1]["poison"]] == [3, "strong"]
    for word in ("Defence", "Armour Factor", "Health Points", "ranges", "poison", "dark", "gaze"):
        assert any(word in warning for warning in block.warnings), word


def test_a_counted_band_may_list_each_ones_health():
    (record,) = records("3 Orcs ATTACK 12 DEFENCE 5 Health Points 7, 9 and 4 Evasion 3")
    assert (record["count"], record["hp"], record["evasion"]) == (3, [7, 9, 4], 3)


def test_bare_numbers_need_no_name():
    assert records("ATTACK 14, DEFENCE 6") == [{"name": "Creature", "attack": 14, "defence": 6}]


@pytest.mark.parametrize(
    "text",
    [
        "Bog Wight  7 HP, 1 Armor, 13 STR, 9 DEX, 12 WIL, claws (d6+d6) or wail (d8, blast)",
        "Tomb Hound: AC 6 [13], HD 2+1* (10hp), Att 2 × claw (1d4), THAC0 17 [+2], MV 120’ (40’), ML 8",
        "With Attack 14 against a foe of Defence 5 you would hit on a 9.",
        "",
    ],
)
def test_other_text_holds_no_blocks(text):
    assert records(text) == []


def test_the_other_rule_sets_samples_hold_no_blocks(samples):
    texts = [
        path.read_text(encoding="utf-8") for path in (samples / "statblocks").rglob("*") if path.is_file()
    ]
    assert texts
    assert [block for text in texts for block in RULES.read_stat_blocks(text)] == []


WORDS = [word for text in LAYOUTS for word in text.split()] + [
    "\n",
    "9999",
    "0d0",
    "(d0, 1)",
    "(",
    "0 ",
    "5th-rank",
]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=30), st.integers(0, 30))
def test_whatever_is_read_makes_a_creature(words, place):
    text = " ".join([*words[:place], "ATTACK 12 DEFENCE 5 EVASION 3", *words[place:]])
    for block in RULES.read_stat_blocks(text):
        record = {key: value for key, value in block.record.items() if key != "count"}
        assert read_creature(RULES, record, RULES.scale)[0]["name"]


@pytest.mark.parametrize(
    "title", ["Sir Ulf\n4th-rank Knight", "Sir Ulf, of the 4th rank", "SIR ULF (4th rank)"]
)
def test_a_rank_in_words_is_no_part_of_the_name(title):
    (record,) = records(f"{title}\nStrength 14; Reflexes 12\nATTACK 17 DEFENCE 10")
    assert (record["name"], record["rank"], record["reflexes"]) == ("Sir Ulf", 4, 12)


def test_health_given_for_each_of_a_band_and_double_attacks_are_pointed_out():
    block = one("3 ORCS\nATTACK 12, Claws (d8,4) x2\nDEFENCE 5 AF 1\nFirst orc 7 HP; Second orc 9 HP")
    assert [warning.split(" is ")[0] for warning in block.warnings] == [
        "There are 3 of them, but Health Points for 2",
        "Health Points",
        "The claws may strike more than once, which",
    ]


@pytest.mark.parametrize("gap", [" | ", "\t", " "])
def test_labels_across_a_header_row(gap):
    table = "ATTACK|DEFENCE|Armour Factor|MAGICAL DEFENCE|EVASION|Move|HP\n14|6|2|4|3|10m|1d6+6"
    assert records(f"Barrow Guard\n{table.replace('|', gap)}\nSword (d8, 4)") == [GUARD]


def test_a_line_of_health_for_each_of_a_band():
    lines = "First newt: Health Points 7\nSecond newt: Health Points 5\nThird newt: 9 HP"
    record = one(f"THREE NEWTS\nATTACK 13 Bite (d8,3)\nDEFENCE 7 Armour Factor 1\n{lines}").record
    assert (record["name"], record["count"], record["hp"]) == ("Newt", 3, [7, 5, 9])
