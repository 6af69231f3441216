"""Build the Windows setup program with Inno Setup."""

import os
import shutil
from pathlib import Path

import icons
from bootstrap import SetUpError, say, succeeds
from product_info import FILE_TYPES, HERE, LICENCES, MACHINE, NAME, VERSION, WORK, run

FROZEN = "battleboard"
WINDOW = f"{NAME}.exe"
COMMAND = "battleboard-cli.exe"

_INSTALL = ("winget", "install", "--exact", "--id", "JRSoftware.InnoSetup")


def _compiler() -> str | None:
    folders = [Path(os.environ.get(name, "")) for name in ("PROGRAMFILES(X86)", "PROGRAMFILES")]
    folders.append(Path(os.environ.get("LOCALAPPDATA", ""), "Programs"))
    usual = (str(file) for folder in folders for file in folder.glob("Inno Setup [6-9]/ISCC.exe"))
    return next(usual, None) or shutil.which("ISCC")


def provide_tools(*, installers: bool) -> None:
    if not installers:
        return
    if _compiler() is None and shutil.which(_INSTALL[0]):
        say("installing Inno Setup")
        succeeds(*_INSTALL)
    if _compiler() is None:
        raise SetUpError(f"this system lacks Inno Setup. To mend that, run:\n\n    {' '.join(_INSTALL)}\n")


def finish(frozen: Path) -> None:
    (frozen / "_internal" / LICENCES).rename(frozen / LICENCES)


def make(frozen: Path, out: Path) -> None:
    icon, script = WORK / "icon.ico", WORK / "battleboard.iss"
    icon.write_bytes(icons.ico())
    # Inno Setup before 6.3 reads a script as UTF-8 only after a byte order mark.
    script.write_text(setup_script(frozen, icon), encoding="utf-8-sig")
    run(str(_compiler()), "/Q", f"/O{out}", f"/Fbattleboard-{VERSION}-windows-{MACHINE}-setup", script)


def setup_script(frozen: Path, icon: Path) -> str:
    values = {"Name": NAME, "Version": VERSION, "Program": WINDOW, "Frozen": frozen, "Icon": icon}
    values["Architecture"] = "arm64" if MACHINE == "arm64" else "x64compatible"
    defines = [f'#define {name} "{value}"' for name, value in values.items()]
    fixed = (HERE / "windows" / "battleboard.iss").read_text(encoding="utf-8")
    return "\n".join([*defines, fixed, "[Registry]", *_associations(), ""])


def _associations() -> list[str]:
    def value(key: str, data: str, flags: str, name: str = "") -> str:
        # HKA is the machine's or the user's, whichever the program is installed for.
        return (
            f'Root: HKA; Subkey: "Software\\Classes\\{key}"; ValueType: string; ValueName: "{name}"; '
            f'ValueData: "{data}"; Flags: {flags}'
        )

    program, lines = f"{{app}}\\{WINDOW}", []
    for kind in FILE_TYPES:
        key = f"{NAME}.{kind.key}"
        lines.append(value(key, kind.title, "uninsdeletekey"))
        lines.append(value(f"{key}\\DefaultIcon", f"{program},0", "uninsdeletekey"))
        lines.append(value(f"{key}\\shell\\open\\command", f'""{program}"" ""%1""', "uninsdeletekey"))
        for ending in kind.endings:
            lines.append(value(f".{ending}\\OpenWithProgids", "", "uninsdeletevalue", name=key))
            if kind.ours:
                lines.append(value(f".{ending}", key, "uninsdeletevalue"))
    return lines
