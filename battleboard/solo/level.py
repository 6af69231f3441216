"""A level before anyone lives in it, whether it was generated or imported."""

from typing import NamedTuple

from msgspec.structs import replace

from battleboard.space.grid import Square
from battleboard.space.movement import Walker, reachable
from battleboard.space.terrain import Terrain

FAR = 1_000_000


class Chamber(NamedTuple):
    squares: tuple[Square, ...]
    """Sorted."""
    vault: bool = False
    """It lies behind a secret door."""

    @property
    def box(self) -> tuple[int, int, int, int]:
        columns, rows = zip(*self.squares, strict=True)
        return min(columns), min(rows), max(columns) + 1, max(rows) + 1

    @property
    def heart(self) -> Square:
        left, top, right, bottom = self.box
        x, y = (left + right - 1) / 2, (top + bottom - 1) / 2
        return min(self.squares, key=lambda at: (at[0] - x) ** 2 + (at[1] - y) ** 2)


class Level(NamedTuple):
    terrain: Terrain
    start: Square
    chambers: tuple[Chamber, ...]
    """The party arrives in or near the first, and the way on is in the last."""


def unlocked(terrain: Terrain, secrets: bool) -> Terrain:
    """With every door that a party could get through made a plain one; the secret ones only if asked."""
    kept = ("window",) if secrets else ("window", "secret")
    doors = tuple(door if door.kind in kept else replace(door, kind="door") for door in terrain.doors)
    return replace(terrain, doors=doors)


def walking_costs(terrain: Terrain, start: Square, secrets: bool) -> dict[Square, int]:
    """To everywhere that a party could get in the end."""
    return reachable(unlocked(terrain, secrets), Walker(start, opens_doors=True), FAR)
