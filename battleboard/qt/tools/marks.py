"""Defines the Marks tool, which adds freehand lines, difficult ground, stairs and pillars."""

from collections.abc import Sequence
from functools import partial
from math import cos, sin, tau

from msgspec.structs import replace
from PySide6.QtCore import QObject

from battleboard.qt import theme
from battleboard.qt.controller import RulesController
from battleboard.qt.painting.overlay import ToolOverlay
from battleboard.qt.tools.controls import ColourControl, ToolControl, ToolVariant, VariantControl
from battleboard.qt.tools.snapping import half_square, middle, smoothed, squares_crossed
from battleboard.qt.tools.tool import PointerState, Tool
from battleboard.space import terrain_editing
from battleboard.space.grid import distance
from battleboard.space.map_pieces import Pillar
from battleboard.space.terrain import FeatureKind, FloorFeature, FreehandLine, Terrain

INKS = {
    "Red": "#d9534f",
    "Gold": "#e8b84a",
    "Green": "#5fae5b",
    "Blue": "#4f8fd9",
    "White": "#f4efe6",
    "Black": "#1b1714",
}
_FEATURES = (
    ToolVariant("stairs-down", "Stairs down", "stairs-down"),
    ToolVariant("stairs-up", "Stairs up", "stairs-up"),
    ToolVariant("water", "Water", "waves"),
    ToolVariant("rubble", "Rubble", "dots-hexagon"),
    ToolVariant("treasure", "Treasure", "treasure-chest"),
    ToolVariant("trap", "Trap", "alert-octagram"),
)
_SPREADING = ("water", "rubble")
_HINTS = {
    "draw": "Draw on the map. The players see it too.",
    "difficult": "Paint difficult ground, which costs double. Start on some to rub it out.",
    "feature": "Click a square. Drag to turn stairs, or to spread water and rubble.",
    "pillar": "Click to put up a pillar, or drag out a larger one.",
}
_PILLAR_RADIUS, _PILLAR_SIDES = 0.35, 12


class MarksTool(Tool):
    key = "marks"
    title = "Marks"
    icon = "draw"
    shortcut = "K"
    help = "Draw freehand, and add difficult ground, stairs and pillars"
    variants = (
        ToolVariant("draw", "Draw", "pencil"),
        ToolVariant("difficult", "Difficult", "texture-box"),
        ToolVariant("feature", "Features", "stairs"),
        ToolVariant("pillar", "Pillar", "pillar"),
    )

    def __init__(self, controller: RulesController, parent: QObject) -> None:
        super().__init__(controller, parent)
        self.ink = INKS["Red"]
        self.feature: FeatureKind = "stairs-down"

    def controls(self) -> list[ToolControl]:
        controls = super().controls()
        if self.variant == "draw":
            controls.append(ColourControl(INKS, self.ink, self.setter("ink")))
        elif self.variant == "feature":
            controls.append(VariantControl(_FEATURES, self.feature, self.setter("feature")))
        return controls

    def hint(self) -> str:
        return _HINTS[self.variant]

    def click(self, pointer: PointerState) -> None:
        if self.variant != "draw":
            self.drop([pointer])

    def drop(self, trail: Sequence[PointerState]) -> None:
        if self.variant == "draw":
            self.edit(
                "Draw a mark",
                lambda old: terrain_editing.add(old, FreehandLine(smoothed(trail, 0.01), self.ink)),
            )
        elif self.variant == "difficult":
            rough = trail[0].square not in self.terrain.difficult
            what = "Add difficult ground" if rough else "Clear difficult ground"
            self.edit(what, lambda old: terrain_editing.paint_difficult(old, squares_crossed(trail), rough))
        elif not self.on_map(trail[0]):
            return
        elif self.variant == "pillar":
            self.edit("Add a pillar", lambda old: terrain_editing.add(old, self._pillar(trail)))
        else:
            self.edit(f"Add {self.feature.replace('-', ' ')}", partial(self._with_features, trail))

    def paint(self, overlay: ToolOverlay) -> None:
        trail = self.trail or ([self.pointer] if self.pointer else [])
        if not trail:
            return
        if self.variant == "draw":
            overlay.line([each.at for each in trail], self.ink, 3)
        elif self.variant == "pillar":
            overlay.shape(self._pillar(trail).outline)
        elif self.variant == "difficult" or self.feature in _SPREADING:
            overlay.squares(squares_crossed(trail), theme.ACCENT, 0.25)
        else:
            overlay.squares(frozenset([trail[0].square]), theme.ACCENT, 0.25)
            overlay.line([middle(trail[0]), trail[-1].at] if self.trail else [], dashed=True)

    def _pillar(self, trail: Sequence[PointerState]) -> Pillar:
        x, y = half_square(self.terrain, trail[0])
        radius = max(_PILLAR_RADIUS, distance((x, y), trail[-1].at) if len(trail) > 1 else 0)
        turns = [tau * side / _PILLAR_SIDES for side in range(_PILLAR_SIDES)]
        return Pillar(
            tuple((round(x + radius * cos(turn), 3), round(y + radius * sin(turn), 3)) for turn in turns)
        )

    def _with_features(self, trail: Sequence[PointerState], terrain: Terrain) -> Terrain:
        """Return the terrain with the dragged features added, replacing any that were on the same squares."""
        across, down = (trail[-1].at[axis] - trail[0].at[axis] for axis in (0, 1))
        facing = (1 if across > 0 else -1, 0) if abs(across) > abs(down) else (0, 1 if down >= 0 else -1)
        squares = squares_crossed(trail) if self.feature in _SPREADING else {trail[0].square}
        kept = [each for each in terrain.features if each.at not in squares]
        added = [
            FloorFeature(self.feature, at, facing, self.feature == "trap")
            for at in sorted(squares)
            if terrain.holds(at)
        ]
        return replace(terrain, features=(*kept, *added))
