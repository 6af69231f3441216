from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from battleboard.core.battle import Battle, Map
from battleboard.core.command import run_unattended
from battleboard.core.commands.creatures import AddCreatures, AdjustHealth
from battleboard.errors import BadInput
from battleboard.formats import bestiary
from battleboard.formats.encounter.reader import read_encounter
from battleboard.formats.encounter.writer import encounter_text, write_encounter
from battleboard.formats.reader import read_file
from battleboard.rules import RULE_SETS, rule_set
from battleboard.space.terrain import (
    Door,
    FloorFeature,
    FreehandLine,
    Light,
    MagicalDarkness,
    MapNote,
    MapPicture,
    Terrain,
    Walls,
)
from tests.formats.encounter_files import CRYPT, FILES, png

ART, FACE = png(200, 100), png(8, 8)
PICTURES = {sha256(data).hexdigest(): data for data in (ART, FACE)}
EVERYTHING = Terrain(
    (9, 5),
    True,
    Walls(((0.1, 0.2, 3, 1 / 3), (4, 0, 4, 5)), (((6, 1), (7, 1), (6.5, 2)),)),
    (
        Door((4.1, 1, 4.1, 2), "locked"),
        Door((1, 4, 2, 4), "secret", True, True),
        Door((7, 4, 8, 4), "window"),
    ),
    (Light((1.5, 1.5), 2 / 3, "#102030", 0.5, "torch", 600), Light((8, 1), 2)),
    (MagicalDarkness((7, 3), 1.5, 60),),
    frozenset({(1, 1), (2, 1)}),
    (((0, 0), (9, 0), (9, 5), (0, 5)),),
    (FloorFeature("stairs-down", (0, 3), (1, 0), True), FloorFeature("water", (0, 4))),
    (MapNote((2, 2), 'Say "boo"\nthen \\run\u2028away', "1"), MapNote((3, 2), "")),
    (FreehandLine(((1, 1), (2, 2.5)), "#00ff00"),),
    MapPicture(sha256(ART).hexdigest(), (200, 100), (23.4, 22.9), (-3.5, 1.25), True),
)


def read_back(battle, folder, pictures=PICTURES):
    write_encounter(folder / "out.toml", battle, pictures.get)
    return read_file(folder / "out.toml")


def test_everything_on_a_map_reads_back_the_same(tmp_path):
    battle = Battle("thac0", (Map("Cellar", 3.048, EVERYTHING),), "A title", real_dice=("party",))
    again = read_back(battle, tmp_path)
    assert replace(again.battle, throws=0) == battle
    assert list(again.pictures.values()) == [ART]


def test_lights_are_written_with_the_time_that_they_have_left(tmp_path):
    battle = Battle("thac0", (Map("Cellar", 5, EVERYTHING),), clock=45)
    terrain = read_back(battle, tmp_path).battle.map.terrain
    assert (terrain.lights[0].until, terrain.glooms[0].until) == (555, 15)


@pytest.mark.parametrize("key", RULE_SETS)
def test_every_creature_of_the_bestiary_reads_back_wounds_and_all(tmp_path, key):
    rules = rule_set(key)
    records = tuple(record for entry in bestiary.bestiary_entries(rules) for record in entry.records)
    battle = run_unattended(rules, Battle(key, (Map("Field", 7.0),)), AddCreatures(records)).battle
    battle = run_unattended(rules, battle, AdjustHealth((1, 2, 3), -2)).battle
    first, *others = battle.map.creatures
    first = replace(first, portrait=sha256(FACE).hexdigest(), facing=(-1, 0), real_dice=True)
    battle = replace(battle, maps=(replace(battle.map, creatures=(first, *others)),))
    assert read_back(battle, tmp_path).battle.map.creatures == battle.map.creatures


def test_names_keep_their_numbers_in_any_order(tmp_path):
    battle = read_encounter(CRYPT, None).battle
    shuffled = (*battle.map.creatures[:1:-1], replace(battle.map.creatures[1], name="Goblin"))
    again = read_back(replace(battle, maps=(replace(battle.map, creatures=shuffled),)), tmp_path).battle
    assert [(c.name, c.at) for c in again.map.creatures] == [(c.name, c.at) for c in shuffled]
    assert again.options == battle.options


def check_maps_read_back(paths, folder):
    assert paths
    for path in paths:
        imported = read_file(path)
        pictures = {imported.terrain.picture.digest: imported.picture} if imported.picture else {}
        again = read_back(Battle("delver", (Map("Map", 5, imported.terrain),)), folder, pictures)
        walls = imported.terrain.walls
        walls = replace(walls, segments=tuple(line for line in walls.segments if line[:2] != line[2:]))
        assert again.battle.map.terrain == replace(imported.terrain, walls=walls), path.name


def test_imported_maps_read_back(tmp_path):
    check_maps_read_back(list((FILES / "maps").iterdir()), tmp_path)


def test_real_maps_read_back(tmp_path, samples):
    kinds = ("uvtt/*.dd2vtt", "watabou/*.json", "donjon/*.json")
    check_maps_read_back([path for kind in kinds for path in samples.glob(kind)], tmp_path)


@given(st.text(min_size=1).map(str.strip).filter(bool))
def test_any_title_reads_back(title):
    assert (
        read_encounter(encounter_text(Battle("delver", (Map("M", 5),), title), {}), None).battle.title
        == title
    )


def test_a_failure_leaves_the_old_file_as_it_was(tmp_path):
    (tmp_path / "out.toml").write_text("rules = 'old'", encoding="utf-8")
    battle = Battle("thac0", (Map("Cellar", 5, EVERYTHING),))
    with pytest.raises(BadInput, match="pictures is missing"):
        write_encounter(tmp_path / "out.toml", battle, {}.get)
    with pytest.raises(BadInput, match="cannot be written"):
        write_encounter(tmp_path / "no folder" / "out.toml", battle, PICTURES.get)
    assert [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == ["rules = 'old'"]
