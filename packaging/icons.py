"""Render resources/icon.svg in the formats that each system wants."""

import struct

from bootstrap import ROOT
from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

SVG = ROOT / "resources" / "icon.svg"
SIDES = (16, 24, 32, 48, 64, 128, 256)
_ICNS_SIDES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}
_DOCK_MARGIN = 0.07
"""An icon in the Dock fills less of its square than one elsewhere."""


def png(side: int, margin: float = 0) -> bytes:
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    edge = side * margin
    with QPainter(image) as painter:
        QSvgRenderer(str(SVG)).render(painter, QRectF(image.rect()).adjusted(edge, edge, -edge, -edge))
    file = QBuffer()
    image.save(file, "PNG")  # type: ignore[call-overload]  # The stubs ask for bytes, which Qt refuses.
    return bytes(file.data().data())


def ico() -> bytes:
    """Return a Windows icon. It is packed here, as the macOS one is, because Qt writes only one size to a
    file.
    """
    pictures = [png(side) for side in SIDES]
    index = struct.pack("<3H", 0, 1, len(SIDES))
    start = len(index) + 16 * len(SIDES)
    for side, picture in zip(SIDES, pictures, strict=True):
        index += struct.pack("<4B2H2I", side % 256, side % 256, 0, 0, 1, 32, len(picture), start)
        start += len(picture)
    return index + b"".join(pictures)


def icns() -> bytes:
    def block(kind: bytes, body: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(body)) + body

    return block(
        b"icns", b"".join(block(kind, png(side, _DOCK_MARGIN)) for kind, side in _ICNS_SIDES.items())
    )
