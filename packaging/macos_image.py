"""macOS: the application in a disk image, beside a link to drag it to."""

import shutil
from pathlib import Path

from bootstrap import SetUpError, succeeds
from product import FILE_TYPES, LICENCES, MACHINE, NAME, VERSION, WORK, run

FROZEN = f"{NAME}.app"
WINDOW = COMMAND = "Contents/MacOS/battleboard"
IDENTIFIER = "local.battleboard"


def provide_tools() -> None:
    if not succeeds("xcode-select", "--print-path", quietly=True):
        raise SetUpError(
            "this system lacks Apple's command line tools. To mend that, run:\n\n    xcode-select --install\n"
        )


def properties() -> dict[str, object]:
    """For Info.plist."""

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
        "LSMinimumSystemVersion": "14.0",  # As Qt's wheel.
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
    """PyInstaller only warns when it cannot sign, and macOS then calls the application damaged."""
    run("codesign", "--verify", "--deep", "--strict", frozen)


def make(frozen: Path, out: Path) -> None:
    volume = WORK / "volume"
    run("ditto", frozen, volume / FROZEN)
    shutil.copy(frozen / "Contents" / "Resources" / LICENCES, volume)
    (volume / "Applications").symlink_to("/Applications")
    image = out / f"battleboard-{VERSION}-macos-{MACHINE}.dmg"
    # ULMO is LZMA.
    run("hdiutil", "create", "-volname", NAME, "-srcfolder", volume, "-fs", "HFS+", "-format", "ULMO", image)
