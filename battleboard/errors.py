"""The error raised for bad input, and functions that word its message."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class BadInput(Exception):
    """Something typed, pasted or opened cannot be used. The message is shown as it is."""


@contextmanager
def error_location(place: object) -> Iterator[None]:
    """Put a file, row or key in front of any BadInput raised inside."""
    try:
        yield
    except BadInput as error:
        raise type(error)(f"{place}: {error}") from None


def unknown_name_error(what: str, given: str, known: Iterable[str]) -> BadInput:
    """Return an error for a name that is not among those known, suggesting the nearest one."""
    by_folded = {name.casefold(): name for name in known}
    if nearest := difflib.get_close_matches(given.casefold(), by_folded, n=1, cutoff=0.6):
        return BadInput(f'unknown {what} "{given}"; did you mean "{by_folded[nearest[0]]}"?')
    if not by_folded:
        return BadInput(f'unknown {what} "{given}"; there are none here')
    names = list(by_folded.values())
    listed = ", ".join(names[:30]) + (", ..." if len(names) > 30 else "")
    return BadInput(f'unknown {what} "{given}"; choose from {listed}')
