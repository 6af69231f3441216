"""Picking, moving, changing and deleting whatever is on the map, other than creatures."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeyEvent

from battleboard.qt import theme
from battleboard.qt.controller import RulesController
from battleboard.qt.painting.overlay import Overlay
from battleboard.qt.tools.controls import Button, Control, Entry, Swatches, Variant, Variants, Words
from battleboard.qt.tools.doors import DOOR_KINDS
from battleboard.qt.tools.lights import LIGHT_COLOURS
from battleboard.qt.tools.marks import INKS
from battleboard.qt.tools.piece_marks import paint_glooms, paint_piece
from battleboard.qt.tools.snapping import wall_point, whole_or_half
from battleboard.qt.tools.tool import ARROWS, DELETE, Pointer, Tool
from battleboard.space import editing
from battleboard.space.grid import Point, distance
from battleboard.space.pieces import Piece, Pillar, Wall, piece_at, pieces_in, points_of, shifted
from battleboard.space.terrain import Door, Feature, Gloom, Light, Mark, Note, Terrain

_SECRECY = (Variant("shown", "Shown", "eye"), Variant("secret", "Secret", "eye-off"))
_MOST_DRAWN = 1500


def name_of(pieces: Sequence[Piece]) -> str:
    if len(pieces) != 1:
        return f"{len(pieces):,} pieces"
    if isinstance(piece := pieces[0], Feature):
        return f"the {piece.kind.replace('-', ' ')}"
    return "the magical darkness" if isinstance(piece, Gloom) else f"the {type(piece).__name__.lower()}"


class EditTool(Tool):
    key = "edit"
    title = "Edit"
    icon = "vector-selection"
    shortcut = "E"
    shows_walls = True
    help = "Click or drag a box to pick walls, doors, lights and marks. Drag to move them; Del deletes"

    def __init__(self, controller: RulesController, parent: QObject) -> None:
        super().__init__(controller, parent)
        self.picked: list[Piece] = []
        self._moving = False
        self._fixed_end: Point | None = None
        """Set while the other end of a wall or door is being dragged."""

    def pick(self, pieces: Sequence[Piece]) -> None:
        """Each as it is on the map now. Any that is no longer there is let go."""
        there = _pieces(self.terrain) if pieces else {}
        self.picked = list(dict.fromkeys(there[key] for key in map(_identity, pieces) if key in there))
        self.controls_changed.emit()

    def click(self, pointer: Pointer) -> None:
        piece = self._under(pointer)
        kept = self.picked if pointer.shift or pointer.control else []
        self.pick([each for each in kept if each != piece] + ([piece] if piece and piece not in kept else []))

    def begin(self, start: Pointer) -> None:
        piece, self._fixed_end = self._under(start), None
        if len(self.picked) == 1 and isinstance(self.picked[0], Wall | Door):
            near, far = sorted(points_of(self.picked[0]), key=partial(distance, start.at))
            if distance(near, start.at) <= start.near:
                self._fixed_end = far
                return
        self._moving = piece is not None and not (start.shift or start.control)
        if piece and self._moving and piece not in self.picked:
            self.pick([piece])

    def drop(self, trail: Sequence[Pointer]) -> None:
        if self._fixed_end is not None:
            if (stretched := self._stretched(trail[-1])) is not None:
                self._exchange("Move the end of", [stretched])
        elif self._moving:
            self._move(_carried(trail))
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

    def controls(self) -> list[Control]:
        if not self.picked:
            return []
        name = name_of(self.picked).removeprefix("the ").capitalize()
        alike = self._settings(self.picked[0]) if len(set(map(type, self.picked))) == 1 else []
        return [Words(name, "accent"), *alike, Button("Delete", "delete-outline", self._delete)]

    def paint(self, overlay: Overlay) -> None:
        paint_glooms(overlay, self.terrain)
        drawn = self.picked[:_MOST_DRAWN]
        if not self.trail:
            if self.pointer and (piece := self._under(self.pointer)) and piece not in drawn:
                paint_piece(overlay, piece, theme.TEXT)
        elif self._fixed_end is not None:
            drawn = [self._stretched(self.trail[-1]) or drawn[0]]
        elif self._moving:
            drawn = [shifted(piece, _carried(self.trail)) for piece in drawn]
        else:
            overlay.box(self.trail[0].at, self.trail[-1].at, theme.TEXT, 0.08)
        for piece in drawn:
            paint_piece(overlay, piece)
        if len(drawn) == 1 and isinstance(drawn[0], Wall | Door):
            for end in points_of(drawn[0]):
                overlay.dot(end, theme.TEXT)

    def _settings(self, piece: Piece) -> list[Control]:
        def change(field: str) -> partial[None]:
            return partial(self._change, field)

        match piece:
            case Door():
                return [Variants(tuple(DOOR_KINDS.values()), piece.kind, change("kind"))]
            case Light():
                radius = self.length_entry("Radius", piece.radius, change("radius"))
                return [radius, Swatches(LIGHT_COLOURS, piece.colour, change("colour"))]
            case Gloom():
                return [self.length_entry("Radius", piece.radius, change("radius"))]
            case Mark():
                return [Swatches(INKS, piece.colour, change("colour"))]
            case Note() if len(self.picked) == 1:
                return [
                    Entry("Label", piece.label, change("label"), 4),
                    Entry("Text", piece.text, change("text"), 36),
                ]
            case Feature():
                turned = -piece.facing[1], piece.facing[0]
                chosen = "secret" if piece.secret else "shown"
                return [
                    Variants(_SECRECY, chosen, lambda key: self._change("secret", key == "secret")),
                    Button("Turn", "rotate-right", partial(self._change, "facing", turned)),
                ]
        return []

    def _under(self, pointer: Pointer) -> Piece | None:
        return piece_at(self.terrain, pointer.at, max(pointer.near, 0.25))

    def _stretched(self, pointer: Pointer) -> Piece | None:
        end = wall_point(self.terrain, pointer)
        if self._fixed_end is None or end == self._fixed_end:
            return None
        return replace(self.picked[0], line=(*self._fixed_end, *end))

    def _change(self, field: str, value: Any) -> None:
        self._exchange("Change", [replace(piece, **{field: value}) for piece in self.picked])

    def _exchange(self, verb: str, fresh: Sequence[Piece]) -> None:
        def exchanged(terrain: Terrain) -> Terrain:
            for old, new in zip(self.picked, fresh, strict=True):
                terrain = terrain if old == new else editing.change(terrain, old, new)
            return terrain

        self.pick(fresh if self.edit(f"{verb} {name_of(fresh)}", exchanged) else self.picked)

    def _move(self, by: Point) -> None:
        pieces = self.picked
        if any(by) and self.edit(f"Move {name_of(pieces)}", lambda old: editing.move(old, pieces, by)):
            self.pick([shifted(piece, by) for piece in pieces])

    def _delete(self) -> None:
        self.edit(f"Delete {name_of(self.picked)}", lambda old: editing.remove(old, self.picked))


def _carried(trail: Sequence[Pointer]) -> Point:
    across, down = (trail[-1].at[axis] - trail[0].at[axis] for axis in (0, 1))
    return (across, down) if trail[-1].alt else (whole_or_half(across), whole_or_half(down))


def _identity(piece: Piece) -> object:
    return (Door, piece.line) if isinstance(piece, Door) else piece


def _pieces(terrain: Terrain) -> dict[object, Piece]:
    pieces: list[Piece] = [*map(Wall, terrain.walls.segments), *map(Pillar, terrain.walls.objects)]
    pieces += [*terrain.doors, *terrain.lights, *terrain.glooms, *terrain.notes, *terrain.marks]
    pieces += terrain.features
    return {_identity(piece): piece for piece in pieces}
