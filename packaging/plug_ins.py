"""What the frozen program needs to find its rule sets: ours, and any other that is installed beside it."""

from collections.abc import Iterator
from importlib.metadata import EntryPoint, entry_points
from pathlib import PurePath

from bootstrap import SetUpError

from battleboard.rules import ENTRY_POINT_GROUP, loading_errors

_METADATA = ("METADATA", "entry_points.txt")
"""The rest of a package's metadata is left out, because it can hold paths of the builder's machine."""


def modules() -> list[str]:
    """Return the modules that the entry points name. PyInstaller follows their imports."""
    return [entry.module for entry in _entries()]


def data_files() -> list[tuple[str, str]]:
    """Return each file, and its folder in the bundle."""
    return sorted({pair for entry in _entries() for pair in _files_of(entry)})


def _entries() -> list[EntryPoint]:
    if errors := loading_errors():
        raise SetUpError("\n".join(errors))
    return list(entry_points(group=ENTRY_POINT_GROUP))


def _files_of(entry: EntryPoint) -> Iterator[tuple[str, str]]:
    assert entry.dist is not None
    for file in entry.dist.files or ():
        if file.parts[0].endswith(".dist-info"):
            wanted = file.name in _METADATA
        else:
            # Our own data is added from the checkout, by contents.py.
            wanted = entry.dist.name != "battleboard" and file.suffix not in (".py", ".pyc")
        if wanted and file.parts[0] != "..":
            yield str(file.locate()), str(PurePath(file).parent)
