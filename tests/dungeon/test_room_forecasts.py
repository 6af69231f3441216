"""Rooms in `play` and in forecasts, and the forecast of a single room."""

import pytest

from battleboard.analysis.auto_fight import fight_out, play, why_no_fight
from battleboard.analysis.forecast import ForecastSetup, tally_of
from battleboard.analysis.room_forecast import room_forecast
from battleboard.core.commands.creatures import AdjustHealth, RemoveCreatures
from battleboard.core.commands.maps import AddMap
from battleboard.core.commands.moves import Move
from battleboard.core.dice import die
from battleboard.core.scene import Scene
from battleboard.core.table import Table
from battleboard.errors import BadInput
from battleboard.rules import RULE_SETS
from battleboard.space.terrain import Terrain
from tests.dungeon.three_rooms import GOBLINS, ORCS, ThreeRooms

each_game = pytest.mark.parametrize("key", RULE_SETS)


def first_fighters(dungeon):
    dungeon.battle = next(play(dungeon.rules, dungeon.battle)).battle
    return dungeon.fighting


@each_game
def test_a_creature_with_a_room_waits_there_and_with_no_rooms_everyone_fights(key):
    assert first_fighters(ThreeRooms(key).opened()) == ["Mira", *GOBLINS]
    assert first_fighters(ThreeRooms(key, keyed=False)) == ["Mira", *GOBLINS, *ORCS, "Ogre"]
    shut = ThreeRooms(key)
    assert "waiting in their rooms" in why_no_fight(shut.rules, shut.battle)


@each_game
def test_keeping_monsters_in_reserve_changes_no_fight(key):
    dungeon = ThreeRooms(key).opened()
    dungeon.do(Move(((dungeon["Mira"].id, (8, 3)),)))
    setup, reserve = ForecastSetup(dungeon.battle).with_reserve()
    assert len(setup.battle.map.creatures) == 4
    came = set()
    for seed in range(6):
        whole, cheap = (
            Scene(dungeon.rules, b, Table(seed), logged=False) for b in (dungeon.battle, setup.battle)
        )
        cheap.reserve = reserve
        assert fight_out(cheap) == fight_out(whole)
        assert cheap.named("Mira") == whole.named("Mira")
        came.add(len(cheap.creatures) > 4)
    assert True in came


def test_a_monster_from_the_reserve_rolls_its_hit_points_afresh():
    dungeon = ThreeRooms().opened()
    orc = dungeon["Orc 1"]
    setup, reserve = ForecastSetup(dungeon.battle, unrolled=((orc.id, "hp", die(1, 50)),)).with_reserve()
    reserve.place_room(scene := Scene(dungeon.rules, setup.set_up(0), Table(0), logged=False), orc.room)
    assert (scene[orc].sheet.hp.now, scene.named("Orc 2").sheet.hp.now) == (50, 4)


@each_game
def test_one_room_is_forecast_against_the_party_as_it_is(key):
    dungeon = ThreeRooms(key)
    room, wounded = dungeon.room(2), dungeon.do(AdjustHealth(dungeon.ids("Mira"), -7))["Mira"]
    setup = room_forecast(dungeon.rules, dungeon.do(AddMap("Crypt", Terrain())).battle, room.id)
    mira, *others = setup.battle.map.creatures
    assert (mira.sheet, mira.at, [each.name for each in others]) == (wounded.sheet, (12, 6), ORCS)
    assert tally_of(setup, range(3)).wins.total() == 3


def test_an_empty_room_has_no_forecast():
    dungeon = ThreeRooms()
    with pytest.raises(BadInput, match="room 3 has nobody to fight"):
        room_forecast(
            dungeon.rules, dungeon.do(RemoveCreatures(dungeon.ids("Ogre"))).battle, dungeon.room(3).id
        )
