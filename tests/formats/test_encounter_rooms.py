"""`[[room]]` and `room` in encounter files, and the rooms that imported maps bring."""

import json
import re

import pytest
from click.testing import CliRunner

from battleboard import limits
from battleboard.cli.commands import battleboard as command
from battleboard.core.command import run_unattended
from battleboard.core.commands.maps import AddMap, EditTerrain
from battleboard.core.map_state import MapState
from battleboard.core.room import Room, in_key_order
from battleboard.errors import BadInput
from battleboard.formats.encounter.reader import read_encounter
from battleboard.formats.encounter.writer import encounter_text
from battleboard.formats.maps.picture_map import PictureGrid, regrid
from battleboard.rules import RULE_SETS, rule_set
from battleboard.space.terrain import Terrain
from tests.formats.encounter_files import FILES, png
from tests.formats.map_files import parsed, read

KEYED = (FILES / "keyed_rooms.toml").read_text(encoding="utf-8")
WELL_HOUSE = 'rules = "thac0"\n[map]\nfile = "maps/well_house.json"\n'


def opened(text, folder=FILES):
    battle = read_encounter(text, folder).battle
    return MapState(rule_set(battle.rules), battle)


def after(map_state, change):
    return MapState(map_state.rules, run_unattended(map_state.rules, map_state.battle, change).battle)


def inspected(path):
    return json.loads(CliRunner().invoke(command, ["inspect", str(path), "--json"]).stdout)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_creature_with_no_square_stands_in_its_room_and_the_file_reads_back_the_same(rules):
    keyed = opened(KEYED.replace('"thac0"', f'"{rules}"'))
    hall, post, den = keyed.rooms
    assert (post.label, post.title, post.treasure) == ("2", "Guard post", "120 gp, a silver dagger")
    assert (hall.visited, post.visited, den.awareness) == (True, False, "asleep")
    assert [keyed.room_at(orc.at) for orc in keyed.creatures_of(post)] == [post] * 4
    assert [(each.room, keyed.room_at(each.at)) for each in keyed.side("party")] == [(None, hall)]
    again = opened(encounter_text(keyed.battle, {}))
    assert (again.rooms, again.creatures) == (keyed.rooms, keyed.creatures)


def test_a_creature_that_names_no_room_belongs_to_none_wherever_it_stands():
    keyed = opened(KEYED + '[[creature]]\nname = "Stray"\nat = [12, 2]\n')
    stray = list(keyed.creatures.values())[-1]
    assert (stray.room, keyed.room_at(stray.at).label) == (None, "2")


def test_an_outline_needs_no_walls_or_square_and_an_overfull_room_is_reported():
    text = 'rules = "thac0"\n[[room]]\noutline = [50, 2, 52, 2, 52, 4, 50, 4]\n'
    found = read_encounter(text + '[[creature]]\nname = "Rat"\ncount = 5\nroom = 1\n', None)
    assert {rat.at for rat in found.battle.map.creatures[:4]} == {(50, 2), (51, 2), (50, 3), (51, 3)}
    assert found.warnings == ("Room 1 is too small for its creatures, so some stand outside it.",)


@pytest.mark.parametrize(
    ("added", "message"),
    [
        ('[[creature]]\nname = "Rat"\nroom = "3b"', 'creature 4 (Rat): room: unknown room "3b"'),
        ('[[room]]\nlabel = "2"\nat = [1, 1]', "[[room]] number 4: this map already has a room 2"),
        ('[[room]]\nlabel = "9"', "[[room]] number 4: `at` is missing"),
        ("[[room]]\nat = [90, 1]", "at: [90, 1] is off the map"),
        ("[[room]]\noutline = [90, 1, 95, 1, 95, 5]", "outline: this holds no square of the map"),
        ('[[room]]\nat = [1, 1]\ntresure = "gold"', '"treasure"'),
        ('[[room]]\nat = [1, 1]\nawareness = "bored"', "awareness: "),
        (f'[[room]]\nat = [1, 1]\ntext = "{"x" * (limits.ROOM_TEXT + 1)}"', "at most 50,000 characters"),
        ("[[room]]\nat = [1, 1]\n" * limits.ROOMS, "a map holds at most 1,000"),
    ],
    ids=range(9),
)
def test_a_bad_room_is_refused_with_its_place_and_cause(added, message):
    with pytest.raises(BadInput, match=re.escape(message)):
        opened(KEYED + added)


