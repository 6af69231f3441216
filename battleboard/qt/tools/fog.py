"""Defines the Fog tool, which paints fog on or off by hand, for maps that have no walls to block sight."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject

from battleboard.core.commands.maps import PaintFog
from battleboard.qt import theme
from battleboard.qt.controller import RulesController
from battleboard.qt.painting.overlay import REACH, ToolOverlay
from battleboard.qt.tools.controls import ButtonControl, ToolControl, ToolVariant, VariantControl
from battleboard.qt.tools.snapping import smoothed, squares_box
from battleboard.qt.tools.tool import PointerState, Tool
from battleboard.space.grid import Polygon
from battleboard.space.terrain_editing import rectangle
from battleboard.space.wall_editing import polygons_without_holes

_SHAPES = (ToolVariant("box", "Box", "vector-square"), ToolVariant("brush", "Brush", "brush"))


class FogTool(Tool):
    key = "fog"
    title = "Fog"
    icon = "weather-fog"
    shortcut = "F"
    in_play = True
    help = "Drag to hide part of the map from the players, or to show it. Shift does the opposite"
    variants = (ToolVariant("cover", "Cover", "eye-off"), ToolVariant("clear", "Clear", "eye"))

    def __init__(self, controller: RulesController, parent: QObject) -> None:
        super().__init__(controller, parent)
        self.shape = "box"
        self.width = 2.0

    def controls(self) -> list[ToolControl]:
        controls = [*super().controls(), VariantControl(_SHAPES, self.shape, self.setter("shape"))]
        if self.shape == "brush":
            controls.append(self.length_entry("Width", self.width, self.setter("width")))
        return [
            *controls,
            ButtonControl("Cover all", "square", partial(self._everywhere, True)),
            ButtonControl("Clear all", "square-outline", partial(self._everywhere, False)),
        ]

    def click(self, pointer: PointerState) -> None:
        self.drop([pointer])

    def drop(self, trail: Sequence[PointerState]) -> None:
        polygons = self._stroke(trail) if self.shape == "brush" else (squares_box(trail[0], trail[-1]),)
        self.submit(PaintFog(polygons, self._covers(trail[-1])))

    def paint(self, overlay: ToolOverlay) -> None:
        if (pointer := self.pointer) is None:
            return
        colour = REACH if self._covers(pointer) else theme.ACCENT
        if self.shape == "box":
            overlay.shape(squares_box((self.trail or [pointer])[0], pointer), colour, 0.3)
        else:
            overlay.stroke([each.at for each in self.trail], self.width, colour)
            overlay.circle(pointer.at, self.width / 2, colour, 1.5)

    def _covers(self, pointer: PointerState) -> bool:
        return (self.variant == "cover") != pointer.shift

    def _stroke(self, trail: Sequence[PointerState]) -> tuple[Polygon, ...]:
        import shapely

        path = shapely.LineString([trail[0].at, *smoothed(trail, 0.05)])
        return tuple(polygons_without_holes(path.buffer(self.width / 2, quad_segs=6)))

    def _everywhere(self, covered: bool) -> None:
        self.submit(PaintFog((rectangle((0, 0), self.terrain.size),), covered))
