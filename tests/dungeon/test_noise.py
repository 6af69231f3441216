"""Who hears a fight or an alarm, and how they come (X12)."""

import pytest

from battleboard.core.commands.fight import EndTurn, PassTime, StartFight
from battleboard.core.commands.moves import Move, SetDoorKind
from battleboard.core.noise import rooms_in_earshot, those_who_heard
from battleboard.core.sightings import sightings_of
from battleboard.dungeon.alarm import BringThoseWhoHeard, RaiseAlarm
from battleboard.dungeon.doors import ForceDoor
from battleboard.errors import BadInput
from battleboard.rules import RULE_SETS
from tests.dungeon.three_rooms import DOORS, GOBLINS, ORCS, ThreeRooms


def heard_from(dungeon, at):
    return sorted(int(dungeon.map_state.room(each).label) for each in rooms_in_earshot(dungeon.map_state, at))


def fight_in_room_1(key="delver", **changes):
    dungeon = ThreeRooms(key, **changes).opened()
    return dungeon.do(Move(((dungeon["Mira"].id, (8, 3)),))).do(StartFight())


def test_noise_carries_twelve_squares_and_a_shut_door_counts_six_more():
    dungeon = ThreeRooms()
    assert (heard_from(dungeon, (6, 6)), heard_from(dungeon, (5, 1))) == ([1, 2], [1])
    dungeon.opened(0, 1)
    assert (heard_from(dungeon, (0, 1)), heard_from(dungeon, (17, 1))) == ([1, 2], [1, 2])
    assert heard_from(dungeon, (18, 1)) == [1, 2, 3]
    assert heard_from(ThreeRooms(options={"earshot": 5}), (6, 6)) == [1]


@pytest.mark.parametrize("key", RULE_SETS)
def test_the_gm_alone_is_told_who_heard_and_one_command_brings_them(key):
    dungeon = fight_in_room_1(key)
    assert "The fight is heard in room 2: Orc ×2" in dungeon.text
    assert "heard" not in dungeon.player_text
    assert [dungeon.room(label).awareness for label in (2, 3)] == ["alert", "busy"]
    assert dungeon.do(BringThoseWhoHeard()).fighting == ["Mira", *GOBLINS, *ORCS]
    assert not dungeon.player_text
    assert those_who_heard(dungeon.map_state) == {}


def test_an_alarm_between_fights_can_be_answered_for_ten_minutes():
    dungeon = ThreeRooms().do(RaiseAlarm((5, 1))).do(BringThoseWhoHeard())
    assert dungeon.fighting == ["Mira", *GOBLINS]
    assert sightings_of(dungeon.map_state, "foes").places == {dungeon["Mira"].id: (5, 1)}
    with pytest.raises(BadInput, match="nobody who heard"):
        ThreeRooms().do(RaiseAlarm((5, 1))).do(PassTime(1200)).do(BringThoseWhoHeard())


def next_round(dungeon, *rolls, has_gm=False):
    dungeon.has_gm = has_gm
    return dungeon.do(EndTurn()).do(EndTurn(dungeon.ids(GOBLINS)), rolls)


def test_with_no_gm_those_who_heard_come_on_1_in_6_each_round():
    dungeon = fight_in_room_1()
    assert next_round(dungeon, 2).fighting == ["Mira", *GOBLINS]
    assert next_round(dungeon, 1).fighting == ["Mira", *GOBLINS, *ORCS]
    assert not next_round(fight_in_room_1(), has_gm=True).throws


def test_beasts_and_the_locked_in_do_not_come():
    assert not next_round(fight_in_room_1(orc={"beast": True})).throws
    locked = fight_in_room_1().do(SetDoorKind(DOORS[1], "locked"))
    assert next_round(locked, 1).fighting == ["Mira", *GOBLINS]


def test_forcing_a_door_alerts_the_room_behind_it_even_if_the_door_holds():
    dungeon = ThreeRooms().aware(1, "asleep").do(ForceDoor(DOORS[0], ruling=False))
    assert "The door is heard in room 1: Goblin ×3" in dungeon.text
    assert dungeon.room(1).awareness == "alert"
