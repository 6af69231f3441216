"""The one way that a file is written: whole or not at all, and never over something that it should not be."""

import os
import secrets
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from battleboard.errors import BadInput

Result = TypeVar("Result")

_WINDOWS = sys.platform == "win32"
_RETRY_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.6)
_DRAFTS = f".{'[0-9a-f]' * 16}.part*"
_ABANDONED_SECONDS = 3600
_HEAD_BYTES = 1024 * 1024


class FileKind(NamedTuple):
    name: str
    """With its article, as in "a PNG picture"."""
    matches: Callable[[bytes], bool]
    """Returns whether a file that begins with these bytes is of this kind."""


PNG = FileKind("a PNG picture", lambda head: head.startswith(b"\x89PNG\r\n\x1a\n"))


def check_replaceable(path: Path, kind: FileKind, inputs: Iterable[Path] = ()) -> None:
    """Refuse a destination that the user chose if it is one of `inputs`, or holds another kind of file."""
    try:
        if not path.exists():
            return
        if any(same_file(path, each) for each in inputs):
            raise BadInput(f"{path}: this file is being read, and is never replaced; choose another name")
        if path.is_file():
            with path.open("rb") as file:
                head = file.read(_HEAD_BYTES)
            if not head or kind.matches(head):
                return
    except OSError as error:
        raise _not_written(path, error) from None
    raise BadInput(f"{path}: this already exists and is not {kind.name}; choose another name")


def same_file(one: Path, other: Path) -> bool:
    """Return whether both paths reach one file, whatever links or letter case they use."""
    try:
        # Some network drives number every file 0, which makes them all look the same.
        return one.samefile(other) if one.stat().st_ino else one.resolve() == other.resolve()
    except OSError:
        return False


def save_bytes(path: Path, data: bytes) -> None:
    """Write the file. Whatever goes wrong, any file that is already there is left as it was."""
    try:
        with atomic_write(path) as draft:
            draft.write_bytes(data)
    except OSError as error:
        raise _not_written(path, error) from None


@contextmanager
def atomic_write(path: Path) -> Iterator[Path]:
    """Yield a temporary path to write, which then takes the place of `path` in one move. Raises OSError."""
    # A link stays a link, and the file that it points to is replaced.
    path = Path(os.path.realpath(path))
    draft = path.parent / f".{secrets.token_hex(8)}.part"
    try:
        yield draft
        with retried(lambda: draft.open("r+b")) as file:
            _sync(file.fileno())
        if not _WINDOWS:
            with suppress(OSError):
                shutil.copymode(path, draft)
        retried(lambda: draft.replace(path))
    except BaseException:
        with suppress(OSError):
            remove(draft)
        raise
    _sync_folder(path.parent)
    _remove_abandoned_drafts(path.parent)


def remove(path: Path) -> None:
    retried(lambda: path.unlink(missing_ok=True))


def retried(operation: Callable[[], Result]) -> Result:
    """Keep trying for two seconds while Windows says that a scanner or a sync client holds the file."""
    for seconds in _RETRY_SECONDS:
        try:
            return operation()
        except PermissionError:
            if not _WINDOWS:
                raise
        time.sleep(seconds)
    return operation()


def _not_written(path: Path, error: OSError) -> BadInput:
    return BadInput(f"{path}: the file cannot be written ({error.strerror or error})")


def _remove_abandoned_drafts(folder: Path) -> None:
    """A crash in mid-write leaves a draft behind. A recent one may belong to a write still under way."""
    with suppress(OSError):
        for draft in folder.glob(_DRAFTS):
            if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                draft.unlink()


def _sync_folder(folder: Path) -> None:
    """Flush a folder, so that a new name survives a power cut. Windows cannot do this, and is skipped."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            _sync(handle)
        finally:
            os.close(handle)


def _sync(handle: int) -> None:
    """On macOS, fsync stops at the drive's cache. Not every drive there takes the stronger request."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    os.fsync(handle)
