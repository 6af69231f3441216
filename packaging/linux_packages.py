"""Build the Linux installers: a .deb, and an archive that runs from wherever it is unpacked."""

import gzip
import hashlib
import os
import shutil
import sys
import tarfile
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate
from pathlib import Path

import icons
import linux_libraries
from bootstrap import FONT, SystemRequirement, install_requirements, library
from product_info import FILE_TYPES, HERE, LICENCES, MACHINE, NAME, SUMMARY, VERSION, WORK, bytes_in, run

FROZEN = "battleboard"
WINDOW = COMMAND = "battleboard"

_ARCHITECTURES = {"x86_64": "amd64", "aarch64": "arm64"}


def provide_tools(*, installers: bool) -> None:
    needs = [
        SystemRequirement("objdump", "binutils", "binutils", "binutils", "binutils"),
        SystemRequirement("patchelf", "patchelf", "patchelf", "patchelf", "patchelf"),
    ]
    if installers:
        needs.append(SystemRequirement("dpkg-deb", "dpkg", "dpkg", "dpkg", "dpkg"))
    if not os.environ.get("DISPLAY"):
        needs.append(
            SystemRequirement(
                "Xvfb", "xvfb", "xorg-server-xvfb", "xorg-x11-server-Xvfb", "xorg-x11-server-Xvfb"
            )
        )
    if sys.base_prefix == "/usr":
        python = "libpython{}.{}".format(*sys.version_info)
        needs.append(library(f"{python}.so.1.0", python, "python"))
    install_requirements(needs, needs)


def finish(frozen: Path) -> None:
    linux_libraries.strip(frozen)
    (frozen / "_internal" / LICENCES).rename(frozen / LICENCES)
    # Whatever the builder's umask, everybody must be able to read the installed files.
    for path in (frozen, *frozen.rglob("*")):
        if not path.is_symlink():
            path.chmod(0o755 if path.is_dir() or path == frozen / COMMAND else 0o644)


def make(frozen: Path, out: Path) -> None:
    with ThreadPoolExecutor() as threads:
        for job in [threads.submit(pack, frozen, out) for pack in (_deb, _archive)]:
            job.result()


def _archive(frozen: Path, out: Path) -> None:
    name = f"battleboard-{VERSION}-linux-{MACHINE}"
    with tarfile.open(out / f"{name}.tar.xz", "w:xz") as archive:
        archive.add(frozen, name, filter=_unowned)


def _unowned(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
    return entry


def _deb(frozen: Path, out: Path) -> None:
    tree = WORK / "deb"
    architecture = _ARCHITECTURES.get(MACHINE, MACHINE)
    shutil.copytree(frozen, tree / "usr/lib/battleboard", symlinks=True)
    for name, data in shared_files().items():
        _write(tree / "usr/share" / name, data)
    (tree / "usr/bin").mkdir()
    (tree / "usr/bin/battleboard").symlink_to("../lib/battleboard/battleboard")
    files = sorted(path for path in tree.rglob("*") if path.is_file() and not path.is_symlink())
    sums = [f"{hashlib.md5(file.read_bytes()).hexdigest()}  {file.relative_to(tree)}\n" for file in files]
    _write(tree / "DEBIAN/md5sums", "".join(sums).encode())
    _write(tree / "DEBIAN/control", _control(tree, architecture).encode())
    for folder in (tree, *(path for path in tree.rglob("*") if path.is_dir())):
        folder.chmod(0o755)
    deb = out / f"battleboard_{VERSION}_{architecture}.deb"
    run("dpkg-deb", "--root-owner-group", "-Zxz", "--build", tree, deb)


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    path.chmod(0o644)


def shared_files() -> dict[str, bytes]:
    """Return the files for /usr/share. Dpkg's triggers then refresh the menu, the icons and the MIME
    types.
    """
    licences = f"The copyright and licence of each part by others:\n/usr/lib/battleboard/{LICENCES}\n"
    change = f"battleboard ({VERSION}) unstable; urgency=medium\n\n  * Version {VERSION}.\n\n"
    change += f" -- {_maintainer()}  {formatdate(localtime=True)}\n"
    return {
        "applications/battleboard.desktop": _menu_entry().encode(),
        "mime/packages/battleboard.xml": _mime_types().encode(),
        "icons/hicolor/scalable/apps/battleboard.svg": icons.SVG.read_bytes(),
        **{f"icons/hicolor/{side}x{side}/apps/battleboard.png": icons.png(side) for side in icons.SIDES},
        "doc/battleboard/copyright": licences.encode(),
        "doc/battleboard/changelog.gz": gzip.compress(change.encode(), mtime=0),
        "lintian/overrides/battleboard": (HERE / "linux" / "lintian-overrides").read_bytes(),
    }


def _maintainer() -> str:
    """Return the maintainer that dpkg requires, which a publisher sets with DEBFULLNAME and DEBEMAIL."""
    name, address = os.environ.get("DEBFULLNAME", NAME), os.environ.get("DEBEMAIL")
    return f"{name} <{address}>" if address else name


def _control(tree: Path, architecture: str) -> str:
    binaries = linux_libraries.binaries(tree)
    glibc = f"libc6 (>= {linux_libraries.oldest_glibc(binaries)})"
    return f"""\
Package: battleboard
Version: {VERSION}
Architecture: {architecture}
Maintainer: {_maintainer()}
Installed-Size: {bytes_in(tree) // 1024}
Depends: {", ".join([glibc, *linux_libraries.debian_packages(binaries)])}
Recommends: {FONT.apt}
Section: misc
Priority: optional
Description: {SUMMARY.removeprefix("An ")}
 A token grid with walls, light and sight, a second screen for the players,
 and a combat log that shows each roll's sum and exact odds.
"""


def _menu_entry() -> str:
    return f"""\
[Desktop Entry]
Type=Application
Name={NAME}
GenericName=Battle board
Comment={SUMMARY}
Exec=battleboard %f
Icon=battleboard
Terminal=false
Categories=Game;RolePlaying;
Keywords=RPG;tabletop;VTT;map;dice;
MimeType={"".join(f"{kind.mime};" for kind in FILE_TYPES)}
StartupWMClass={NAME}
"""


def _mime_types() -> str:
    lines = ['<?xml version="1.0" encoding="UTF-8"?>']
    lines.append('<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">')
    for kind in FILE_TYPES:
        lines += [f'  <mime-type type="{kind.mime}">', f"    <comment>{kind.title}</comment>"]
        lines += [f'    <glob pattern="*.{ending}"/>' for ending in kind.endings]
        lines += ['    <icon name="battleboard"/>', "  </mime-type>"]
    return "\n".join([*lines, "</mime-info>", ""])
