"""The menu bar, the toolbar and the keys, all made from the verbs."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QMenu

from battleboard.qt.controller import RulesController
from battleboard.qt.verbs.verb import Verb, submenu
from battleboard.qt.window.toolbar import Toolbar

MENUS = ("File", "Edit", "Map", "Creature", "Fight", "Players", "Solo", "View", "Help")
_REPEATING = ("Edit", "View")
"""A held key may undo or zoom on and on, but must not end turn after turn, or flap the curtain."""


class Menus(QObject):
    def __init__(
        self,
        controller: RulesController,
        window: QMainWindow,
        fixed: Sequence[Verb],
        changing: Callable[[], Sequence[Verb]],
    ) -> None:
        """`changing` gives those that depend on the rule set, the selection or the disk. None has keys."""
        super().__init__(window)
        self._controller = controller
        self._changing = changing
        self.fixed = [(verb, verb.action(self)) for verb in fixed]
        self.toolbar = Toolbar(self.fixed)
        window.addToolBar(self.toolbar)
        for verb, action in self.fixed:
            action.setShortcuts(verb.keys)
            action.setAutoRepeat(verb.menu in _REPEATING and verb.checked is None)
            action.triggered.connect(self.refresh)
            window.addAction(action)
        self._menus = {title: QMenu(title, window) for title in MENUS}
        for title, menu in self._menus.items():
            menu.setToolTipsVisible(True)
            menu.addActions([action for verb, action in self.fixed if verb.menu == title])
            menu.aboutToShow.connect(partial(self._fill, title))
            window.menuBar().addMenu(menu)
        for signal in (
            controller.question_changed,
            controller.verbs_changed,
            controller.focus.selection_changed,
            controller.focus.tool_changed,
            controller.focus.through_changed,
        ):
            signal.connect(self.refresh)
        self.refresh()

    def available(self) -> list[Verb]:
        """Everything that can be done now."""
        verbs = [*(verb for verb, _ in self.fixed), *self._changing()]
        return [verb for verb in verbs if self._applies(verb) and (verb.enabled is None or verb.enabled())]

    def refresh(self) -> None:
        for verb, action in self.fixed:
            self._update(verb, action)
        self.toolbar.setVisible(self._controller.game is not None)
        self.toolbar.tidy()
        in_use = {verb.menu.partition("/")[0] for verb, action in self.fixed if action.isVisible()}
        for title, menu in self._menus.items():
            menu.menuAction().setVisible(title in in_use)

    def _applies(self, verb: Verb) -> bool:
        if self._controller.game is None or verb.when in ("always", "battle"):
            return verb.when == "always" or self._controller.game is not None
        return (verb.when == "solo") == self._controller.solo

    def _update(self, verb: Verb, action: QAction) -> None:
        applies = self._applies(verb)
        action.setVisible(applies)
        action.setEnabled(applies and (verb.enabled is None or verb.enabled()))
        if applies and verb.checked is not None:
            action.setChecked(verb.checked())

    def _fill(self, title: str) -> None:
        menu = self._menus[title]
        menu.clear()
        for old in menu.findChildren(QMenu):
            old.setObjectName("")
            old.deleteLater()
        entries = (*self.fixed, *((verb, None) for verb in self._changing()))
        for verb, fixed in sorted(entries, key=lambda entry: entry[0].last):
            top, *path = verb.menu.split("/")
            if top == title and self._applies(verb):
                place = submenu(menu, path)
                if verb.apart:
                    place.addSeparator()
                action = fixed or verb.action(place)
                self._update(verb, action)
                place.addAction(action)
