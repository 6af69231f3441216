"""Shows a tab for each map of the battle, with an eye icon on the one that the players see."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QMouseEvent
from PySide6.QtWidgets import QTabBar

from battleboard.core.battle import Battle
from battleboard.core.battle_change import BattleChange
from battleboard.core.commands.maps import MoveMap, OpenMap
from battleboard.core.creature import PARTY
from battleboard.qt import plain_text, theme
from battleboard.qt.controller import RulesController
from battleboard.qt.widgets.typing_in_progress import commit_typing


def _tab_names(battle: Battle) -> list[str]:
    """Return the maps' names. While the party is split, each says how many living heroes are there."""
    if len(battle.maps) == 1:
        return [battle.map.name]
    counts = [sum(c.side == PARTY and not c.has("dead") for c in each.creatures) for each in battle.maps]
    split = sum(map(bool, counts)) > 1
    return [
        f"{each.name} ({count} of {sum(counts)})" if split and count else each.name
        for each, count in zip(battle.maps, counts, strict=True)
    ]


class MapTabs(QTabBar):
    def __init__(self, controller: RulesController) -> None:
        super().__init__()
        self._controller = controller
        self._showing: object = None
        self._dragged = False
        self.setAccessibleName("Maps")
        self.setExpanding(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMovable(True)
        self.tabMoved.connect(self._note_drag)
        self.currentChanged.connect(self._open)
        controller.changed.connect(self._follow_change)
        self.hide()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self._dragged and (game := self._controller.game):
            self._dragged, self._showing = False, None
            if self.currentIndex() != game.battle.current and game.pending is None:
                self._controller.submit(MoveMap(self.currentIndex()))
            self._refresh()

    def _note_drag(self) -> None:
        self._dragged = True

    def _open(self, index: int) -> None:
        if not self._dragged:
            commit_typing()
            self._controller.submit(OpenMap(index))

    def _follow_change(self, change: BattleChange) -> None:
        if change.touches("maps", "name", "shown", "solo", "creatures"):
            self._refresh()

    def _refresh(self) -> None:
        game = self._controller.game
        self.setVisible(
            game is not None and len(game.battle.maps) > 1 and not game.battle.policy.hides_secrets
        )
        if game is None:
            return
        names, shown = _tab_names(game.battle), game.battle.shown
        self.blockSignals(True)
        if (names, shown) != self._showing:
            self._showing = names, shown
            # The tabs are changed in place, because removing one would end a drag that has just begun.
            while self.count() > len(names):
                self.removeTab(self.count() - 1)
            while self.count() < len(names):
                self.addTab("")
            for index, name in enumerate(names):
                self.setTabText(index, plain_text.caption(name))
                self.setTabIcon(index, theme.icon("eye", theme.ACCENT) if index == shown else QIcon())
                self.setTabToolTip(
                    index, "The players see this map" if index == shown else "Only you see this map"
                )
        self.setCurrentIndex(game.battle.current)
        self.blockSignals(False)
