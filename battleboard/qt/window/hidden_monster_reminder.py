"""Reminds the GM of hidden monsters. They are placed hidden, and if the GM forgets, the party fights
blind.
"""

from functools import partial

from PySide6.QtCore import QObject

from battleboard.core.battle_change import BattleChange
from battleboard.core.commands.creatures import EditCreature
from battleboard.plurals import counted
from battleboard.qt.controller import RulesController
from battleboard.qt.notice import Notice


class HiddenMonsterReminder(QObject):
    """Offers to reveal the hidden creatures in a fight as it starts."""

    def __init__(self, controller: RulesController) -> None:
        super().__init__(controller)
        self._controller = controller
        self._was_fighting = False
        controller.changed.connect(self._follow_change)

    def _follow_change(self, change: BattleChange) -> None:
        if change.touches("fight"):
            self._look()

    def _look(self) -> None:
        controller, map_state = self._controller, self._controller.map_state
        starting = map_state is not None and map_state.fight is not None and not self._was_fighting
        self._was_fighting = map_state is not None and map_state.fight is not None
        if map_state is None or not starting or controller.policy.runs_dungeon:
            return
        if hidden := tuple(creature.id for creature in map_state.members() if creature.hidden):
            reveal = partial(controller.submit, EditCreature(hidden, "hidden", False))
            text = (
                f"Hidden from the party, who will not see them to fight: {counted(len(hidden), 'creature')}."
            )
            controller.notice_posted.emit(
                Notice(f"{text} H reveals those selected.", (("Reveal them all", reveal),))
            )
