"""Shows a room's creatures in its entry: who they are, what they are doing, and the room's rating."""

from collections.abc import Sequence
from functools import partial
from typing import get_args

from PySide6.QtWidgets import QWidget

from battleboard.core.creature import OUT_OF_FIGHT
from battleboard.core.map_state import MapState
from battleboard.core.room import Awareness, Room
from battleboard.core.sheet_fields import Record
from battleboard.dungeon.rooms import EditRoom
from battleboard.qt import plain_text
from battleboard.qt.controller import RulesController
from battleboard.qt.panels.add_creatures.placing import place_in_room
from battleboard.qt.panels.add_creatures.quick_add import QuickAddBox
from battleboard.qt.panels.key.ratings import RoomRatings
from battleboard.qt.panels.key.wording import creature_summary, rating_sentence
from battleboard.qt.widgets import layouts
from battleboard.qt.widgets.buttons import button, icon_button

_AWARENESS_TIPS = {
    "asleep": "They see nothing until a noise or a blow wakes them",
    "busy": "They can be surprised, and can be heard through a door",
    "alert": "They cannot be surprised",
}


class RoomCreatures(QWidget):
    def __init__(self, controller: RulesController, ratings: RoomRatings) -> None:
        super().__init__()
        self._controller, self._ratings = controller, ratings
        self._room = 0
        self.who = plain_text.label(wrap=True)
        self.rating = plain_text.label(role="muted", wrap=True)
        self.awareness = {
            each: button(each.capitalize(), partial(self._set_awareness, each), "chip", _AWARENESS_TIPS[each])
            for each in get_args(Awareness)
        }
        for chip in self.awareness.values():
            chip.setCheckable(True)
        self.add = QuickAddBox(controller, self._place)
        self.add.box.setAccessibleName("Creatures to add to this room")
        self.add.box.setPlaceholderText("Add to this room: 4 orcs…")
        self.add.box.setToolTip(plain_text.tooltip("Type who, and press Enter"))
        self.add.hidden.hide()
        if layout := self.add.layout():
            layout.setContentsMargins(0, 0, 0, 0)
        select = icon_button("selection-drag", "Select this room's creatures", self._select)
        forecast = icon_button("chart-bar", "Forecast this room against the party", self._forecast)
        self._controls = layouts.holder(
            layouts.row(*self.awareness.values(), layouts.STRETCH, select, forecast, gap=4)
        )
        heading = plain_text.label("Creatures", "heading")
        layouts.column(heading, self.who, self._controls, self.rating, self.add, on=self, gap=3)

    def show_room(self, map_state: MapState, room: Room, editing: bool) -> None:
        self._room = room.id
        everyone = map_state.creatures_of(room)
        standing = creature_summary(each for each in everyone if not each.has_any(OUT_OF_FIGHT))
        beaten = creature_summary(each for each in everyone if each.has_any(OUT_OF_FIGHT))
        self.who.setText("\n".join(filter(None, (standing, beaten and f"Out of the fight: {beaten}"))))
        self.who.setVisible(bool(everyone))
        self._controls.setVisible(bool(standing))
        self._check(room.awareness)
        rating = self._ratings.of(room.id)
        self.rating.setText(rating_sentence(rating, self._ratings.is_stale(room.id)) if rating else "")
        self.rating.setVisible(rating is not None)
        self.add.setVisible(editing)
        self.setVisible(editing or bool(everyone))

    def _check(self, awareness: Awareness) -> None:
        for each, chip in self.awareness.items():
            chip.setChecked(each == awareness)

    def _set_awareness(self, awareness: Awareness) -> None:
        self._controller.submit(EditRoom(self._room, awareness=awareness))

    def _place(self, records: Sequence[Record]) -> None:
        place_in_room(self._controller, records, self._room)

    def _select(self) -> None:
        everyone = self._controller.map_state.creatures.values() if self._controller.map_state else ()
        self._controller.ui_state.select(
            each.id for each in everyone if each.room == self._room and not each.has_any(OUT_OF_FIGHT)
        )

    def _forecast(self) -> None:
        self._controller.ui_state.room_forecast_requested.emit(self._room)
