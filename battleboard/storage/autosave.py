"""Keeping an open battle in a file, whatever the disk does: its first file, Save As and rescue copies."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from battleboard.core.battle import Battle
from battleboard.core.step import Step
from battleboard.errors import BadInput
from battleboard.formats.file_writing import FileKind, check_replaceable, remove, same_file
from battleboard.storage import backups
from battleboard.storage.battle_file import BattleFile, pictures_in
from battleboard.storage.errors import NotSaved
from battleboard.storage.schema import APPLICATION_ID
from battleboard.storage.untitled import ORIGIN, Origin, origin_of, unused_path

_BATTLE = FileKind("a battle", lambda head: head[68:72] == APPLICATION_ID.to_bytes(4))
"""SQLite keeps the application's number at this place in a file's header."""


class Autosave:
    """Owns the file that steps go to. `file` is another object after a rescue or Save As."""

    def __init__(self, file: BattleFile) -> None:
        self.file = file
        self.save_problem = ""
        """Why steps are not reaching the battle's own file. It stands until Save As succeeds."""
        self._origin = origin_of(file)
        if source := self._origin.rescued_from:
            self.save_problem = (
                f"This is a rescue copy: play moved here when {source} could not be saved to. "
                "Use Save As to keep it."
            )

    def create_file(self, title: str) -> None:
        """Move a new battle from memory to an untitled file."""
        path = unused_path(title)
        try:
            self._move_to(path, Origin(path.name))
        except NotSaved as error:
            self.save_problem = f"This battle is not being saved: {error}. Use Save As to keep it."

    @property
    def untitled(self) -> bool:
        return self.file.path is None or bool(self._origin.given_name)

    def save_as(self, path: Path) -> None:
        """Play goes on in the new file. An untitled battle moves there; a named one is left behind."""
        left = self.file.path if self.untitled else None
        try:
            if self.file.path and same_file(path, self.file.path):
                self.file.remember(ORIGIN, Origin())
                self._origin = Origin()
            else:
                check_replaceable(path, _BATTLE)
                if backups.is_due(path) and backups.is_sound(path):
                    backups.make(path)
                self._move_to(path, Origin())
                if left is not None:
                    with suppress(OSError):
                        remove(left)
        except NotSaved as error:
            raise BadInput(f"{path}: not saved: {error}") from None
        self.save_problem = ""

    def write(
        self, write: Callable[[], None], battle: Battle, picture: Callable[[str], bytes | None]
    ) -> None:
        """Run a write to `file`. If it fails, play goes on in a rescue copy, or else in memory.

        `battle` and `picture` start the copy afresh where the old file cannot even be read.
        """
        try:
            write()
        except NotSaved as error:
            path = self.file.path
            lost = f"{path.name if path else 'The battle'} is not being saved: {error}."
            source = self._origin.rescued_from or (str(path.absolute()) if path else "")
            if not self._rescue(write, battle.title, source):
                pictures = pictures_in(battle, picture)
                self.file.close()
                self.file = BattleFile.in_memory(Step("Begin", battle), pictures)
                lost += " Earlier steps cannot be read."
                self._rescue(write, battle.title, source)
            kept = f"a copy, {self.file.path}" if self.file.path else "memory only"
            self.save_problem = f"{lost} Play goes on in {kept}. Use Save As to keep it."

    def _move_to(self, path: Path, origin: Origin) -> None:
        copy = self.file.copy(path, {ORIGIN: origin})
        self.file.close()
        self.file, self._origin = copy, origin

    def _rescue(self, write: Callable[[], None], title: str, rescued_from: str) -> bool:
        """Move to the first copy that takes this write, and return whether one did."""
        source, on_disk = self.file, unused_path(title, " rescued")
        origin = Origin(on_disk.name, rescued_from)
        for path in (on_disk, None):
            with suppress(NotSaved, BadInput):
                self.file = source.copy(path, {ORIGIN: origin})
                write()
                source.close()
                self._origin = origin
                return True
            if (failed := self.file) is not source:
                self.file = source
                failed.close()
                with suppress(OSError):
                    if failed.path is not None:
                        remove(failed.path)
        return False
