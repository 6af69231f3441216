"""Filling a big map's caches before it is shown, which is slow and may be done on the worker thread."""

from battleboard.core.battle import Battle
from battleboard.core.map_state import MapState
from battleboard.rules import rule_set
from battleboard.space.lighting import lighting
from battleboard.space.terrain import Terrain
from battleboard.space.walkable_map import walkable_map
from battleboard.views.gm_board import gm_board
from battleboard.views.light_areas import lighting_view
from battleboard.views.player_view_builder import player_view

_MANY_WALLS, _MANY_LIGHTS = 1000, 50


def is_big(terrain: Terrain) -> bool:
    walls = len(terrain.walls.segments) + sum(map(len, terrain.walls.objects))
    return walls > _MANY_WALLS or len(terrain.lights) > _MANY_LIGHTS


def warm_terrain(terrain: Terrain) -> None:
    if is_big(terrain):
        lighting_view(lighting(terrain), ())
        walkable_map(terrain, 1, False).region((0, 0))


def warm_battle(battle: Battle) -> None:
    if any(is_big(each.terrain) for each in battle.maps):
        # The open map comes last, so that it is the one that the caches keep.
        for each in sorted(battle.maps, key=lambda each: each is battle.map):
            warm_terrain(each.terrain)
        rules = rule_set(battle.rules)
        player_view(rules, battle)
        gm_board(MapState(rules, battle))
