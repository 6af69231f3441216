"""Build the macOS disk image, which holds the application and a link to drag it to."""

import shutil
import time
from pathlib import Path

from bootstrap import OLDEST_MACOS, SetUpError, say, succeeds
from product_info import FILE_TYPES, LICENCES, MACHINE, NAME, VERSION, WORK, run

FROZEN = f"{NAME}.app"
WINDOW = COMMAND = "Contents/MacOS/battleboard"
IDENTIFIER = "local.battleboard"

_PAUSES = (5, 10, 20, 40)
"""The seconds to wait before each new try at making the disk image."""


def provide_tools(*, installers: bool) -> None:
    """PyInstaller itself uses Apple's tools, so they are needed even with no installers."""
    if not succeeds("xcode-select", "--print-path", quietly=True):
        raise SetUpError(
            "this system lacks Apple's command line tools. To mend that, run:\n\n    xcode-select --install\n"
        )


def properties() -> dict[str, object]:
    """Return the entries for Info.plist."""

    def declared(*, ours: bool) -> list[dict[str, object]]:
        return [
            {
                "UTTypeIdentifier": f"{IDENTIFIER}.{kind.key}",
                "UTTypeDescription": kind.title,
                "UTTypeConformsTo": ["public.data", "public.content"],
                "UTTypeTagSpecification": {"public.filename-extension": list(kind.endings)},
            }
            for kind in FILE_TYPES
            if kind.ours == ours
        ]

    return {
        "CFBundleVersion": VERSION,
        "LSApplicationCategoryType": "public.app-category.role-playing-games",
        "LSMinimumSystemVersion": OLDEST_MACOS,
        "NSHighResolutionCapable": True,
        "NSPrincipalClass": "NSApplication",
        "UTExportedTypeDeclarations": declared(ours=True),
        "UTImportedTypeDeclarations": declared(ours=False),
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": kind.title,
                "CFBundleTypeRole": "Editor" if kind.ours else "Viewer",
                "LSHandlerRank": "Owner" if kind.ours else "Alternate",
                "LSItemContentTypes": [f"{IDENTIFIER}.{kind.key}"],
            }
            for kind in FILE_TYPES
        ],
    }


def finish(frozen: Path) -> None:
    """Verify the signature. PyInstaller only warns if it cannot sign, and macOS then calls the app
    damaged.
    """
    run("codesign", "--verify", "--deep", "--strict", frozen)


def make(frozen: Path, out: Path) -> None:
    volume = WORK / "volume"
    run("ditto", frozen, volume / FROZEN)
    shutil.copy(frozen / "Contents" / "Resources" / LICENCES, volume)
    (volume / "Applications").symlink_to("/Applications")
    create_image(volume, out / f"battleboard-{VERSION}-macos-{MACHINE}.dmg")


def create_image(volume: Path, image: Path) -> None:
    """Try several times, because hdiutil fails with "Resource busy" while macOS scans the new volume."""
    # ULMO is LZMA, and -ov replaces whatever a failed try left behind.
    options = ("-ov", "-volname", NAME, "-srcfolder", volume, "-fs", "HFS+", "-format", "ULMO")
    for pause in (*_PAUSES, None):
        try:
            run("hdiutil", "create", *options, image)
            return
        except SetUpError as error:
            if pause is None:
                raise
            say(f"{error}\ntrying again in {pause} seconds")
            time.sleep(pause)
