"""The Solo menu, and the parts of the window that a run needs. They are made when the first run opens."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from battleboard.qt.controller import RulesController
from battleboard.qt.files.switching import Switcher
from battleboard.qt.verbs.fight import end_turn, may_end_turn
from battleboard.qt.verbs.verb import Verb
from battleboard.qt.window.workspace import Workspace
from battleboard.solo.deeds import DEEDS

if TYPE_CHECKING:
    from battleboard.qt.solo.guide import Guide
    from battleboard.qt.solo.panel import RunPanel

_BEGIN_GROUPS = ("heal", "stairs", "fight", "finish")


class SoloSeat(QObject):
    def __init__(
        self, controller: RulesController, switcher: Switcher, workspace: Workspace, window: QWidget
    ) -> None:
        super().__init__(window)
        self._controller, self._switcher, self._workspace, self._window = (
            controller,
            switcher,
            workspace,
            window,
        )
        self.guide: Guide | None = None
        self.panel: RunPanel | None = None
        controller.opened.connect(self._furnish)

    def set_up(self, key: str = "") -> None:
        from battleboard.qt.solo.set_up import SetUp

        game = self._controller.game
        key = key or (game.rules.key if game else self._controller.settings.get("rules", str, ""))
        SetUp(self._controller, self._switcher, key, self._window).open()

    def verbs(self) -> list[Verb]:
        solo = partial(Verb, "Solo", when="solo")
        deeds = [
            solo(
                deed.label,
                partial(self._do, name),
                deed.help,
                key=deed.key,
                icon=deed.icon,
                enabled=partial(self._can, name),
                apart=name in _BEGIN_GROUPS,
            )
            for name, deed in DEEDS.items()
        ]
        return [
            solo(
                "Do the next thing",
                self._go_on,
                "Whatever the bright button in the bar says",
                key="Space",
                icon="skip-next",
                enabled=lambda: self._can(None) or may_end_turn(self._controller),
            ),
            *deeds,
            solo(
                "Put in the lead",
                self._lead,
                "The selected hero goes to the front of the marching order",
                icon="account-arrow-up",
                enabled=lambda: self.guide is not None and self.guide.may_lead(),
                apart=True,
            ),
            solo(
                "Ask the oracle",
                self._ask,
                "A yes or a no, at the odds that you choose, into the log",
                key="Q",
                icon="crystal-ball",
            ),
            Verb(
                "Solo",
                "New solo run…",
                self.set_up,
                "Explore a dungeon alone, against monsters that act by themselves",
                icon="torch",
                when="always",
                apart=True,
            ),
        ]

    def _can(self, deed: str | None) -> bool:
        return self.guide is not None and self.guide.choice(deed) is not None

    def _do(self, deed: str | None) -> None:
        if self.guide is not None:
            self.guide.do(deed)

    def _go_on(self) -> None:
        if self._can(None):
            self._do(None)
        else:
            end_turn(self._controller)

    def _lead(self) -> None:
        if self.guide is not None:
            self.guide.lead()

    def _ask(self) -> None:
        if self.panel is not None:
            self.panel.oracle.take_keyboard()

    def _furnish(self) -> None:
        controller, workspace = self._controller, self._workspace
        if self.guide is not None or controller.game is None or controller.game.battle.run is None:
            return
        from battleboard.qt.solo.bar_buttons import BarButtons
        from battleboard.qt.solo.caption import Caption
        from battleboard.qt.solo.card import Card
        from battleboard.qt.solo.guide import Guide
        from battleboard.qt.solo.pacer import Pacer
        from battleboard.qt.solo.panel import RunPanel
        from battleboard.qt.solo.tool import PartyTool

        guide = self.guide = Guide(controller, self)
        self.panel = RunPanel(controller, guide)
        workspace.order.add_widget(self.panel)
        workspace.bar.add_widget(BarButtons(controller, guide))
        tool = PartyTool(controller, workspace.grid.hand)
        tool.stride.moved.connect(workspace.grid.update)
        workspace.grid.hand.add(tool)
        Caption(controller, workspace.grid)
        Card(controller, guide, workspace.grid, self.set_up)
        Pacer(controller, self)
