"""The buttons that start a fight and move it on."""

from PySide6.QtWidgets import QPushButton, QWidget

from battleboard.core.commands.fight import EndFight, EndTurn, StartFight, Wait
from battleboard.core.creature import PARTY
from battleboard.core.position import Position
from battleboard.core.ruleset import Opening
from battleboard.core.turns import is_rout
from battleboard.qt import plain
from battleboard.qt.controller import RulesController
from battleboard.qt.widgets import layouts
from battleboard.qt.widgets.buttons import button


class TurnButtons(QWidget):
    def __init__(self, controller: RulesController) -> None:
        super().__init__()
        self._controller = controller
        self._openings: tuple[Opening, ...] = ()
        self.openings: list[QPushButton] = []
        self.start = button("Start fight", lambda: controller.submit(StartFight()), "primary")
        self.wait = button("Wait", self._wait, tip="Go later in the round")
        self.end = button("End turn", lambda: controller.submit(EndTurn()), "primary", "Space does this too")
        self.end_fight = button(
            "End the fight",
            lambda: controller.submit(EndFight()),
            tip="The beaten side is running. Let it go, instead of playing the rout out",
        )
        self._layout = layouts.row(self.start, self.end_fight, self.wait, self.end, on=self)

    def refresh(self, position: Position, aiming: bool) -> None:
        """While something is being aimed, only the main button stays, and it stands back."""
        if position.rules.openings != self._openings:
            self._make_openings(position.rules.openings)
        solo, slot = position.battle.solo, position.slot
        pause = slot.pause if slot else ""
        first = position.acting()[:1]
        playing = bool(first) and not pause and (first[0].side == PARTY or not solo)
        can_start = position.fight is None and not solo
        self.start.setVisible(can_start)
        for widget in self.openings:
            widget.setVisible(can_start and not aiming)
        self.end_fight.setVisible(is_rout(position) and not (solo or aiming))
        self.wait.setVisible(playing and not aiming)
        self.end.setVisible(playing or bool(pause))
        self.end.setText(plain.caption(pause or "End turn"))
        for widget in (self.start, self.end):
            plain.restyle(widget, "role", "" if aiming else "primary")

    def _make_openings(self, openings: tuple[Opening, ...]) -> None:
        layouts.discard(*self.openings)
        self._openings, self.openings = openings, [self._opening(opening) for opening in openings]
        for index, widget in enumerate(self.openings):
            self._layout.insertWidget(index, widget)

    def _opening(self, opening: Opening) -> QPushButton:
        return button(
            opening.label, lambda: self._controller.submit(StartFight(opening.key)), tip=opening.help
        )

    def _wait(self) -> None:
        position = self._controller.position
        if position is not None and (acting := position.acting()):
            self._controller.submit(Wait(acting[0].id))
