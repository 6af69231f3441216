"""Draws Material Design Icons straight from QtAwesome's font files. Importing that package would load a dozen
fonts, and take as long as starting Qt.
"""

import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import msgspec
from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QIconEngine, QPainter, QPainterPath, QPixmap, QRawFont, QTransform

FALLBACK = "help-circle-outline"
FONT_FILES = "materialdesignicons6-webfont-*"
"""This matches the font and its table of names. A bundle carries both in qtawesome/fonts."""

_EM = 512
_DISABLED_OPACITY = 0.35


def _file(suffix: str) -> Path:
    if bundle := getattr(sys, "_MEIPASS", None):
        package = Path(bundle, "qtawesome")
    else:
        spec = find_spec("qtawesome")
        if spec is None or spec.origin is None:
            raise ModuleNotFoundError("QtAwesome, which holds the icons, is not installed")
        package = Path(spec.origin).parent
    return max((package / "fonts").glob(FONT_FILES + suffix))


@cache
def _codes() -> dict[str, str]:
    return msgspec.json.decode(_file(".json").read_bytes(), type=dict[str, str])


@cache
def _font() -> QRawFont:
    return QRawFont(str(_file(".ttf")), _EM)


def names() -> list[str]:
    return sorted(_codes())


def exists(name: str) -> bool:
    return name in _codes()


@cache
def outline(name: str) -> QPainterPath:
    """Return a glyph's outline in a box from (0, 0) to (1, 1). It is cached, so copy it before changing
    it.
    """
    font = _font()
    character = chr(int(_codes().get(name) or _codes()[FALLBACK], 16))
    path = font.pathForGlyph(font.glyphIndexesForString(character)[0])
    return QTransform.fromScale(1 / _EM, 1 / _EM).map(path.translated(0, font.ascent()))


def paint(painter: QPainter, name: str, box: QRectF | QRect, colour: QColor | str) -> None:
    """Paint a glyph in the middle of a box, as large as fits."""
    side, middle = min(box.width(), box.height()), QRectF(box).center()
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(middle.x() - side / 2, middle.y() - side / 2)
    painter.scale(side, side)
    painter.fillPath(outline(name), QColor(colour))
    painter.restore()


def icon(name: str, colour: QColor | str, checked: QColor | str | None = None) -> QIcon:
    """Return an icon that is drawn afresh at each size, so that it stays sharp. `checked` is its colour on a
    checked button.
    """
    return QIcon(_Engine(name, QColor(colour), QColor(checked or colour)))


class _Engine(QIconEngine):
    def __init__(self, name: str, colour: QColor, checked: QColor) -> None:
        super().__init__()
        self._name, self._colour, self._checked = name, colour, checked

    def clone(self) -> QIconEngine:
        return _Engine(self._name, self._colour, self._checked)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        colour = QColor(self._checked if state == QIcon.State.On else self._colour)
        if mode == QIcon.Mode.Disabled:
            colour.setAlphaF(colour.alphaF() * _DISABLED_OPACITY)
        paint(painter, self._name, rect, colour)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        if not pixmap.isNull():
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                self.paint(painter, QRect(QPoint(), size), mode, state)
        return pixmap
