"""Defines the Area tool, which draws a circle, cone or line and selects the creatures inside it."""

from collections.abc import Sequence
from typing import Literal

from PySide6.QtCore import QObject

from battleboard.qt import theme
from battleboard.qt.controller import RulesController
from battleboard.qt.painting.overlay import ToolOverlay
from battleboard.qt.tools.controls import ToolVariant
from battleboard.qt.tools.hit_testing import HitTester
from battleboard.qt.tools.previews import covered, paint_area
from battleboard.qt.tools.snapping import half_square
from battleboard.qt.tools.tool import PointerState, Tool
from battleboard.space.areas import AreaOfEffect
from battleboard.space.grid import distance

_LARGEST = 40
"""An area is at most this many squares, because a larger one could not keep up with the pointer."""


class AreaTool(Tool):
    key = "area"
    title = "Area"
    icon = "shape-circle-plus"
    shortcut = "T"
    in_play = True
    help = "Drag from where a circle, cone or line starts. Those whom it catches are selected"
    variants = (
        ToolVariant("circle", "Circle", "circle-outline"),
        ToolVariant("cone", "Cone", "cone"),
        ToolVariant("line", "Line", "vector-line"),
    )
    variant: Literal["circle", "cone", "line"]

    def __init__(self, controller: RulesController, parent: QObject) -> None:
        super().__init__(controller, parent)
        self._area: AreaOfEffect | None = None
        self._caught: list[int] = []
        self._end = (0.0, 0.0)

    def drag(self, pointer: PointerState) -> None:
        start = self.trail[0]
        source = HitTester(self.controller).creature_at(start.square)
        origin = source.centre if source else half_square(self.terrain, start)
        dragged = min(distance(origin, pointer.at), _LARGEST)
        size = round(dragged, 1) if pointer.alt else max(1, round(dragged))
        area = AreaOfEffect(self.variant, origin, size, origin if self.variant == "circle" else pointer.at)
        squares, self._end = covered(self.terrain, area), pointer.at
        spared = source.id if source and area.shape != "circle" else None
        everyone = [
            each for each in self.map_state.creatures.values() if each.id != spared and not each.has("dead")
        ]
        self._area, self._caught = (
            area,
            [each.id for each in everyone if not squares.isdisjoint(each.squares)],
        )

    def drop(self, trail: Sequence[PointerState]) -> None:
        self.controller.ui_state.select(self._caught)

    def click(self, pointer: PointerState) -> None:
        self.cancel()

    def cancel(self) -> bool:
        had, self._area, self._caught = self._area is not None, None, []
        return had

    def paint(self, overlay: ToolOverlay) -> None:
        if (area := self._area) is None:
            return
        shown = HitTester(self.controller)
        paint_area(overlay, self.map_state, area, shown, theme.ACCENT)
        for who, token in shown.tokens().items():
            if self.trail and who in self._caught:
                overlay.brackets(token.at, token.size)
        overlay.dot(area.origin)
        size = self.length(area.size) + (" radius" if area.shape == "circle" else "")
        overlay.tag(self._end, f"{size} · {len(self._caught)} caught")
