"""X16: linked stairs, and a party on several maps."""

import shutil
from contextlib import closing

import pytest
from msgspec.structs import replace

from battleboard.core.commands.creatures import AddCreatures
from battleboard.core.commands.maps import AddMap, EditTerrain, MoveMap, OpenMap, RemoveMap
from battleboard.core.commands.stairs import LinkStairs, TakeStairs, UnlinkStairs
from battleboard.core.stairs import stairs_from
from battleboard.core.travel import has_standing_heroes
from battleboard.errors import BadInput
from battleboard.game import Game
from battleboard.rules import RULE_SETS
from battleboard.solo.camp import Descend, MakeCamp
from battleboard.space.terrain import FloorFeature, Terrain, Walls
from battleboard.views.player_view_builder import player_view
from tests.rules.scripted_battle import Bout, foe, hero
from tests.solo.scripted_run import Delve
from tests.storage.make_format_fixtures import FOLDER

TOP, FOOT = (5, 5), (2, 7)
CRYPT = Terrain((16, 10), walls=Walls(((6, 0, 6, 10),)))


def two_levels(key="thac0", *more):
    bout = Bout(key, hero(hp="3/9"), hero("Tam", (2, 3)), *more)
    return bout.do(AddMap("Lich's crypt", CRYPT)).do(LinkStairs(0, TOP, FOOT)).do(OpenMap(0))


def names(bout):
    return [[creature.name for creature in each.creatures] for each in bout.battle.maps]


def destinations(bout):
    battle = bout.battle
    return {
        at: (battle.maps[far.map].name, far.stairs.at)
        for at, far in stairs_from(battle, battle.current).items()
    }


@pytest.mark.parametrize("key", RULE_SETS)
def test_the_party_goes_down_and_comes_back_beside_the_stairs(key):
    bout = two_levels(key)
    sheet = bout["Mira"].sheet
    assert not bout.battle.maps[1].fog.tiles
    bout.do(TakeStairs(TOP))
    assert (names(bout), bout.battle.current, bout.battle.shown) == ([[], ["Mira", "Tam"]], 1, 1)
    assert all(max(abs(c.at[0] - 2), abs(c.at[1] - 7)) == 1 for c in bout.battle.map.creatures)
    assert "Lich" in bout.text and bout.player_text == "The party takes the stairs"
    bout.do(TakeStairs(FOOT))
    assert (names(bout), bout.battle.shown, bout["Mira"].sheet) == ([["Mira", "Tam"], []], 0, sheet)


def test_the_players_screen_follows_the_gm_between_the_halves_of_a_split_party():
    bout = two_levels()
    bout.do(TakeStairs(TOP, bout.ids(["Tam"])))
    assert (names(bout), bout.battle.shown, bout.player_text) == (
        [["Mira"], ["Tam"]],
        1,
        "Tam takes the stairs",
    )
    assert bout.do(OpenMap(0)).battle.shown == 0
    assert bout.do(OpenMap(1)).battle.shown == 1
    bout.do(AddMap("Unfinished", Terrain())).do(AddCreatures((hero("Wat"),))).do(OpenMap(0)).do(OpenMap(2))
    assert bout.battle.shown == 0


def test_a_monster_takes_the_stairs_without_showing_the_players_where_they_go():
    bout = two_levels("thac0", foe())
    bout.do(TakeStairs(TOP, bout.ids(["Goblin"])))
    assert (bout.battle.current, bout.battle.shown, bout.player_text) == (1, 0, "")
    assert not bout.battle.map.fog.tiles


@pytest.mark.parametrize("key", RULE_SETS)
def test_leaving_a_fight_is_asked_about_and_the_last_hero_out_ends_it(key):
    bout = two_levels(key, foe(at=(9, 2))).start()
    bout.do(TakeStairs(TOP, bout.ids(["Mira"])))
    assert bout.cautions == ["This takes Mira out of the fight"] and bout.battle.maps[0].fight
    bout.do(OpenMap(0)).do(TakeStairs(TOP))
    assert "this ends it" in bout.cautions[-1] and bout.battle.maps[0].fight is None


