"""What goes into the frozen program, and what is left out."""

import re
import sys
from collections.abc import Iterable
from importlib.metadata import distribution
from pathlib import Path, PurePath

from bootstrap import ROOT, SetUpError

from battleboard.qt.glyphs import FONT_FILES

Entry = tuple[str, str, str]
"""PyInstaller's: the name in the bundle, the source (or a link's target), and the kind."""

LOADED_LATE = ("chardet", "filelock", "openpyxl", "PIL", "pyqtgraph", "wakepy")
"""Libraries that are imported on first use, so that a launch would not show one to be missing."""

LEFT_OUT = (
    *("PySide6.QtDBus", "PySide6.QtNetwork", "PySide6.QtTest", "PySide6.QtUiTools", "qtawesome", "qtpy"),
    *("pyqtgraph.examples", "pyqtgraph.opengl", "numpy.f2py", "numpy.testing"),
    # Pillow only reads headers here, so its largest optional parts are not needed.
    *("PIL._avif", "PIL._imagingcms", "PIL._imagingft", "PIL._imagingtk", "PIL.ImageQt", "PIL.ImageTk"),
    *("curses", "pydoc_data", "readline", "ssl", "_ssl", "tkinter"),
    # Libraries mention these, and they are in .venv once the tests have been run.
    *("hypothesis", "mypy", "pygments", "pytest", "rich", "setuptools", "pkg_resources"),
)

_QT_LIBRARIES = {
    *("Core", "DBus", "Gui", "Svg", "Widgets", "OpenGL", "OpenGLWidgets"),
    *("XcbQpa", "WaylandClient"),
}
_QT_PLUGINS = {
    *("qcocoa", "qoffscreen", "qwayland", "qwindows", "qxcb"),
    *("qjpeg", "qsvg", "qsvgicon", "qwebp"),
    # Accents and input methods, the desktop's own file dialogs, and a window's frame on Wayland.
    *("composeplatforminputcontextplugin", "ibusplatforminputcontextplugin"),
    *("qgtk3", "qxdgdesktopportal"),
    *("adwaita", "bradient", "xdg-shell"),
}
_UNUSED = re.compile(r"PySide6/(Qt/)?(translations|qml)/|opengl32sw|d3dcompiler")
_QT_LIBRARY = re.compile(r"(?:^|/)(?:lib)?Qt6(\w+)\.(?:so|dll)|/Qt(\w+)\.framework|^Qt(\w+)$")
_QT_PLUGIN = re.compile(r"PySide6/(?:Qt/)?plugins/.*/(?:lib)?([^/.]+)\.")


def own_modules() -> list[str]:
    """All of them, since a rule set is imported by its name."""
    files = (path.relative_to(ROOT).with_suffix("") for path in (ROOT / "battleboard").rglob("*.py"))
    return sorted(".".join(file.parts).removesuffix(".__init__") for file in files if file.name != "__main__")


def data_files() -> list[tuple[str, str]]:
    """Each file, and its folder in the bundle."""
    docs = ROOT / "docs"
    fonts = Path(str(distribution("qtawesome").locate_file("qtawesome/fonts")))
    return [
        (str(ROOT / "resources"), "battleboard/_resources"),
        *(
            (str(page), str("battleboard/_manual" / page.parent.relative_to(docs)))
            for page in docs.rglob("*.md")
        ),
        *((str(file), "qtawesome/fonts") for file in fonts.glob(FONT_FILES)),
    ]


def is_used(name: str) -> bool:
    name = PurePath(name).as_posix()
    if plugin := _QT_PLUGIN.match(name):
        return plugin[1] in _QT_PLUGINS
    if library := _QT_LIBRARY.search(name):
        return (library[1] or library[2] or library[3]) in _QT_LIBRARIES
    return not _UNUSED.search(name)


def trimmed(entries: Iterable[Entry]) -> list[Entry]:
    kept = [entry for entry in entries if is_used(entry[0])]
    if sys.platform == "linux":
        from linux_libraries import without_the_systems

        kept = without_the_systems(kept)
    return kept


def check_modules(found: Iterable[Entry]) -> None:
    if missing := {*own_modules(), *LOADED_LATE} - {name for name, _, _ in found}:
        raise SetUpError("PyInstaller did not find " + ", ".join(sorted(missing)))
