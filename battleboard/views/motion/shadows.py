"""Casting shadows among the walls of a view, which for the players are only the walls that they know."""

from collections.abc import Sequence

from battleboard.space.grid import Point
from battleboard.space.sight import sight_among
from battleboard.space.terrain import Walls
from battleboard.space.wall_index import WallIndex
from battleboard.views.board_view import PackedRing, TerrainView


class Shadows:
    """Indexes only the walls within `radius` of some places, which is quick on any map."""

    def __init__(
        self, size: tuple[int, int], ground: TerrainView, places: Sequence[Point], radius: float
    ) -> None:
        across, down = zip(*places, strict=True)
        left, top = min(across) - radius, min(down) - radius
        right, bottom = max(across) + radius, max(down) + radius
        near = tuple(
            (x1, y1, x2, y2)
            for x1, y1, x2, y2 in (*ground.walls, *(door.line for door in ground.doors if door.stops_sight))
            if (x1 > left or x2 > left) and (x1 < right or x2 < right)
            if (y1 > top or y2 > top) and (y1 < bottom or y2 < bottom)
        )
        self._index, self._radius = WallIndex(size, Walls(near, ground.pillars), ()), radius

    def outline(self, at: Point) -> PackedRing:
        """Return the outline of what a light here reaches. It is right only within the radius."""
        return sight_among(self._index, at, self._radius).tobytes()
