import pytest

from battleboard.core.commands.maps import AddMap
from battleboard.space.terrain import Door, Light, Terrain
from tests.rules.scripted_battle import Bout, foe, hero

DOOR = (10, 4, 10, 5)


@pytest.fixture
def board(play):
    terrain = Terrain((20, 12), doors=(Door(DOOR),), lights=(Light((14.5, 8.5), 3),))
    return play(
        Bout("thac0", hero(), hero("Ash", (2, 4)), foe(hp=50), terrain=terrain, options={"facing": True})
    )


def test_a_doors_kind_is_one_pick_away(board):
    board.pick((10.0, 4.5), "Secret")
    assert [door.kind for door in board.terrain.doors] == ["secret"] and board.steps == 1


def test_lights_are_put_down_changed_and_deleted_and_a_room_is_numbered(board):
    board.pick((14, 8), "Edit the light")
    board.fill("Radius", "30")
    assert board.terrain.lights[0].radius == 30 / board.controller.map_state.scale.square
    board.pick((14, 8), "Delete the light")
    board.pick((6, 8), "Put a light here")
    assert [light.at for light in board.terrain.lights] == [(6.5, 8.5)]
    board.pick((8, 9), "Number this room")
    assert [(room.at, room.label) for room in board.controller.map_state.rooms] == [((8, 9), "1")]


def test_the_actors_offers_are_made_on_the_foe(board):
    board.click("Mira")
    board.pick("Goblin", "Mira: ")
    assert board.label.startswith("Mira: ") and board.label.endswith("Goblin")


def test_marking_a_foe_leaves_the_turn_with_its_actor(play):
    board = play(Bout("dragon-warriors", hero(), foe()).start().until("Mira"))
    board.pick("Goblin", "Conditions", "Prone")
    assert board["Goblin"].has("prone") and not board["Mira"].has("prone")
    assert board.selected == ["Mira"]


def test_a_fight_starts_among_those_selected(board):
    board.drag((1, 1), (4, 3))
    board.pick("Goblin", "Start a fight with those selected")
    assert set(board.controller.map_state.fight.members) == {board["Mira"].id, board["Goblin"].id}


def test_the_party_is_brought_from_this_map_or_another(board):
    board.pick((15, 3), "Bring the party here")
    assert board["Mira"].at == (15, 3) and board.controller.map_state.in_reach(board["Mira"], board["Ash"])
    board.controller.submit(AddMap("Deeper", Terrain()))
    board.pick((4, 9), "Bring the party here")
    assert board["Mira"].at == (4, 9)


def test_facing_is_offered_where_the_option_is_on(board, play):
    board.pick("Mira", "Face", "West")
    assert board["Mira"].facing == (-1, 0)
    board.pick((2, 0), "Face this way")
    assert board["Mira"].facing == (0, -1)
    assert "Face" not in play(Bout("thac0", hero())).entries("Mira")
