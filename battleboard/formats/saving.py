"""Writing a file whole or not at all."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

from battleboard.errors import BadInput


def save_bytes(path: Path, data: bytes) -> None:
    """Whatever goes wrong, any file already there is left as it was."""
    draft = path.parent / f".{secrets.token_hex(8)}.part"
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise BadInput(f"{path}: the file cannot be written ({error.strerror or error})") from None
