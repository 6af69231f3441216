"""The battle files that Battleboard names itself: new battles, restored backups and rescue copies."""

import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from battleboard import paths
from battleboard.errors import BadInput
from battleboard.formats.file_writing import same_file
from battleboard.storage.battle_file import BattleFile
from battleboard.storage.errors import NotSaved
from battleboard.storage.history import is_earlier_state

ORIGIN = "origin"
"""The key under which a battle file keeps its Origin."""
_AFTER_THE_TITLE = r"( rescued| restored)? \d{4}-\d\d-\d\d \d\d\.\d\d( \(\d+\))?\.battle"


class Origin(Struct, frozen=True):
    """How a battle file came by its name. It is empty once the user has chosen one."""

    given_name: str = ""
    """The file name that Battleboard made up."""
    rescued_from: str = ""
    """For a rescue copy, the path of the file that could not be saved to."""


def untitled_folder() -> Path:
    return paths.home() / "battles"


def unused_path(title: str, suffix: str = "") -> Path:
    stem = f"{_file_name(title)}{suffix} {datetime.now():%Y-%m-%d %H.%M}"
    path, number = untitled_folder() / f"{stem}.battle", 1
    with suppress(OSError):
        while path.exists():
            number += 1
            path = path.with_name(f"{stem} ({number}).battle")
    return path


def restored_copy(backup: Path) -> BattleFile:
    """Carry on from a backup in a new file, leaving both it and the damaged battle as they are."""
    with BattleFile.open(backup, read_only=True) as source:
        path = unused_path(source.battle_at(source.cursor).title, " restored")
        try:
            return source.copy(path, {ORIGIN: Origin(path.name)})
        except NotSaved as error:
            raise BadInput(f"the backup could not be copied: {error}") from None


def origin_of(file: BattleFile) -> Origin:
    """A file that the user has renamed or moved counts as named, as does any that is in doubt."""
    if (path := file.path) is None or not same_file(path.parent, untitled_folder()):
        return Origin()
    with suppress(BadInput):
        origin: Origin | None = file.recall(ORIGIN, Origin)
        if origin is not None:
            return origin if origin.given_name == path.name else Origin()
        # Files from version 0.1 keep no Origin, so only their names can tell.
        if name := re.fullmatch(f"(.*?){_AFTER_THE_TITLE}", path.name):
            titles = {_file_name(file.battle_at(step).title) for step in (0, file.cursor)}
            if name[1] in titles:
                return Origin(path.name, "another file" if name[2] == " rescued" else "")
    return Origin()


def is_rescue_copy(path: Path) -> bool:
    with suppress(BadInput, OSError):
        if same_file(path.parent, untitled_folder()) and " rescued " in path.name:
            with BattleFile.open(path, read_only=True) as file:
                return bool(origin_of(file).rescued_from)
    return False


def later_rescue_copy(battle: Path) -> Path | None:
    """Return the newest rescue copy of this battle that holds steps which its own file lacks."""
    found = []
    with suppress(OSError):
        for path in untitled_folder().glob("* rescued *.battle"):
            with suppress(BadInput), BattleFile.open(path, read_only=True) as copy:
                source = origin_of(copy).rescued_from
                # Comparing their steps also finds the copy of a battle that has been moved since.
                related = source and (same_file(Path(source), battle) or is_earlier_state(battle, path))
                if related and not is_earlier_state(path, battle):
                    found.append((path.stat().st_mtime, path))
    return max(found)[1] if found else None


def _file_name(title: str) -> str:
    return " ".join(re.sub(r"[^\w\s'-]", " ", title).split())[:50] or "Battle"
