"""Make this system's installers in dist/. `bootstrap.py build` sets up for this, and runs it."""

import argparse
import shutil
import sys
from pathlib import Path

from bootstrap import ROOT, SetUpError, say, succeeds
from product_info import HERE, WORK, bytes_in
from smoke_tests import run_smoke_tests

if sys.platform == "win32":
    import windows_setup as system
elif sys.platform == "darwin":
    import macos_image as system
else:
    import linux_packages as system

MOST_UNPACKED = 210
MOST_TO_DOWNLOAD = 70
"""Both limits are in megabytes."""


def check_size(name: str, size: int, most: int) -> None:
    if size > most * 1e6:
        raise SetUpError(f"{name} is {size / 1e6:.1f} MB, and may be at most {most} MB")
    say(f"{name} is {size / 1e6:.1f} MB")


def freeze() -> Path:
    say("freezing the program")
    folders = ("--workpath", WORK / "pyinstaller", "--distpath", WORK / "frozen")
    if not succeeds(
        sys.executable, "-Pm", "PyInstaller", "--log-level=WARN", *folders, HERE / "battleboard.spec"
    ):
        raise SetUpError("PyInstaller failed; see its message above")
    frozen = WORK / "frozen" / system.FROZEN
    system.finish(frozen)
    check_size("the unpacked program", bytes_in(frozen), MOST_UNPACKED)
    return frozen


def build(*, installers: bool) -> None:
    system.provide_tools(installers=installers)
    if WORK.exists():
        shutil.rmtree(WORK)
    made = WORK / "installers"
    made.mkdir(parents=True)
    frozen = freeze()
    if installers:
        say("making the installers")
        system.make(frozen, made)
    for file in sorted(made.iterdir()):
        check_size(file.name, file.stat().st_size, MOST_TO_DOWNLOAD)
    run_smoke_tests(frozen, system.WINDOW, system.COMMAND)
    # Only a build that has passed its checks is copied to dist/.
    print(shutil.copytree(made, ROOT / "dist", dirs_exist_ok=True) if installers else frozen)


def main() -> int:
    parser = argparse.ArgumentParser(
        "bootstrap.py build", description="Make this system's installers in dist/."
    )
    parser.add_argument("--no-installers", action="store_true", help="only freeze the program and try it")
    try:
        build(installers=not parser.parse_args().no_installers)
    except (SetUpError, OSError) as error:
        say(str(error))
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
