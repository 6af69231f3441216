"""Declares the menu items for handouts, and opens the window that lists them."""

from functools import cached_property

from PySide6.QtWidgets import QWidget

from battleboard.core.commands.handouts import ShowHandout
from battleboard.core.handout import Handout
from battleboard.qt.controller import RulesController
from battleboard.qt.menu_items.menu_item import MenuItem

PUT_AWAY_KEY = "J"


class HandoutItems:
    def __init__(self, controller: RulesController, main_window: QWidget) -> None:
        self._controller, self._main_window = controller, main_window

    @cached_property
    def window(self) -> QWidget:
        from battleboard.qt.panels.handouts import HandoutsWindow

        return HandoutsWindow(self._controller, self._main_window)

    @property
    def shown(self) -> Handout | None:
        return self._controller.game.battle.handout if self._controller.game else None

    def put_away(self) -> None:
        self._controller.submit(ShowHandout(None))

    def menu_items(self) -> list[MenuItem]:
        return [
            MenuItem(
                "Players",
                "Handouts…",
                self._open,
                "Put a picture or a text on the players' screen",
                key="I",
                icon="image-text",
                toolbar="Handouts",
                on_toolbar_when=lambda: self.shown is None,
                starts_group=True,
            ),
            MenuItem(
                "Players",
                "Put the handout away",
                self.put_away,
                "Show the players the map again",
                key=PUT_AWAY_KEY,
                icon="image-off-outline",
                enabled=lambda: self.shown is not None,
                checked=lambda: self.shown is not None,
                toolbar="Put away",
                on_toolbar_when=lambda: self.shown is not None,
            ),
        ]

    def _open(self) -> None:
        self.window.show()
        self.window.raise_()
        self.window.activateWindow()
