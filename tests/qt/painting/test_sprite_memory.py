import ctypes
import sys

import pytest

from battleboard.qt.painting.tokens import token_sprite
from battleboard.views.board_view import TokenView

LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None


class HeapCounts(ctypes.Structure):
    """This is glibc's `mallinfo2`, whose eighth number is the bytes in use."""

    _fields_ = (("numbers", ctypes.c_size_t * 10),)


def bytes_in_use():
    LIBC.mallinfo2.restype = HeapCounts
    return LIBC.mallinfo2().numbers[7]


@pytest.mark.skipif(not hasattr(LIBC, "mallinfo2"), reason="it asks glibc about the heap")
def test_a_cached_token_holds_little_more_than_its_pixels(qtbot):
    token = TokenView("Goblin", (0, 0))
    token_sprite(token, 40, None)
    before = bytes_in_use()
    sprites = [token_sprite(token, 40, None) for _ in range(50)]
    assert bytes_in_use() - before < 1.3 * sum(sprite.sizeInBytes() for sprite in sprites)
