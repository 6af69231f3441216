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

from battleboard.analysis.forecast import Matchup, Tally, tally_of
from battleboard.analysis.play import obstacle
from battleboard.rules import rule_set

Tallies = Generator[Tally, None, None]
"""The running total, several times a second. The last is the result; closing it stops the work."""

_BEAT = 0.05
"""Seconds between one tally and the next."""
_IN_HAND = 2
"""Batches for each worker, so that none stands idle while its parent waits for a core."""


class WorkerLost(RuntimeError):
    """A worker process was killed, or could not start."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def forecast_here(matchup: Matchup, fights: int) -> Tallies:
    matchup, tally = matchup.trimmed(), Tally()
    if reason := _obstacle(matchup):
        yield _unfought(fights, reason)
        return
    began = time.perf_counter()
    while tally.fights < fights:
        batch = _batch(tally, tally.fights, fights, 1)
        yield (tally := tally.plus(tally_of(matchup, batch), time.perf_counter() - began))


def forecast_apart(matchup: Matchup, fights: int, jobs: int, *, politely: bool = False) -> Tallies:
    """In worker processes. `politely`, they give way to whatever else wants the processor."""
    context, workers, pipes = multiprocessing.get_context("spawn"), [], []
    try:
        for _ in range(min(jobs, fights)):
            ours, theirs = context.Pipe()
            pipes.append(ours)
            with theirs:
                worker = context.Process(target=_work, args=(theirs, politely), daemon=True)
                worker.start()
            workers.append(worker)
        yield from _share_out(matchup.trimmed(), fights, pipes)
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


def _share_out(matchup: Matchup, fights: int, pipes: list[Any]) -> Tallies:
    tally = Tally()
    for pipe in pipes:
        while not pipe.poll(_BEAT):
            yield tally
        pipe.recv()
        pipe.send(matchup)
    for pipe in pipes:
        while not pipe.poll(_BEAT):
            yield tally
        if reason := pipe.recv():
            yield _unfought(fights, reason)
            return
    began, dealt, wanting = time.perf_counter(), 0, pipes * _IN_HAND
    while tally.fights < fights:
        while wanting and dealt < fights:
            wanting.pop().send(batch := _batch(tally, dealt, fights, len(pipes)))
            dealt = batch.stop
        for pipe in pipes if wait(pipes, _BEAT) else ():
            if pipe.poll():
                tally = tally.plus(pipe.recv(), time.perf_counter() - began)
                wanting.append(pipe)
        yield tally


def _batch(tally: Tally, dealt: int, fights: int, jobs: int) -> range:
    """About a beat's worth for one worker; and less near the end, so that they all finish together."""
    size = int(_BEAT * tally.fights / jobs / tally.seconds) if tally.seconds else 1
    return range(dealt, dealt + max(1, min(size, (fights - dealt) // (2 * _IN_HAND * jobs))))


def _obstacle(matchup: Matchup) -> str:
    return obstacle(rule_set(matchup.battle.rules), matchup.battle)


def _unfought(fights: int, reason: str) -> Tally:
    return Tally(fights, lengths=Counter({0: fights}), obstacle=reason)


def _work(pipe: Connection, politely: bool) -> None:
    # Ctrl+C reaches every process on the terminal, and is the parent's to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    if politely:
        _lower_priority()
    with suppress(EOFError, ConnectionError):
        pipe.send(None)
        matchup = pipe.recv()
        pipe.send(_obstacle(matchup))
        while True:
            pipe.send(tally_of(matchup, pipe.recv()))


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
