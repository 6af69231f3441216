"""Defines the Walls tool, which draws walls by dragging or by clicking from corner to corner."""

from collections.abc import Sequence

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeyEvent

from battleboard.qt import theme
from battleboard.qt.controller import RulesController
from battleboard.qt.key_names import native_keys
from battleboard.qt.painting.overlay import ToolOverlay
from battleboard.qt.tools.controls import ToolVariant
from battleboard.qt.tools.snapping import smoothed, wall_point
from battleboard.qt.tools.tool import PointerState, Tool
from battleboard.qt.widgets.keys import ENTER_KEYS
from battleboard.space import terrain_editing
from battleboard.space.grid import Point, distance

_HINTS = {
    "line": native_keys(
        "Drag a wall, or click from corner to corner and end with Enter. Alt goes free of the grid."
    ),
    "box": native_keys("Drag out four walls. Alt goes free of the grid."),
    "curve": "Draw along a wall. Its ends join those nearby.",
}
_ROUGHNESS = 0.08


class WallsTool(Tool):
    key = "walls"
    title = "Walls"
    icon = "wall"
    shortcut = "X"
    shows_walls = True
    help = "Draw walls, which stop sight and movement"
    variants = (
        ToolVariant("line", "Straight", "vector-polyline"),
        ToolVariant("box", "Box", "vector-square"),
        ToolVariant("curve", "Freehand", "gesture"),
    )

    def __init__(self, controller: RulesController, parent: QObject) -> None:
        super().__init__(controller, parent)
        self._anchor: Point | None = None
        """This is the last corner clicked, from which the next wall starts."""

    def hint(self) -> str:
        return _HINTS[self.variant]

    def click(self, pointer: PointerState) -> None:
        if self.variant != "line":
            return
        anchor, point = self._anchor, wall_point(self.terrain, pointer)
        self._anchor = None if point == anchor else point
        if anchor is not None:
            self._build([anchor, point])

    def double_click(self, pointer: PointerState) -> None:
        self.cancel()

    def begin(self, start: PointerState) -> None:
        self.cancel()

    def drop(self, trail: Sequence[PointerState]) -> None:
        self._build(self._run(trail))

    def press_key(self, event: QKeyEvent) -> bool:
        return event.key() in ENTER_KEYS and self.cancel()

    def cancel(self) -> bool:
        had, self._anchor = self._anchor is not None, None
        return had

    def paint(self, overlay: ToolOverlay) -> None:
        if self.pointer is None:
            return
        point = wall_point(self.terrain, self.pointer)
        run = self._run(self.trail) if self.trail else [self._anchor or point, point]
        overlay.line(run, theme.ACCENT, 4)
        overlay.dot(point, theme.TEXT)
        if len(run) == 2 and run[0] != point:
            overlay.tag((point[0], point[1] - 0.2), self.length(distance(*run)))

    def _run(self, trail: Sequence[PointerState]) -> Sequence[Point]:
        start, end = wall_point(self.terrain, trail[0]), wall_point(self.terrain, trail[-1])
        if self.variant == "curve":
            return [start, *smoothed(trail, _ROUGHNESS)[1:-1], end]
        if self.variant == "box" and start[0] != end[0] and start[1] != end[1]:
            corners = terrain_editing.rectangle(start, end)
            return [*corners, corners[0]]
        return [start, end]

    def _build(self, points: Sequence[Point]) -> None:
        self.edit("Draw a wall", lambda old: terrain_editing.add_wall(old, points))
