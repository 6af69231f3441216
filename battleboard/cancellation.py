"""Lets slow code notice that the job running it has been cancelled."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")

_ITEMS_BETWEEN_CHECKS = 256


class Cancelled(BaseException):
    """Unwinds a cancelled job. It is not an Exception, so that no handler of errors swallows it."""


class _CurrentJob(threading.local):
    cancelled: threading.Event | None = None


_current = _CurrentJob()


@contextmanager
def cancelled_by(event: threading.Event) -> Iterator[None]:
    """Make `check_cancelled` raise on this thread once the event is set."""
    _current.cancelled = event
    try:
        yield
    finally:
        _current.cancelled = None


def check_cancelled() -> None:
    """Raise Cancelled if this thread's job has been cancelled. Outside a job it does nothing."""
    if (event := _current.cancelled) is not None and event.is_set():
        raise Cancelled


def cancellable(items: Iterable[T]) -> Iterator[T]:
    """Yield the items, checking for cancellation every few hundred. For long loops of quick steps."""
    for count, item in enumerate(items):
        if count % _ITEMS_BETWEEN_CHECKS == 0:
            check_cancelled()
        yield item
