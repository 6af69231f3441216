from random import Random

from battleboard.space.terrain import Walls
from battleboard.space.wall_index import WallIndex


def test_after_an_edit_inherited_lines_cross_what_fresh_ones_do():
    chance = Random(1)

    def line(longest):
        x, y = chance.uniform(3, 27), chance.uniform(3, 17)
        return x, y, x + chance.uniform(-longest, longest), y + chance.uniform(-longest, longest)

    walls, doors = tuple(line(2) for _ in range(20)), (line(1),)
    probes = [(each[:2], each[2:]) for each in (line(3) for _ in range(400))]
    old = WallIndex((30, 20), Walls(walls), doors)
    before = [old.crossed(*probe) for probe in probes]
    edited = (30, 20), Walls((*walls[:8], *walls[10:], line(3))), (*doors, line(3))
    heir, fresh = WallIndex(*edited), WallIndex(*edited)
    heir.inherit(old)
    assert len(heir._crossed) > 200
    assert [heir.crossed(*probe) for probe in probes] == [fresh.crossed(*probe) for probe in probes] != before
