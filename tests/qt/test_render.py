import numpy as np
import pytest
from PySide6.QtGui import QImage

from battleboard.errors import BadInput
from battleboard.qt.render import render_image, render_png
from tests.rules.scripted_battle import Bout
from tests.views.dungeon import skirmish


def no_picture(_):
    return None


@pytest.mark.parametrize(("view", "vault_is_black"), [("gm", False), ("player", True)])
def test_the_whole_map_is_written_at_the_size_asked_for(qapp, tmp_path, view, vault_is_black):
    render_png(skirmish().battle, no_picture, view, 13, tmp_path / "map.png")
    image = QImage(str(tmp_path / "map.png"))
    assert (image.width(), image.height()) == (260, 182)
    assert (image.pixelColor(14 * 13 + 6, 5 * 13 + 6).name() == "#000000") == vault_is_black


def test_a_large_picture_has_no_gap_where_its_blocks_meet(qapp):
    image = render_image(Bout("thac0", size=(60, 2)).battle, no_picture, "gm", 37)
    assert np.frombuffer(image.constBits(), np.uint8).min() > 30


@pytest.mark.parametrize("square", [0, -5, 100_000])
def test_an_absurd_size_is_refused_with_the_range(qapp, tmp_path, square):
    with pytest.raises(BadInput, match="20x14 squares, choose from 1 to 944"):
        render_png(skirmish().battle, no_picture, "gm", square, tmp_path / "map.png")
    assert not (tmp_path / "map.png").exists()


def test_a_path_that_cannot_be_written_is_named(qapp, tmp_path):
    with pytest.raises(BadInput, match="nowhere"):
        render_png(skirmish().battle, no_picture, "gm", 8, tmp_path / "nowhere" / "map.png")
