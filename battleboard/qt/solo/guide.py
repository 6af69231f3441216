"""The things to do now, worked out once a step for the panel, the bar and the menu."""

from PySide6.QtCore import QObject

from battleboard.core.commands.creatures import SetSeats
from battleboard.core.creature import PARTY
from battleboard.core.position import Position
from battleboard.core.run import Run
from battleboard.qt.controller import RulesController
from battleboard.solo.choices import Choice, choices


class Guide(QObject):
    def __init__(self, controller: RulesController, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self._for: Position | None = None
        self._choices: list[Choice] = []
        controller.changed.connect(self._keep_a_sheet_open)

    def _keep_a_sheet_open(self) -> None:
        position, focus = self._controller.position, self._controller.focus
        if position and self.run and not focus.selection:
            focus.select(hero.id for hero in position.side(PARTY)[:1])

    @property
    def run(self) -> Run | None:
        return self._controller.game.battle.run if self._controller.game else None

    @property
    def choices(self) -> list[Choice]:
        if (position := self._controller.position) is not self._for:
            self._for, self._choices = position, choices(position) if position else []
        return self._choices

    def choice(self, deed: str | None) -> Choice | None:
        """With no deed named, the one that Space does. On a hero's turn Space ends it instead."""
        if self._controller.pending is not None:
            return None
        if deed is None:
            return next((each for each in self.choices[:1] if each.deed != "finish"), None)
        return next((each for each in self.choices if each.deed == deed), None)

    def do(self, deed: str | None) -> None:
        if choice := self.choice(deed):
            self._controller.submit(choice.command)

    def may_lead(self) -> bool:
        run, selection = self.run, self._controller.focus.selection
        return run is not None and run.phase in ("exploring", "camp") and len(selection) == 1

    def lead(self) -> None:
        if (position := self._controller.position) and self.may_lead():
            seats = (*self._controller.focus.selection, *(hero.id for hero in position.side(PARTY)))
            self._controller.submit(SetSeats(tuple(dict.fromkeys(seats))))
