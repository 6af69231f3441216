"""Corrections that reach back across exploring."""

from contextlib import closing

import pytest

from battleboard.core.commands.creatures import AddCreatures, AdjustHealth
from battleboard.core.commands.moves import ToggleDoor
from battleboard.core.commands.settings import SetRealDice
from battleboard.core.commands.stairs import TakeStairs
from battleboard.core.dice import parse_dice
from battleboard.core.expedition import WandererGroup, WandererRow
from battleboard.core.stairs import stairs_from
from battleboard.dungeon.resting import PassTurn
from battleboard.dungeon.sharing import ShareSpoils
from battleboard.dungeon.treasure import TakeTreasure
from battleboard.dungeon.wanderers import CallWanderers, PlaceWanderers, SetWanderers
from tests.corrections.playing import correct, play
from tests.corrections.random_play import RandomPlay

RATS = WandererRow(1, 1, "1d6 rats", (WandererGroup(parse_dice("1d6"), {"name": "Stray", "hp": 2}),))


@pytest.fixture
def game():
    with closing(RandomPlay("dungeons", "thac0", seed=1)) as played:
        play(played.game, SetRealDice(True, "foes"))
        play(played.game, SetWanderers((RATS,)))
        yield played.game


def test_a_wandering_check_that_comes_a_turn_later_keeps_its_die(game):
    first = play(game, PassTurn())
    play(game, PassTurn(), 6)
    play(game, PassTurn())
    sentences = correct(game, first, struck_out=True)
    assert (sentences[0], sentences[-1]) == ("Aldric's torch is burning", "It is 10 minutes earlier")


def test_a_corrected_wandering_check_says_who_comes(game):
    play(game, PassTurn())
    check = play(game, PassTurn(), 6)
    assert correct(game, check, 0, (1,), new_dice=[3, 7, 2]) == [
        "Wanderers wait to be placed: Stray ×3 (hostile)"
    ]


def test_more_wanderers_than_before_do_not_take_the_place_of_later_creatures(game):
    called = play(game, CallWanderers(), 2)
    play(game, PlaceWanderers())
    play(game, AddCreatures(({"name": "Troll", "hp": 30},)))
    assert correct(game, called, 0, (4,)) == ["Stray 3 and Stray 4 are on the board"]
    play(game, AddCreatures(({"name": "Orc", "hp": 5},)))
    strays = [each.id for each in game.battle.map.creatures if each.kind == "Stray"]
    assert len(strays) == 4 and {"Troll", "Orc"} <= {each.name for each in game.battle.map.creatures}
    play(game, AdjustHealth((strays[-1],), -1))
    assert correct(game, called) == ["Nothing else changes"]


def test_closing_a_door_that_was_never_opened_does_not_open_it(game):
    door = next(each for each in game.battle.map.terrain.doors if each.kind == "door" and not each.open)
    opened = play(game, ToggleDoor(door.line))
    play(game, ToggleDoor(door.line))
    assert (
        correct(game, opened, struck_out=True)[0] == "“Close a door” is dropped: the door is that way already"
    )
    assert door in game.battle.map.terrain.doors


def test_treasure_is_named_both_before_and_after_it_is_shared(game):
    taken = play(game, TakeTreasure("2d6 x 10 ep"))
    correct(game, taken, 0, (1, 2))
    assert correct(game, taken, 0, (2, 2)) == ["The party has found 40 ep, not 30 ep"]
    mira = next(each.id for each in game.battle.map.creatures if each.name == "Mira")
    shared = play(game, ShareSpoils((mira,)))
    sentences = correct(game, shared, struck_out=True)
    assert (sentences[0], sentences[-1]) == ("Mira does not have 40 ep", "The spoils are not shared")


def test_striking_out_the_stairs_says_where_the_party_is(game):
    taken = play(game, TakeStairs(next(iter(stairs_from(game.battle, 0)))))
    sentences = correct(game, taken, struck_out=True)
    assert sentences[0] == "Mira, Aldric, Pip and Oswin are on Tithe cellars"
    assert "The players see Tithe cellars" in sentences
