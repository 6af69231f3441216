"""Two rooms and a closet, of which the party has seen only the first."""

from msgspec.structs import replace

from battleboard.space import terrain_editing
from battleboard.space.terrain import Door, Terrain
from battleboard.views.player_view_builder import player_view
from tests.rules.scripted_battle import Bout, foe, hero

DOOR = (8.0, 3.0, 8.0, 4.0)
SOUTH_GAP = (3.0, 8.0, 4.0, 8.0)
HALL = ((1, 1), (6, 1), (8, 2.5), (8, 8), (1, 8))


def rooms(darkness=True):
    """The hall is on the left, with a slanting corner. A shut door leads from it to the vault."""
    terrain = terrain_editing.add_floor(Terrain((20, 14), darkness), HALL)
    terrain = terrain_editing.add_floor(terrain, terrain_editing.rectangle((8, 3), (18, 8)))
    terrain = terrain_editing.add_wall(terrain, [(8, 3), (8, 8)])
    return terrain_editing.add(terrain, Door(DOOR))


def party(rules="thac0", *others, terrain=None, **settings):
    heroes = hero("Mira", (3, 4), light=6, hp=8), hero("Pip", (5, 6), dark_vision=3, hp=6)
    return Bout(rules, *heroes, *others, terrain=terrain or rooms(), **settings)


def skirmish(rules="thac0", *others, **settings):
    return party(rules, foe("Goblin 1", (5, 3), hp=40), *others, **settings)


def seen_by_players(bout):
    return player_view(bout.rules, bout.battle, bout.lines)


def change_map(bout, **changes):
    """Without a step, so that nobody looks round."""
    bout.battle = replace(bout.battle, maps=(replace(bout.battle.map, **changes),))
    return bout
