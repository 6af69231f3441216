"""Adding, changing and entering rooms (X10)."""

import pytest

from battleboard import limits
from battleboard.core.commands.creatures import AddCreatures
from battleboard.core.commands.fight import PassTime
from battleboard.core.commands.moves import Move, ToggleDoor
from battleboard.dungeon.rooms import AddRoom, AssignRoom, EditRoom, RemoveRoom
from battleboard.errors import BadInput
from tests.rules.scripted_battle import Bout, foe, hero
from tests.space.maps import two_rooms


@pytest.fixture
def keyed():
    bout = Bout("thac0", hero(), foe(at=(15, 5)), terrain=two_rooms())
    return bout.do(AddRoom((14, 5), title="Guard post", read="Cold ashes.", text="The key is in the barrel."))


def test_a_new_room_takes_the_next_number_and_the_monsters_in_it(keyed):
    keyed.do(AddRoom((3, 3), number="12a")).do(AddRoom((3, 9)))
    rooms = keyed.map_state.rooms
    assert [room.label for room in rooms] == ["1", "12a", "13"]
    assert (keyed["Goblin"].room, keyed["Mira"].room) == (rooms[0].id, None)


def test_a_monster_added_in_a_room_belongs_to_it(keyed):
    keyed.do(AddCreatures((foe("Orc", (12, 2)), foe("Rat", (2, 9)), hero("Tam", (12, 9)))))
    assert [each.name for each in keyed.map_state.creatures_of(keyed.map_state.rooms[0])] == ["Goblin", "Orc"]


def test_an_edit_changes_only_what_it_names(keyed):
    number = keyed.map_state.rooms[0].id
    room = keyed.do(EditRoom(number, number="7", read="", awareness="asleep")).map_state.room(number)
    assert (room.name, room.read, room.awareness) == ("room 7 (Guard post)", "", "asleep")
    assert room.text == "The key is in the barrel."


def test_creatures_outlast_their_room_whose_id_is_not_used_again(keyed):
    number = keyed.map_state.rooms[0].id
    assert keyed.do(AssignRoom(keyed.ids("Goblin"), None))["Goblin"].room is None
    assert keyed.do(AssignRoom(keyed.ids("Goblin"), number))["Goblin"].room == number
    assert keyed.do(RemoveRoom(number))["Goblin"].room is None
    assert keyed.do(AddRoom((14, 5))).map_state.rooms[0].id != number


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (AddRoom((3, 3), number="1"), "already has a room 1"),
        (AddRoom((30, 3)), "off the map"),
        (AddRoom((3, 3), outline=((1, 1), (2, 2))), "corners"),
        (AddRoom((3, 3), text="x" * (limits.ROOM_TEXT + 1)), "50,000 characters"),
        (EditRoom(999, title="Crypt"), "no longer on this map"),
    ],
)
def test_a_bad_room_is_refused(keyed, command, cause):
    with pytest.raises(BadInput, match=cause):
        keyed.do(command)


def test_walking_in_marks_a_room_visited_and_tells_only_the_gm(keyed):
    assert not keyed.do(ToggleDoor((10, 5, 10, 6))).map_state.rooms[0].visited
    room = keyed.do(Move(((keyed["Mira"].id, (11, 5)),))).map_state.rooms[0]
    assert room.visited
    assert "The party enters room 1 (Guard post)" in keyed.text
    assert "Guard post" not in keyed.player_text
    assert not keyed.do(EditRoom(room.id, visited=False)).do(PassTime(60)).map_state.rooms[0].visited
