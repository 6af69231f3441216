"""However the GM's secrets are altered, the players' recap and what they read of the spoils stay the same."""

import pytest

from battleboard.core.commands.creatures import EditCreature, SetCondition
from battleboard.core.commands.handouts import ShowReadAloud
from battleboard.core.creature import Condition
from battleboard.dungeon.rooms import AddRoom
from battleboard.dungeon.treasure import TakeTreasure
from battleboard.rules import RULE_SETS
from battleboard.views.recap import gm_recap, players_recap
from tests.rules.scripted_battle import Bout, foe, hero

WALL = (10, 0, 10, 12)
ALCOVE = (5, 6), (9, 6), (9, 10), (5, 10)


def kill(bout, *names):
    return bout.do(SetCondition(bout.ids(names), Condition("dead")))


def evening(key, secret, *unseen):
    """Play one evening in which `secret` is written everywhere that the players are never shown."""
    monk = foe("Monk 7", notes=secret, xp=len(secret))
    bout = Bout(key, hero(), monk, *unseen, walls=[WALL], title=secret)
    told = []
    bout.do(
        AddRoom(
            (6, 7), ALCOVE, secret[:9], secret, f"Wet *straw*.<!-- {secret} -->", secret, f"9 gp, {secret}"
        )
    )
    room = bout.move("Mira", (6, 7)).map_state.rooms[0]
    kill(bout, "Monk 7", *(each["name"] for each in unseen))
    for command in (
        ShowReadAloud(room.id),
        TakeTreasure(room.treasure, room.id),
        TakeTreasure(f"a ring ({secret}) worth {len(secret)} gp", named=True),
    ):
        told.append(bout.do(command).player_text)
    return bout, told


@pytest.mark.parametrize("key", RULE_SETS)
def test_the_gms_words_and_unseen_foes_never_reach_the_players_recap(key):
    plain, plain_told = evening(key, "dust")
    secret, told = evening(key, "vampire lair", foe("Lich", (15, 5)), foe("Imp", (4, 4), hidden=True))
    recap = players_recap(secret.battle.spoils, 1)
    assert (recap, told) == (players_recap(plain.battle.spoils, 1), plain_told)
    texts = [line.text for line in recap.lines if line.tone != "heading"]
    assert texts == ["1 room entered", "Wet straw.", "Monk, slain", "9 gp and 1 other thing", "1 ring"]
    assert all(word in str(gm_recap(secret.battle, 1)) for word in ("Lich", "Imp", "vampire lair"))


def test_a_foe_that_dies_out_of_sight_keeps_the_name_and_fate_that_they_saw():
    bout = Bout("thac0", hero(), foe("Monk"), walls=[WALL])
    bout.do(SetCondition(bout.ids("Monk"), Condition("fleeing"))).move("Monk", (15, 5), place=True)
    kill(bout.do(EditCreature(bout.ids("Monk"), "name", "Vampire")), "Vampire")
    assert players_recap(bout.battle.spoils, 1).lines[-1].text == "Monk, routed"
    assert "Vampire, slain" in [line.text for line in gm_recap(bout.battle, 1).lines]


def test_what_was_done_behind_the_curtain_is_left_out():
    bout = Bout("thac0", hero(), foe("Monk"), foe("Vampire", (4, 4)))
    before = bout.do(SetCondition(bout.ids("Monk"), Condition("fleeing"))).battle.spoils
    after = kill(bout, "Monk", "Vampire").battle.spoils
    recap = players_recap(bout.do(TakeTreasure("3 gp")).battle.spoils, 1, [(before, after)])
    assert [line.text for line in recap.lines] == ["Foes", "Monk, routed", "Finds", "3 gp"]
