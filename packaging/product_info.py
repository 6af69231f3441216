"""Hold what every system's installer says about the program."""

import platform
import subprocess
import tomllib
from pathlib import Path
from typing import NamedTuple

from bootstrap import ROOT, SetUpError

from battleboard.version import __version__

NAME = "Battleboard"
VERSION = __version__
SUMMARY = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["description"]
MACHINE = platform.machine().lower()
LICENCES = "THIRD-PARTY-LICENCES.txt"

HERE = ROOT / "packaging"
WORK = ROOT / "build"


class FileType(NamedTuple):
    key: str
    title: str
    endings: tuple[str, ...]
    mime: str
    ours: bool
    """Battleboard owns this file type. It only offers to open other programs' types, and never takes them
    over.
    """


FILE_TYPES = (
    FileType("battle", "Battleboard battle", ("battle",), "application/x-battleboard", ours=True),
    FileType("map", "Universal VTT map", ("dd2vtt", "df2vtt", "uvtt"), "application/x-uvtt", ours=False),
)


def run(*command: str | Path) -> str:
    """Run one of the build's tools, and return what it printed."""
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)
    if done.returncode:
        raise SetUpError(f"{Path(command[0]).name} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def bytes_in(folder: Path) -> int:
    return sum(path.lstat().st_size for path in folder.rglob("*") if path.is_symlink() or path.is_file())
