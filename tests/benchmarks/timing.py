"""Rows, and how their two sides are timed."""

import time
from collections.abc import Callable
from contextlib import closing
from itertools import islice
from statistics import median
from typing import NamedTuple

WARM_UP = 2


class LeftOut(Exception):
    """Why this row cannot be measured here."""


class Result(NamedTuple):
    ours: float
    baseline: float | None = None
    note: str = ""


class Target(NamedTuple):
    """The most that ours may be, as a multiple of the baseline; or in its own unit where there is none."""

    most: float
    text: str

    def met_by(self, result):
        return result.ours <= self.most * (result.baseline or 1)


class Row(NamedTuple):
    name: str
    what: str
    baseline: str
    target: Target
    measure: Callable[[], Result]
    unit: str = "ms"


def within(times):
    return Target(times, f"within {times}x")


def faster(times=1):
    return Target(1 / times, f"{times}x faster" if times > 1 else "faster")


def timed(work, *arguments):
    """In milliseconds, as every time here is."""
    began = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - began) * 1000


def repeated(work):
    while True:
        yield timed(work)


def race(ours, baseline, rounds, slowest=False):
    """Each side is a generator of times. They take turns, so that a busy spell slows both."""
    with closing(ours), closing(baseline):
        pairs = list(islice(zip(ours, baseline, strict=False), WARM_UP, WARM_UP + rounds))
    mine, theirs = zip(*pairs, strict=True)
    return Result(median(mine), median(theirs), f"slowest {max(mine):.0f} ms" if slowest else "")


def usual(times, rounds):
    with closing(times):
        return median(islice(times, WARM_UP, WARM_UP + rounds))


def tenfold(times, kinds, rounds):
    """`times(kind=10)` against `times()`, for whichever kind of thing costs the most to multiply."""
    itself = usual(times(), rounds)
    grown = {kind: usual(times(**{kind: 10}), rounds) for kind in kinds}
    note = ", ".join(f"{kind} {each / itself:.1f}x" for kind, each in grown.items())
    return Result(max(grown.values()), itself, note)
