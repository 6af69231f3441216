"""Monsters are placed hidden, and a GM who forgets would have the party fighting blind."""

from functools import partial

from PySide6.QtCore import QObject

from battleboard.core.commands.creatures import EditCreature
from battleboard.plurals import counted
from battleboard.qt.controller import RulesController
from battleboard.qt.notice import Notice


class HiddenReminder(QObject):
    """As a fight starts, offers to reveal those in it who are hidden."""

    def __init__(self, controller: RulesController) -> None:
        super().__init__(controller)
        self._controller = controller
        self._was_fighting = False
        controller.changed.connect(self._look)

    def _look(self) -> None:
        controller, position = self._controller, self._controller.position
        starting = position is not None and position.fight is not None and not self._was_fighting
        self._was_fighting = position is not None and position.fight is not None
        if position is None or not starting or controller.solo:
            return
        if hidden := tuple(creature.id for creature in position.members() if creature.hidden):
            reveal = partial(controller.submit, EditCreature(hidden, "hidden", False))
            text = (
                f"Hidden from the party, who will not see them to fight: {counted(len(hidden), 'creature')}."
            )
            controller.noticed.emit(
                Notice(f"{text} H reveals those selected.", (("Reveal them all", reveal),))
            )
