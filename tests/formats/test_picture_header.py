import struct
import subprocess
import sys
import zlib
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QImageReader, QTransform

from battleboard.errors import BadInput
from battleboard.formats.maps.reader import read_map
from battleboard.formats.pictures import Header, read_header
from tests.formats.map_files import FOLDER, exif, png


def saved(kind, quality=90, fill=0xFF808080):
    image = QImage(37, 21, QImage.Format.Format_ARGB32)
    image.fill(fill)
    image.setPixel(2, 3, 0xFFFF0000)
    buffer = QBuffer()
    assert image.save(buffer, kind, quality)
    return bytes(buffer.data().data())


def turned_jpeg(orientation, order=">"):
    data, body = saved("JPEG"), b"Exif\0\0" + exif(orientation, order)
    return data[:2] + b"\xff\xe1" + struct.pack(">H", len(body) + 2) + body + data[2:]


@pytest.mark.parametrize(
    ("kind", "quality", "fill"),
    [("PNG", 90, 0), ("JPEG", 90, 0), ("WebP", 90, 0xFF808080), ("WebP", 100, 0xFF808080), ("WebP", 90, 0)],
)
def test_size_and_truncation(kind, quality, fill):
    data = saved(kind, quality, fill)
    assert read_header(data) == Header(kind, (37, 21))
    with pytest.raises(BadInput, match=f"{kind} picture is damaged"):
        read_header(data[:-14])


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("order", "<>")
def test_rotation_agrees_with_qt(orientation, order):
    data = turned_jpeg(orientation, order)
    header = read_header(data)
    buffer = QBuffer()
    buffer.setData(data)
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    upright, ours = reader.read(), QImage.fromData(data)
    ours = ours.flipped(Qt.Orientation.Horizontal) if header.mirrored else ours
    assert ours.transformed(QTransform().rotate(header.turn)) == upright
    assert header.pixels == (upright.width(), upright.height())


def test_rotation_in_png_and_webp():
    assert read_header(png(30, 20, orientation=6)).pixels == (20, 30)
    body = bytearray(saved("WebP", fill=0)[8:] + b"EXIF" + struct.pack("<I", len(exif(8))) + exif(8))
    body[12] |= 8  # The flag that announces EXIF.
    assert read_header(b"RIFF" + struct.pack("<I", len(body)) + body).pixels == (21, 37)


def test_refusals():
    assert read_header(png(25_000, 10_000))
    with pytest.raises(BadInput, match="25001x10000 pixels"):
        read_header(png(25_001, 10_000))
    with pytest.raises(BadInput, match="BMP pictures cannot be read"):
        read_header(saved("BMP"))


@pytest.mark.parametrize("make", [lambda: png(30, 20, 6), lambda: turned_jpeg(6), lambda: saved("WebP")])
@given(st.integers(0, 220), st.binary(max_size=8))
def test_any_damage_gives_a_map_or_bad_input(make, at, junk):
    data = make()
    with suppress(BadInput):
        imported = read_map(data[:at] + junk + data[at + len(junk) :], "art")
        assert imported is None or min(imported.terrain.size) >= 1


@pytest.mark.parametrize(
    ("kind", "body", "checksum_off_by"),
    [
        (b"tEXt", b"Title\0Crypt", 1),
        (b"zTXt", b"Notes\0\0" + zlib.compress(bytes(2_000_000)), 0),
        (b"eXIf", b"MM\0*\0\0\0\x08\0\x09", 0),
    ],
    ids=["a wrong checksum", "a long text", "EXIF cut short"],
)
def test_flawed_metadata_is_no_reason_to_refuse_a_picture(kind, body, checksum_off_by):
    chunk = (
        struct.pack(">I", len(body))
        + kind
        + body
        + struct.pack(">I", zlib.crc32(kind + body) ^ checksum_off_by)
    )
    data = saved("PNG")
    assert read_header(data[:33] + chunk + data[33:]) == Header("PNG", (37, 21))


def test_pillow_is_not_imported_until_there_is_a_picture():
    script = (
        "import sys, battleboard, battleboard.qt.app;"
        "battleboard.load('tests/files/crypt_door.toml');"
        "sys.exit('PIL' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=FOLDER.parents[2]).returncode == 0
