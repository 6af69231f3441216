"""Runs a forecast. A thread supervises the worker processes, and the window only reads the latest tally."""

from collections.abc import Sequence
from contextlib import closing
from threading import Event, Thread

from battleboard.analysis.forecast import ForecastSetup, ForecastTally
from battleboard.analysis.forecast_workers import WorkerLost, cores, forecast_in_workers

FIGHTS = 1000
_JOBS = max(1, min(8, cores() - 1))
"""One core is left for the window."""


class ForecastRun:
    def __init__(
        self, matchups: Sequence[ForecastSetup], fights: int | None = None, most_jobs: int = _JOBS
    ) -> None:
        self._fights, self._jobs = fights or FIGHTS, min(most_jobs, _JOBS)
        self.tallies = [ForecastTally() for _ in matchups]
        """This holds one tally for each matchup. The matchups are fought one after another."""
        self.trouble = ""
        self._stopping = Event()
        self._thread = Thread(target=self._collect_tallies, args=(matchups,), daemon=True)
        self._thread.start()

    @property
    def going(self) -> bool:
        return self._thread.is_alive()

    def stop(self) -> None:
        self._stopping.set()

    def wait(self) -> None:
        """Wait until every worker process has ended."""
        self._thread.join()

    def _collect_tallies(self, matchups: Sequence[ForecastSetup]) -> None:
        try:
            for index, matchup in enumerate(matchups):
                running = forecast_in_workers(matchup, self._fights, self._jobs, low_priority=True)
                with closing(running) as tallies:
                    for tally in tallies:
                        if self._stopping.is_set():
                            return
                        self.tallies[index] = tally
        except WorkerLost as error:
            self.trouble = str(error)
