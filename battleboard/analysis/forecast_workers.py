"""Sharing a forecast's fights among processes. They import no Qt, and never outlive their parent."""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import Counter
from collections.abc import Generator
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any

from battleboard.analysis.auto_fight import why_no_fight
from battleboard.analysis.forecast import ForecastSetup, ForecastTally, tally_of
from battleboard.rules import rule_set

RunningTallies = Generator[ForecastTally, None, None]
"""This yields the running total several times a second, ending with the result. Closing it stops the work."""

_REPORT_SECONDS = 0.05
"""A running total is reported about this often."""
_BATCHES_PER_WORKER = 2
"""Each worker holds this many batches, so that it is not idle while its parent waits for a core."""


class WorkerLost(RuntimeError):
    """A worker process was killed, or could not start."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def forecast_in_process(setup: ForecastSetup, fights: int) -> RunningTallies:
    setup, tally = setup.trimmed(), ForecastTally()
    if reason := _obstacle(setup):
        yield _unfought(fights, reason)
        return
    began = time.perf_counter()
    while tally.fights < fights:
        batch = _batch(tally, tally.fights, fights, 1)
        yield (tally := tally.plus(tally_of(setup, batch), time.perf_counter() - began))


def forecast_in_workers(
    setup: ForecastSetup, fights: int, jobs: int, *, low_priority: bool = False
) -> RunningTallies:
    """Run a forecast in worker processes. With `low_priority`, they give way to other programs."""
    context, workers, pipes = multiprocessing.get_context("spawn"), [], []
    try:
        for _ in range(min(jobs, fights)):
            ours, theirs = context.Pipe()
            pipes.append(ours)
            with theirs:
                worker = context.Process(target=_work, args=(theirs, low_priority), daemon=True)
                worker.start()
            workers.append(worker)
        yield from _share_out(setup.trimmed(), fights, pipes)
    except (EOFError, OSError) as error:
        raise WorkerLost(
            "a worker process of the forecast stopped unexpectedly, or could not start"
        ) from error
    finally:
        for worker in workers:
            worker.kill()
        for worker in workers:
            worker.join()
            worker.close()
        for pipe in pipes:
            pipe.close()


def _share_out(setup: ForecastSetup, fights: int, pipes: list[Any]) -> RunningTallies:
    tally = ForecastTally()
    for pipe in pipes:
        while not pipe.poll(_REPORT_SECONDS):
            yield tally
        pipe.recv()
        pipe.send(setup)
    for pipe in pipes:
        while not pipe.poll(_REPORT_SECONDS):
            yield tally
        if reason := pipe.recv():
            yield _unfought(fights, reason)
            return
    began, dealt, wanting = time.perf_counter(), 0, pipes * _BATCHES_PER_WORKER
    while tally.fights < fights:
        while wanting and dealt < fights:
            wanting.pop().send(batch := _batch(tally, dealt, fights, len(pipes)))
            dealt = batch.stop
        for pipe in pipes if wait(pipes, _REPORT_SECONDS) else ():
            if pipe.poll():
                tally = tally.plus(pipe.recv(), time.perf_counter() - began)
                wanting.append(pipe)
        yield tally


def _batch(tally: ForecastTally, dealt: int, fights: int, jobs: int) -> range:
    """Return about one report's worth of fights, or fewer near the end so that workers finish together."""
    size = int(_REPORT_SECONDS * tally.fights / jobs / tally.seconds) if tally.seconds else 1
    return range(dealt, dealt + max(1, min(size, (fights - dealt) // (2 * _BATCHES_PER_WORKER * jobs))))


def _obstacle(setup: ForecastSetup) -> str:
    return why_no_fight(rule_set(setup.battle.rules), setup.battle)


def _unfought(fights: int, reason: str) -> ForecastTally:
    return ForecastTally(fights, lengths=Counter({0: fights}), obstacle=reason)


def _work(pipe: Connection, low_priority: bool) -> None:
    # Ctrl+C reaches every process on the terminal, and is the parent's to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    if low_priority:
        _lower_priority()
    with suppress(EOFError, ConnectionError):
        pipe.send(None)
        setup = pipe.recv()
        pipe.send(_obstacle(setup))
        while True:
            pipe.send(tally_of(setup, pipe.recv()))


def _lower_priority() -> None:
    if sys.platform == "win32":
        from subprocess import BELOW_NORMAL_PRIORITY_CLASS

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(10)


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
