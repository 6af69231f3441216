from msgspec.structs import replace

from battleboard.space.grid import footprint
from battleboard.space.lighting import LightLevel, lighting
from battleboard.space.terrain import Light, MagicalDarkness
from tests.space.maps import opened, two_rooms, walled

TORCH = Light((0.5, 0.5), 6)


def test_the_outer_third_is_dim_and_a_radius_includes_its_edge():
    lit = lighting(walled(darkness=True), (TORCH,))
    assert [lit.level((x, 0)) for x in (4, 5, 6, 7)] == [
        LightLevel.BRIGHT,
        LightLevel.DIM,
        LightLevel.DIM,
        LightLevel.DARK,
    ]
    assert lit.level((5, 5)) == LightLevel.DARK


def test_with_darkness_off_everywhere_is_lit():
    assert lighting(walled()).level((19, 11)) == LightLevel.BRIGHT


def test_light_needs_a_clear_line():
    terrain = two_rooms(darkness=True, lights=(Light((8.5, 5.5), 6),))
    assert lighting(terrain).level((11, 5)) == LightLevel.DARK
    assert lighting(opened(terrain)).level((11, 5)) == LightLevel.BRIGHT


def test_a_carried_light_leaves_nothing_behind():
    terrain = walled(darkness=True)
    assert lighting(terrain, (TORCH,)).level((1, 1)) == LightLevel.BRIGHT
    assert lighting(terrain).level((1, 1)) == LightLevel.DARK


def test_from_the_dark_one_sees_the_lit_and_as_far_as_dark_vision():
    lit = lighting(walled(darkness=True, lights=(TORCH,)))
    assert lit.sees((19.5, 0.5), 0, [(1, 0)])
    assert not lit.sees((1.5, 0.5), 0, [(13, 0)])
    assert lit.sees((1.5, 0.5), 12, [(13, 0)])
    assert not lit.sees((1.5, 0.5), 12, [(14, 0)])


def test_a_large_creature_does_not_show_through_the_wall_that_it_touches():
    terrain = two_rooms()
    assert not lighting(terrain).sees((9.5, 5.5), 12, footprint((10, 4), 2))
    assert lighting(opened(terrain)).sees((5.5, 5.5), 0, footprint((10, 4), 2))


def test_magical_darkness_defeats_light_and_dark_vision_with_darkness_on_or_off():
    terrain = walled(lights=(TORCH,), glooms=(MagicalDarkness((3.5, 0.5), 1),))
    for lit in (lighting(terrain), lighting(replace(terrain, darkness=True))):
        assert lit.level((4, 0)) == LightLevel.DARK
        assert not lit.sees((0.5, 0.5), 12, [(4, 0)])
        assert not lit.sees((3.5, 0.5), 12, [(0, 0)])
        assert lit.sees((0.5, 0.5), 0, [(4, 0), (5, 0)])


def test_magical_darkness_stops_at_walls():
    lit = lighting(two_rooms(glooms=(MagicalDarkness((9.5, 1.5), 3),)))
    assert (lit.level((8, 1)), lit.level((10, 1))) == (LightLevel.DARK, LightLevel.BRIGHT)
