"""The GM's end of the players' screen. It joins the parts for displays, secrecy and the camera."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from battleboard.qt.controller import RulesController
from battleboard.qt.menu_items.menu_item import MenuItem
from battleboard.qt.players.camera_control import CameraControl
from battleboard.qt.players.display_control import DisplayControl
from battleboard.qt.players.handout_items import HandoutItems
from battleboard.qt.players.menu_items import projection_menu_items
from battleboard.qt.players.preferences import ScreenPreferences
from battleboard.qt.players.screen_notifier import ScreenNotifier
from battleboard.qt.players.screen_state import PlayersScreenState
from battleboard.qt.players.secrecy import Secrecy
from battleboard.qt.players.window_placement import WindowPlacement

if TYPE_CHECKING:
    from battleboard.qt.players.panel import PlayersPanel

_SETTING = "players_screen"


class Projection(QObject):
    changed = Signal()
    """Its state or its preferences: whatever shows them, menus included, should look again."""

    def __init__(self, controller: RulesController, main_window: QWidget) -> None:
        super().__init__(main_window)
        self.controller = controller
        self.screen_state = PlayersScreenState(
            controller.settings.get(_SETTING, ScreenPreferences, ScreenPreferences()), self
        )
        self.placement = WindowPlacement(self.screen_state, controller.pictures, main_window, self)
        self.secrecy = Secrecy(controller, self.screen_state, self.placement, self)
        self.camera = CameraControl(controller, self.screen_state, self.placement, self.secrecy, self.prefer)
        self.displays = DisplayControl(
            self.screen_state, self.placement, self.secrecy, self.prefer, main_window
        )
        self.handouts = HandoutItems(controller, main_window)
        self.secrecy.changed.connect(self.changed)
        self.displays.changed.connect(self.changed)
        self.changed.connect(controller.menu_items_changed)
        ScreenNotifier(self)

    @cached_property
    def panel(self) -> "PlayersPanel":
        from battleboard.qt.players.panel import PlayersPanel

        return PlayersPanel(self)

    def menu_items(self) -> list[MenuItem]:
        return projection_menu_items(self)

    @property
    def preferences(self) -> ScreenPreferences:
        return self.screen_state.preferences

    def prefer(self, **choices: Any) -> None:
        """Change some of the preferences, and save them."""
        before = self.preferences
        self.screen_state.preferences = replace(before, **choices)
        self.controller.settings.set(_SETTING, self.preferences)
        self.camera.follow_preferences(before, choices)
        self.changed.emit()
