from itertools import product

from hypothesis import given

from battleboard.space.grid import centre
from battleboard.space.sight import clear_line
from battleboard.space.sight_filter import SightFilter
from battleboard.space.wall_index import terrain_cache
from tests.space.maps import SIDE, squares, terrains

CROWD = tuple((who, at, 1) for who, at in enumerate(product(range(SIDE), repeat=2)))


@given(terrains(), squares)
def test_it_finds_the_same_creatures_as_a_line_to_each(terrain, at):
    cache = terrain_cache(terrain)
    expected = tuple(who for who, other, _ in CROWD if clear_line(terrain, centre(at), centre(other)))
    assert SightFilter(cache.wall_index, CROWD).in_line(centre(at), cache.opaque) == expected
