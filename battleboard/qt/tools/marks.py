"""What is drawn on the floor: freehand lines, notes, difficult ground, stairs and pillars."""

from collections.abc import Sequence
from functools import partial
from math import cos, sin, tau

from msgspec.structs import replace
from PySide6.QtCore import QObject

from battleboard.qt import theme
from battleboard.qt.controller import RulesController
from battleboard.qt.painting.overlay import Overlay
from battleboard.qt.tools.controls import Control, Entry, Swatches, Variant, Variants
from battleboard.qt.tools.on_show import OnShow
from battleboard.qt.tools.piece_marks import paint_piece
from battleboard.qt.tools.snapping import brushed, half_square, middle, smoothed
from battleboard.qt.tools.tool import Pointer, Tool
from battleboard.space import editing
from battleboard.space.grid import distance
from battleboard.space.pieces import Pillar
from battleboard.space.terrain import Feature, FeatureKind, Mark, Note, Terrain

INKS = {
    "Red": "#d9534f",
    "Gold": "#e8b84a",
    "Green": "#5fae5b",
    "Blue": "#4f8fd9",
    "White": "#f4efe6",
    "Black": "#1b1714",
}
_FEATURES = (
    Variant("stairs-down", "Stairs down", "stairs-down"),
    Variant("stairs-up", "Stairs up", "stairs-up"),
    Variant("water", "Water", "waves"),
    Variant("rubble", "Rubble", "dots-hexagon"),
    Variant("treasure", "Treasure", "treasure-chest"),
    Variant("trap", "Trap", "alert-octagram"),
)
_SPREADING = ("water", "rubble")
_HINTS = {
    "draw": "Draw on the map. The players see it too.",
    "note": "Click where a note belongs, or on one to change it. Only you see notes.",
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
    help = "Draw freehand, and add notes, difficult ground, stairs and pillars"
    variants = (
        Variant("draw", "Draw", "pencil"),
        Variant("note", "Note", "note-text-outline"),
        Variant("difficult", "Difficult", "texture-box"),
        Variant("feature", "Features", "stairs"),
        Variant("pillar", "Pillar", "pillar"),
    )

    def __init__(self, controller: RulesController, parent: QObject) -> None:
        super().__init__(controller, parent)
        self.ink = INKS["Red"]
        self.feature: FeatureKind = "stairs-down"
        self._note: Note | None = None
        """The one whose text is being typed."""

    def controls(self) -> list[Control]:
        controls = super().controls()
        if self.variant == "draw":
            controls.append(Swatches(INKS, self.ink, self.setter("ink")))
        elif self.variant == "feature":
            controls.append(Variants(_FEATURES, self.feature, self.setter("feature")))
        elif self.variant == "note" and (note := self._note):
            controls.append(Entry("Text", note.text, partial(self._write, note), 28, focused=True))
        return controls

    def hint(self) -> str:
        return (
            "Type the note, then press Enter."
            if self._note and self.variant == "note"
            else _HINTS[self.variant]
        )

    def click(self, pointer: Pointer) -> None:
        if self.variant != "draw":
            self.drop([pointer])

    def drop(self, trail: Sequence[Pointer]) -> None:
        if self.variant == "draw":
            self.edit("Draw a mark", lambda old: editing.add(old, Mark(smoothed(trail, 0.01), self.ink)))
        elif self.variant == "difficult":
            rough = trail[0].square not in self.terrain.difficult
            what = "Add difficult ground" if rough else "Clear difficult ground"
            self.edit(what, lambda old: editing.paint_difficult(old, brushed(trail), rough))
        elif not self.on_map(trail[0]):
            return
        elif self.variant == "pillar":
            self.edit("Add a pillar", lambda old: editing.add(old, self._pillar(trail)))
        elif self.variant == "feature":
            self.edit(f"Add {self.feature.replace('-', ' ')}", partial(self._furnished, trail))
        else:
            self._note = OnShow(self.controller).note_at(trail[0].at) or Note(middle(trail[0]), "")
            self.controls_changed.emit()

    def cancel(self) -> bool:
        if self._note is None:
            return False
        self._note = None
        self.controls_changed.emit()
        return True

    def paint(self, overlay: Overlay) -> None:
        trail = self.trail or ([self.pointer] if self.pointer else [])
        if self.variant == "note":
            if self._note:
                paint_piece(overlay, self._note)
            elif self.pointer:
                overlay.glyph("note-text", middle(self.pointer))
        elif not trail:
            return
        elif self.variant == "draw":
            overlay.line([each.at for each in trail], self.ink, 3)
        elif self.variant == "pillar":
            overlay.shape(self._pillar(trail).outline)
        elif self.variant == "difficult" or self.feature in _SPREADING:
            overlay.squares(brushed(trail), theme.ACCENT, 0.25)
        else:
            overlay.squares(frozenset([trail[0].square]), theme.ACCENT, 0.25)
            overlay.line([middle(trail[0]), trail[-1].at] if self.trail else [], dashed=True)

    def _write(self, note: Note, text: str) -> None:
        """A note left empty is taken away."""

        def written(old: Terrain) -> Terrain:
            without = editing.remove(old, [note])
            return editing.add(without, replace(note, text=text.strip())) if text.strip() else without

        self.cancel()
        self.edit("Write a note on the map", written)

    def _pillar(self, trail: Sequence[Pointer]) -> Pillar:
        x, y = half_square(self.terrain, trail[0])
        radius = max(_PILLAR_RADIUS, distance((x, y), trail[-1].at) if len(trail) > 1 else 0)
        turns = [tau * side / _PILLAR_SIDES for side in range(_PILLAR_SIDES)]
        return Pillar(
            tuple((round(x + radius * cos(turn), 3), round(y + radius * sin(turn), 3)) for turn in turns)
        )

    def _furnished(self, trail: Sequence[Pointer], terrain: Terrain) -> Terrain:
        """Each takes the place of any that was on its square."""
        across, down = (trail[-1].at[axis] - trail[0].at[axis] for axis in (0, 1))
        facing = (1 if across > 0 else -1, 0) if abs(across) > abs(down) else (0, 1 if down >= 0 else -1)
        squares = brushed(trail) if self.feature in _SPREADING else {trail[0].square}
        kept = [each for each in terrain.features if each.at not in squares]
        added = [
            Feature(self.feature, at, facing, self.feature == "trap")
            for at in sorted(squares)
            if terrain.holds(at)
        ]
        return replace(terrain, features=(*kept, *added))
