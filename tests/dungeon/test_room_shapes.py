"""The squares that a room covers, on built maps, open ground and caves (X10)."""

from itertools import product

import pytest

from battleboard.core.room import Room
from battleboard.core.room_index import room_index
from battleboard.space.terrain import Terrain
from battleboard.space.terrain_editing import rectangle
from tests.space.maps import opened, two_rooms, walled


def block(left, top, right, bottom):
    return set(product(range(left, right), range(top, bottom)))


def squares(terrain, *points):
    index = room_index(terrain, tuple(Room(number, at) for number, at in enumerate(points)))
    return list(index.squares.values())


def dug(*boxes, size=(40, 20)):
    """Return floor amid rock, with no doors."""
    return Terrain(size, floors=tuple(rectangle(box[:2], box[2:]) for box in boxes))


@pytest.mark.parametrize("at", [(14, 5), (10, 5), (19, 11)])
def test_a_room_ends_at_its_door_whether_open_or_shut(at):
    assert squares(two_rooms(), at) == squares(opened(two_rooms()), at) == [block(10, 0, 20, 12)]


@pytest.mark.parametrize("width", [1, 2])
def test_a_room_ends_at_a_doorway_with_no_door(width):
    assert squares(walled((10, 0, 10, 5), (10, 5 + width, 10, 12)), (14, 5)) == [block(10, 0, 20, 12)]


@pytest.mark.parametrize("width", [1, 2])
def test_a_corridor_is_no_part_of_a_room_but_can_be_one(width):
    terrain = dug((1, 1, 7, 7), (7, 3, 30, 3 + width), (30, 1, 36, 7))
    assert squares(terrain, (3, 3)) == [block(1, 1, 7, 7)]
    assert squares(terrain, (9, 3)) == [block(7, 3, 16, 3 + width)]


def test_a_room_takes_in_its_alcoves_even_when_one_is_clicked():
    terrain, whole = dug((1, 1, 7, 7), (7, 3, 9, 4)), block(1, 1, 7, 7) | {(7, 3), (8, 3)}
    assert squares(terrain, (3, 3)) == squares(terrain, (8, 3)) == [whole]


def test_a_closet_is_a_room():
    assert squares(walled((0, 2, 2, 2), (2, 0, 2, 2)), (0, 1)) == [block(0, 0, 2, 2)]


def test_pillars_do_not_divide_a_hall():
    pillars = tuple(rectangle((x, y), (x + 1, y + 1)) for x in range(2, 18, 2) for y in range(2, 10, 2))
    hall = block(0, 0, 20, 12) - {(int(each[0][0]), int(each[0][1])) for each in pillars}
    assert squares(walled(objects=pillars), (9, 5)) == [hall]


def test_caves_part_where_they_narrow():
    cave = (1, 5), (4, 1), (10, 2), (13, 6), (17, 6), (21, 1), (28, 4), (26, 12), (17, 8), (13, 8), (6, 13)
    west, east = (squares(Terrain((30, 15), floors=(cave,)), at)[0] for at in ((6, 6), (23, 6)))
    assert block(4, 3, 10, 9) <= west and block(21, 3, 26, 9) <= east
    assert max(x for x, _ in west) < 15 <= min(x for x, _ in east)


def test_on_open_ground_a_room_is_the_squares_near_its_point():
    assert squares(Terrain((60, 60)), (30, 30)) == [block(24, 24, 37, 37)]


def test_two_rooms_share_one_hall_and_an_outline_wins():
    assert squares(walled(), (4, 5), (15, 5)) == [block(0, 0, 10, 12), block(10, 0, 20, 12)]
    index = room_index(walled(), (Room(1, (4, 4)), Room(2, (3, 3), outline=rectangle((2, 2), (6, 6)))))
    assert index.squares == {1: block(0, 0, 20, 12) - block(2, 2, 6, 6), 2: block(2, 2, 6, 6)}


def test_a_point_in_rock_is_a_room_of_one_square():
    assert squares(dug((1, 1, 7, 7)), (20, 15)) == [{(20, 15)}]
