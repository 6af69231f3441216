"""Defines the Edit tool, which selects, moves, changes and deletes anything on the map except creatures."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeyEvent

from battleboard.qt import theme
from battleboard.qt.controller import RulesController
from battleboard.qt.key_entry import place_of
from battleboard.qt.painting.overlay import ToolOverlay
from battleboard.qt.tools.controls import (
    ButtonControl,
    ColourControl,
    LabelControl,
    ToolControl,
    ToolVariant,
    VariantControl,
)
from battleboard.qt.tools.doors import DOOR_KINDS
from battleboard.qt.tools.lights import LIGHT_COLOURS
from battleboard.qt.tools.marks import INKS
from battleboard.qt.tools.piece_highlights import paint_glooms, paint_piece
from battleboard.qt.tools.snapping import wall_point, whole_or_half
from battleboard.qt.tools.tool import ARROWS, DELETE, PointerState, Tool
from battleboard.space import terrain_editing
from battleboard.space.grid import Point, distance
from battleboard.space.map_pieces import MapPiece, Pillar, Wall, piece_at, pieces_in, points_of, shifted
from battleboard.space.terrain import (
    Door,
    FloorFeature,
    FreehandLine,
    Light,
    MagicalDarkness,
    MapNote,
    Terrain,
)

_SECRECY = (ToolVariant("shown", "Shown", "eye"), ToolVariant("secret", "Secret", "eye-off"))
_MOST_DRAWN = 1500


def name_of(pieces: Sequence[MapPiece]) -> str:
    if len(pieces) != 1:
        return f"{len(pieces):,} pieces"
    if isinstance(piece := pieces[0], FloorFeature):
        return f"the {piece.kind.replace('-', ' ')}"
    if isinstance(piece, MapNote):
        return "the note"
    return (
        "the magical darkness"
        if isinstance(piece, MagicalDarkness)
        else f"the {type(piece).__name__.lower()}"
    )


class EditMapTool(Tool):
    key = "edit"
    title = "Edit"
    icon = "vector-selection"
    shortcut = "E"
    shows_walls = True
    help = "Click or drag a box to pick walls, doors, lights and marks. Drag to move them; Del deletes"

    def __init__(self, controller: RulesController, parent: QObject) -> None:
        super().__init__(controller, parent)
        self.picked: list[MapPiece] = []
        self._moving = False
        self._fixed_end: Point | None = None
        """This is the end of a wall or door that stays still while its other end is dragged."""

    def pick(self, pieces: Sequence[MapPiece]) -> None:
        """Select the current versions of these pieces, dropping any that are no longer on the map."""
        there = _pieces(self.terrain) if pieces else {}
        self.picked = list(dict.fromkeys(there[key] for key in map(_identity, pieces) if key in there))
        self.controls_changed.emit()

    def click(self, pointer: PointerState) -> None:
        piece = self._under(pointer)
        kept = self.picked if pointer.shift or pointer.control else []
        self.pick([each for each in kept if each != piece] + ([piece] if piece and piece not in kept else []))

    def begin(self, start: PointerState) -> None:
        piece, self._fixed_end = self._under(start), None
        if len(self.picked) == 1 and isinstance(self.picked[0], Wall | Door):
            near, far = sorted(points_of(self.picked[0]), key=partial(distance, start.at))
            if distance(near, start.at) <= start.near:
                self._fixed_end = far
                return
        self._moving = piece is not None and not (start.shift or start.control)
        if piece and self._moving and piece not in self.picked:
            self.pick([piece])

    def drop(self, trail: Sequence[PointerState]) -> None:
        if self._fixed_end is not None:
            if (stretched := self._stretched(trail[-1])) is not None:
                self._exchange("Move the end of", [stretched])
        elif self._moving:
            self._move(_drag_offset(trail))
        else:
            kept = self.picked if trail[-1].shift or trail[-1].control else []
            self.pick([*kept, *pieces_in(self.terrain, trail[0].at, trail[-1].at)])

    def press_key(self, event: QKeyEvent) -> bool:
        if self.picked and event.key() in DELETE:
            self._delete()
        elif self.picked and event.key() in ARROWS:
            self._move(ARROWS[event.key()])
        else:
            return False
        return True

    def cancel(self) -> bool:
        had, self.picked = bool(self.picked), []
        if had:
            self.controls_changed.emit()
        return had

    def battle_changed(self) -> None:
        if self.picked:
            self.pick(self.picked)

    def cursor(self) -> Qt.CursorShape:
        return Qt.CursorShape.ArrowCursor

    def controls(self) -> list[ToolControl]:
        if not self.picked:
            return []
        name = name_of(self.picked).removeprefix("the ").capitalize()
        alike = self._settings(self.picked[0]) if len(set(map(type, self.picked))) == 1 else []
        return [LabelControl(name, "accent"), *alike, ButtonControl("Delete", "delete-outline", self._delete)]

    def paint(self, overlay: ToolOverlay) -> None:
        paint_glooms(overlay, self.terrain)
        drawn = self.picked[:_MOST_DRAWN]
        if not self.trail:
            if self.pointer and (piece := self._under(self.pointer)) and piece not in drawn:
                paint_piece(overlay, piece, theme.TEXT)
        elif self._fixed_end is not None:
            drawn = [self._stretched(self.trail[-1]) or drawn[0]]
        elif self._moving:
            drawn = [shifted(piece, _drag_offset(self.trail)) for piece in drawn]
        else:
            overlay.box(self.trail[0].at, self.trail[-1].at, theme.TEXT, 0.08)
        for piece in drawn:
            paint_piece(overlay, piece)
        if len(drawn) == 1 and isinstance(drawn[0], Wall | Door):
            for end in points_of(drawn[0]):
                overlay.dot(end, theme.TEXT)

    def _settings(self, piece: MapPiece) -> list[ToolControl]:
        def change(field: str) -> partial[None]:
            return partial(self._change, field)

        match piece:
            case Door():
                return [VariantControl(tuple(DOOR_KINDS.values()), piece.kind, change("kind"))]
            case Light():
                radius = self.length_entry("Radius", piece.radius, change("radius"))
                return [radius, ColourControl(LIGHT_COLOURS, piece.colour, change("colour"))]
            case MagicalDarkness():
                return [self.length_entry("Radius", piece.radius, change("radius"))]
            case FreehandLine():
                return [ColourControl(INKS, piece.colour, change("colour"))]
            case MapNote() if len(self.picked) == 1:
                entry = place_of(self.map_state, piece)
                show = partial(self.controller.ui_state.open_key_entry, entry, edit=True)
                return [ButtonControl("Open in the key", "pencil", show)]
            case FloorFeature():
                turned = -piece.facing[1], piece.facing[0]
                chosen = "secret" if piece.secret else "shown"
                return [
                    VariantControl(_SECRECY, chosen, lambda key: self._change("secret", key == "secret")),
                    ButtonControl("Turn", "rotate-right", partial(self._change, "facing", turned)),
                ]
        return []

    def _under(self, pointer: PointerState) -> MapPiece | None:
        return piece_at(self.terrain, pointer.at, max(pointer.near, 0.25))

    def _stretched(self, pointer: PointerState) -> MapPiece | None:
        end = wall_point(self.terrain, pointer)
        if self._fixed_end is None or end == self._fixed_end:
            return None
        return replace(self.picked[0], line=(*self._fixed_end, *end))

    def _change(self, field: str, value: Any) -> None:
        self._exchange("Change", [replace(piece, **{field: value}) for piece in self.picked])

    def _exchange(self, doing: str, fresh: Sequence[MapPiece]) -> None:
        def exchanged(terrain: Terrain) -> Terrain:
            for old, new in zip(self.picked, fresh, strict=True):
                terrain = terrain if old == new else terrain_editing.change(terrain, old, new)
            return terrain

        self.pick(fresh if self.edit(f"{doing} {name_of(fresh)}", exchanged) else self.picked)

    def _move(self, by: Point) -> None:
        pieces = self.picked
        if any(by) and self.edit(
            f"Move {name_of(pieces)}", lambda old: terrain_editing.move(old, pieces, by)
        ):
            self.pick([shifted(piece, by) for piece in pieces])

    def _delete(self) -> None:
        self.edit(f"Delete {name_of(self.picked)}", lambda old: terrain_editing.remove(old, self.picked))


def _drag_offset(trail: Sequence[PointerState]) -> Point:
    across, down = (trail[-1].at[axis] - trail[0].at[axis] for axis in (0, 1))
    return (across, down) if trail[-1].alt else (whole_or_half(across), whole_or_half(down))


def _identity(piece: MapPiece) -> object:
    return (Door, piece.line) if isinstance(piece, Door) else piece


def _pieces(terrain: Terrain) -> dict[object, MapPiece]:
    pieces: list[MapPiece] = [*map(Wall, terrain.walls.segments), *map(Pillar, terrain.walls.objects)]
    pieces += [*terrain.doors, *terrain.lights, *terrain.glooms, *terrain.notes, *terrain.marks]
    pieces += terrain.features
    return {_identity(piece): piece for piece in pieces}
