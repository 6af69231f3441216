"""Defines the colours, icons and spacing. The theme is dark and warm, so that it does not glare at the
table.
"""

from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from battleboard import paths
from battleboard.qt import glyphs

WELL = "#14110f"
PANEL = "#1e1a17"
RAISED = "#2b2521"
HOVER = "#39312b"
LINE = "#3a322c"
TEXT = "#ebe2d5"
MUTED = "#a39686"
FAINT = "#6f6459"
ACCENT = "#e8a84a"
ON_ACCENT = "#1d1408"
SELECTED = "#46351d"
DANGER = "#ec7a68"
GOOD = "#93c47d"

GAP = 8

_COLOURS = {name: value for name, value in globals().items() if name.isupper() and isinstance(value, str)}


def icon(name: str, colour: str = TEXT) -> QIcon:
    return glyphs.icon(name, colour, ACCENT)


def apply(application: QApplication) -> None:
    application.setStyle("Fusion")
    application.styleHints().setColorScheme(Qt.ColorScheme.Dark)
    application.setPalette(_palette())
    sheet = Template(paths.resource("theme", "style.qss").read_text(encoding="utf-8"))
    application.setStyleSheet(sheet.substitute(_COLOURS, FOLDER=paths.resource("theme").as_posix()))


def _palette() -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(RAISED), QColor(PANEL))
    for colour, roles in {
        PANEL: (role.Window, role.AlternateBase),
        WELL: (role.Base,),
        RAISED: (role.Button, role.ToolTipBase),
        TEXT: (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText),
        FAINT: (role.PlaceholderText,),
        SELECTED: (role.Highlight,),
        ACCENT: (role.Accent, role.Link, role.LinkVisited),
    }.items():
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(FAINT))
    return palette
