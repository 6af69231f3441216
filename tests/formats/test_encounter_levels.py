"""Encounter files that hold a whole dungeon: several maps, the stairs between them, and handouts."""

import pytest
from msgspec.structs import replace
from PIL import Image

import battleboard
from battleboard.core.stairs import stairs_from
from battleboard.errors import BadInput
from battleboard.formats.encounter.reader import read_encounter
from battleboard.formats.encounter.writer import encounter_text, write_encounter
from battleboard.rules import RULE_SETS

DUNGEON = """
rules = "thac0"
darkness = true
[[map]]
name = "Crypt"
size = [14, 10]
square = "10 ft"
rooms = [[1, 1, 8, 6]]
[[map]]
name = "Mill"
size = [12, 8]
darkness = false
features = [{ kind = "stairs-down", at = [9, 4], facing = [1, 0] }]
[[stairs]]
map = "crypt"
at = [2, 2]
to = "Mill"
arrives = [9, 4]
[[room]]
label = "1"
at = [3, 3]
[[room]]
label = "2"
map = "Mill"
at = [3, 3]
[[creature]]
name = "Mira"
side = "party"
map = "Mill"
at = [1, 1]
hp = 9
[[creature]]
name = "Rat"
count = 2
room = "1"
hp = "1d4"
[[creature]]
name = "Miller"
room = "2"
hp = "1d6"
[[handout]]
title = "Note"
text = "Gone below.\\n\\n*Do not* follow."
"""


def summary(battle):
    maps = [
        (
            each.name,
            each.square,
            each.terrain,
            [room.label for room in each.rooms],
            [(creature.name, creature.at, creature.sheet) for creature in each.creatures],
        )
        for each in battle.maps
    ]
    return maps, [(each.title, each.text, each.picture) for each in battle.handouts]


@pytest.mark.parametrize("key", RULE_SETS)
def test_a_file_holds_maps_stairs_and_handouts_and_opens_where_the_party_is(key):
    battle = read_encounter(DUNGEON.replace("thac0", key), None).battle
    crypt, mill = battle.maps
    assert (battle.current, battle.shown, crypt.terrain.darkness, mill.terrain.darkness) == (
        1,
        1,
        True,
        False,
    )
    assert [[c.name for c in each.creatures] for each in battle.maps] == [
        ["Rat 1", "Rat 2"],
        ["Mira", "Miller"],
    ]
    assert mill.fog.tiles and not crypt.fog.tiles and crypt.id != mill.id
    far = stairs_from(battle, 1)[9, 4]
    assert (far.map, far.stairs.at, far.stairs.kind) == (0, (2, 2), "stairs-up")
    assert [each.text for each in battle.handouts] == ["Gone below.\n\n*Do not* follow."]


def test_a_dungeon_reads_back_as_it_was_written_with_its_pictures(tmp_path):
    Image.new("RGB", (8, 6), "red").save(tmp_path / "seal.png")
    first = read_encounter(DUNGEON + '[[handout]]\npicture = "seal.png"', tmp_path)
    assert first.battle.handouts[1].title == "seal"
    (out := tmp_path / "out").mkdir()
    write_encounter(out / "mill.toml", first.battle, first.pictures.get)
    again = read_encounter((out / "mill.toml").read_text(encoding="utf-8"), out)
    assert (summary(again.battle), again.pictures) == (summary(first.battle), first.pictures)


def test_maps_of_one_name_are_written_apart():
    battle = read_encounter(DUNGEON, None).battle
    twins = replace(battle, maps=tuple(replace(each, name="Level") for each in battle.maps))
    again = read_encounter(encounter_text(twins, {}), None).battle
    assert [(each.name, len(each.creatures)) for each in again.maps] == [("Level", 2), ("Level (2)", 2)]
    assert stairs_from(again, 0)[2, 2].map == 1


def test_loading_describes_every_map_and_a_forecast_fights_on_the_partys(tmp_path):
    (path := tmp_path / "mill.toml").write_text(DUNGEON, encoding="utf-8")
    loaded = battleboard.load(path)
    assert (loaded.maps, loaded.handouts, loaded.size) == (("Crypt", "Mill"), ("Note",), (12, 8))
    assert [each["map"] for each in loaded.creatures] == ["Crypt", "Crypt", "Mill", "Mill"]
    assert [(room["map"], len(room["creatures"])) for room in loaded.rooms] == [("Crypt", 2), ("Mill", 1)]
    assert battleboard.forecast(path, fights=3, jobs=1).fights == 3


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('name = "Crypt"', "", "map 1: `name` is missing"),
        ('name = "Crypt"', 'name = "MILL"', 'map 2: another map is already called "Mill"'),
        ('to = "Mill"', 'to = "Mil"', 'stairs 1: unknown map "Mil"; did you mean "Mill"'),
        ('to = "Mill"', "", "stairs 1: `to` is missing"),
        ("arrives = [9, 4]", "", "stairs 1: `arrives` is missing"),
        ("arrives = [9, 4]", "arrives = [19, 4]", r"stairs 1: \[19, 4\] is off the map Mill"),
        (
            "[[handout]]",
            '[[stairs]]\nat = [2, 2]\nto = "Mill"\narrives = [1, 5]\n[[handout]]',
            "already leads",
        ),
        ('map = "Mill"\nat = [1, 1]', 'map = "Moor"', 'creature 1: unknown map "Moor"'),
        ('label = "2"', 'label = "1"', 'creature 2: several maps have a room "1"'),
        ("size = [12, 8]", "size = [12, 800]", r"map 2 \(Mill\): size"),
        ("darkness = false", 'darkness = "dim"', r"map 2 \(Mill\): darkness"),
        ('text = "Gone', '# "', "handout 1: a handout needs either some text or a picture"),
        ('text = "Gone', 'text = "' + "x" * 20_000, "a handout holds 20,000"),
        (
            "[[handout]]",
            '[[handout]]\ntext = "x"\n' * 200 + "[[handout]]",
            "201 handouts, and the limit is 200",
        ),
    ],
    ids=range(14),
)
def test_a_mistake_is_named_with_its_place(old, new, message):
    with pytest.raises(BadInput, match=message):
        read_encounter(DUNGEON.replace(old, new, 1), None)
