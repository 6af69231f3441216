"""The toolbar, made from the verbs that have a place on it."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QToolBar, QToolButton

from battleboard.qt.verbs.verb import Verb

_ICON_ONLY = ("Undo", "Redo")
_Style = Qt.ToolButtonStyle


class Toolbar(QToolBar):
    """In a narrow window the first group of named buttons loses its names, so that none is pushed off."""

    def __init__(self, verbs: Sequence[tuple[Verb, QAction]]) -> None:
        super().__init__("Tools", movable=False)
        self.setIconSize(QSize(18, 18))
        self.setToolButtonStyle(_Style.ToolButtonTextBesideIcon)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        named: dict[str, list[QToolButton]] = {}
        last = ""
        for verb, action in verbs:
            if verb.toolbar:
                if last and verb.menu != last:
                    self.addSeparator()
                last = verb.menu
                self.addAction(action)
                button = self.widgetForAction(action)
                assert isinstance(button, QToolButton)
                button.setAccessibleName(verb.label)
                if verb.toolbar in _ICON_ONLY:
                    button.setToolButtonStyle(_Style.ToolButtonIconOnly)
                else:
                    named.setdefault(verb.menu, []).append(button)
        self._shrinking = next(iter(named.values()), [])
        self._saved = 0
        """The pixels gained by leaving their names out, while they are left out."""

    def tidy(self) -> None:
        """After buttons have come or gone."""
        followed = False
        for action in reversed(self.actions()):
            if action.isSeparator():
                action.setVisible(followed)
            followed = not action.isSeparator() and (followed or action.isVisible())
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        full = self.sizeHint().width() + self._saved
        if (cramped := full > self.width()) != bool(self._saved):
            before = self._names_width()
            for button in self._shrinking:
                button.setToolButtonStyle(_Style.ToolButtonIconOnly if cramped else self.toolButtonStyle())
            self._saved = before - self._names_width() if cramped else 0

    def _names_width(self) -> int:
        return sum(b.sizeHint().width() for b in self._shrinking if b.defaultAction().isVisible())
