import json
from math import inf, nan

import pytest

from battleboard.errors import BadInput
from battleboard.formats.maps.reader import read_map
from tests.formats.map_files import FOLDER, parsed, points, read, uvtt

LOST = pytest.mark.parametrize("lost", [nan, inf, -inf, None, "NaN", 3.4e38, 10**30])
WALL = [(1, 1), (9, 1)]


def test_a_wall_runs_on_past_a_point_that_is_not_a_number():
    imported = read_map((FOLDER / "one-nan.dd2vtt").read_bytes(), "one-nan.dd2vtt")
    assert imported.terrain.walls.segments == ((1, 1, 9, 1), (9, 1, 9, 7), (9, 7, 1, 7))
    assert imported.warnings[0] == "Left out 1 part of the file with no usable number: line_of_sight[0][2]."


@LOST
def test_only_the_doors_lights_and_corners_that_lost_a_number_are_left_out(lost):
    here, nowhere = points((2, 2), (lost, 2))
    imported = read(
        uvtt(
            WALL,
            objects_line_of_sight=[points((4, 4), (5, 4), (5, lost), (5, 5), (4, 4))],
            portals=[{"bounds": [here, nowhere]}, {"bounds": points((1, 8), (2, 8))}],
            lights=[
                {"position": nowhere, "range": 3},
                {"position": here, "range": lost},
                {"position": here, "range": 4},
            ],
        )
    )
    terrain = imported.terrain
    assert terrain.walls.objects == (((4, 4), (5, 4), (5, 5)),)
    assert [door.line for door in terrain.doors] == [(1, 8, 2, 8)]
    assert [light.radius for light in terrain.lights] == [4]
    assert imported.warnings[0].startswith("Left out 4 parts")
    assert imported.warnings[0].endswith("objects_line_of_sight[0][2], portals[0], lights[0] and 1 more.")


def test_a_light_keeps_its_place_when_only_its_intensity_is_lost():
    imported = read(uvtt(WALL, lights=[{"position": {"x": 2, "y": 2}, "range": 3, "intensity": nan}]))
    assert imported.terrain.lights[0].intensity == 1
    assert "lights[0].intensity" in imported.warnings[0]


@LOST
def test_a_watabou_room_that_is_left_out_takes_its_door_with_it(lost):
    document = parsed("well_house.json")
    whole = read(document)
    document["rects"][4]["x"] = document["columns"][0]["y"] = lost
    imported = read(document)
    assert (imported.doors, imported.terrain.walls.objects) == (whole.doors - 1, ())
    assert imported.warnings[0].endswith("rects[4], columns[0].")


@LOST
def test_a_lost_donjon_square_is_rock_and_the_rest_stay_in_place(lost):
    damaged, rock = parsed("toll_vault.json"), parsed("toll_vault.json")
    damaged["cells"][0], rock["cells"][0] = None, []
    damaged["cells"][6][4], rock["cells"][6][4] = lost, 0
    assert read(damaged).terrain == read(rock).terrain
    assert read(damaged).warnings[0].endswith("cells[0], cells[6][4].")


def test_words_in_a_note_are_not_taken_for_numbers():
    document = parsed("well_house.json") | {"title": 'Nan "of" Infinity', "unused": nan}
    assert (read(document).title, read(document).warnings) == ('Nan "of" Infinity', ())


@pytest.mark.parametrize("spelling", ["nan", "-nan", "-inf", "1e999"])
def test_other_spellings(spelling):
    text = json.dumps(uvtt([*WALL, (nan, 3)])).replace("NaN", spelling)
    assert read_map(text.encode(), "map").walls == 1


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (uvtt(WALL, size=(nan, 10)), r"damaged at resolution\.map_size\.x"),
        (uvtt([*WALL, ("left", 2)]), r"damaged at line_of_sight\[0\]\[2\]\.x"),
        (uvtt([(nan, nan)] * 1001), "over 1,000 numbers are missing"),
    ],
    ids=["no size", "a word", "too many"],
)
def test_worse_damage_is_still_refused(document, message):
    with pytest.raises(BadInput, match=message):
        read(document)
