"""Writing a file whole or not at all."""

import os
import secrets
import sys
from contextlib import suppress
from pathlib import Path

from battleboard.errors import BadInput


def save_bytes(path: Path, data: bytes) -> None:
    """Whatever goes wrong, any file already there is left as it was."""
    draft = draft_beside(path)
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            sync(file.fileno())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise BadInput(f"{path}: the file cannot be written ({error.strerror or error})") from None


def draft_beside(path: Path) -> Path:
    """In the same folder, so that it can take the file's place in one move."""
    return path.parent / f".{secrets.token_hex(8)}.part"


def sync(handle: int) -> None:
    """On macOS, fsync stops at the drive's cache. Not every drive there takes the stronger request."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    os.fsync(handle)
