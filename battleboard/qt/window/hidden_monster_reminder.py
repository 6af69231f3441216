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
    """Offers to reveal the hidden creatures who start a fight or join it."""

    def __init__(self, controller: RulesController) -> None:
        super().__init__(controller)
        self._controller = controller
        self._fighting: tuple[int, ...] = ()
        controller.changed.connect(self._follow_change)

    def _follow_change(self, change: BattleChange) -> None:
        if change.touches("fight"):
            self._look()

    def _look(self) -> None:
        controller, map_state = self._controller, self._controller.map_state
        before, self._fighting = (
            self._fighting,
            map_state.fight.members if map_state and map_state.fight else (),
        )
        if map_state is None or controller.policy.runs_dungeon:
            return
        if hidden := tuple(who for who in self._fighting if who not in before and map_state[who].hidden):
            reveal = partial(controller.submit, EditCreature(hidden, "hidden", False))
            text = (
                f"Hidden from the party, who will not see them to fight: {counted(len(hidden), 'creature')}."
            )
            controller.notice_posted.emit(
                Notice(f"{text} H reveals those selected.", (("Reveal them all", reveal),))
            )
