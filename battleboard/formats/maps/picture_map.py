"""Use a bare picture as a map: guess a grid from its name or size, and lay another grid over it."""

import re
from hashlib import sha256
from math import ceil, isfinite

from msgspec import Struct
from msgspec.structs import replace

from battleboard import limits
from battleboard.errors import BadInput
from battleboard.formats.maps.imported_map import ImportedMap, check_squares
from battleboard.formats.pictures import Header
from battleboard.space.grid import Point, Segment, Square, centre, square_at
from battleboard.space.terrain import MapPicture, Terrain, Walls, same_place

SMALLEST_SQUARE = 8
"""A pattern smaller than this many pixels is texture, and not a grid."""

_SLIVER = 0.1
_BORDERED = 0.7, 1.03
"""How large the drawn squares may be beside those that a name implies, for a border to be the cause."""
_SQUARES_IN_NAME = re.compile(r"(?<!\d)(\d{1,3})[ _]?(?:x|×|by)[ _]?(\d{1,3})(?!\d)", re.IGNORECASE)
_PIXELS_IN_NAME = re.compile(
    r"(?<!\d)(\d{1,3}(?:\.\d+)?)[ _-]?(?:ppi|dpi|ppg|pps|ppc|px)(?![a-z])", re.IGNORECASE
)
_USUAL_SQUARES = (70, 140, 100, 128, 256, 72, 150, 200, 300, 50, 64)


class PictureGrid(Struct, frozen=True):
    square: tuple[float, float]
    """One square is this many pixels across and down."""
    offset: Point = (0.0, 0.0)
    """This is any pixel at which two grid lines cross."""


def read_picture(data: bytes, header: Header, name: str) -> ImportedMap:
    named = grid_from_name(name, header.pixels)
    grid = named or _grid_from_size(header.pixels)
    picture = MapPicture(sha256(data).hexdigest(), header.pixels, grid.square)
    terrain = regrid(Terrain(picture=picture), grid)
    basis = "taken from the file's name" if named else "a guess"
    warning = f"The grid of {terrain.size[0]}x{terrain.size[1]} squares ({grid.square[0]:.4g} px) is {basis}."
    return ImportedMap(
        terrain, picture=data, warnings=(warning,), grid_guessed=True, grid_named=named is not None
    )


def grid_from_name(name: str, pixels: tuple[int, int]) -> PictureGrid | None:
    """Return the grid in a name such as `crypt_30x20` or `crypt 70ppi`, if it suits the picture."""
    width, height = pixels
    squares = [
        (width / int(columns), height / int(rows))
        for pair in _SQUARES_IN_NAME.findall(name)
        for columns, rows in (pair, pair[::-1])
        if int(columns) and int(rows)
    ]
    squares += [(float(side), float(side)) for side in _PIXELS_IN_NAME.findall(name)]
    for across, down in squares:
        suits = SMALLEST_SQUARE <= across <= min(pixels) / 2 and abs(across / down - 1) < 0.02
        if suits and max(width / across, height / down) <= limits.MAP_SIDE:
            return PictureGrid((across, down))
    return None


def corrects_name(lines: PictureGrid, named: MapPicture) -> bool:
    """Return whether the lines found in a picture should replace the grid that its name gave.

    A border makes the name's squares a little too large. Lines at quite another spacing are floor tiles,
    or squares of another scale, and lines that agree with the name are less exact than it.
    """
    if not _BORDERED[0] <= lines.square[0] / named.square[0] <= _BORDERED[1]:
        return False
    for length, side, drawn, offset in zip(
        named.pixels, named.square, lines.square, lines.offset, strict=True
    ):
        first = (offset + side / 2) % side - side / 2
        last = first + (drawn - side) * length / side
        if max(abs(first), abs(last)) > _SLIVER * side:
            return True
    return False


def _grid_from_size(pixels: tuple[int, int]) -> PictureGrid:
    for side in _USUAL_SQUARES:
        if all(length % side == 0 for length in pixels) and 8 <= max(pixels) / side <= 80:
            return PictureGrid((float(side), float(side)))
    thirtieth = max(max(pixels) / 30, SMALLEST_SQUARE)
    return PictureGrid((thirtieth, thirtieth))


def regrid(terrain: Terrain, grid: PictureGrid) -> Terrain:
    """Return the terrain with this grid over its picture. Walls and the like keep their place on the
    picture.
    """
    old = terrain.picture
    if old is None:
        raise BadInput("this map has no picture to lay a grid over")
    if not all(map(isfinite, (*grid.square, *grid.offset))) or min(grid.square) < 1:
        raise BadInput("a square must be at least one pixel across")
    left, columns = _first_line_and_count(old.pixels[0], grid.square[0], grid.offset[0])
    top, rows = _first_line_and_count(old.pixels[1], grid.square[1], grid.offset[1])
    check_squares(columns, rows)
    new = replace(old, square=grid.square, offset=(left, top))

    def point(at: Point) -> Point:
        return same_place(at, old, new)

    def line(ends: Segment) -> Segment:
        return *point(ends[:2]), *point(ends[2:])

    def square(at: Square) -> Square:
        x, y = square_at(point(centre(at)))
        return min(max(x, 0), columns - 1), min(max(y, 0), rows - 1)

    scale = max(old.square) / min(new.square)
    return replace(
        terrain,
        size=(columns, rows),
        picture=new,
        walls=Walls(
            tuple(map(line, terrain.walls.segments)),
            tuple(tuple(map(point, outline)) for outline in terrain.walls.objects),
        ),
        doors=tuple(replace(door, line=line(door.line)) for door in terrain.doors),
        lights=tuple(replace(light, at=point(light.at)) for light in terrain.lights),
        glooms=tuple(replace(gloom, at=point(gloom.at)) for gloom in terrain.glooms),
        difficult=frozenset(
            covered
            for at in terrain.difficult
            for covered in _near(square(at), ceil(scale), columns, rows)
            if square_at(same_place(centre(covered), new, old)) == at
        ),
        floors=tuple(tuple(map(point, floor)) for floor in terrain.floors),
        features=tuple(replace(feature, at=square(feature.at)) for feature in terrain.features),
        notes=tuple(replace(note, at=point(note.at)) for note in terrain.notes),
        marks=tuple(replace(mark, points=tuple(map(point, mark.points))) for mark in terrain.marks),
    )


def _first_line_and_count(length: int, side: float, line: float) -> tuple[float, int]:
    """Return the first line and the number of squares. A part square at an edge counts unless it is a
    sliver.
    """
    first = line % side
    if first > _SLIVER * side:
        first -= side
    return first, max(1, ceil((length - first) / side - _SLIVER))


def _near(at: Square, reach: int, columns: int, rows: int) -> list[Square]:
    across = range(max(0, at[0] - reach), min(columns, at[0] + reach + 1))
    return [(x, y) for y in range(max(0, at[1] - reach), min(rows, at[1] + reach + 1)) for x in across]
