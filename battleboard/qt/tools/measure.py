"""Defines the Measure tool, which counts squares as a walk over open ground would (C4)."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QObject

from battleboard.qt.controller import RulesController
from battleboard.qt.key_names import native_keys
from battleboard.qt.painting.overlay import ToolOverlay
from battleboard.qt.tools.controls import ToolControl, ToolVariant
from battleboard.qt.tools.previews import distance_text
from battleboard.qt.tools.snapping import middle
from battleboard.qt.tools.tool import PointerState, Tool
from battleboard.space.grid import Point, distance, square_at, steps
from battleboard.views.plan_view import RulerView


class MeasureTool(Tool):
    key = "measure"
    title = "Measure"
    icon = "ruler"
    shortcut = "M"
    in_play = True
    help = native_keys("Drag to measure. C adds a corner, and Alt measures from any point")
    for_players = True
    changes_battle = False
    variants = (
        ToolVariant("private", "Only you", "eye-off"),
        ToolVariant("shared", "Show the players", "eye"),
    )

    def __init__(self, controller: RulesController, parent: QObject) -> None:
        super().__init__(controller, parent)
        self._points: list[Point] = []
        self._free = False

    def activate(self) -> None:
        """Start unshared each time, as the next thing measured may be a monster's plan."""
        self.variant = "private"

    def controls(self) -> list[ToolControl]:
        return [] if self.controller.policy.hides_secrets else super().controls()

    def begin(self, start: PointerState) -> None:
        self._points = [middle(start)] * 2

    def drag(self, pointer: PointerState) -> None:
        self._points[-1], self._free = middle(pointer), pointer.alt

    def add_waypoint(self, pointer: PointerState) -> None:
        self._points.append(self._points[-1])

    def click(self, pointer: PointerState) -> None:
        self.cancel()

    def cancel(self) -> bool:
        had, self._points = bool(self._points), []
        return had

    def reading(self) -> tuple[str, str]:
        """Return the distance by the rules, and the straight-line distance if that differs."""
        taped = self.length(length := sum(distance(a, b) for a, b in pairwise(self._points)))
        if self._free:
            return f"{taped} · {length:.1f} squares", ""
        squares = self._counted(self._points)
        aside = "" if taped == self.length(squares) else f"{taped} by the tape"
        return distance_text(self.map_state, squares), aside

    def hint(self) -> str:
        return ", ".join(filter(None, self.reading())) if self._points else super().hint()

    def paint(self, overlay: ToolOverlay) -> None:
        if self._points:
            overlay.ruler(self._points, *self.reading())

    def shared_plan(self) -> RulerView | None:
        shared = self._points and self.variant == "shared"
        return RulerView(tuple(self._points), self.reading()[0]) if shared else None

    def _counted(self, points: Sequence[Point]) -> int:
        legs = [(abs(a[0] - b[0]), abs(a[1] - b[1])) for a, b in pairwise(map(square_at, points))]
        # The legs are summed first, so that alternating diagonals keep their count round a bend.
        return steps(sum(map(max, legs)), sum(map(min, legs)), self.map_state.alternating)