def test_inspect_lists_the_rooms_of_an_encounter_and_of_a_battle(tmp_path):
    saved = tmp_path / "keyed.battle"
    CliRunner().invoke(command, ["play", str(FILES / "keyed_rooms.toml"), "--save", str(saved)])
    for found in map(inspected, (FILES / "keyed_rooms.toml", saved)):
        post = found["rooms"][1]
        assert [post[key] for key in ("label", "title", "read", "text", "treasure")] == [
            *("2", "Guard post", "Cold ashes, and **dice** on a barrel."),
            *("The key is in the barrel.", "120 gp, a silver dagger"),
        ]
        assert [sum(each["count"] for each in room["creatures"]) for room in found["rooms"]] == [0, 4, 1]
        assert len(found["creatures"]) == 6
    assert "rooms" not in inspected(FILES / "crypt_door.toml")


def test_a_written_room_changes_the_imported_room_of_its_label():
    text = WELL_HOUSE + '[[room]]\nlabel = "1"\ntitle = "Cellar"\n[[creature]]\nname = "Rat"\nroom = "1"'
    house = opened(text)
    (cellar,) = house.rooms
    assert (cellar.title, cellar.text) == ("Cellar", "A purse under a flagstone.")
    assert [rat.at for rat in house.creatures_of(cellar)] == [cellar.at]


def test_a_note_that_cannot_be_a_room_stays_a_note():
    house = parsed("well_house.json")
    house["notes"] += [house["notes"][0] | {"text": "Again"}, {"pos": {"x": 99, "y": 99}, "ref": "2"}]
    imported = read(house)
    assert [room.label for room in imported.rooms] == ["1"]
    assert [(note.label, note.text) for note in imported.terrain.notes[:2]] == [("1", "Again"), ("2", "")]


def test_donjons_treasure_is_the_rooms_treasure():
    vault = parsed("toll_vault.json")
    detail = {"monster": ["1 x Rat", "Treasure: 6 gp"], "hidden_treasure": ["A chest", "--", "9 sp"]}
    vault["rooms"][1]["contents"] = {"detail": detail, "summary": "1 x Rat"}
    (room,) = read(vault).rooms
    assert (room.title, room.text) == ("1 x Rat", "Monster: 1 x Rat")
    assert room.treasure == "6 gp\n\nHidden treasure: A chest\n9 sp"


def test_an_added_maps_rooms_get_ids_of_their_own_and_a_keyed_blank_map_is_kept():
    house = read(parsed("well_house.json"))
    start = opened('rules = "thac0"\n[[room]]\nat = [3, 3]')
    battle = after(start, AddMap("House", house.terrain, rooms=house.rooms)).battle
    first, second = (each.rooms[0].id for each in battle.maps)
    assert first < second < battle.next_id


def test_rooms_follow_a_corrected_grid_and_stay_on_a_map_that_shrinks(tmp_path):
    (tmp_path / "map.png").write_bytes(png(200, 100))
    start = opened(
        'rules = "thac0"\n[map]\nfile = "map.png"\nsize = [20, 10]\n[[room]]\nat = [16, 8]', tmp_path
    )
    coarser = after(start, EditTerrain("Regrid", regrid(start.terrain, PictureGrid((20, 20)))))
    assert coarser.rooms[0].at == (8, 4)
    assert after(start, EditTerrain("Shrink", Terrain((5, 5)))).rooms[0].at == (4, 4)


def test_rooms_sort_as_a_reader_would_sort_them():
    rooms = [Room(0, (0, 0), label) for label in ("B2", "12a", "10", "b10", "12", "2")]
    assert [room.label for room in in_key_order(rooms)] == ["2", "10", "12", "12a", "B2", "b10"]


def test_forecast_can_be_of_one_room(tmp_path):
    path = tmp_path / "keyed.toml"
    path.write_text(KEYED.replace("count = 4", 'count = 4\nhp = "9d6+40"\nthac0 = 5'), encoding="utf-8")

    def forecast(room):
        options = ["--fights", "6", "--jobs", "1", "--json", "--room", room]
        return CliRunner().invoke(command, ["forecast", str(path), *options])

    assert [json.loads(forecast(room).stdout)["wins"]["party"] for room in "23"] == [0, 6]
    for room, cause in (("1", "room 1 (Hall) has nobody to fight"), ("9", 'unknown room "9"')):
        assert (refused := forecast(room)).exit_code == 2 and cause in refused.stderr
