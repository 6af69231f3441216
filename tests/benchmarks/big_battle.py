"""The big map with 60 creatures on it, of whom four are heroes. The first of those carries a torch."""

from functools import cache
from random import Random

from msgspec.structs import replace

from battleboard.space.terrain import Walls
from tests.benchmarks.big_map import LIGHTS, PLOT, WALLS, big_map, divided
from tests.rules.scripted_battle import Bout, foe, hero

SEED = 1
CREATURES = 60
HEROES = "Mira", "Aldric", "Pip", "Oswin"


@cache
def big_battle(walls=1, lights=1, creatures=1):
    """Each argument multiplies one kind of thing, on a map of the same size."""
    terrain, chance = big_map(SEED), Random(SEED).uniform
    more = tuple(
        replace(light, at=(light.at[0] + chance(-0.45, 0.45), light.at[1] + chance(-0.45, 0.45)))
        for light in terrain.lights * (lights - 1)
    )
    segments = divided(list(terrain.walls.segments), WALLS * walls)
    terrain = replace(terrain, walls=Walls(segments), lights=terrain.lights + more)
    assert len(terrain.lights) == LIGHTS * lights

    senses = {"light": "torch"}, {"dark_vision": "60 ft"}, {}, {}
    party = [hero(name, (8 - rank, 7), **senses[rank]) for rank, name in enumerate(HEROES)]
    # Clear of the lines between the corridors, along which the party walks.
    lairs = [
        (x + dx, y + dy)
        for dy in (-2, 2, -1, 1)
        for dx in (-2, 2, -1, 1)
        for y in range(7, terrain.size[1], PLOT[1])
        for x in range(8, terrain.size[0], PLOT[0])
    ]
    orcs = [foe(f"Orc {n + 1}", at) for n, at in enumerate(lairs[: CREATURES * creatures - len(party)])]
    return Bout("thac0", *party, *orcs, terrain=terrain).battle
