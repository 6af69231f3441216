"""Small files that several tests read."""

import io
import struct
import zlib
from pathlib import Path

from openpyxl import Workbook

FILES = Path(__file__).parents[1] / "files"
CRYPT = (FILES / "crypt_door.toml").read_text(encoding="utf-8")
PARTY = (FILES / "party.csv").read_text(encoding="utf-8")


def png(width, height, square=None):
    """Plain grey, or ruled into squares."""

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    ruled = [square is not None and place % square == 0 for place in range(max(width, height))]
    row = bytes([0, *(0 if line else 128 for line in ruled[:width])])
    rows = chunk(
        b"IDAT", zlib.compress(b"".join(bytes(len(row)) if line else row for line in ruled[:height]))
    )
    return b"\x89PNG\r\n\x1a\n" + header + rows + chunk(b"IEND", b"")


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()
