from base64 import b64encode, encodebytes
from hashlib import sha256

import pytest
import shapely

from battleboard import limits
from battleboard.errors import BadInput
from battleboard.space.sight import clear_line
from battleboard.space.terrain import TORCHLIGHT, Door, Light
from tests.formats.map_files import parsed, png, points, read, uvtt


@pytest.fixture
def cellar():
    return read(parsed("cropped_cellar.dd2vtt"))


def rooms(terrain):
    """How many sealed parts the walls and doors cut the map into."""
    lines = [*terrain.walls.segments, *(door.line for door in terrain.doors)]
    barrier = shapely.MultiLineString([(line[:2], line[2:]) for line in lines]).buffer(1e-7)
    return sum(part.area > 1 for part in shapely.get_parts(shapely.box(0, 0, *terrain.size) - barrier))


def test_counts_leave_out_the_empty_repeated_and_outside(cellar):
    assert cellar.summary() == "7 walls, 2 doors, 1 light"
    assert (cellar.terrain.size, cellar.terrain.darkness) == ((10, 6), False)


def test_the_origin_is_subtracted_and_colours_are_aarrggbb(cellar):
    assert (5, 2, 5, 4) in cellar.terrain.walls.segments
    assert cellar.terrain.lights == (Light((2.5, 2.5), 4, "#ff4020", 0.5),)


def test_portals_are_welded_and_an_unclosed_one_is_a_window(cellar):
    assert cellar.terrain.doors == (Door((5, 1, 5, 2)), Door((5, 4, 5, 5), "window"))
    assert "for a window" in cellar.warnings[0]
    assert not clear_line(cellar.terrain, (4.5, 1.05), (5.5, 1.05))


def test_an_outline_left_open_is_closed(cellar):
    (pillar,) = cellar.terrain.walls.objects
    assert shapely.Polygon(pillar).area == pytest.approx(0.16)


def test_an_object_that_encloses_nothing_is_a_wall():
    terrain = read(uvtt(objects_line_of_sight=[points((1, 1), (4, 1), (4, 4))])).terrain
    assert (terrain.walls.segments, terrain.walls.objects) == (((1, 1, 4, 1), (4, 1, 4, 4)), ())


TOP, BOTTOM = [(5, 0), (5, 4)], [(5, 6), (5, 10)]


@pytest.mark.parametrize(
    ("walls", "portals", "parts"),
    [
        ([TOP, BOTTOM], [[(5.1, 4.1), (4.9, 5.9)]], 2),
        ([TOP, BOTTOM], [[(5.1, 3.5), (5.1, 6.5)]], 2),
        ([TOP, BOTTOM], [[(5, 4.1), (5, 4.95)], [(5, 5.05), (5, 5.9)]], 2),
        ([TOP, BOTTOM, [(5.15, 4.1), (7, 4.1)]], [[(5.1, 4.1), (5, 6)]], 2),
        ([TOP, [(5.02, 4.02), (5, 10)]], [], 2),
        ([[(0, 5), (10, 5)], [(5, 0), (5, 4.97)]], [], 3),
        ([TOP, [(5, 4.1), (5, 10)]], [], 1),
    ],
    ids=["short", "overlapping", "double", "beside a stub", "crack", "junction", "arrow slit"],
)
def test_welding(walls, portals, parts):
    imported = read(uvtt(*walls, portals=[{"bounds": points(*ends)} for ends in portals]))
    assert rooms(imported.terrain) == parts
    assert imported.walls == len(walls)


def test_a_scribble_of_long_walls_is_taken_as_it_is():
    walls = [[(0, step / 100), (10, 10 - step / 100)] for step in range(1000)]
    assert len(read(uvtt(*walls)).terrain.walls.segments) == 1000


def test_a_light_on_a_wall_still_shines():
    imported = read(uvtt([(2, 0), (2, 10)], lights=[{"position": {"x": 2, "y": 5}, "range": 3}]))
    assert clear_line(imported.terrain, imported.terrain.lights[0].at, (3.5, 5.5))
    assert "Moved 1 light" in imported.warnings[0]


def test_an_unreadable_colour_is_torchlight():
    imported = read(uvtt(lights=[{"position": {"x": 2, "y": 5}, "range": "3", "color": "warm"}]))
    assert imported.terrain.lights == (Light((2, 5), 3, TORCHLIGHT),)
    assert "colour" in imported.warnings[0]


@pytest.mark.parametrize(
    "write",
    [b64encode, encodebytes, lambda art: b"data:image/png;base64," + b64encode(art).rstrip(b"=")],
)
def test_the_picture(write):
    art = png(100, 100)
    imported = read(uvtt(TOP, image=write(art).decode(), environment={"baked_lighting": True}))
    picture = imported.terrain.picture
    assert (imported.picture, imported.warnings) == (art, ())
    assert (picture.digest, picture.square, picture.baked_light) == (sha256(art).hexdigest(), (10, 10), True)


def test_the_pictures_real_size_wins():
    imported = read(uvtt(TOP, size=(10.5, 8), image=b64encode(png(525, 400)).decode()))
    assert (imported.terrain.size, imported.terrain.picture.square) == ((11, 8), (50, 50))
    assert "525x400" in imported.warnings[0]


def test_a_path_is_never_followed(tmp_path):
    (tmp_path / "art.png").write_bytes(png(100, 100))
    for image in (str(tmp_path / "art.png"), "maps/crypt", "C:\\Kärtchen\\crypt.png", "", None):
        imported = read(uvtt(TOP, image=image))
        assert (imported.picture, imported.terrain.picture) == (None, None)
        assert "blank grid" in imported.warnings[0]


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (uvtt(size=(501, 10)), "501x10 squares"),
        (uvtt(size=(0, 10)), r"at resolution\.map_size\.x"),
        ({"line_of_sight": []}, "missing required field resolution"),
        (uvtt(image=b64encode(png(20000, 20000)).decode()), "250 megapixels"),
        (uvtt(image=b64encode(png(100, 100)[:40]).decode()), "image: this PNG picture is damaged"),
        (uvtt(image="AAAA" * 2000), "image: the picture is damaged"),
        (uvtt(lights=[{"position": {"x": 1, "y": 1}, "range": 1}] * (limits.LIGHTS + 1)), "2,001 lights"),
        (uvtt([(1, 1), (2, 2)] * (limits.WALL_SEGMENTS // 2 + 1)), "100,001 wall segments"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(document, message):
    with pytest.raises(BadInput, match=message):
        read(document)
