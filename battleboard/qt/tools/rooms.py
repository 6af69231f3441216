"""Digging a dungeon out of a blank grid: rooms, corridors and caves, each with its walls."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from PySide6.QtCore import QObject

from battleboard.qt import theme
from battleboard.qt.controller import RulesController
from battleboard.qt.key_names import native_keys
from battleboard.qt.painting.overlay import Overlay
from battleboard.qt.tools.controls import Control, Variant, Variants
from battleboard.qt.tools.snapping import corner, middle, smoothed, squares_box
from battleboard.qt.tools.tool import Pointer, Tool
from battleboard.space import editing
from battleboard.space.grid import Point, Polygon, distance
from battleboard.space.terrain import Terrain

_HINTS = {
    "room": "Drag over the squares of a room. Rooms that touch become one.",
    "corridor": native_keys("Drag along a corridor. C adds a corner; Alt runs it at any angle."),
    "cave": "Draw round the edge of a cave.",
    "fill": "Drag over floor to turn it back into rock.",
}
_WIDTHS = tuple(Variant(str(width), f"{width} wide") for width in (1, 2, 3))
_CAVE_ROUGHNESS = 0.06


class RoomsTool(Tool):
    key = "rooms"
    title = "Rooms"
    icon = "floor-plan"
    shortcut = "R"
    shows_walls = True
    help = "Sketch rooms, corridors and caves, with their walls"
    variants = (
        Variant("room", "Room", "square-outline"),
        Variant("corridor", "Corridor", "road-variant"),
        Variant("cave", "Cave", "lasso"),
        Variant("fill", "Fill in", "format-color-fill"),
    )

    def __init__(self, controller: RulesController, parent: QObject) -> None:
        super().__init__(controller, parent)
        self.width = "1"
        self._bends: list[Point] = []

    def controls(self) -> list[Control]:
        widths = [Variants(_WIDTHS, self.width, self.setter("width"))] if self.variant == "corridor" else []
        return [*super().controls(), *widths]

    def hint(self) -> str:
        return _HINTS[self.variant]

    def begin(self, start: Pointer) -> None:
        self._bends = [self._on_course(start)]

    def pin(self, pointer: Pointer) -> None:
        self._bends = self._course(self.trail)

    def click(self, pointer: Pointer) -> None:
        if self.variant != "cave":
            self.begin(pointer)
            self.drop([pointer])

    def drop(self, trail: Sequence[Pointer]) -> None:
        if self.variant == "corridor":
            self._dig(
                "Dig a corridor", lambda old: editing.add_corridor(old, self._course(trail), int(self.width))
            )
        elif self.variant == "fill":
            self._dig("Fill in", lambda old: editing.remove_floor(self._floored(old), self._outline(trail)))
        else:
            self._dig(f"Dig a {self.variant}", lambda old: editing.add_floor(old, self._outline(trail)))

    def paint(self, overlay: Overlay) -> None:
        if self.terrain.floors:
            overlay.guides(self.terrain.size)
        colour = theme.DANGER if self.variant == "fill" else theme.ACCENT
        if not self.trail:
            if self.pointer and self.variant != "cave":
                overlay.shape(squares_box(self.pointer, self.pointer), colour)
        elif self.variant == "corridor":
            overlay.stroke(self._course(self.trail), int(self.width), square=True)
            overlay.line(self._course(self.trail), colour, 1.5, dashed=True)
        elif self.variant == "cave":
            overlay.shape([each.at for each in self.trail], colour)
        else:
            overlay.shape(outline := self._outline(self.trail), colour)
            (left, top), _, (right, bottom), _ = outline
            overlay.tag(
                ((left + right) / 2, top), f"{self.length(right - left)} × {self.length(bottom - top)}"
            )

    def _dig(self, what: str, change: Callable[[Terrain], Terrain]) -> None:
        """On art that came with its walls, a first floor would turn all the rest into rock."""
        terrain = self.terrain
        traced = terrain.picture is not None and bool(terrain.walls.segments) and not terrain.floors
        self.edit(what, lambda old: replace(change(old), floors=()) if traced else change(old))

    def _floored(self, terrain: Terrain) -> Terrain:
        """A map with no floors is all floor, so there is something to fill in."""
        return (
            terrain if terrain.floors else replace(terrain, floors=(editing.rectangle((0, 0), terrain.size),))
        )

    def _outline(self, trail: Sequence[Pointer]) -> Polygon:
        return (
            smoothed(trail, _CAVE_ROUGHNESS) if self.variant == "cave" else squares_box(trail[0], trail[-1])
        )

    def _on_course(self, pointer: Pointer) -> Point:
        """A corridor of even width runs along the lines, so that it fills whole squares."""
        return middle(pointer) if int(self.width) % 2 else corner(pointer)

    def _course(self, trail: Sequence[Pointer]) -> list[Point]:
        """Square to the grid, with its one turn on the side that the hand went."""
        start, end = self._bends[-1], self._on_course(trail[-1])
        if trail[-1].alt:
            return [*self._bends, end]
        turns = (end[0], start[1]), (start[0], end[1])
        turn = min(turns, key=lambda point: min(distance(point, each.at) for each in trail))
        return [*self._bends, turn, end]
