"""Defines the Key tool, which numbers rooms and opens their entries in the key."""

from collections.abc import Sequence

from PySide6.QtCore import QObject

from battleboard.dungeon.rooms import AddRoom, EditRoom, next_label
from battleboard.qt import theme
from battleboard.qt.controller import RulesController
from battleboard.qt.key_entry import place_of
from battleboard.qt.painting.overlay import ToolOverlay
from battleboard.qt.tools.controls import ToolVariant
from battleboard.qt.tools.hit_testing import HitTester
from battleboard.qt.tools.snapping import smoothed, squares_box
from battleboard.qt.tools.tool import PointerState, Tool
from battleboard.space.grid import Polygon, Square, centre, square_at
from battleboard.space.movement import can_stand
from battleboard.space.room_shapes import middle_square, room_finder, squares_within
from battleboard.space.wall_index import terrain_cache
from battleboard.views.room_pins import room_pins

_HINTS = {
    "room": "Click in a room to number it, or to open its entry. Where there are no walls, drag a box.",
    "outline": "Draw round a room. An outline round one pin reshapes that room.",
}
_ROUGHNESS = 0.15


class KeyTool(Tool):
    key = "key"
    title = "Key"
    icon = "map-marker-plus-outline"
    shortcut = "Y"
    help = "Number the rooms, and write what is in them"
    variants = (
        ToolVariant("room", "Number a room", "map-marker-plus-outline"),
        ToolVariant("outline", "Draw its outline", "lasso"),
    )

    def __init__(self, controller: RulesController, parent: QObject) -> None:
        super().__init__(controller, parent)
        self._dragged: int | None = None
        """This is the id of the room whose pin is being dragged."""

    def hint(self) -> str:
        return _HINTS[self.variant]

    def click(self, pointer: PointerState) -> None:
        shown, open_entry = HitTester(self.controller), self.controller.ui_state.open_key_entry
        if pin := shown.pin_at(pointer):
            open_entry(pin.room, edit=True)
        elif note := shown.note_at(pointer.at):
            open_entry(place_of(self.map_state, note), edit=True)
        elif room := self.map_state.room_at(pointer.square):
            open_entry(room.id, edit=True)
        elif not self.on_map(pointer):
            return
        elif can_stand(self.terrain, pointer.square):
            self._add(pointer.square)
        else:
            self.controller.refuse("That is rock or a wall. Click on the room's floor")

    def begin(self, start: PointerState) -> None:
        pin = HitTester(self.controller).pin_at(start)
        self._dragged = pin.room if pin else None

    def drop(self, trail: Sequence[PointerState]) -> None:
        if self._dragged is not None:
            self._move(self._dragged, trail[-1])
            return
        outline = self._outline(trail)
        squares = squares_within(outline, self.terrain.size) if len(outline) > 2 else frozenset()
        inside = [pin for pin in room_pins(self.map_state) if square_at(pin.at) in squares]
        if not squares:
            self.controller.refuse("That outline holds no square of the map")
        elif len(inside) == 1:
            room = self.map_state.room(inside[0].room)
            at = room.at if room.at in squares else middle_square(squares)
            self.submit(EditRoom(room.id, at=at, outline=outline))
        else:
            self._add(middle_square(squares), outline)

    def paint(self, overlay: ToolOverlay) -> None:
        map_state = self.map_state
        for room in map_state.rooms:
            if room.outline:
                overlay.line([*room.outline, room.outline[0]], theme.MUTED, 1, dashed=True)
        if self.trail and self._dragged is not None:
            overlay.circle(centre(self.trail[-1].square), 0.35)
        elif self.trail:
            overlay.shape(self._outline(self.trail))
        elif self.pointer is None or not self.terrain.holds(at := self.pointer.square):
            return
        elif under := map_state.room_at(at):
            overlay.squares(map_state.room_squares(under), theme.TEXT, 0.08)
        elif self.variant == "room" and can_stand(self.terrain, at):
            finder = room_finder(terrain_cache(self.terrain).wall_index, self.terrain.floors)
            overlay.squares(finder.around(at), theme.ACCENT)
            overlay.tag((at[0] + 0.5, at[1]), f"Room {next_label(map_state.rooms)}", colour=theme.ACCENT)

    def _add(self, at: Square, outline: Polygon = ()) -> None:
        if self.submit(AddRoom(at, outline)):
            self.controller.ui_state.open_key_entry(self.map_state.rooms[-1].id, edit=True)

    def _move(self, number: int, to: PointerState) -> None:
        """Move a pin. If it leaves its room's outline, the outline goes with it."""
        room = self.map_state.room(number)
        if to.square == room.at or not self.on_map(to):
            return
        outline = room.outline
        if to.square not in self.map_state.room_squares(room):
            across, down = to.square[0] - room.at[0], to.square[1] - room.at[1]
            outline = tuple((x + across, y + down) for x, y in outline)
        self.submit(EditRoom(number, at=to.square, outline=outline))

    def _outline(self, trail: Sequence[PointerState]) -> Polygon:
        return smoothed(trail, _ROUGHNESS) if self.variant == "outline" else squares_box(trail[0], trail[-1])
