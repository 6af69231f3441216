"""A party on two maps: its marching order, and the wanderers on each."""

import pytest

from battleboard.core.commands.creatures import SetSeats
from battleboard.core.commands.maps import OpenMap
from battleboard.core.commands.settings import SetOption, SetRealDice
from battleboard.core.commands.stairs import TakeStairs
from battleboard.core.pending_command import PendingCommand, run_command
from battleboard.dungeon.resting import PassTurn
from battleboard.dungeon.wanderers import CallWanderers, PlaceWanderers
from battleboard.errors import BadInput
from battleboard.views.waiting_view import waiting_view
from tests.core.test_stairs import FOOT, TOP, names, two_levels
from tests.dungeon.test_expedition import every_game, seen_by_players, with_wanderers
from tests.rules.scripted_battle import hero


def test_a_scout_who_comes_back_or_is_followed_has_the_same_place_in_the_file():
    bout = two_levels("thac0", hero("Una", (2, 4)))
    bout.do(TakeStairs(TOP, bout.ids("Mira"))).do(TakeStairs(FOOT))
    assert names(bout) == [["Mira", "Tam", "Una"], []]
    bout.do(TakeStairs(TOP, bout.ids("Tam"))).do(OpenMap(0)).do(SetSeats(bout.ids(["Una", "Mira"])))
    assert names(bout.do(TakeStairs(TOP))) == [[], ["Una", "Tam", "Mira"]]


def scout_below(key, chance=6):
    bout = with_wanderers(two_levels(key), "1: an ogre")
    bout.do(SetOption("wandering_turns", 1)).do(SetOption("wandering_chance", chance))
    return bout.do(TakeStairs(TOP, bout.ids("Tam")))


@every_game
def test_wanderers_come_to_those_left_behind_and_the_players_cannot_tell(key):
    bout = scout_below(key).do(PassTurn())
    assert "Wanderers: Ogre. On " in bout.text and bout.battle.current == 1
    assert seen_by_players(bout) == seen_by_players(scout_below(key, chance=0).do(PassTurn()))
    assert names(bout.do(PlaceWanderers())) == [["Mira", "Ogre"], ["Tam"]] and bout.battle.current == 0


@every_game
def test_a_check_on_another_map_takes_real_dice(key):
    bout = scout_below(key).do(SetRealDice(True, "foes"))
    result, asked = run_command(bout.rules, bout.battle, PassTurn()), 0
    while isinstance(result, PendingCommand):
        assert waiting_view(bout.rules, bout.battle, result).awaited == ""
        result, asked = result.answered(bout.rules, bout.battle, None), asked + 1
    assert asked >= 3 and result.battle.expedition.wanderers


def test_wanderers_do_not_follow_the_party_to_another_level():
    bout = with_wanderers(two_levels()).do(CallWanderers()).do(TakeStairs(TOP))
    with pytest.raises(BadInput, match="the party has left"):
        bout.do(PlaceWanderers())
