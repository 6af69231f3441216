"""Who starts a fight, who is surprised, and who joins later (X11, X13)."""

from pathlib import Path

import pytest

from battleboard.analysis.tactics import TakeTurns
from battleboard.core.commands.creatures import AddCreatures, AdjustHealth, EditCreature
from battleboard.core.commands.fight import EndTurn, SetFighting, StartFight
from battleboard.core.commands.moves import Move
from battleboard.formats.encounter.reader import read_encounter
from battleboard.rules import RULE_SETS
from battleboard.views.turn_order_builder import order_view
from tests.dungeon.three_rooms import GOBLINS, ORCS, ThreeRooms
from tests.rules.scripted_battle import foe

each_game = pytest.mark.parametrize("key", RULE_SETS)
CATCHING_THE_MONSTERS = {
    "thac0": ("surprise", [6, 2]),
    "dragon-warriors": ("surprise-both", [6, 1]),
    "delver": ("party-sneak-attack", [20, 20, 20]),
}


def listed(dungeon):
    map_state = dungeon.map_state
    return sorted({map_state[who].name for row in order_view(map_state).rows for who in row.ids})


def surprised(dungeon):
    return [each.name for each in dungeon.map_state.creatures.values() if each.has("surprised")]


def order(dungeon):
    return [
        dungeon.map_state[who].name
        for slot in dungeon.map_state.fight.order
        if not slot.pause
        for who in slot.actors
    ]


@each_game
@pytest.mark.parametrize("keyed", [True, False])
def test_only_those_in_contact_start_a_fight_and_are_surprised(key, keyed):
    opening, rolls = CATCHING_THE_MONSTERS[key]
    dungeon = ThreeRooms(key, keyed)
    assert listed(dungeon) == ["Mira"]
    assert listed(dungeon.opened()) == [*GOBLINS, "Mira"]
    dungeon.do(StartFight(opening), rolls)
    assert dungeon.fighting == ["Mira", *GOBLINS]
    assert surprised(dungeon) == GOBLINS
    assert listed(dungeon) == [*GOBLINS, "Mira"]


def test_the_rest_of_a_room_fights_though_it_sees_nothing():
    def fighting(keyed):
        dungeon = ThreeRooms(keyed=keyed)
        dungeon.do(Move(((dungeon["Goblin 3"].id, (28, 1)),), place=True)).do(
            EditCreature(dungeon.ids("Ogre"), "side", "neutral")
        )
        return dungeon.opened().do(StartFight()).fighting

    assert fighting(keyed=True) == ["Mira", *GOBLINS]
    assert fighting(keyed=False) == ["Mira", *GOBLINS[:2]]


def test_a_fight_with_nobody_in_contact_is_queried_and_fills_as_the_door_opens():
    dungeon = ThreeRooms().do(StartFight())
    assert dungeon.cautions[0].startswith("No foe sees the party")
    assert dungeon.fighting == ["Mira"]
    assert dungeon.opened().fighting == ["Mira", *GOBLINS]


@each_game
def test_those_who_wait_never_roll_move_or_test_morale(key):
    dungeon = ThreeRooms(key, orc={"fearless": False}, goblin={"fearless": True}).opened().do(StartFight())
    waiting = [dungeon[name] for name in (*ORCS, "Ogre")]
    dungeon.do(AdjustHealth(dungeon.ids(GOBLINS[:2]), -30))
    while (fight := dungeon.map_state.fight) and fight.round < 4:
        acting = tuple(each.id for each in dungeon.map_state.acting())
        dungeon.do(EndTurn() if dungeon.map_state.slot.pause else TakeTurns(acting))
        assert "Orc" not in " ".join(roll.who for roll in dungeon.throws)
    assert [dungeon[each.name] for each in waiting] == waiting


@each_game
@pytest.mark.parametrize("how", ["sees", "hurt", "called"])
def test_a_latecomer_brings_the_rest_of_its_room(key, how):
    dungeon = ThreeRooms(key).opened().do(StartFight())
    if how == "sees":
        dungeon.opened(1)
    else:
        dungeon.do(
            AdjustHealth(dungeon.ids("Orc 1"), -1) if how == "hurt" else SetFighting(dungeon.ids("Orc 1"))
        )
    assert dungeon.fighting == ["Mira", *GOBLINS, *ORCS]
    assert "Orc" not in dungeon.player_text and "join" not in dungeon.player_text


