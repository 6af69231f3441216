import pytest
import shapely

from battleboard.space.areas import AreaOfEffect, outline, squares_in
from battleboard.space.grid import centre, footprint
from tests.space.maps import two_rooms, walled


def test_a_circle_is_round_and_includes_its_edge():
    squares = squares_in(walled(), AreaOfEffect("circle", (5.5, 5.5), 2))
    assert len(squares) == 13
    assert (7, 5) in squares
    assert (7, 6) not in squares


def test_walls_and_the_edge_of_the_map_stop_an_area():
    assert squares_in(two_rooms(), AreaOfEffect("circle", (9.5, 0.5), 1)) == {(9, 0), (8, 0), (9, 1)}


def test_a_line_is_one_square_wide_even_along_the_grid():
    assert squares_in(walled(), AreaOfEffect("line", (2.5, 5.5), 3, (9, 5.5))) == {(3, 5), (4, 5), (5, 5)}
    assert len(squares_in(walled(), AreaOfEffect("line", (2, 5), 3, (9, 5)))) == 3


def test_a_cone_spares_its_source_and_can_be_narrowed():
    cone = {(3, 5), (4, 4), (4, 5), (4, 6), (5, 5)}
    assert squares_in(walled(), AreaOfEffect("cone", (2.5, 5.5), 3, (9, 5.5))) == cone
    assert squares_in(walled(), AreaOfEffect("cone", (2.5, 5.5), 3, (9, 5.5), width=1)) == cone - {
        (4, 4),
        (4, 6),
    }


@pytest.mark.parametrize("shape", ["circle", "cone", "line"])
@pytest.mark.parametrize("toward", [(13, 2), (1, 9.1), (8.33, 6.17)])
def test_the_outline_is_drawn_round_the_squares(shape, toward):
    area = AreaOfEffect(shape, (8.33, 6.17), 5, toward)
    drawn = shapely.Polygon(outline(area))
    inside = {at for at in footprint((0, 0), 20) if shapely.contains_xy(drawn, *centre(at))}
    assert squares_in(walled(size=(20, 20)), area) == inside
