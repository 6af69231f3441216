from random import Random

import pytest
from msgspec.structs import replace

from battleboard.space import fog as fog_module
from battleboard.space.fog import Fog, explore, paint
from battleboard.space.lighting import Eye, lighting
from battleboard.space.terrain import Door, Light, MagicalDarkness, Terrain, Walls
from battleboard.space.terrain_editing import rectangle


def walked(seed):
    """Return the fog after each look on a random map of several tiles, whose doors open and shut."""
    chance = Random(seed)
    size = chance.choice([(64, 48), (70, 41)])

    def point():
        """Often on the edge of a tile."""
        return tuple(chance.choice([chance.uniform(0, side), chance.randrange(0, side, 16)]) for side in size)

    def lines(most):
        return [
            (*(at := point()), at[0] + chance.randint(-9, 9), at[1] + chance.randint(1, 9))
            for _ in range(chance.randint(0, most))
        ]

    lights = tuple(Light(point(), chance.uniform(2, 30)) for _ in range(chance.randint(0, 3)))
    terrain = Terrain(size, seed % 3 == 0, Walls(tuple(lines(5))), tuple(map(Door, lines(3))), lights)
    terrain = replace(terrain, glooms=(MagicalDarkness(point(), 4),) * (seed % 5 == 0))
    fogs = [paint(Fog(), terrain, rectangle((10, 10), (20, 20)), True) if seed % 2 else Fog()]
    for _ in range(8):
        doors = tuple(replace(door, open=chance.random() < 0.5) for door in terrain.doors)
        terrain, at = (
            replace(terrain, doors=doors),
            (chance.randrange(size[0]) + 0.5, chance.randrange(size[1]) + 0.5),
        )
        torch = Light(at, chance.choice([0, 6]))
        fogs.append(explore(fogs[-1], lighting(terrain, (torch,)), [Eye(at, chance.choice([0, 12]))]))
    return fogs


@pytest.mark.parametrize("seed", range(30))
def test_drawing_a_view_in_parts_explores_exactly_what_drawing_it_whole_does(seed, monkeypatch):
    whole = walked(seed)
    monkeypatch.setattr(fog_module, "_WIDE_VIEW", 0)
    assert walked(seed) == whole


@pytest.mark.parametrize("darkness", [False, True])
@pytest.mark.parametrize("pillars", [(), (rectangle((60, 20), (64, 24)),)], ids=["bare", "a pillar"])
def test_a_walk_across_open_ground_draws_cells_in_step_with_the_maps_area(darkness, pillars, monkeypatch):
    drawn, in_sight = [], fog_module.in_sight

    def counting(*arguments):
        drawn.append((patch := in_sight(*arguments)).cells.size)
        return patch

    def cells_drawn(side):
        drawn.clear()
        terrain, fog = Terrain((side, side), darkness, Walls((), pillars)), Fog()
        for step in range(side // 2):
            at = step + 0.5, step + 0.5
            fog = explore(fog, lighting(terrain, (Light(at, 6),)), [Eye(at, 0)])
        return sum(drawn)

    monkeypatch.setattr(fog_module, "in_sight", counting)
    assert cells_drawn(390) <= 9 * cells_drawn(130)
