"""Defines the Dig tool, which digs rooms, corridors and caves out of a blank grid, with their walls."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from PySide6.QtCore import QObject

from battleboard.qt import theme
from battleboard.qt.controller import RulesController
from battleboard.qt.key_names import native_keys
from battleboard.qt.painting.overlay import ToolOverlay
from battleboard.qt.tools.controls import ToolControl, ToolVariant, VariantControl
from battleboard.qt.tools.snapping import corner, middle, smoothed, squares_box
from battleboard.qt.tools.tool import PointerState, Tool
from battleboard.space import terrain_editing
from battleboard.space.grid import Point, Polygon, distance
from battleboard.space.terrain import Terrain

_HINTS = {
    "room": "Drag over the squares of a room. Rooms that touch become one.",
    "corridor": native_keys("Drag along a corridor. C adds a corner; Alt runs it at any angle."),
    "cave": "Draw round the edge of a cave.",
    "fill": "Drag over floor to turn it back into rock.",
}
_WIDTHS = tuple(ToolVariant(str(width), f"{width} wide") for width in (1, 2, 3))
_CAVE_ROUGHNESS = 0.06


class DigTool(Tool):
    key = "dig"
    title = "Dig"
    icon = "floor-plan"
    shortcut = "R"
    shows_walls = True
    help = "Dig out rooms, corridors and caves, with their walls"
    variants = (
        ToolVariant("room", "Room", "square-outline"),
        ToolVariant("corridor", "Corridor", "road-variant"),
        ToolVariant("cave", "Cave", "lasso"),
        ToolVariant("fill", "Fill in", "format-color-fill"),
    )

    def __init__(self, controller: RulesController, parent: QObject) -> None:
        super().__init__(controller, parent)
        self.width = "1"
        self._bends: list[Point] = []

    def controls(self) -> list[ToolControl]:
        widths = (
            [VariantControl(_WIDTHS, self.width, self.setter("width"))] if self.variant == "corridor" else []
        )
        return [*super().controls(), *widths]

    def hint(self) -> str:
        return _HINTS[self.variant]

    def begin(self, start: PointerState) -> None:
        self._bends = [self._on_course(start)]

    def add_waypoint(self, pointer: PointerState) -> None:
        self._bends = self._course(self.trail)

    def click(self, pointer: PointerState) -> None:
        if self.variant != "cave":
            self.begin(pointer)
            self.drop([pointer])

    def drop(self, trail: Sequence[PointerState]) -> None:
        if self.variant == "corridor":
            self._dig(
                "Dig a corridor",
                lambda old: terrain_editing.add_corridor(old, self._course(trail), int(self.width)),
            )
        elif self.variant == "fill":
            self._dig(
                "Fill in", lambda old: terrain_editing.remove_floor(self._floored(old), self._outline(trail))
            )
        else:
            self._dig(
                f"Dig a {self.variant}", lambda old: terrain_editing.add_floor(old, self._outline(trail))
            )

    def paint(self, overlay: ToolOverlay) -> None:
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
        """Apply a change. A picture with its own walls gets no floor, because a first floor would turn the
        rest into rock.
        """
        terrain = self.terrain
        traced = terrain.picture is not None and bool(terrain.walls.segments) and not terrain.floors
        self.edit(what, lambda old: replace(change(old), floors=()) if traced else change(old))

    def _floored(self, terrain: Terrain) -> Terrain:
        """Give a map with no floors one floor that covers it, so that there is something to fill in."""
        return (
            terrain
            if terrain.floors
            else replace(terrain, floors=(terrain_editing.rectangle((0, 0), terrain.size),))
        )

    def _outline(self, trail: Sequence[PointerState]) -> Polygon:
        return (
            smoothed(trail, _CAVE_ROUGHNESS) if self.variant == "cave" else squares_box(trail[0], trail[-1])
        )

    def _on_course(self, pointer: PointerState) -> Point:
        """Snap a corridor's point. One of even width follows the grid lines, so that it fills whole
        squares.
        """
        return middle(pointer) if int(self.width) % 2 else corner(pointer)

    def _course(self, trail: Sequence[PointerState]) -> list[Point]:
        """Return the corridor's points along the grid, with its one turn on the side that the pointer
        passed.
        """
        start, end = self._bends[-1], self._on_course(trail[-1])
        if trail[-1].alt:
            return [*self._bends, end]
        turns = (end[0], start[1]), (start[0], end[1])
        turn = min(turns, key=lambda point: min(distance(point, each.at) for each in trail))
        return [*self._bends, turn, end]
