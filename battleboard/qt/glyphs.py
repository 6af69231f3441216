"""Draws glyphs: our own emblems, and Material Design Icons. The icons come straight from QtAwesome's font
files, since importing that package would load a dozen fonts, and take as long as starting Qt.
"""

import sys
from functools import cache, lru_cache
from importlib.util import find_spec
from math import hypot
from pathlib import Path

import msgspec
from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QIcon,
    QIconEngine,
    QImage,
    QImageReader,
    QPainter,
    QPainterPath,
    QPixmap,
    QRawFont,
    QTransform,
)

from battleboard.emblem_files import PREFIX, emblem_files

FALLBACK = "help-circle-outline"
FONT_FILES = "materialdesignicons6-webfont-*"
"""This matches the font and its table of names. A bundle carries both in qtawesome/fonts."""

_EM = 512
_LARGEST_EMBLEM = 512
"""An emblem that covers more pixels than this is stretched, which bounds the memory that the cache takes."""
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
    return [*emblem_files(), *sorted(_codes())]


def exists(name: str) -> bool:
    return is_emblem(name) or name in _codes()


def is_emblem(name: str) -> bool:
    return name.startswith(PREFIX) and name in emblem_files()


@cache
def outline(name: str) -> QPainterPath:
    """Return an icon's outline in a box from (0, 0) to (1, 1). It is cached, so copy it before changing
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
    if is_emblem(name):
        to_pixels = painter.deviceTransform()
        pixels = min(max(1, round(hypot(to_pixels.m11(), to_pixels.m12()))), _LARGEST_EMBLEM)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(QRectF(0, 0, 1, 1), _emblem_image(name, pixels, QColor(colour).rgba()))
    else:
        painter.fillPath(outline(name), QColor(colour))
    painter.restore()


@lru_cache(maxsize=128)
def _emblem_image(name: str, pixels: int, rgba: int) -> QImage:
    """Return an emblem in one colour, as opaque at each place as its picture is light."""
    reader = QImageReader(str(emblem_files()[name]), b"svg")
    reader.setScaledSize(QSize(pixels, pixels))
    lightness = reader.read().convertToFormat(QImage.Format.Format_Grayscale8)
    image = QImage(pixels, pixels, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(QColor.fromRgba(rgba))
    image.setAlphaChannel(lightness)
    return image


def icon(name: str, colour: QColor | str, checked: QColor | str | None = None) -> QIcon:
    """Return an icon that is drawn afresh at each size, so that it stays sharp. `checked` is its colour on a
    checked button.
    """
    return QIcon(_Engine(name, QColor(colour), QColor(checked or colour)))


class _Engine(QIconEngine):
    def __init__(self, name: str, colour: QColor, checked: QColor) -> None:
        super().__init__()
        self._name, self._colour, self._checked = name, colour, checked
        self._pixmaps: dict[tuple[int, int, QIcon.Mode, QIcon.State], QPixmap] = {}

    def clone(self) -> QIconEngine:
        return _Engine(self._name, self._colour, self._checked)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        colour = QColor(self._checked if state == QIcon.State.On else self._colour)
        if mode == QIcon.Mode.Disabled:
            colour.setAlphaF(colour.alphaF() * _DISABLED_OPACITY)
        paint(painter, self._name, rect, colour)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        key = size.width(), size.height(), mode, state
        if key not in self._pixmaps:
            self._pixmaps[key] = self._drawn(size, mode, state)
        return self._pixmaps[key]

    def _drawn(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        if not pixmap.isNull():
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                self.paint(painter, QRect(QPoint(), size), mode, state)
        return pixmap
