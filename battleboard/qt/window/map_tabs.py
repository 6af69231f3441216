"""Shows a tab for each map of the battle, with an eye icon on the one that the players see."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QTabBar

from battleboard.core.battle_change import BattleChange
from battleboard.core.commands.maps import OpenMap
from battleboard.qt import plain_text, theme
from battleboard.qt.controller import RulesController
from battleboard.qt.widgets.typing_in_progress import commit_typing


class MapTabs(QTabBar):
    def __init__(self, controller: RulesController) -> None:
        super().__init__()
        self._controller = controller
        self._showing: object = None
        self.setAccessibleName("Maps")
        self.setExpanding(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.currentChanged.connect(self._open)
        controller.changed.connect(self._follow_change)
        self.hide()

    def _open(self, index: int) -> None:
        commit_typing()
        self._controller.submit(OpenMap(index))

    def _follow_change(self, change: BattleChange) -> None:
        if change.touches("maps", "name", "shown", "solo"):
            self._refresh()

    def _refresh(self) -> None:
        game = self._controller.game
        self.setVisible(
            game is not None and len(game.battle.maps) > 1 and not game.battle.policy.hides_secrets
        )
        if game is None:
            return
        names, shown = [each.name for each in game.battle.maps], game.battle.shown
        self.blockSignals(True)
        if (names, shown) != self._showing:
            self._showing = names, shown
            while self.count():
                self.removeTab(0)
            for index, name in enumerate(names):
                self.addTab(
                    theme.icon("eye", theme.ACCENT) if index == shown else QIcon(), plain_text.caption(name)
                )
                self.setTabToolTip(
                    index, "The players see this map" if index == shown else "Only you see this map"
                )
        self.setCurrentIndex(game.battle.current)
        self.blockSignals(False)
