"""Defines the Lights tool, which places fixed lights and magical darkness (C5)."""

from collections.abc import Sequence

from PySide6.QtCore import QObject

from battleboard.qt.controller import RulesController
from battleboard.qt.painting.overlay import ToolOverlay
from battleboard.qt.tools.controls import ColourControl, ToolControl, ToolVariant
from battleboard.qt.tools.piece_highlights import GLOOM, paint_glooms, paint_piece
from battleboard.qt.tools.snapping import half_square
from battleboard.qt.tools.tool import PointerState, Tool
from battleboard.space import terrain_editing
from battleboard.space.grid import distance
from battleboard.space.terrain import TORCHLIGHT, Light, MagicalDarkness

LIGHT_COLOURS = {
    "Torchlight": TORCHLIGHT,
    "Daylight": "#fff4dc",
    "Embers": "#ff6a45",
    "Sickly green": "#8fe388",
    "Moonlight": "#8fb8ff",
    "Violet": "#c58bff",
}


class LightsTool(Tool):
    key = "lights"
    title = "Lights"
    icon = "lightbulb-on-outline"
    shortcut = "L"
    shows_walls = True
    help = "Click to put down a light or magical darkness, or drag out its radius"
    variants = (
        ToolVariant("light", "Light", "torch"),
        ToolVariant("gloom", "Magical darkness", "weather-night"),
    )

    def __init__(self, controller: RulesController, parent: QObject) -> None:
        super().__init__(controller, parent)
        self.radius = 4.0
        self.colour = TORCHLIGHT

    def controls(self) -> list[ToolControl]:
        colours = (
            [ColourControl(LIGHT_COLOURS, self.colour, self.setter("colour"))]
            if self.variant == "light"
            else []
        )
        return [
            *super().controls(),
            self.length_entry("Radius", self.radius, self.setter("radius")),
            *colours,
        ]

    def hint(self) -> str:
        unlit = self.variant == "light" and not self.terrain.darkness
        return super().hint() + (" Lights matter once Darkness is on (D)." if unlit else "")

    def click(self, pointer: PointerState) -> None:
        self.drop([pointer])

    def drop(self, trail: Sequence[PointerState]) -> None:
        if self.on_map(trail[0]):
            what = "Add a light" if self.variant == "light" else "Add magical darkness"
            self.edit(what, lambda old: terrain_editing.add(old, self._source(trail)))

    def paint(self, overlay: ToolOverlay) -> None:
        paint_glooms(overlay, self.terrain)
        if self.pointer:
            source = self._source(self.trail or [self.pointer])
            paint_piece(overlay, source, source.colour if isinstance(source, Light) else GLOOM)
            if self.trail:
                overlay.tag(self.pointer.at, self.length(source.radius))

    def _source(self, trail: Sequence[PointerState]) -> Light | MagicalDarkness:
        at = half_square(self.terrain, trail[0])
        dragged = distance(at, trail[-1].at)
        radius = self.radius if dragged < 0.75 else round(dragged, 1 if trail[-1].alt else 0)
        return Light(at, radius, self.colour) if self.variant == "light" else MagicalDarkness(at, radius)
