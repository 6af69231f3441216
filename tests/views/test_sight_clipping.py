import numpy as np

from battleboard.views.board_view import LightArea, LightingView
from battleboard.views.packed_shapes import plain_rings, points
from battleboard.views.sight_clipping import clip_to_sight

WHOLE = (0, 0), (20, 0), (20, 20), (0, 20)
ELBOW = (0, 0), (20, 0), (20, 2), (2, 2), (2, 20), (0, 20)


def outline(corners):
    return (np.array(corners, dtype=np.float64).tobytes(),)


def test_a_light_once_in_full_view_is_gone_when_sight_only_goes_round_it():
    lamp = LightArea((10, 10), 2, outline([(7, 7), (13, 7), (13, 13), (7, 13)]))
    seen, unseen = (
        clip_to_sight(LightingView(True, (lamp,), sight=(outline(sight),)), (), (20, 20)).glows
        for sight in (WHOLE, ELBOW)
    )
    assert [glow.at for glow in seen] == [(10, 10)]
    assert unseen == ()


def test_an_outline_is_the_same_wherever_it_starts_and_however_it_is_jointed():
    backwards = (20, 20), (20, 7), (20, 0), (20, 0), (0, 0), (0, 20)
    flat = (1, 1), (5, 5), (3, 3)
    corners = np.array([*backwards, *flat, *WHOLE], dtype=np.float64)
    rings = plain_rings(corners, np.repeat([0, 1, 2], [6, 3, 4]))
    assert list(rings) == [0, 2]
    assert rings[0] == rings[2]
    assert list(map(tuple, points(rings[0]).tolist())) == list(WHOLE)