def test_those_whom_the_gm_leaves_out_stay_out():
    dungeon = ThreeRooms().opened()
    dungeon.do(StartFight(among=dungeon.ids(["Mira", "Goblin 1", "Goblin 2"])))
    assert dungeon.do(SetFighting(dungeon.ids("Goblin 2"), False)).do(EndTurn()).fighting == [
        "Mira",
        "Goblin 1",
    ]
    assert dungeon.do(SetFighting(dungeon.ids("Goblin 3"))).fighting == ["Mira", "Goblin 1", "Goblin 3"]


def test_stocking_a_far_room_during_a_fight_adds_nobody_to_it():
    dungeon = ThreeRooms().opened().do(StartFight()).do(AddCreatures((foe("Rat", (27, 2)),)))
    assert dungeon.fighting == ["Mira", *GOBLINS]


@pytest.mark.parametrize(
    ("reflexes", "expected"),
    [(12, ["Mira", *ORCS, *GOBLINS]), (3, ["Mira", *GOBLINS, *ORCS]), (18, ["Mira", *GOBLINS])],
)
def test_a_dragon_warriors_latecomer_goes_by_its_reflexes(reflexes, expected):
    speeds = {"mira": {"reflexes": 15}, "goblin": {"reflexes": 9}, "orc": {"reflexes": reflexes}}
    assert order(ThreeRooms("dragon-warriors", **speeds).opened().do(StartFight()).opened(1)) == expected


def swinging(speed):
    return {"attacks": [{"name": "club", "damage": "1d6", "speed": speed}]}


@pytest.mark.parametrize(
    ("speed", "expected"),
    [(4, ["Mira", *ORCS, *GOBLINS]), (8, ["Mira", *GOBLINS, *ORCS]), (1, ["Mira", *GOBLINS])],
)
def test_a_thac0_latecomer_adds_its_speed_to_its_sides_roll(speed, expected):
    speeds = {"mira": swinging(3), "goblin": swinging(6), "orc": swinging(speed)}
    dungeon = (
        ThreeRooms(options={"initiative": "side"}, **speeds).opened().do(StartFight()).do(EndTurn(), [2, 2])
    )
    assert order(dungeon.opened(1)) == expected
    assert not dungeon.throws


def test_a_delver_latecomer_acts_with_its_side_but_not_on_the_key_that_brought_it():
    dungeon = ThreeRooms("delver").opened().do(StartFight()).do(EndTurn())
    dungeon.do(EditCreature(dungeon.ids("Goblin 3"), "conditions", ["fleeing"]))
    dungeon.do(Move(((dungeon["Goblin 3"].id, (11, 6)),), place=True))
    before = [dungeon[name].at for name in ORCS]
    dungeon.do(TakeTurns())
    assert dungeon.acting == [*ORCS, "Ogre"]
    assert [dungeon[name].at for name in ORCS] == before


@each_game
def test_the_alert_cannot_be_surprised(key):
    opening, rolls = CATCHING_THE_MONSTERS[key]
    dungeon = ThreeRooms(key).aware(1, "alert").opened().do(StartFight(opening), rolls[: key != "delver"])
    assert surprised(dungeon) == []
    assert "cannot be surprised" in dungeon.text


@each_game
def test_sleepers_are_always_surprised(key):
    opening, rolls = CATCHING_THE_MONSTERS[key]
    dungeon = ThreeRooms(key).aware(1, "asleep").opened().do(StartFight(opening), rolls[: key == "thac0"])
    assert surprised(dungeon) == GOBLINS
    assert dungeon.room(1).awareness == "alert"


def test_a_fight_reveals_a_rooms_monsters_unless_the_gm_hid_them_by_hand():
    dungeon = ThreeRooms(goblin={"hidden": True}, orc={"hidden": True}).opened()
    dungeon.do(EditCreature(dungeon.ids("Goblin 2"), "hidden", True)).do(StartFight())
    assert [name for name in (*GOBLINS, *ORCS) if dungeon[name].hidden] == ["Goblin 2", *ORCS]
    assert ThreeRooms(keyed=False, goblin={"hidden": True}).opened().do(StartFight())["Goblin 1"].hidden


def test_a_monster_that_an_encounter_file_hides_stays_hidden_in_a_fight():
    text = """
    rules = "thac0"
    room = [{ at = [5, 5] }]
    creature = [{ name = "Mira", side = "party", at = [3, 5] }, { name = "Ghost", room = "1", hidden = true }]
    """
    dungeon = ThreeRooms()
    dungeon.battle = read_encounter(text, Path()).battle
    assert dungeon.do(StartFight()).fighting == ["Mira", "Ghost"]
    assert dungeon["Ghost"].hidden
