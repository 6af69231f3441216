import subprocess
import sys

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QIcon

from battleboard.qt import glyphs


def test_an_icon_is_drawn_at_the_displays_own_density_in_the_colour_of_its_state(qapp):
    icon = glyphs.icon("square", "red", checked="blue")
    off, on = (icon.pixmap(QSize(20, 20), 2.0, state=state) for state in (QIcon.State.Off, QIcon.State.On))
    assert off.width() == 40
    assert [each.toImage().pixelColor(20, 20) for each in (off, on)] == [QColor("red"), QColor("blue")]


def test_an_unknown_name_falls_back(qapp):
    assert "sword" in glyphs.names()
    assert glyphs.outline("no such thing") == glyphs.outline(glyphs.FALLBACK) != glyphs.outline("sword")


def test_a_bundle_is_searched_for_the_font_and_the_package_is_never_imported(tmp_path):
    fonts = tmp_path / "qtawesome" / "fonts"
    fonts.mkdir(parents=True)
    (fonts / glyphs.FONT_FILES.replace("*", "charmap.json")).write_text(
        '{"only": "0xf0001"}', encoding="utf-8"
    )
    script = (
        "import sys; sys._MEIPASS = sys.argv[1]; from battleboard.qt import glyphs;"
        "print(glyphs.names()[len(glyphs.emblem_files()):], 'qtawesome' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, tmp_path], encoding="utf-8")
    assert printed.strip() == "['only'] False"
