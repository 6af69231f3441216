"""A forecast under way. A thread minds the worker processes, and the window only reads its latest tally."""

from collections.abc import Sequence
from contextlib import closing
from threading import Event, Thread

from battleboard.analysis.forecast import Matchup, Tally
from battleboard.analysis.forecast_workers import WorkerLost, cores, forecast_apart

FIGHTS = 1000
_JOBS = max(1, min(8, cores() - 1))
"""One core is left for the window."""


class ForecastRun:
    def __init__(self, matchups: Sequence[Matchup]) -> None:
        self.tallies = [Tally() for _ in matchups]
        """One for each matchup. They are fought one after another."""
        self.trouble = ""
        self._stopping = Event()
        self._thread = Thread(target=self._mind, args=(matchups,), daemon=True)
        self._thread.start()

    @property
    def going(self) -> bool:
        return self._thread.is_alive()

    def stop(self) -> None:
        self._stopping.set()

    def wait(self) -> None:
        """Until no process of it is left."""
        self._thread.join()

    def _mind(self, matchups: Sequence[Matchup]) -> None:
        try:
            for index, matchup in enumerate(matchups):
                with closing(forecast_apart(matchup, FIGHTS, _JOBS, politely=True)) as tallies:
                    for tally in tallies:
                        if self._stopping.is_set():
                            return
                        self.tallies[index] = tally
        except WorkerLost as error:
            self.trouble = str(error)
