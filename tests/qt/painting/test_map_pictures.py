"""Pictures with a clear ground or a border, from the file to what is shown."""

import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage

from battleboard.formats.reader import read_file
from battleboard.qt.files.map_import import with_grid_found
from battleboard.qt.painting import picture_decoding
from battleboard.qt.painting.picture_cache import PictureCache
from battleboard.qt.painting.picture_decoding import decode_levels, png_of
from battleboard.qt.painting.primitives import pixels
from battleboard.qt.render import board_image, render_image
from battleboard.views.board_view import BoardView, TokenView
from tests.formats.map_files import FOLDER


def ruled(ink, side=50, border=0, squares=(12, 10), ground="transparent"):
    image = QImage(*(count * side + 2 * border for count in squares), QImage.Format.Format_ARGB32)
    image.fill(QColor(ground))
    colours = pixels(image).view(np.uint32)
    for thickness in (0, 1):
        colours[border + thickness :: side] = colours[:, border + thickness :: side] = QColor(ink).rgba()
    return png_of(image)


def lightness(image):
    return pixels(image)[..., :3].mean(axis=2)


@pytest.mark.parametrize("view", ["gm", "player"])
def test_black_ink_on_a_clear_ground_is_shown_on_a_light_one(gm, tmp_path, view):
    (tmp_path / "ink.png").write_bytes((FOLDER / "ink-on-clear.png").read_bytes())
    (tmp_path / "ink.toml").write_text(
        'rules = "thac0"\n[map]\nfile = "ink.png"\n[[creature]]\nname = "Mira"\nside = "party"\nhp = 4\n',
        "utf-8",
    )
    gm.drop(tmp_path / "ink.toml")
    game, pictures = gm.controller.game, gm.controller.pictures
    shown = render_image(game.battle, game.picture, view, 60)
    assert np.median(lightness(shown)) > 200 and np.percentile(lightness(shown), 0.5) < 60
    pictures.whole(gm.terrain.picture.digest, 1)
    pictures.wait()
    in_windows = pictures.whole(gm.terrain.picture.digest, 10_000)
    assert np.median(lightness(in_windows)) > 200


@pytest.mark.parametrize(
    ("ink", "light_ground"),
    [("black", True), ("#80000000", True), ("navy", True), ("white", False), ("#ffe080", False)],
)
@pytest.mark.parametrize("roomy", [1000, 16_000_000])
def test_the_ground_contrasts_with_the_ink_at_every_size(qapp, monkeypatch, ink, light_ground, roomy):
    monkeypatch.setattr(picture_decoding, "_ROOMY", roomy)
    levels = decode_levels(ruled(ink))
    assert abs(levels[0].pixelColor(25, 0).lightness() - levels[0].pixelColor(25, 25).lightness()) > 100
    for level in levels:
        middle = level.pixelColor(level.width() // 24, level.height() // 20)
        assert (middle.lightness() > 128, middle.alpha()) == (light_ground, 255)


def test_a_portrait_in_black_ink_has_a_light_ground(qapp):
    pictures = PictureCache({"face": ruled("black", squares=(1, 1))}.get, background=False)
    image = board_image(BoardView((1, 1), tokens=(TokenView("Mira", (0, 0), portrait="face"),)), 60, pictures)
    assert image.pixelColor(30, 30).lightness() > 200


def grid_of(path):
    picture = read_file(path, search=with_grid_found).terrain.picture
    return picture.square[0], picture.offset[0] % picture.square[0]


def test_lines_overrule_a_name_that_leaves_out_the_border(qapp):
    side, first_line = grid_of(FOLDER / "border_20x15.png")
    assert (side, first_line) == (pytest.approx(70, abs=0.05), pytest.approx(23, abs=1.5))


@pytest.mark.parametrize(
    ("name", "drawing", "side", "first_line"),
    [
        ("clear ground", {}, 50, 0),
        ("pixels 50ppi", {"border": 20}, 50, 20),
        ("wide border 10x10", {"border": 70, "squares": (10, 10)}, 50, 20),
        ("floor tiles 6x5", {"ground": "tan"}, 100, 0),
        ("no lines 24x20", {"ground": "black"}, 25, 0),
    ],
)
def test_a_name_and_lines_together(qapp, tmp_path, name, drawing, side, first_line):
    (path := tmp_path / f"{name}.png").write_bytes(ruled("black", **drawing))
    assert grid_of(path) == (pytest.approx(side, abs=0.1), pytest.approx(first_line, abs=1.6))


def test_a_name_that_agrees_with_the_lines_is_kept_exactly(qapp, tmp_path):
    (path := tmp_path / "crypt_12x10.png").write_bytes(ruled("black", ground="tan"))
    assert grid_of(path) == (50, 0)
