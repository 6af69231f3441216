import csv
import datetime
import io

import pytest

from battleboard import load
from battleboard.errors import BadInput
from battleboard.formats.reader import read_text
from battleboard.rules import rule_set
from tests.formats.encounter_files import FILES, PARTY, workbook

ROWS = list(csv.reader(io.StringIO(PARTY)))


@pytest.fixture
def loaded(tmp_path):
    def read(saved, rules="thac0"):
        (tmp_path / "roster").write_bytes(saved.encode() if isinstance(saved, str) else saved)
        return load(tmp_path / "roster", rules)

    return read


def separated(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def test_a_party():
    party = load(FILES / "party.csv")
    assert party.rules == "thac0"
    assert [(c["name"], c["hp"], c["ac"], c["thac0"], c["notes"]) for c in party.creatures] == [
        ("Mira", 20, 5, 16, "Player: Jo"),
        ("Zoë", 7, -1, 20, "Player: Sam"),
        ("Aldric, the Bold", 12, 3, 19, "Player: Kit"),
    ]
    assert [creature["attacks"][0]["damage"] for creature in party.creatures] == ["1d8+1", "1d6", "1d6+1"]
    assert party.warnings == ("Kept in the notes, as the sheet has no place for them: Player.",)


@pytest.mark.parametrize(
    "saved",
    [
        separated(ROWS, delimiter=";").encode("cp1252"),
        ("sep=;\n" + separated(ROWS, delimiter=";")).encode("utf-8-sig"),
        separated(ROWS, delimiter="\t").encode("utf-16"),
        separated(ROWS, quoting=csv.QUOTE_ALL, lineterminator="\r"),
        separated([["Our party, Tuesdays"], [], ["", *ROWS[0]], [""] * 8, *(["", *row] for row in ROWS[1:])]),
        separated([*ROWS[:2], ROWS[0], *ROWS[2:], ["Total", "39"], ["Printed on: Tuesday"]]),
        PARTY.replace("Name,HP,AC,THAC0", " NAME , Hit Points,armor class,thaco"),
        PARTY.replace("1-6", '"=""1-6"""').replace("2-7", "'2-7").replace(",20,5,", ",20.0,5 [14],"),
        f"```csv\n{PARTY}```".replace("ë", "e\u0308").replace(",12,3,", ",1.2E+01,３E+00,"),
        "\n".join("| " + " | ".join(row) + " |" for row in [ROWS[0], ["---"] * 7, *ROWS[1:]]),
        "\n".join("".join(cell.ljust(20) for cell in row) for row in ROWS),
        workbook(
            Notes=[["hello"]], Party=[["Party"], [], ROWS[0], ["Mira", 20, 5.0, *ROWS[1][3:]], *ROWS[2:]]
        ),
    ],
    ids=lambda saved: "",
)
def test_however_it_was_saved_it_gives_the_same_creatures(loaded, saved):
    assert loaded(saved).creatures == load(FILES / "party.csv").creatures


@pytest.mark.parametrize(
    ("rules", "cells", "attacks"),
    [
        ("thac0", "Damage\n1d4/1d4/2-12", [{"damage": "1d4"}, {"damage": "1d4"}, {"damage": "2d6"}]),
        ("thac0", "Attacks\nclaw (1d4), bite 1d8+1", [{"name": "claw"}, {"name": "bite", "damage": "1d8+1"}]),
        ("thac0", "Weapon\nLong Sword", [{"damage": "1d8"}]),
        ("thac0", "Weapon\tDmg\tWeapon\tDmg\nA\td4\tB\td6", [{"name": "A"}, {"name": "B", "damage": "1d6"}]),
        ("thac0", "Weapon 1\tWeapon 2\nA (d4)\tB (d6)", [{"name": "A"}, {"name": "B", "damage": "1d6"}]),
        ("delver", "Attack\nwail (d8, blast) or claws (d6+d6)", [{"blast": True}, {"damage": "1d6+1d6"}]),
        ("dragon-warriors", "Weapon\nHook (d10, 5)", [{"name": "Hook", "bypass": "1d10", "damage": 5}]),
        ("dragon-warriors", "Bypass\tDamage\nd10\t5", [{"bypass": "1d10", "damage": 5}]),
    ],
)
def test_attacks(loaded, rules, cells, attacks):
    headings, row = cells.split("\n")
    (creature,) = loaded(f"Name\t{headings}\nThing\t{row}", rules).creatures
    assert len(creature["attacks"]) == len(attacks)
    for attack, wanted in zip(creature["attacks"], attacks, strict=True):
        assert attack.items() >= wanted.items()


def test_the_encounter_files_keys_work_as_headings(loaded):
    text = 'Name,Like,Qty,At,Side,HP,Max HP,Size,Dark vision (ft)\nSnag,goblin,3,"2, 4",Party,2,9,Large,30'
    (snag,) = loaded(text).creatures
    wanted = {"count": 3, "at": [2, 4], "side": "party", "hp": 2, "max_hp": 9, "size": 2, "dark_vision": 6}
    assert snag.items() >= wanted.items()


def test_nan_is_a_name_and_a_gap_among_the_numbers(loaded):
    (nan,) = loaded("Name,HP,AC\nNan,5,Nan").creatures
    assert (nan["name"], nan["hp"], nan["ac"]) == ("Nan", 5, 10)


def test_hit_points_beside_their_maximum_may_be_below_zero(loaded):
    (mira,) = loaded("Name,HP,Max HP\nMira,-2,8").creatures
    assert (mira["hp"], mira["max_hp"]) == (-2, 8)


@pytest.mark.parametrize(("weapon", "gear"), [("Sword", "shield"), ("Bow", "20 arrows")])
def test_gear_beside_a_weapon_needs_no_damage(loaded, weapon, gear):
    (mira,) = loaded(f"Name,Weapon,Damage\nMira,{weapon} and {gear},1d6+1").creatures
    assert [(each["name"], each["damage"]) for each in mira["attacks"]] == [(weapon, "1d6+1")]
    assert mira["shield"] if gear == "shield" else mira["gear"] == [gear]


def test_what_cannot_be_used_is_kept_in_the_notes_with_a_warning(loaded):
    roster = loaded("Name,Class,Weapon,Infravision\nPip,Juggler,frying pan,60")
    assert roster.creatures[0]["notes"] == "Class: Juggler\nAttack: frying pan"
    assert [word in " ".join(roster.warnings) for word in ("Juggler", "frying pan", '"60 ft"')] == [True] * 3


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        ("Title\n\nName,HP\nMira,lots", 'Row 4, column HP: "lots" is not a whole number'),
        ("Name,HP,Damage\nMira,4,08-Jan", "Row 2, column Damage: the spreadsheet has made a date of this"),
        ("Name,HP,Damage\nMira,4,big", "Row 2, column Damage: "),
        ("Name,HP,Max HP\nMira,lots,8", 'Row 2: hp: "lots" is not a whole number'),
        ("Name,HP\nMira,#DIV/0!", "Row 2, column HP: the spreadsheet shows the error #DIV/0! here"),
        ("Name,HP,AC\n,4,5", "Row 2 has no name"),
        ("Name,HP\nMira,4,5", "Row 2 has more cells than there are headings"),
        ('Name,HP\nMira,"4\n', 'Row 2, column HP: ""4" is not a whole number'),
        ("Name,HP,hp\nMira,4,5", "The columns HP and hp both give `hp`"),
        (
            workbook(A=[["Name", "Damage"], ["Mira", datetime.date(2024, 1, 8)]]),
            "Row 2, column Damage: the s",
        ),
        (workbook(A=[], B=[["Name", "HP"], ["Mira", "=2+2"]]), "Row 2, column HP: this formula"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "workbook",
)
def test_a_bad_cell_is_named_by_its_row_and_column_and_the_creature_still_comes_in(loaded, saved, message):
    roster = loaded(saved)
    assert len(roster.creatures) == 1 and message in " ".join(roster.warnings)


def test_every_bad_cell_is_reported_at_once_and_the_good_ones_are_kept(loaded):
    roster = loaded('Name,HP,AC,Morale\nAda,lots,4,high\nBo,"6,x,7\nCy,5,6,8')
    assert [(each["name"], each["ac"]) for each in roster.creatures] == [("Ada", 4), ("Bo", 10), ("Cy", 6)]
    assert [each.split(": ")[1] for each in roster.warnings] == [
        "Row 2, column HP",
        "Row 2, column Morale",
        "Row 3, column HP",
        "Row 3, column AC",
    ]
    assert roster.creatures[0]["notes"] == "HP: lots\nMorale: high"


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        ("Name,HP\n", "no creatures under them"),
        ("Name,HP\n" + "Rat,1\n" * 1001, "at most 1,000 creatures"),
        (workbook(A=[["Eggs", 6]]), "no sheet has a row of headings"),
        (workbook(A=ROWS)[:900], "damaged or cut short"),
    ],
    ids=["empty", "too long", "no headings", "damaged"],
)
def test_a_file_with_no_usable_table_is_refused(loaded, saved, message):
    with pytest.raises(BadInput, match=message):
        loaded(saved)


