"""Filling a big map's caches before it is shown, which is slow and may be done on the worker thread."""

from battleboard.core.battle import Battle
from battleboard.core.position import Position
from battleboard.rules import rule_set
from battleboard.space.ground import ground
from battleboard.space.lighting import lighting
from battleboard.space.terrain import Terrain
from battleboard.views.board import BoardView
from battleboard.views.glows import shade_for
from battleboard.views.gm import gm_board
from battleboard.views.player import player_view

_MANY_WALLS, _MANY_LIGHTS = 1000, 50


def is_big(terrain: Terrain) -> bool:
    walls = len(terrain.walls.segments) + sum(map(len, terrain.walls.objects))
    return walls > _MANY_WALLS or len(terrain.lights) > _MANY_LIGHTS


def ready_terrain(terrain: Terrain) -> None:
    if is_big(terrain):
        shade_for(lighting(terrain), ())
        ground(terrain, 1, False).region((0, 0))


def ready_battle(battle: Battle) -> None:
    if any(is_big(each.terrain) for each in battle.maps):
        # The open map comes last, so that it is the one that the caches keep.
        for each in sorted(battle.maps, key=lambda each: each is battle.map):
            ready_terrain(each.terrain)
        ready_views(battle)


def ready_views(battle: Battle) -> BoardView:
    """Gives the GM's board."""
    rules = rule_set(battle.rules)
    player_view(rules, battle)
    return gm_board(Position(rules, battle))
