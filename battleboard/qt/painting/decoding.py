"""From a picture's bytes to its pixels. Safe on any thread."""

import numpy as np
from PySide6.QtCore import QBuffer, QByteArray, Qt
from PySide6.QtGui import QImage, QImageReader, QTransform

from battleboard import limits
from battleboard.errors import BadInput
from battleboard.formats.picture_header import read_header
from battleboard.qt.painting.canvas import CLEAR, OPAQUE, Bytes

_SMALLEST = 64
_LONGEST_GREY = 4096
_ROOMY = 16_000_000
"""A level with more pixels than this is kept at three bytes each, which is slower to draw than four."""


def decode(data: bytes) -> QImage:
    """Upright."""
    header = read_header(data)
    if header is None:
        raise BadInput("it is not a PNG, JPEG or WebP file")
    QImageReader.setAllocationLimit(limits.PICTURE_PIXELS * 8 // 2**20 + 1)
    source = QBuffer()
    source.setData(QByteArray(data))
    reader = QImageReader(source)
    reader.setAutoTransform(False)  # Qt would turn only a JPEG.
    image = reader.read()
    if image.isNull():
        raise BadInput(f"the {header.format} file is damaged")
    image.convertTo(CLEAR if image.hasAlphaChannel() else OPAQUE)
    if header.orientation != 1:
        image = image.transformed(QTransform().rotate(header.turn).scale(-1 if header.mirrored else 1, 1))
    return image


def decode_levels(data: bytes) -> list[QImage]:
    """The picture, and then at half its size again and again."""
    levels = [decode(data)]
    while max(levels[-1].width(), levels[-1].height()) > _SMALLEST:
        levels.append(_shrunk(levels[-1], 0.5))
    for level in levels:
        if level.width() * level.height() > _ROOMY:
            level.convertTo(QImage.Format.Format_RGB888)
    return levels


def grey_levels(data: bytes) -> Bytes:
    """Rows of brightness, for finding a grid in; scaled down if the picture is very large."""
    image = decode(data)
    if (longest := max(image.width(), image.height())) > _LONGEST_GREY:
        image = _shrunk(image, _LONGEST_GREY / longest)
    image.convertTo(QImage.Format.Format_Grayscale8)
    rows = np.frombuffer(image.constBits(), dtype=np.uint8).reshape(image.height(), image.bytesPerLine())
    return rows[:, : image.width()].copy()


def _shrunk(image: QImage, share: float) -> QImage:
    width, height = (max(1, round(side * share)) for side in (image.width(), image.height()))
    return image.scaled(
        width, height, Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation
    )
