"""Walking through a dungeon: traps that stop the party, and what it leaves behind."""

import pytest

from battleboard.core.commands.creatures import AdjustHealth
from battleboard.core.commands.handouts import AddHandout, ShowReadAloud
from battleboard.core.commands.moves import Move
from battleboard.dungeon.reaction import creature_to_meet
from battleboard.dungeon.resting import PassTurn
from battleboard.dungeon.rooms import AddRoom
from battleboard.dungeon.searching import Search
from battleboard.dungeon.treasure import TakeTreasure, read_treasure
from battleboard.space.terrain import FloorFeature, Terrain
from battleboard.views.turn_order_builder import order_view
from tests.dungeon.test_expedition import Table, cellar, every_game, squares_in_a_turn
from tests.rules.scripted_battle import foe, hero

MARCH = Move(((1, (20, 0)), (2, (19, 0))))


def trapped_passage(key, *traps):
    features = tuple(FloorFeature("trap", (x, 0), secret=True) for x in traps)
    party = hero(at=(1, 0), hp=30), hero("Tam", (0, 0), hp=30)
    return Table(key, *party, terrain=Terrain((30, 1), features=features))


@every_game
def test_a_sprung_trap_stops_the_whole_file_and_a_spared_one_does_not(key):
    bout = trapped_passage(key, 3, 6, 9).do(MARCH, choices=[1, 0])
    assert (bout["Mira"].at, bout["Tam"].at) == ((6, 0), (5, 0))
    assert [trap.secret for trap in bout.map_state.terrain.features] == [True, False, True]
    assert len(bout.asked) == 2
    assert bout.battle.expedition.walked[1] == 5 * bout.map_state.scale.square


def test_a_hero_who_is_stopped_while_passing_another_does_not_share_the_square():
    bout = trapped_passage("thac0", 3).move("Tam", (5, 0), place=True).do(MARCH)
    assert (bout["Mira"].at, bout["Tam"].at) == ((3, 0), (7, 0))
    bout = trapped_passage("thac0", 3).move("Tam", (5, 0), place=True).do(Move(((1, (20, 0)), (2, (0, 0)))))
    assert (bout["Mira"].at, bout["Tam"].at) == ((3, 0), (4, 0))


@every_game
def test_a_turn_of_walking_crosses_more_than_one_room(key):
    assert 16 <= squares_in_a_turn(cellar(key)) <= 24


@pytest.mark.parametrize("move_on", [Move(((1, (7, 3)),)), PassTurn()])
def test_a_fights_result_and_its_dead_are_listed_until_the_party_moves_on(move_on):
    bout = cellar("thac0", foe(at=(6, 2), hp=2)).start().do(AdjustHealth((2,), -20))
    bout.edit("Mira", hp="19/20")
    assert bout.battle.map.outcome and "Goblin" in [row.name for row in order_view(bout.map_state).rows]
    bout.do(move_on)
    assert bout.battle.map.outcome is None
    assert [row.name for row in order_view(bout.map_state).rows] == ["Party", "Mira"]


def vault(*others):
    bout = cellar("thac0", *others).do(AddRoom((3, 3), read="Dust.", treasure="9 gp"))
    return bout, bout.map_state.rooms[0].id


def test_read_aloud_text_gives_way_to_a_walk_or_a_fight_and_other_handouts_stay():
    bout, room = vault(foe(at=(2, 2)))
    assert bout.do(ShowReadAloud(room)).do(Search()).battle.handout
    assert bout.move("Mira", (7, 3)).battle.handout is None
    assert bout.do(ShowReadAloud(room)).start().battle.handout is None
    bout, room = vault(foe(at=(2, 2)))
    assert bout.do(AddHandout("Letter", "Beware", show=True)).move("Mira", (7, 3)).start().battle.handout


def test_a_search_does_not_find_treasure_that_has_been_taken():
    bout, room = vault()
    assert "9 gp" in bout.do(Search(ruling=True)).text
    assert "9 gp" not in bout.do(TakeTreasure("9 gp", room)).do(Search(ruling=True)).text


def test_a_named_treasure_is_given_no_count():
    assert read_treasure("the prior's seal, potion", max).text == "the prior's seal, 1 potion"


def test_a_rooms_leader_speaks_for_it_unless_another_is_selected():
    bout, _ = vault(foe("Wolf", (6, 2)), foe("Chief", (2, 2), leader=True))
    assert creature_to_meet(bout.map_state).name == "Chief"
    assert creature_to_meet(bout.map_state, bout.ids("Wolf")).name == "Wolf"
