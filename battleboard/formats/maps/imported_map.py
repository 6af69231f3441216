"""What every map reader gives back, and the limits that they share."""

from collections.abc import Callable

from msgspec import Struct

from battleboard import limits
from battleboard.errors import BadInput
from battleboard.plurals import counted
from battleboard.space.grid import Square
from battleboard.space.terrain import Terrain


class ImportedMap(Struct, frozen=True):
    terrain: Terrain
    title: str = ""
    picture: bytes | None = None
    """The art as it was saved; `terrain.picture.digest` is its SHA-256."""
    walls: int = 0
    """Distinct segments of walls and objects that have a length and touch the map, before welding."""
    doors: int = 0
    lights: int = 0
    warnings: tuple[str, ...] = ()
    """What was guessed or left out."""
    square_feet: float | None = None
    start: Square | None = None
    """The entrance."""
    grid_guessed: bool = False
    """The file does not state its grid, so it is worth looking for lines in the picture."""
    grid_named: bool = False
    """The guess comes from the file's name."""

    def summary(self) -> str:
        found = ((self.walls, "wall"), (self.doors, "door"), (self.lights, "light"))
        return ", ".join(counted(number, noun) for number, noun in found)


GridSearch = Callable[[ImportedMap], ImportedMap]
"""Looks for the lines in a bare picture. That takes a decoder, which only the caller has."""


def check_squares(columns: int, rows: int) -> None:
    if max(columns, rows) > limits.MAP_SIDE:
        side = limits.MAP_SIDE
        raise BadInput(f"the map is {columns}x{rows} squares, and the limit is {side}x{side}")


def check_count(number: int, limit: int, things: str) -> None:
    if number > limit:
        raise BadInput(f"the map has {number:,} {things}, and the limit is {limit:,}")
