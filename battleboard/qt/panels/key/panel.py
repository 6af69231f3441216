"""Defines the Key panel, which shows either the list of rooms or one entry."""

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication, QStackedLayout, QWidget

from battleboard.core.battle_change import BattleChange
from battleboard.core.room import Room
from battleboard.qt.controller import RulesController
from battleboard.qt.key_entry import KeyEntry, find_entry
from battleboard.qt.panels.key.entry_page import EntryPage
from battleboard.qt.panels.key.key_list import KeyList
from battleboard.qt.panels.key.ratings import RoomRatings
from battleboard.space.grid import centre


class KeyPanel(QWidget):
    def __init__(self, controller: RulesController) -> None:
        super().__init__()
        self._controller = controller
        self.ratings = RoomRatings(controller, self)
        self.list = KeyList(controller, self.ratings)
        self.page = EntryPage(controller, self.ratings, lambda: self.open(None))
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self.list)
        self._pages.addWidget(self.page)
        self.list.chosen.connect(self._open_and_find)
        self.ratings.changed.connect(self._refresh)
        controller.changed.connect(self._follow_change)
        self._refresh()

    @property
    def is_being_typed_in(self) -> bool:
        focused = QApplication.focusWidget()
        in_a_box = focused is self.list.search or (
            self.page.editing and self.page.isAncestorOf(focused or self)
        )
        return in_a_box or self.page.editor.has_typing

    def open(self, entry: KeyEntry | None, edit: bool = False) -> bool:
        """Open an entry, or the list. Return False if typing that was refused keeps the old entry open."""
        if not self.page.commit():
            return False
        self.page.turn_to(entry, edit)
        self._refresh()
        if edit:
            self.page.editor.setFocus()
        return True

    def start_search(self) -> None:
        if self.open(None):
            self.list.search.setFocus()
            self.list.search.selectAll()

    def _open_and_find(self, entry: KeyEntry) -> None:
        if self.open(entry) and (found := find_entry(self._controller.map_state, entry)):
            at = centre(found.at) if isinstance(found, Room) else found.at
            self._controller.ui_state.show_requested.emit(QPointF(*at))

    def forget(self) -> None:
        self.page.turn_to(None, False)
        self.list.search.clear()

    def _follow_change(self, change: BattleChange) -> None:
        if change.goes_beyond("fight", "fog", "clock", "throws"):
            self._refresh()

    def _refresh(self) -> None:
        page = self.page
        # An entry that has gone, perhaps by Undo, stays in view for as long as it holds typing.
        gone = page.entry is not None and find_entry(self._controller.map_state, page.entry) is None
        if gone and not page.editor.has_typing:
            page.turn_to(None, False)
        (self.list if page.entry is None else page).refresh()
        self._pages.setCurrentWidget(self.list if page.entry is None else page)
