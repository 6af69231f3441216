"""Paints a handout over the whole of the players' screen: a picture, or a text on parchment."""

from functools import cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QImage,
    QPainter,
    QPalette,
    QPen,
    QRadialGradient,
    QTextBlockFormat,
    QTextCursor,
    QTextDocument,
)

from battleboard.qt import theme
from battleboard.qt.painting.colours import faded
from battleboard.qt.painting.picture_cache import PictureCache
from battleboard.qt.players.card_drawing import font
from battleboard.qt.players.card_layout import unit
from battleboard.qt.widgets.markdown_view import fill_with_markdown
from battleboard.views.player_view import HandoutView

_INK, _RULE = "#2a1c10", "#7a5526"
_SERIFS = ("Georgia", "Palatino", "Noto Serif", "DejaVu Serif")
_MARGIN, _PADDING, _GUTTER = 26, 58, 36
_SIZES = (54, 48, 42, 38, 34, 31, 28, 26, 24, 22, 20, 18, 16, 14, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1)
_PARAGRAPH_GAP = 0.45
_LONGEST_LINE = 46
"""Text breaks into columns once a line would be this many times as long as its letters are high."""


class TextPages(NamedTuple):
    """A text laid out in columns, each of which is one page of the document."""

    document: QTextDocument
    size: int
    columns: int

    @property
    def fits(self) -> bool:
        return self.document.pageCount() <= self.columns


def fitted_text(text: str, room: QSizeF) -> TextPages:
    """Lay out all of a text within this room, in the largest type that fits."""
    low, high = 0, len(_SIZES) - 1
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if _laid_out(text, room, _SIZES[middle]).fits else (middle + 1, high)
    return _laid_out(text, room, _SIZES[low])


def _laid_out(text: str, room: QSizeF, size: int) -> TextPages:
    face = QFont(font(size))
    face.setFamilies(_SERIFS)
    face.setStyleHint(QFont.StyleHint.Serif, face.styleStrategy())
    columns = min(4, 1 + int(room.width() / (size * _LONGEST_LINE)))
    document = QTextDocument()
    document.setDefaultFont(face)
    fill_with_markdown(document, text)
    spacing, everything = QTextBlockFormat(), QTextCursor(document)
    spacing.setBottomMargin(size * _PARAGRAPH_GAP)
    everything.select(QTextCursor.SelectionType.Document)
    everything.mergeBlockFormat(spacing)
    document.setUseDesignMetrics(True)
    document.setDocumentMargin(0)
    document.setPageSize(QSizeF((room.width() - _GUTTER * (columns - 1)) / columns, room.height()))
    return TextPages(document, size, columns)


class HandoutPainter:
    def __init__(self, pictures: PictureCache) -> None:
        self._pictures = pictures
        self._text: tuple[tuple[str, QSizeF], TextPages] | None = None

    def paint(self, painter: QPainter, handout: HandoutView, canvas: QSizeF, ratio: float) -> None:
        """Paint the handout. `ratio` is the device's pixels to each of the canvas's."""
        step = unit(canvas)
        painter.scale(step, step)
        whole = QRectF(QPointF(), canvas / step)
        glow = QRadialGradient(whole.center(), max(whole.width(), whole.height()) * 0.6)
        glow.setColorAt(0, QColor(theme.RAISED))
        glow.setColorAt(1, QColor("black"))
        painter.fillRect(whole.adjusted(-1, -1, 1, 1), glow)
        room = whole.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        if handout.picture:
            self._paint_picture(painter, handout.picture, room, step * ratio)
        else:
            self._paint_text(painter, handout.text, room)

    def _paint_picture(self, painter: QPainter, digest: str, room: QRectF, scale: float) -> None:
        if (image := self._pictures.whole(digest, max(room.width(), room.height()) * scale)) is None:
            return
        box = QRectF(QPointF(), QSizeF(image.size()).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
        box.moveCenter(room.center())
        # Line art often has a clear background, and would vanish against the dark.
        painter.drawImage(box, _parchment() if image.hasAlphaChannel() else image)
        if image.hasAlphaChannel():
            painter.drawImage(box, image)
        painter.setPen(QPen(faded(theme.ACCENT, 0.6), 1.5))
        painter.drawRect(box.adjusted(-6, -6, 6, 6))

    def _paint_text(self, painter: QPainter, text: str, room: QRectF) -> None:
        inner = room.size() - QSizeF(2 * _PADDING, 2 * _PADDING)
        if self._text is None or self._text[0] != (text, inner):
            self._text = (text, inner), fitted_text(text, inner)
        document = self._text[1].document
        page, count = document.pageSize(), document.pageCount()
        if count > 1:
            used = QSizeF(count * (page.width() + _GUTTER) - _GUTTER, page.height())
        else:
            bottom = document.documentLayout().blockBoundingRect(document.lastBlock()).bottom()
            height = page.height() if document.rootFrame().childFrames() else bottom
            used = QSizeF(document.idealWidth(), height).boundedTo(page)
        box = QRectF(QPointF(), used)
        box.moveCenter(room.center())
        _paint_sheet(painter, box.adjusted(-_PADDING, -_PADDING, _PADDING, _PADDING))
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette = QPalette(QColor(_INK), QColor(_INK))
        context.palette.setColor(QPalette.ColorRole.Text, QColor(_INK))
        for column in range(count):
            painter.save()
            context.clip = QRectF(QPointF(0, column * page.height()), page)
            painter.translate(box.topLeft() + QPointF(column * (page.width() + _GUTTER), -context.clip.top()))
            painter.setClipRect(context.clip.adjusted(-_GUTTER / 2, 0, _GUTTER / 2, 0))
            document.documentLayout().draw(painter, context)
            painter.restore()


def _paint_sheet(painter: QPainter, sheet: QRectF) -> None:
    painter.fillRect(sheet.translated(5, 7), faded("black", 0.55))
    painter.drawImage(sheet, _parchment())
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for inset, line in ((16, 2.0), (22, 0.8)):
        painter.setPen(QPen(faded(_RULE, 0.75), line))
        painter.drawRect(sheet.adjusted(inset, inset, -inset, -inset))


@cache
def _parchment() -> QImage:
    across, down = 320, 200
    x, y = np.linspace(-1, 1, across)[np.newaxis], np.linspace(-1, 1, down)[:, np.newaxis]
    stains = np.sin(5.1 * x + 2 * np.sin(3.3 * y)) * np.sin(4.3 * y + 1.7 * np.sin(6.1 * x))
    grain = np.random.default_rng(0).normal(size=(down, across))
    age = (0.42 * (x**10 + y**10) + 0.08 * (x * x + y * y) + 0.04 * stains + 0.012 * grain + 0.06).clip(0, 1)
    fresh, aged = np.array((242, 229, 196)), np.array((178, 136, 80))
    pixels = (fresh + age[..., np.newaxis] * (aged - fresh)).astype(np.uint8)
    image = QImage(pixels.tobytes(), across, down, 3 * across, QImage.Format.Format_RGB888)
    return image.convertToFormat(QImage.Format.Format_RGB32)
