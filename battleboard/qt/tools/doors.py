"""Defines the Doors tool, which puts doors, windows and portcullises in a wall or across a passage."""

from collections.abc import Sequence
from math import floor

import numpy as np
from msgspec.structs import replace

from battleboard.qt.painting.overlay import ToolOverlay
from battleboard.qt.tools.controls import ToolVariant
from battleboard.qt.tools.piece_highlights import paint_piece
from battleboard.qt.tools.snapping import middle, wall_point
from battleboard.qt.tools.tool import PointerState, Tool
from battleboard.space import terrain_editing
from battleboard.space.grid import Point, Segment, distance
from battleboard.space.map_pieces import Wall, piece_at
from battleboard.space.terrain import Door, DoorKind

DOOR_KINDS: dict[DoorKind, ToolVariant] = {
    "door": ToolVariant("door", "Plain", "door"),
    "locked": ToolVariant("locked", "Locked", "lock"),
    "secret": ToolVariant("secret", "Secret", "eye-off"),
    "window": ToolVariant("window", "Window", "window-closed-variant"),
    "portcullis": ToolVariant("portcullis", "Portcullis", "gate"),
}
_SHORTEST_WALL = 0.5


class DoorsTool(Tool):
    key = "doors"
    title = "Doors"
    icon = "door"
    shortcut = "O"
    shows_walls = True
    help = "Click a wall or the edge of a square to hang a door, or drag a wider one"
    variants = tuple(DOOR_KINDS.values())
    variant: DoorKind

    def click(self, pointer: PointerState) -> None:
        if isinstance(door := piece_at(self.terrain, pointer.at), Door):
            self.edit(
                "Change a door",
                lambda old: terrain_editing.change(old, door, replace(door, kind=self.variant)),
            )
        elif line := self._under(pointer):
            self._hang(line)

    def drop(self, trail: Sequence[PointerState]) -> None:
        if line := self._dragged(trail):
            self._hang(line)
        else:
            self.click(trail[0])

    def paint(self, overlay: ToolOverlay) -> None:
        if line := self._dragged(self.trail) if self.trail else self.pointer and self._under(self.pointer):
            paint_piece(overlay, Door(line))

    def _hang(self, line: Segment) -> None:
        name = {"locked": "locked door", "secret": "secret door"}.get(self.variant, self.variant)
        self.edit(f"Add a {name}", lambda old: terrain_editing.add(old, Door(line, self.variant)))

    def _dragged(self, trail: Sequence[PointerState]) -> Segment | None:
        start, end = wall_point(self.terrain, trail[0]), wall_point(self.terrain, trail[-1])
        return None if start == end else (*start, *end)

    def _under(self, pointer: PointerState) -> Segment | None:
        piece = piece_at(self.terrain, pointer.at)
        if isinstance(piece, Door):
            return piece.line
        if isinstance(piece, Wall) and distance(piece.line[:2], piece.line[2:]) >= _SHORTEST_WALL:
            return _part_of(piece.line, pointer)
        edge = _nearest_edge(pointer.at)
        columns, rows = self.terrain.size
        return edge if min(edge) >= 0 and edge[2] <= columns and edge[3] <= rows else None


def _nearest_edge(point: Point) -> Segment:
    x, y = point
    if abs(x - round(x)) < abs(y - round(y)):
        return round(x), floor(y), round(x), floor(y) + 1
    return floor(x), round(y), floor(x) + 1, round(y)


def _part_of(wall: Segment, pointer: PointerState) -> Segment:
    """Return one square's length of a wall, aligned to the grid if possible, so that creatures can walk
    through it.
    """
    start, end = np.array(wall[:2], dtype=np.float64), np.array(wall[2:], dtype=np.float64)
    length = distance(wall[:2], wall[2:])
    if length <= 1:
        return wall
    way = (end - start) / length
    upright = wall[0] == wall[2] or wall[1] == wall[3]
    aim = np.array(middle(pointer) if upright else pointer.at)
    along = min(max(float((aim - start) @ way) - 0.5, 0), length - 1)
    (x1, y1), (x2, y2) = (np.round(start + way * each, 9).tolist() for each in (along, along + 1))
    return x1, y1, x2, y2
