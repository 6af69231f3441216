"""Counts down the conditions that run on real time (H9). The timers are saved with the battle, outside its
history.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from battleboard.core.battle import Battle
from battleboard.core.battle_change import BattleChange
from battleboard.core.commands.fight import TimerRunsOut
from battleboard.core.creature import Condition, Creature
from battleboard.errors import BadInput

if TYPE_CHECKING:
    from battleboard.qt.controller import RulesController

_SECONDS_BETWEEN_SAVES = 10
_GRACE_SECONDS = 60


class ConditionTimers(QObject):
    ticked = Signal()

    def __init__(self, controller: "RulesController") -> None:
        super().__init__(controller)
        self._controller = controller
        self.paused = False
        self._elapsed: dict[str, int] = {}
        self._unsaved = 0
        self._clock = QTimer(self, interval=1000, timerType=Qt.TimerType.PreciseTimer)
        self._clock.timeout.connect(self.tick)
        controller.opened.connect(self._load)
        controller.changed.connect(self._follow_change)

    def running(self) -> list[tuple[Creature, Condition, int]]:
        """Return each timed condition, with its creature and the seconds that it has left."""
        game = self._controller.game
        if game is None or game.battle.policy.takes_defaults:
            return []
        return [
            (creature, condition, max(0, condition.timer - self._elapsed.get(key, 0)))
            for key, creature, condition in _timed(game.battle)
        ]

    def pause(self, paused: bool) -> None:
        self.paused = paused
        self._unsaved += 1
        self.save()
        self._start_or_stop()

    def tick(self) -> None:
        controller = self._controller
        for creature, condition, left in self.running():
            key = _key(creature, condition)
            here = controller.map_state is not None and creature.id in controller.map_state.creatures
            if left > 0:
                self._elapsed[key] = self._elapsed.get(key, 0) + 1
                self._unsaved += 1
            elif here and controller.pending is None:
                # The timer is wound back a little, so that a GM who cancels or undoes this has time to act.
                self._elapsed[key] -= min(condition.timer, _GRACE_SECONDS)
                controller.submit(TimerRunsOut(creature.id, condition.name))
        if self._unsaved >= _SECONDS_BETWEEN_SAVES:
            self.save()
        self.ticked.emit()

    def restart_new(self, before: Battle) -> None:
        """Restart the timers of conditions that a step has just added. An undo that restores a condition does
        not restart it.
        """
        if self._elapsed and (game := self._controller.game):
            had = {key for key, _, _ in _timed(before)}
            for key, _, _ in _timed(game.battle):
                if key not in had and self._elapsed.pop(key, None) is not None:
                    self._unsaved = _SECONDS_BETWEEN_SAVES

    def save(self) -> None:
        if self._unsaved and (game := self._controller.game):
            self._unsaved = 0
            game.remember("timers", (self.paused, self._elapsed))

    def _load(self) -> None:
        game = self._controller.game
        try:
            kept = game.file.recall("timers", tuple[bool, dict[str, int]]) if game else None
        except BadInput:
            kept = None
        self.paused, self._elapsed = kept or (False, {})

    def _follow_change(self, change: BattleChange) -> None:
        if change.touches("creatures", "maps", "solo"):
            self._start_or_stop()

    def _start_or_stop(self) -> None:
        if self.paused or not self.running():
            self._clock.stop()
        elif not self._clock.isActive():
            self._clock.start()
        self.ticked.emit()


def _key(creature: Creature, condition: Condition) -> str:
    return f"{creature.id} {condition.name}"


def _timed(battle: Battle) -> Iterator[tuple[str, Creature, Condition]]:
    for each in battle.maps:
        for creature in each.creatures:
            for condition in creature.conditions:
                if condition.timer:
                    yield _key(creature, condition), creature, condition