def test_links_survive_reordering_and_removing_other_maps():
    bout = two_levels().do(AddMap("Attic", Terrain((9, 9)))).do(MoveMap(0))
    assert (bout.battle.current, bout.battle.shown) == (0, 1)
    bout.do(OpenMap(2)).do(MoveMap(0)).do(OpenMap(1)).do(RemoveMap())
    assert destinations(bout) == {TOP: ("Lich's crypt", FOOT)}
    assert names(bout.do(TakeStairs(TOP))) == [["Mira", "Tam"], []]


def test_stairs_lead_nowhere_once_their_other_end_has_gone_and_a_new_map_does_not_inherit_them():
    bout = two_levels().do(OpenMap(1)).do(RemoveMap())
    with pytest.raises(BadInput, match="lead nowhere"):
        bout.do(TakeStairs(TOP))
    bout.do(AddMap("Cave", CRYPT)).do(LinkStairs(0, (8, 8), FOOT)).do(OpenMap(0))
    assert destinations(bout) == {(8, 8): ("Cave", FOOT)}
    assert destinations(bout.do(UnlinkStairs((8, 8)))) == {}


def test_an_imported_maps_stairs_are_linked_as_they_are_and_linking_again_moves_the_link():
    bout = two_levels().do(OpenMap(1))
    bout.do(EditTerrain("Import", Terrain((16, 10), features=(FloorFeature("stairs-up", (9, 1), (1, 0)),))))
    bout.do(LinkStairs(0, TOP, (9, 1)))
    assert [(each.kind, each.facing) for each in bout.map_state.terrain.features] == [("stairs-up", (1, 0))]
    bout.do(LinkStairs(0, TOP, (3, 3)))
    assert destinations(bout) == {(3, 3): (bout.battle.maps[0].name, TOP)}


def test_the_players_cannot_tell_linked_stairs_from_others():
    bout = two_levels()
    linked = player_view(bout.map_state.rules, bout.battle)
    assert [each.at for each in linked.board.ground.features] == [TOP]
    assert player_view(bout.map_state.rules, bout.do(UnlinkStairs(TOP)).battle) == linked


def test_a_party_in_single_file_follows_its_leader_but_nobody_else():
    def went(name):
        bout = two_levels()
        bout.battle = replace(bout.battle, options={"single_file": True})
        return names(bout.do(TakeStairs(TOP, bout.ids([name]))))[1]

    assert (went("Mira"), went("Tam")) == (["Mira", "Tam"], ["Tam"])


@pytest.mark.parametrize("key", RULE_SETS)
def test_a_solo_party_goes_down_by_the_same_linked_stairs(key):
    delve = Delve(key, features=[FloorFeature("stairs-down", (5, 1))]).do(MakeCamp()).do(Descend())
    battle = delve.map_state.battle
    far = stairs_from(battle, 0)[5, 1]
    assert (far.map, far.stairs.kind, battle.current, battle.shown) == (1, "stairs-up", 1, 1)
    assert len(delve.heroes) == 4 and not has_standing_heroes(battle.maps[0])


def test_the_maps_of_a_format_1_battle_are_told_apart(tmp_path):
    with closing(Game.open(shutil.copy(FOLDER / "format-1-thac0.battle", tmp_path / "old.battle"))) as game:
        assert [each.id for each in game.battle.maps] == [0, -1]


def test_the_gm_is_asked_before_heroes_take_stairs_that_are_out_of_their_reach():
    assert two_levels().do(TakeStairs(TOP)).cautions == []
    bout = two_levels().do(
        EditTerrain("Wall", replace(two_levels().map_state.terrain, walls=Walls(((4, 0, 4, 12),))))
    )
    assert bout.do(TakeStairs(TOP)).cautions == ["Mira is not near those stairs"]
