import struct
import zlib
from itertools import product

import pytest
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QImage

from battleboard.errors import BadInput
from battleboard.qt.painting import picture_decoding
from battleboard.qt.painting.picture_cache import PictureCache
from battleboard.qt.painting.picture_decoding import decode, grey_levels
from battleboard.qt.render import board_image
from battleboard.space.terrain import MapPicture
from battleboard.views.board_view import BoardView, TerrainView, TokenView

RED = QColor("red")


def png(width, height, red=(), orientation=1):
    """White, with these pixels red."""
    image, buffer = QImage(width, height, QImage.Format.Format_RGB32), QBuffer()
    image.fill(QColor("white"))
    for x, y in red:
        image.setPixelColor(x, y, RED)
    image.save(buffer, "PNG")
    exif = b"eXIf" + b"MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x0112, 3, 1, orientation, 0, 0)
    data = bytes(buffer.data().data())
    return (
        data[:33] + struct.pack(">I", len(exif) - 4) + exif + struct.pack(">I", zlib.crc32(exif)) + data[33:]
    )


@pytest.mark.parametrize(
    ("orientation", "corner"),
    list(enumerate([(0, 0), (2, 0), (2, 1), (0, 1), (0, 0), (1, 0), (1, 2), (0, 2)], 1)),
)
def test_a_photograph_is_turned_upright(orientation, corner):
    image = decode(png(3, 2, [(0, 0)], orientation))
    assert image.width() == (2 if orientation > 4 else 3)
    assert image.pixelColor(*corner) == RED


def test_decoding_goes_on_in_the_background_and_says_when_it_is_done(qtbot):
    pictures, busy = PictureCache({"art": png(800, 400)}.get), []
    pictures.busy.connect(busy.append)
    with qtbot.waitSignal(pictures.ready):
        assert pictures.whole("art", 100) is None
    assert busy == [True, False]
    assert [pictures.whole("art", longest).width() for longest in (1, 150, 5000)] == [50, 200, 800]


@pytest.mark.parametrize(
    ("data", "cause"), [(None, "missing"), (b"hello", "not a PNG"), (b"\x89PNG\r\n", "damaged")]
)
def test_a_bad_picture_is_reported_once_and_the_map_is_drawn_without_it(qtbot, data, cause):
    pictures, faults = PictureCache(lambda _: data), []
    pictures.failed.connect(lambda _, message: faults.append(message))
    board = BoardView((2, 2), TerrainView(MapPicture("art", (20, 20), (10, 10))))
    for _ in range(2):
        assert board_image(board, 20, pictures).pixelColor(10, 10).lightness() > 80
        pictures.wait()
    assert len(faults) == 1
    assert cause in faults[0]


def test_a_grid_of_fractional_pixels_does_not_drift_by_the_far_corner(qapp):
    far = [(x, y) for x in range(13 + round(69.4 * 39), 13 + round(69.4 * 40)) for y in range(90)]
    pictures = PictureCache({"art": png(2800, 90, far)}.get, background=False)
    board = BoardView((40, 1), TerrainView(MapPicture("art", (2800, 90), (69.4, 69.4), (13, 5))))
    image = board_image(board, 50, pictures)
    assert [image.pixelColor(x, 25) for x in (1947, 1953, 1997)] == [QColor("white"), RED, RED]


def test_a_portrait_fills_its_token(qapp):
    pictures = PictureCache({"face": png(2, 2, [(0, 0), (0, 1), (1, 0), (1, 1)])}.get, background=False)
    image = board_image(BoardView((1, 1), tokens=(TokenView("Mira", (0, 0), portrait="face"),)), 60, pictures)
    assert image.pixelColor(30, 30) == RED


def test_grey_levels_are_rows_without_padding():
    assert grey_levels(png(5, 3, [(4, 2)])).argmin() == 14
    assert grey_levels(png(8192, 4)).shape == (2, 4096)
    with pytest.raises(BadInput):
        grey_levels(b"hello")


def test_a_huge_picture_is_kept_without_its_half_size_copy_and_still_lands_on_the_grid(qapp, monkeypatch):
    monkeypatch.setattr(picture_decoding, "_ROOMY", 10_000)
    pictures = PictureCache(
        {"art": png(400, 400, product(range(200, 400), range(200)))}.get, background=False
    )
    assert pictures.whole("art", 150).width() == 400
    image = board_image(
        BoardView((2, 2), TerrainView(MapPicture("art", (400, 400), (200, 200)))), 70, pictures
    )
    assert [image.pixelColor(x, 30) for x in (66, 74)] == [QColor("white"), RED]
