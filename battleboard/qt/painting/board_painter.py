"""Paints a board view, for either window or for a file."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import atan2, degrees, hypot
from time import perf_counter

from msgspec.structs import replace
from PySide6.QtCore import QObject, QPointF, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QImage, QPainter, QTransform

from battleboard.qt.painting.canvas import around
from battleboard.qt.painting.changes import ground_changes, shade_changes
from battleboard.qt.painting.labels import paint_labels
from battleboard.qt.painting.light import Lights
from battleboard.qt.painting.pictures import Pictures
from battleboard.qt.painting.scenery import Scenery
from battleboard.qt.painting.signs import paint_arrow, paint_secrets
from battleboard.qt.painting.tiles import Finish, Key, Tiles
from battleboard.qt.painting.tokens import portrait_of, token_sprite
from battleboard.space.grid import Point
from battleboard.space.plan import remember
from battleboard.views.board import BoardView, Box, TokenView

_SETTLE_MS = 120
"""A zoom has ended once the scale has kept still for this long."""
_SHARPEN_SECONDS = 0.025
"""The most that is spent on sharpening before the window is let do something else."""
_STRETCH = 0.4, 4.0
"""How far the tiles of one scale may be stretched to stand in for another's."""
_GHOST_OPACITY = 0.65


@dataclass(frozen=True)
class Look:
    grid: bool = True
    labels: bool = False
    party_tokens: bool = True
    lift: float = 0.0
    """From 0 to 1, for a weak projector."""
    traced_walls: bool = False
    """Show the walls and lights that go with a picture, for editing them."""


