import pytest

from battleboard.core.commands.creatures import AddCreatures, AdjustHealth
from battleboard.core.commands.fight import PassTime
from battleboard.core.commands.maps import (
    AddMap,
    BringParty,
    EditMap,
    EditTerrain,
    OpenMap,
    PaintFog,
    RemoveMap,
)
from battleboard.errors import BadInput
from battleboard.rules import RULE_SETS
from battleboard.space.fog import Fog, is_covered
from battleboard.space.terrain import MapPicture, Terrain
from tests.rules.dragon_warriors.small_fights import bout
from tests.rules.scripted_battle import Bout, foe, hero

CRYPT = AddMap("Crypt", Terrain((8, 8)))


def names(battle):
    return [[creature.name for creature in each.creatures] for each in battle.maps]


def test_a_new_map_replaces_only_an_empty_one():
    assert [each.name for each in bout().do(CRYPT).battle.maps] == ["Crypt"]
    assert [each.name for each in bout(hero()).do(CRYPT).battle.maps] == ["Test", "Crypt"]


def test_preparing_a_map_shows_and_tells_the_players_nothing():
    fight = bout(hero()).do(CRYPT).do(AddCreatures((hero("Tam"), foe())))
    assert not fight.do(AdjustHealth(fight.ids("Tam"), -1)).player_text
    assert (fight.battle.current, fight.battle.shown, fight.battle.map.fog) == (1, 0, Fog())
    assert fight.do(OpenMap(1, show=True)).battle.map.fog != Fog()


@pytest.mark.parametrize("key", RULE_SETS)
def test_the_party_crosses_with_its_wounds_conditions_and_torch(key):
    fight = Bout(key, hero(hp=9, light="torch", conditions="cursed"), hero("Tam", (15, 9)), foe())
    fight.do(PassTime(60)).do(AdjustHealth(fight.ids("Mira"), -4))
    before = fight["Mira"]
    fight.do(CRYPT).do(AddCreatures((foe("Orc", (1, 1)),))).do(BringParty((1, 1)))
    after = fight["Mira"]
    assert (after.sheet, after.light, after.conditions) == (before.sheet, before.light, before.conditions)
    assert after.sheet.hp.now == 5
    assert (names(fight.battle), fight.battle.shown) == ([["Goblin"], ["Orc", "Mira", "Tam"]], 1)
    assert len({creature.at for creature in fight.map_state.members()}) == 3


def test_leaving_in_a_fight_ends_it_after_a_warning():
    fight = bout(hero(), foe()).start().do(CRYPT).do(BringParty((1, 1)))
    assert (len(fight.cautions), fight.battle.maps[0].fight) == (1, None)


def test_there_must_be_a_party_to_bring_and_a_map_to_keep():
    with pytest.raises(BadInput, match="none of the party"):
        bout(hero()).do(BringParty((1, 1)))
    with pytest.raises(BadInput, match="at least one map"):
        bout(hero()).do(RemoveMap())


def test_removing_an_earlier_map_leaves_the_players_on_theirs():
    fight = bout(hero()).do(CRYPT).do(BringParty((1, 1))).do(OpenMap(0)).do(RemoveMap())
    assert (names(fight.battle), fight.battle.shown, fight.cautions) == ([["Mira"]], 0, [])


def test_shrinking_a_map_keeps_everyone_on_it():
    fight = bout(hero(at=(19, 11)), foe(at=(17, 9), size=2)).do(EditTerrain("Resize", Terrain((5, 5))))
    squares = [square for creature in fight.map_state.members() for square in creature.squares]
    assert len(set(squares)) == 5
    assert all(fight.map_state.terrain.holds(square) for square in squares)


def test_larger_squares_mean_fewer_of_them_in_a_move():
    fight = bout(hero()).do(EditMap("Field", 2.5))
    assert fight.rules.allowance(fight.map_state, fight["Mira"]) == (1, 4)


def test_a_torch_burns_down_while_the_gm_has_another_map_open():
    fight = Bout("thac0", hero(light="torch")).do(CRYPT).do(PassTime(600))
    assert (fight.battle.current, fight.battle.shown) == (1, 0)
    assert fight.battle.maps[0].creatures[0].light.seconds == 1200


def test_painted_fog_outlives_a_change_of_size_and_of_grid_and_creatures_keep_their_place_on_the_art():
    art = MapPicture("art", (1000, 600), (50.0, 50.0))
    fight = Bout("thac0", hero(at=(4, 2)), terrain=Terrain((20, 12), picture=art))
    fight.do(PaintFog((((10, 0), (20, 0), (20, 12), (10, 12)),), covered=True))
    fight.do(EditTerrain("Resize", Terrain((30, 12), picture=art)))
    assert [is_covered(fight.map_state.fog, (x, 5.5)) for x in (5.5, 15.5)] == [False, True]
    fight.do(EditTerrain("Regrid", Terrain((10, 6), picture=MapPicture("art", (1000, 600), (100.0, 100.0)))))
    assert is_covered(fight.map_state.fog, (7.5, 2.5))
    assert fight["Mira"].at == (2, 1)
