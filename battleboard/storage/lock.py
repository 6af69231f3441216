"""The lock that keeps two Battleboards from playing in one file."""

import getpass
import tempfile
from contextlib import suppress
from pathlib import Path

from battleboard.errors import BadInput
from battleboard.storage.database import identity


class InUse(BadInput):
    """Another Battleboard has the battle open."""


class BattleLock:
    """Says that a battle is open for writing, until it is released or the process ends, however it ends.

    The lock is on a separate file, so that the battle itself stays free to be read and copied.
    """

    def __init__(self, battle: Path) -> None:
        from filelock import BaseFileLock, FileLock, Timeout  # Only now, to keep the launch quick.

        self._lock: BaseFileLock | None = None
        device, inode = identity(battle)
        try:
            path = Path(tempfile.gettempdir(), f"battleboard-{getpass.getuser()}-{device}-{inode}.open")
            lock = FileLock(path, blocking=False, thread_local=False, fallback_to_soft=False)
            lock.acquire()
            self._lock = lock
        except Timeout:
            raise InUse("this battle is open in another Battleboard. Close it there first") from None
        except (OSError, KeyError, ImportError, NotImplementedError):
            pass  # Any other failure, such as a full disk, must not keep a GM from their battle.

    def release(self) -> None:
        if (lock := self._lock) is not None:
            self._lock = None
            # Removed while it is held, so that nobody locks a file that is about to go.
            with suppress(OSError):
                Path(lock.lock_file).unlink()
            lock.release()