class BoardPainter(QObject):
    """One for each widget. With `repaint` it may put off slow work, and calls it when that is done."""

    def __init__(self, pictures: Pictures, repaint: Callable[[], None] | None = None) -> None:
        super().__init__()
        self._pictures, self._repaint = pictures, repaint
        self._scenery: Scenery | None = None
        self._lights: Lights | None = None
        self._tiles: Tiles | None = None
        self._sharper: Tiles | None = None
        self._keys: list[Key] = []
        self._most_keys = 0
        self._sprites: dict[tuple[TokenView, float, bool], QImage] = {}
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._sharpen)
        pictures.ready.connect(self._ask_for_repaint)
        pictures.failed.connect(self._ask_for_repaint)

    def paint(self, painter: QPainter, board: BoardView, exposed: QRectF, look: Look = Look()) -> None:
        """`painter` works in squares, and so does `exposed`."""
        with _in_pixels(painter) as (to_pixels, window):
            scale = _scale(to_pixels)
            if scale <= 0:
                return
            self._paint_map(painter, to_pixels, board, exposed & QRectF(0, 0, *board.size), look)
            showing = exposed.adjusted(-1, -1, 1, 1)
            paint_secrets(painter, to_pixels, board, showing)
            for token in board.tokens:
                wanted = look.party_tokens or token.side != "party"
                if wanted and showing.intersects(QRectF(*token.at, token.size, token.size)):
                    self._paint_token(painter, to_pixels, token, token.centre)
            for arrow in board.arrows:
                paint_arrow(painter, to_pixels, arrow)
            if look.labels:
                paint_labels(painter, to_pixels, board.size, window, painter.device().devicePixelRatioF())

    def paint_ghost(self, painter: QPainter, token: TokenView, at: Point) -> None:
        """A token being dragged, with its top-left corner at `at`."""
        with _in_pixels(painter) as (to_pixels, _):
            painter.setOpacity(_GHOST_OPACITY)
            plain = replace(token, active=False, ready=False, unseen=False)
            self._paint_token(painter, to_pixels, plain, (at[0] + token.size / 2, at[1] + token.size / 2))

    # The map

    def _paint_map(
        self, painter: QPainter, to_pixels: QTransform, board: BoardView, area: QRectF, look: Look
    ) -> None:
        scenery, lights, changed = self._follow(board)
        scale = _scale(to_pixels)
        if area.isEmpty():
            return
        box = area.left(), area.top(), area.right(), area.bottom()
        tiles = self._tiles_for(scale, box, board, look, exact=changed)
        keys = tiles.under(box)
        tiles.refresh(tiles.stale(keys), scenery, lights)

        corner, stretch = to_pixels.map(QPointF()).toPoint(), scale / tiles.scale
        turn = round(degrees(atan2(to_pixels.m12(), to_pixels.m11())))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, stretch != 1)
        painter.setTransform(
            QTransform.fromTranslate(corner.x(), corner.y()).rotate(turn).scale(stretch, stretch), True
        )
        whole = QRect(0, 0, round(board.size[0] * tiles.scale), round(board.size[1] * tiles.scale))
        painter.setClipRect(whole, Qt.ClipOperation.IntersectClip)
        tiles.draw(painter, keys)
        painter.restore()
        self._most_keys = max(self._most_keys, len(keys)) if stretch == 1 else self._most_keys
        tiles.trim(max(self._most_keys, len(keys)))

    def _follow(self, board: BoardView) -> tuple[Scenery, Lights, bool]:
        """Spoil the tiles that a new view has changed, and say whether there were any."""
        scenery, lights = self._scenery, self._lights
        if scenery is None or lights is None or scenery.size != board.size:
            self._tiles = self._sharper = None
            self._scenery, self._lights = Scenery(board.size, board.ground), Lights(board.size, board.shade)
            return self._scenery, self._lights, True
        ground, light = ground_changes(scenery.ground, board.ground), shade_changes(lights.shade, board.shade)
        for tiles in filter(None, (self._tiles, self._sharper)):
            tiles.spoil(ground, light)
        if ground:
            scenery = self._scenery = Scenery(board.size, board.ground, scenery)
        if light:
            lights = self._lights = Lights(board.size, board.shade)
        scenery.ground, lights.shade = board.ground, board.shade
        return scenery, lights, bool(ground or light)

    def _tiles_for(self, scale: float, box: Box, board: BoardView, look: Look, exact: bool) -> Tiles:
        """Those of this scale; or, in the middle of a zoom, those of the scale that it began at."""
        tiles, finish = self._tiles, self._finish(board, look, scale)
        if tiles and tiles.scale == scale and tiles.finish == finish:
            self._sharper = None
            return tiles
        if self._sharper is None or (self._sharper.scale, self._sharper.finish) != (scale, finish):
            self._sharper = Tiles(scale, finish)
            self._timer.start(_SETTLE_MS)
        if (
            self._repaint
            and tiles
            and not exact
            and _STRETCH[0] < scale / tiles.scale < _STRETCH[1]
            and tiles.finish == self._finish(board, look, tiles.scale)
        ):
            self._keys = self._sharper.under(box)
            return tiles
        tiles, self._sharper = self._sharper, None
        self._tiles = tiles
        return tiles

    def _finish(self, board: BoardView, look: Look, scale: float) -> Finish:
        art, picture = None, board.ground.picture
        if picture:
            art = self._pictures.whole(picture.digest, max(picture.pixels) * scale / min(picture.square))
        return Finish(art, look.grid, look.traced_walls, look.lift)

    def _sharpen(self) -> None:
        if self._sharper is None or self._scenery is None or self._lights is None:
            return
        deadline = perf_counter() + _SHARPEN_SECONDS
        while stale := self._sharper.stale(self._keys):
            if perf_counter() > deadline:
                self._timer.start(0)
                return
            self._sharper.refresh(
                [key for key in stale[:2] if key[1] == stale[0][1]], self._scenery, self._lights
            )
        self._tiles, self._sharper = self._sharper, None
        self._ask_for_repaint()

    def _ask_for_repaint(self) -> None:
        if self._repaint:
            self._repaint()

    # Tokens

    def _paint_token(self, painter: QPainter, to_pixels: QTransform, token: TokenView, middle: Point) -> None:
        scale = _scale(to_pixels)
        drawn_at = self._tiles.scale if self._tiles and self._sharper else scale
        facing = token.facing
        if facing:
            way = (to_pixels.map(QPointF(*facing)) - to_pixels.map(QPointF())) / scale
            facing = round(way.x()), round(way.y())
        portrait = portrait_of(token, token.size * drawn_at, self._pictures)
        key = replace(token, at=(0, 0), facing=facing), drawn_at, portrait is None
        sprite = self._sprites.get(key)
        if sprite is None:
            sprite = token_sprite(key[0], drawn_at, portrait)
            remember(self._sprites, key, sprite, max(24, min(2000, round(2e6 / drawn_at**2))))
        at = QPointF(to_pixels.map(QPointF(*middle)).toPoint())
        painter.drawImage(around(at, sprite.width() / 2 * scale / drawn_at), sprite)


def _scale(to_pixels: QTransform) -> float:
    return round(hypot(to_pixels.m11(), to_pixels.m12()), 6)


@contextmanager
def _in_pixels(painter: QPainter) -> Iterator[tuple[QTransform, QRectF]]:
    """Has the painter work in the device's own pixels. Gives the way from squares, and the device's area."""
    to_pixels, world = painter.deviceTransform(), painter.worldTransform()
    from_pixels = to_pixels.inverted()[0] * world
    painter.save()
    painter.setWorldTransform(from_pixels)
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    try:
        yield to_pixels, from_pixels.inverted()[0].mapRect(QRectF(painter.viewport()))
    finally:
        painter.restore()
