"""Decide which shared libraries the Linux program carries, and which it takes from the system."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from bootstrap import QT_LIBRARIES, WINDOW_LIBRARIES, SetUpError
from bundle_contents import BundleEntry
from product_info import run

# A copy of one of these would clash with the system's drivers, fonts and themes, and miss its security fixes.
SYSTEM_LIBRARIES = {need.name: need.apt for need in (*QT_LIBRARIES, *WINDOW_LIBRARIES)} | {
    "libcrypto.so.3": "libssl3",
    "libexpat.so.1": "libexpat1",
    "libffi.so.8": "libffi8",
    "libfreetype.so.6": "libfreetype6",
    "libgcc_s.so.1": "libgcc-s1",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "liblzma.so.5": "liblzma5",
    "libstdc++.so.6": "libstdc++6",
    "libuuid.so.1": "libuuid1",
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
    "libX11.so.6": "libx11-6",
    "libxcb.so.1": "libxcb1",
    "libz.so.1": "zlib1g",
    "libzstd.so.1": "libzstd1",
}
_GLIBC = re.compile(r"ld-linux|lib(c|dl|m|pthread|resolv|rt|util)\.so")
_OPTIONAL = "libqgtk3.so"
"""Qt passes over this plugin on a desktop without GTK."""


def _headers(path: str | Path) -> str:
    return run("objdump", "--private-headers", path)


def _needed(path: str | Path) -> set[str]:
    if Path(path).name == _OPTIONAL:
        return set()
    return {name for name in re.findall(r"NEEDED +(\S+)", _headers(path)) if not _GLIBC.match(name)}


def without_system_libraries(entries: Sequence[BundleEntry]) -> list[BundleEntry]:
    """Keep only the copied libraries that are still needed and not common. PyInstaller copies every
    plugin's.
    """
    copied = {name: source for name, source, kind in entries if kind == "BINARY" and "/" not in name}
    copied = {name: source for name, source in copied.items() if not name.startswith("libpython")}
    waiting = [
        source for name, source, kind in entries if kind in ("BINARY", "EXTENSION") and name not in copied
    ]
    while waiting:
        waiting += [
            copied.pop(name) for name in _needed(waiting.pop()) & copied.keys() - SYSTEM_LIBRARIES.keys()
        ]
    return [entry for entry in entries if entry[0] not in copied]


def binaries(folder: Path) -> list[Path]:
    files = (path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
    return [path for path in files if _is_elf(path)]


def _is_elf(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def strip(folder: Path) -> None:
    """Strip the binaries of symbols, and of library search paths from the build machine."""
    for path in binaries(folder / "_internal"):
        # A library that a wheel has renamed, in NAME.libs, does not load once it has been stripped.
        if path.parent.suffix != ".libs":
            run("strip", "--strip-unneeded", path)
        if re.search(r"R(UN)?PATH +/", _headers(path)):
            run("patchelf", "--remove-rpath", path)


def oldest_glibc(files: Iterable[Path]) -> str:
    versions = (version for file in files for version in re.findall(r"GLIBC_(2\.\d+)", _headers(file)))
    return str(max(versions, key=lambda version: int(version[2:])))


def debian_packages(files: Sequence[Path]) -> list[str]:
    """Return the Debian packages that hold the libraries that these files link to."""
    needed = {name for file in files for name in _needed(file)} - {file.name for file in files}
    if unknown := needed - SYSTEM_LIBRARIES.keys():
        raise SetUpError("the program needs, and does not carry, " + ", ".join(sorted(unknown)))
    return sorted({SYSTEM_LIBRARIES[name] for name in needed})
