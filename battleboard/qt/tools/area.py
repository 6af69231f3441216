"""A circle, cone or line laid on the board, which selects whoever it catches."""

from collections.abc import Sequence
from typing import Literal

from PySide6.QtCore import QObject

from battleboard.qt import theme
from battleboard.qt.controller import RulesController
from battleboard.qt.painting.overlay import Overlay
from battleboard.qt.tools.controls import Variant
from battleboard.qt.tools.on_show import OnShow
from battleboard.qt.tools.prospects import covered, paint_area
from battleboard.qt.tools.snapping import half_square
from battleboard.qt.tools.tool import Pointer, Tool
from battleboard.space.areas import Area
from battleboard.space.grid import distance

_LARGEST = 40
"""Squares. Beyond this the template could not keep up with the hand."""


class AreaTool(Tool):
    key = "area"
    title = "Area"
    icon = "shape-circle-plus"
    shortcut = "T"
    help = "Drag from where a circle, cone or line starts. Those whom it catches are selected"
    variants = (
        Variant("circle", "Circle", "circle-outline"),
        Variant("cone", "Cone", "cone"),
        Variant("line", "Line", "vector-line"),
    )
    variant: Literal["circle", "cone", "line"]

    def __init__(self, controller: RulesController, parent: QObject) -> None:
        super().__init__(controller, parent)
        self._area: Area | None = None
        self._caught: list[int] = []
        self._end = (0.0, 0.0)

    def drag(self, pointer: Pointer) -> None:
        start = self.trail[0]
        source = OnShow(self.controller).creature_at(start.square)
        origin = source.centre if source else half_square(self.terrain, start)
        dragged = min(distance(origin, pointer.at), _LARGEST)
        size = round(dragged, 1) if pointer.alt else max(1, round(dragged))
        area = Area(self.variant, origin, size, origin if self.variant == "circle" else pointer.at)
        squares, self._end = covered(self.terrain, area), pointer.at
        spared = source.id if source and area.shape != "circle" else None
        everyone = [
            each for each in self.position.creatures.values() if each.id != spared and not each.has("dead")
        ]
        self._area, self._caught = (
            area,
            [each.id for each in everyone if not squares.isdisjoint(each.squares)],
        )

    def drop(self, trail: Sequence[Pointer]) -> None:
        self.controller.focus.select(self._caught)

    def click(self, pointer: Pointer) -> None:
        self.cancel()

    def cancel(self) -> bool:
        had, self._area, self._caught = self._area is not None, None, []
        return had

    def paint(self, overlay: Overlay) -> None:
        if (area := self._area) is None:
            return
        shown = OnShow(self.controller)
        paint_area(overlay, self.position, area, shown, theme.ACCENT)
        for who, token in shown.tokens().items():
            if self.trail and who in self._caught:
                overlay.brackets(token.at, token.size)
        overlay.dot(area.origin)
        size = self.length(area.size) + (" radius" if area.shape == "circle" else "")
        overlay.tag(self._end, f"{size} · {len(self._caught)} caught")
