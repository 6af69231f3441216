"""A picture's format, size and rotation, read without decoding it."""

import re
import struct
from typing import Literal

from msgspec import Struct

from battleboard import limits
from battleboard.errors import BadInput

Format = Literal["PNG", "JPEG", "WebP"]

_OTHER_FORMATS = {
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM.{4}\0\0\0\0",
    "TIFF": rb"II\*\0|MM\0\*",
    "HEIC": rb"\0.{3}ftyp(heic|heix|mif1)",
    "AVIF": rb"\0.{3}ftypavif",
    "Photoshop": rb"8BPS\0",
}
_JPEG_MARKER = re.compile(rb"\xff([^\x00\xff])")
_JPEG_FRAMES = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_MOST_CHUNKS = 100_000
_ORIENTATION_TAG = 0x0112


class Header(Struct, frozen=True):
    format: Format
    stored: tuple[int, int]
    """Width and height as saved."""
    orientation: int = 1
    """EXIF's number, 1 to 8."""

    @property
    def pixels(self) -> tuple[int, int]:
        """Width and height once turned upright."""
        return self.stored[::-1] if self.orientation > 4 else self.stored

    @property
    def mirrored(self) -> bool:
        """Whether to flip left for right, before turning."""
        return self.orientation in (2, 4, 5, 7)

    @property
    def turn(self) -> int:
        """Degrees clockwise that make the picture upright."""
        return (0, 0, 180, 180, 270, 90, 90, 270)[self.orientation - 1]


def read_header(data: bytes) -> Header | None:
    """None where the bytes are not a picture; BadInput where it is damaged, too large or of another kind."""
    if data.startswith(b"\x89PNG"):
        kind, read = "PNG", _png
    elif data.startswith(b"\xff\xd8\xff"):
        kind, read = "JPEG", _jpeg
    elif data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        kind, read = "WebP", _webp
    else:
        for other, signature in _OTHER_FORMATS.items():
            if re.match(signature, data, re.DOTALL):
                raise BadInput(f"{other} pictures cannot be read; save it as PNG, JPEG or WebP")
        return None
    try:
        header = read(data)
    except struct.error:
        header = None
    if header is None or 0 in header.stored:
        raise BadInput(f"this {kind} picture is damaged or cut short")
    return header


def _sized(width: int, height: int) -> tuple[int, int]:
    if width * height > limits.PICTURE_PIXELS:
        most = limits.PICTURE_PIXELS // 1_000_000
        raise BadInput(f"the picture is {width}x{height} pixels, and the limit is {most} megapixels")
    return width, height


def _png(data: bytes) -> Header | None:
    if data[4:8] != b"\r\n\x1a\n" or data[12:16] != b"IHDR":
        return None
    size = _sized(*struct.unpack_from(">II", data, 16))
    at, orientation = 8, 1
    for _ in range(_MOST_CHUNKS):
        length, chunk = struct.unpack_from(">I4s", data, at)
        if chunk == b"IDAT":
            return Header("PNG", size, orientation) if data.rfind(b"\0\0\0\0IEND", at) > 0 else None
        if chunk == b"eXIf":
            orientation = _orientation(data[at + 8 : at + 8 + length])
        at += length + 12
    return None


def _jpeg(data: bytes) -> Header | None:
    at, orientation, size = 2, 1, None
    for _ in range(_MOST_CHUNKS):
        if not (found := _JPEG_MARKER.search(data, at)):
            return None
        marker, at = found[1][0], found.end()
        if marker == 0x01 or 0xD0 <= marker <= 0xD8:
            continue  # These have no length.
        if marker == 0xDA:
            return Header("JPEG", size, orientation) if size and data.rfind(b"\xff\xd9", at) > 0 else None
        (length,) = struct.unpack_from(">H", data, at)
        if marker in _JPEG_FRAMES:
            height, width = struct.unpack_from(">HH", data, at + 3)
            size = _sized(width, height)
        elif marker == 0xE1 and data.startswith(b"Exif\0\0", at + 2):
            orientation = _orientation(data[at + 2 : at + length])
        at += length
    return None


def _webp(data: bytes) -> Header | None:
    end = struct.unpack_from("<I", data, 4)[0] + 8
    at, orientation, size = 12, 1, None
    for _ in range(_MOST_CHUNKS):
        if at + 8 > end:
            break
        chunk, length = struct.unpack_from("<4sI", data, at)
        at += 8
        if chunk == b"VP8X":
            across, down = (
                int.from_bytes(side, "little") for side in struct.unpack_from("3s3s", data, at + 4)
            )
            size = _sized(across + 1, down + 1)
        elif chunk == b"VP8 " and size is None and data.startswith(b"\x9d\x01\x2a", at + 3):
            across, down = struct.unpack_from("<HH", data, at + 6)
            size = _sized(across & 0x3FFF, down & 0x3FFF)
        elif chunk == b"VP8L" and size is None and data.startswith(b"\x2f", at):
            (bits,) = struct.unpack_from("<I", data, at + 1)
            size = _sized((bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1)
        elif chunk == b"EXIF":
            orientation = _orientation(data[at : at + length])
        at += length + length % 2
    return Header("WebP", size, orientation) if size and end <= len(data) else None


def _orientation(exif: bytes) -> int:
    """Damaged EXIF is common, and no reason to refuse a picture."""
    exif = exif.removeprefix(b"Exif\0\0")
    order = "<" if exif.startswith(b"II") else ">"
    try:
        (directory,) = struct.unpack_from(order + "I", exif, 4)
        (entries,) = struct.unpack_from(order + "H", exif, directory)
        for entry in range(min(entries, 200)):
            tag, _, _, value = struct.unpack_from(order + "HHIH", exif, directory + 2 + 12 * entry)
            if tag == _ORIENTATION_TAG and 1 <= value <= 8:
                return int(value)
    except struct.error:
        pass
    return 1
