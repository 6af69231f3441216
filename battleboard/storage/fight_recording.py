"""Saving an automatic fight to a new battle file, step by step."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from battleboard.core.battle import Battle
from battleboard.core.step import Step
from battleboard.errors import BadInput
from battleboard.formats.file_writing import remove
from battleboard.storage.battle_file import BattleFile, pictures_in
from battleboard.storage.errors import NotSaved


@contextmanager
def recording(
    path: Path, battle: Battle, picture: Callable[[str], bytes | None]
) -> Iterator[Callable[[Step], None]]:
    """Yield a function that saves a step to a new file. An existing file is never touched."""
    pictures = pictures_in(battle, picture)
    try:
        # Taking the name first means that of two runs at once, only one gets it.
        path.touch(exist_ok=False)
    except FileExistsError:
        raise BadInput(
            f"{path}: this already exists, and is never overwritten; choose another name"
        ) from None
    except OSError as error:
        raise BadInput(f"{path}: not saved: {error.strerror}") from None
    try:
        with BattleFile.in_memory(Step("Begin", battle), pictures) as first, first.copy(path) as file:
            yield file.append
    except NotSaved as error:
        if path.is_file() and not path.stat().st_size:
            remove(path)
        raise BadInput(f"{path}: not saved: {error}") from None
