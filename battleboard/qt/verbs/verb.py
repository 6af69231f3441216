"""A thing that the user can do, declared once: its menu entry, key, tooltip and help all come from this."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from battleboard.qt import plain, theme
from battleboard.qt.key_names import easiest_first

When = Literal["always", "battle", "gm", "solo"]
"""With or without a battle; with any battle; with one that has a GM; in a solo run."""


@dataclass(frozen=True)
class Verb:
    menu: str
    """`Fight`, or `Map/Doors` for a submenu."""
    label: str
    run: Callable[[], object]
    help: str
    _: KW_ONLY
    key: str = ""
    """Several are separated by `|`."""
    icon: str = ""
    when: When = "gm"
    enabled: Callable[[], bool] | None = None
    checked: Callable[[], bool] | None = None
    toolbar: str = ""
    """Its short name on the toolbar, if it has a place there."""
    apart: bool = False
    """It begins a group, under a line."""
    last: bool = False
    """It goes at the foot of its menu."""

    @property
    def keys(self) -> list[QKeySequence]:
        return [QKeySequence(key) for key in easiest_first(self.key.split("|")) if key]

    @property
    def key_text(self) -> str:
        return self.keys[0].toString(QKeySequence.SequenceFormat.NativeText) if self.key else ""

    def action(self, parent: QObject) -> QAction:
        action = QAction(plain.caption(self.label), parent)
        # Or macOS would take a battle called "Exit through the crypt" for Quit, and move it to another menu.
        action.setMenuRole(QAction.MenuRole.NoRole)
        if self.icon:
            action.setIcon(theme.icon(self.icon))
        action.setIconText(self.toolbar)
        action.setToolTip(plain.tooltip(f"{self.help} ({self.key_text})" if self.key else self.help))
        action.setCheckable(self.checked is not None)
        action.triggered.connect(lambda: self.run())
        return action


def submenu(menu: QMenu, path: Iterable[str]) -> QMenu:
    """The menu at this path, made where it is missing."""
    for title in path:
        found = next((each for each in menu.findChildren(QMenu) if each.objectName() == title), None)
        if found is None or found.parent() is not menu:
            found = QMenu(plain.caption(title), menu)
            found.setObjectName(title)
            found.setToolTipsVisible(True)
            menu.addMenu(found)
        menu = found
    return menu


def fill_menu(menu: QMenu, verbs: Iterable[Verb]) -> QMenu:
    """For a right-click: those that are enabled now, without the name of their top menu."""
    menu.setToolTipsVisible(True)
    for verb in verbs:
        if verb.enabled is None or verb.enabled():
            place = submenu(menu, verb.menu.split("/")[1:])
            if verb.apart:
                place.addSeparator()
            action = verb.action(place)
            action.setChecked(verb.checked is not None and verb.checked())
            place.addAction(action)
    return menu


def pop_up_menu(parent: QWidget, verbs: Iterable[Verb], at: QPoint) -> None:
    menu = fill_menu(QMenu(parent), verbs)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.popup(at)