def test_a_gap_among_the_main_numbers_is_pointed_out(loaded):
    roster = loaded("Name,HP,AC,Morale\nPip,n/a,7,")
    assert roster.creatures[0]["hp"] == 4
    assert roster.warnings == ("Pip: Row 2 gives no HP, so the rules' default is used.",)


def test_the_headings_choose_the_rules_where_they_can(loaded):
    assert loaded("Name,HP,WIL\nPip,3,12", None).rules == "delver"
    assert loaded("Name,Attack,Defense\nPip,13,7", None).rules == "dragon-warriors"
    with pytest.raises(BadInput, match="say which with --rules"):
        loaded("Name,HP\nPip,3", None)


def test_pasted_cells():
    pasted = read_text('Name\tHP\tNotes\r\nPip\t3\t"two\nlines"\r\n', rule_set("delver"))
    assert pasted.records == ({"name": "Pip", "hp": "3", "notes": "two\nlines"},)


def moving(move):
    return separated([["Name", "HP", "THAC0", "MV"], ["Ada", 7, 19, move]])


@pytest.mark.parametrize("move", ['9"', "9”", "9''", "90' (30')", "90’(30’)", "90 (30)", "90 ft", "18"])
def test_a_thac0_move_may_be_written_as_the_books_write_it(loaded, move):
    roster = loaded(moving(move))
    assert (roster.creatures[0]["move"], roster.warnings) == (18, ())


def test_a_bare_move_is_squares_and_is_queried_where_it_looks_like_a_rate(loaded):
    roster = loaded(moving("9"))
    assert roster.creatures[0]["move"] == 9
    assert roster.warnings == ('Ada: MV 9 is read as squares; if that is wrong, write "90 ft".',)


def test_an_armour_class_that_seems_to_ascend_is_queried(loaded):
    roster = loaded("Name,HP,AC\nAda,8,15\nBo,6,10")
    assert [each["ac"] for each in roster.creatures] == [15, 10]
    assert roster.warnings == (
        'Ada: AC 15 is read as descending, and worse than no armour; if that is wrong, write "5".',
    )


def test_two_different_moves_are_marked(loaded):
    assert "Row 2, column MV" in loaded(moving("90' (60')")).warnings[0]
