"""The GM's end of the players' screen. It joins the parts for displays, secrecy and the camera."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from battleboard.qt.controller import RulesController
from battleboard.qt.players.camera_control import CameraControl
from battleboard.qt.players.display_control import DisplayControl
from battleboard.qt.players.placement import Placement
from battleboard.qt.players.preferences import Preferences
from battleboard.qt.players.reminder import Reminder
from battleboard.qt.players.secrecy import Secrecy
from battleboard.qt.players.stage import Stage
from battleboard.qt.players.verbs import projection_verbs
from battleboard.qt.verbs.verb import Verb

if TYPE_CHECKING:
    from battleboard.qt.players.panel import Panel

_SETTING = "players_screen"


class Projection(QObject):
    changed = Signal()
    """Its state or its preferences: whatever shows them, menus included, should look again."""

    def __init__(self, controller: RulesController, main_window: QWidget) -> None:
        super().__init__(main_window)
        self.controller = controller
        self.stage = Stage(controller.settings.get(_SETTING, Preferences, Preferences()), self)
        self.placement = Placement(self.stage, controller.pictures, main_window, self)
        self.secrecy = Secrecy(controller, self.stage, self.placement, self)
        self.camera = CameraControl(controller, self.stage, self.placement, self.secrecy, self.prefer)
        self.displays = DisplayControl(self.stage, self.placement, self.secrecy, self.prefer, main_window)
        self.secrecy.changed.connect(self.changed)
        self.displays.changed.connect(self.changed)
        self.changed.connect(controller.verbs_changed)
        Reminder(self)

    @cached_property
    def panel(self) -> "Panel":
        from battleboard.qt.players.panel import Panel

        return Panel(self)

    def verbs(self) -> list[Verb]:
        return projection_verbs(self)

    @property
    def preferences(self) -> Preferences:
        return self.stage.preferences

    def prefer(self, **choices: Any) -> None:
        """Change some of the preferences, and save them."""
        before = self.preferences
        self.stage.preferences = replace(before, **choices)
        self.controller.settings.set(_SETTING, self.preferences)
        self.camera.follow_preferences(before, choices)
        self.changed.emit()
