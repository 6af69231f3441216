"""On a map with only walls, rock is told from floor, and the guess gives nothing away."""

import json

import pytest
import shapely
from msgspec.structs import replace

from battleboard.core.commands.maps import PaintFog
from battleboard.formats.maps.reader import read_map
from battleboard.space.enclosed_floor import drawn_floors
from battleboard.space.segments import sides
from battleboard.space.terrain import Door, Terrain, Walls
from battleboard.space.terrain_editing import rectangle
from battleboard.views.gm_board import gm_board
from battleboard.views.player_view_builder import player_view
from tests.rules.scripted_battle import Bout, hero

HALL, BLOCK, CAVE = rectangle((2, 2), (12, 10)), rectangle((5, 5), (8, 7)), rectangle((15, 2), (18, 5))


def walled(*outlines, more=(), doors=()):
    lines = tuple(side for outline in outlines for side in sides(outline))
    return Terrain((20, 12), walls=Walls((*lines, *more)), doors=doors, rock_outside=True)


def floor_at(terrain, *squares):
    floor = shapely.union_all([shapely.Polygon(each) for each in drawn_floors(terrain)])
    return [bool(shapely.contains_xy(floor, x + 0.5, y + 0.5)) for x, y in squares]


def test_a_universal_vtt_file_with_no_picture_has_rock_round_its_rooms_and_between_them():
    rings = [[{"x": x, "y": y} for x, y in (*ring, ring[0])] for ring in (HALL, BLOCK, CAVE)]
    size = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 20, "y": 12}, "pixels_per_grid": 50}
    data = json.dumps({"format": 0.3, "resolution": size, "line_of_sight": rings}).encode()
    terrain = read_map(data, "plan.dd2vtt").terrain
    assert floor_at(terrain, (3, 3), (16, 3), (0, 0), (13, 8), (6, 6)) == [True, True, False, False, False]
    assert gm_board(Bout("thac0", terrain=terrain).map_state).ground.floors == drawn_floors(terrain)
    assert drawn_floors(replace(terrain, rock_outside=False)) == () == terrain.floors


def test_an_open_entrance_does_not_turn_the_outside_into_floor():
    terrain = walled(more=((2, 2, 12, 2), (12, 2, 12, 10), (12, 10, 7, 10), (5, 10, 2, 10), (2, 10, 2, 2)))
    assert floor_at(terrain, (6, 9), (6, 10)) == [True, False]


def test_a_closet_behind_a_door_is_floor():
    closet = (5, 5, 8, 5), (8, 5, 8, 7), (8, 7, 5, 7), (5, 7, 5, 6)
    assert floor_at(walled(HALL, more=closet, doors=(Door((5, 5, 5, 6), "secret"),)), (6, 6)) == [True]


@pytest.mark.parametrize("at", [(3, 3), (0, 11)], ids=["inside", "outside"])
def test_what_the_party_sees_for_itself_does_not_depend_on_the_guess(at):
    bouts = [
        Bout("thac0", hero(at=at), terrain=replace(walled(HALL, BLOCK, CAVE), rock_outside=guess))
        for guess in (False, True)
    ]

    def views():
        return [player_view(bout.map_state.rules, bout.battle) for bout in bouts]

    assert views()[0] == views()[1]
    for bout in bouts:
        bout.do(PaintFog((rectangle((13, 7), (19, 11)),), covered=False))
    assert [bool(each.board.ground.rock) for each in views()] == [False, True]
