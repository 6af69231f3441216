from hashlib import sha256

import pytest
from msgspec.structs import replace

from battleboard.core.battle import Battle, Map
from battleboard.core.command import run_unattended
from battleboard.core.commands.creatures import AddCreatures
from battleboard.errors import BadInput
from battleboard.formats.bestiary import record_named
from battleboard.formats.creature_list import parse_creature_list
from battleboard.formats.encounter.reader import read_encounter
from battleboard.rules import rule_set
from battleboard.storage.library import Library
from tests.formats.encounter_files import CRYPT, png

NO_PICTURES = {}.get


@pytest.fixture
def rules():
    return rule_set("thac0")


@pytest.fixture
def creatures():
    return read_encounter(CRYPT, None).battle.map.creatures


def own(rules):
    return [entry for entry in Library(rules).entries() if entry.own]


def test_a_party_comes_back_the_same_on_squares_of_another_size(rules, creatures):
    saved = Library(rules).save("Tuesday's crew", creatures[:2], NO_PICTURES)
    assert own(rules) == [saved]
    assert saved.kind == "party"
    records = parse_creature_list("tuesdays crew", Library(rules).entries()).records
    placed = run_unattended(
        rules, Battle("thac0", (Map("Wide", 10),)), AddCreatures(records)
    ).battle.map.creatures
    assert [(c.sheet, c.light, c.dark_vision) for c in placed] == [
        (c.sheet, c.light, c.dark_vision) for c in creatures[:2]
    ]


def test_the_users_entry_wins_when_typed_and_never_in_an_encounter_file(rules, creatures):
    library = Library(rules)
    library.save("goblin", creatures[1:2], NO_PICTURES)
    library.save("Goblin", creatures[:1], NO_PICTURES)
    assert len(own(rules)) == 1
    assert parse_creature_list("2 goblins", library.entries()).records[0]["hp"] == 20
    assert record_named(rules, "goblin").get("hp") != 20


def test_any_name_has_a_file_of_its_own_inside_the_library(rules, creatures):
    library, names = Library(rules), ["../up", "CON", "a/b", "a:b", "龍", "竜"]
    for name in names:
        library.save(name, creatures[:1], NO_PICTURES)
    assert sorted(entry.name for entry in own(rules)) == sorted(names)
    assert len(list(library.folder.iterdir())) == len(names)


def test_imported_records_keep_their_dice_and_replace_nothing(rules):
    first, second = {"name": "Rat", "hp": "1d4", "count": 3, "at": (1, 1)}, {"name": "rat", "hp": 2}
    for _ in range(2):
        Library(rules).save_each([first, second])
    assert [entry.records for entry in own(rules)] == [
        ({"name": "Rat", "hp": "1d4"},),
        ({"name": "rat (2)", "hp": 2},),
    ]


def test_a_portrait_is_kept_with_its_creature(rules, creatures, home):
    digest = sha256(face := png(4, 4)).hexdigest()
    Library(rules).save("Mira", [replace(creatures[0], portrait=digest)], {digest: face}.get)
    assert Library(rules).pictures(own(rules)[0].records) == {digest: face}
    (home / "library" / "portraits" / digest).unlink()
    assert "portrait" not in own(rules)[0].records[0]


@pytest.mark.parametrize(
    "damage", [b"", b"\0\1\2", b"name = ", b"name = 'x'", b"[[creature]]\nname='x'\nhp='y'"]
)
def test_a_damaged_entry_is_reported_skipped_and_left_alone(rules, creatures, damage):
    Library(rules).save("Mira", creatures[:1], NO_PICTURES)
    (damaged,) = Library(rules).folder.iterdir()
    damaged.write_bytes(damage)
    library = Library(rules)
    library.save("Mira", creatures[:1], NO_PICTURES)
    assert [entry.name for entry in own(rules)] == ["Mira"]
    assert [problem.startswith(str(damaged)) for problem in library.problems] == [True]
    assert damaged.read_bytes() == damage


def test_only_the_users_own_can_be_removed(rules, creatures):
    library = Library(rules)
    library.remove(library.save("Mira", creatures[:1], NO_PICTURES))
    assert own(rules) == []
    with pytest.raises(BadInput, match="cannot be removed"):
        library.remove(library.entries()[0])


def test_a_home_that_cannot_be_written_is_a_message(rules, creatures, home):
    home.write_bytes(b"a file, where the folder should be")
    with pytest.raises(BadInput, match="cannot be written"):
        Library(rules).save("Mira", creatures[:1], NO_PICTURES)
