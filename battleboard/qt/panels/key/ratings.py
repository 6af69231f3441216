"""Rates a map's rooms against the party in the background, one room after another."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from battleboard.analysis.forecast import ForecastSetup, ForecastTally
from battleboard.analysis.room_forecast import room_forecast
from battleboard.analysis.room_rating import RATING_FIGHTS, RoomRating, rating_inputs, rating_of
from battleboard.cancellation import check_cancelled
from battleboard.core.battle import Battle
from battleboard.core.creature import PARTY
from battleboard.core.map_state import MapState
from battleboard.core.room import in_key_order
from battleboard.core.ruleset import RuleSet
from battleboard.errors import BadInput
from battleboard.qt.background import Background
from battleboard.qt.controller import RulesController
from battleboard.qt.panels.forecast.run import ForecastRun
from battleboard.worker import Job

_POLL_MILLISECONDS = 100
_MOST_JOBS = 2
"""A rating is short, so that more processes would only spend longer in starting."""


class RoomRatings(QObject):
    changed = Signal()

    def __init__(self, controller: RulesController, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self._rated: dict[int, tuple[RoomRating, object]] = {}
        """Each room's rating is kept with what it was worked out from."""
        self.waiting: list[int] = []
        """These rooms are still to be rated, and the first is being rated now."""
        self._setups: dict[int, ForecastSetup | str] = {}
        self._rated_from: dict[int, object] = {}
        """These are the rooms' inputs as they were when the waiting rooms were set up."""
        self._background = Background(self)
        self._run: ForecastRun | None = None
        self._inputs: tuple[MapState | None, dict[int, object]] = None, {}
        self._timer = QTimer(self, interval=_POLL_MILLISECONDS)
        self._timer.timeout.connect(self._advance)
        controller.opened.connect(self._forget)

    def of(self, room: int) -> RoomRating | None:
        """Return a room's rating, unless it has none or has nobody left to fight."""
        return self._rated[room][0] if room in self._rated and room in self._current_inputs() else None

    def is_stale(self, room: int) -> bool:
        return room in self._rated and self._rated[room][1] != self._current_inputs().get(room)

    def unrated(self) -> list[int]:
        """Return the rooms that have foes and no up-to-date rating, in the key's order."""
        map_state, inputs = self._controller.map_state, self._current_inputs()
        rooms = (room.id for room in in_key_order(map_state.rooms if map_state else ()) if room.id in inputs)
        return [room for room in rooms if room not in self._rated or self.is_stale(room)]

    def start(self) -> None:
        self.stop()
        if (map_state := self._controller.map_state) is None:
            return
        if not any(each.side == PARTY for level in map_state.battle.maps for each in level.creatures):
            self._controller.refuse("Add the party first, since the rooms are rated against it")
            return
        self.waiting, self._rated_from = self.unrated(), self._current_inputs()
        self._background.start(
            partial(_set_up, map_state.rules, map_state.battle, self.unrated()), self._begin
        )
        self.changed.emit()

    def stop(self) -> None:
        if self._run:
            self._run.stop()
            self._run.wait()
        self._background.cancel()
        self._run, self.waiting, self._setups = None, [], {}
        self._timer.stop()
        self.changed.emit()

    def _forget(self) -> None:
        self._rated.clear()
        self.stop()

    def _current_inputs(self) -> dict[int, object]:
        if (map_state := self._controller.map_state) is not self._inputs[0]:
            self._inputs = map_state, rating_inputs(map_state) if map_state else {}
        return self._inputs[1]

    def _begin(self, job: Job[dict[int, ForecastSetup | str]]) -> None:
        self._setups = job.result()
        self._timer.start()

    def _advance(self) -> None:
        """Record the forecast that has finished, if one has, and start the next."""
        if self._run and self._run.going:
            return
        if self._run and (trouble := self._run.trouble):
            self.stop()
            self._controller.refuse(trouble)
        elif self._run:
            self._record(self._run.tallies[0])
        elif not self.waiting:
            self.stop()
        elif isinstance(setup := self._setups[self.waiting[0]], str):
            self._record(ForecastTally(obstacle=setup))
        else:
            self._run = ForecastRun([setup], RATING_FIGHTS, _MOST_JOBS)

    def _record(self, tally: ForecastTally) -> None:
        room, self._run = self.waiting.pop(0), None
        self._rated[room] = rating_of(tally), self._rated_from[room]
        self.changed.emit()


def _set_up(rules: RuleSet, battle: Battle, rooms: Sequence[int]) -> dict[int, ForecastSetup | str]:
    """Return each room's forecast, or the reason why it has none. This runs on the worker thread."""
    setups: dict[int, ForecastSetup | str] = {}
    for room in rooms:
        check_cancelled()
        try:
            setups[room] = room_forecast(rules, battle, room)
        except BadInput as error:
            setups[room] = str(error)
    return setups
