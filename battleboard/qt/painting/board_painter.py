"""Paints a board view, for either window or for a file."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, QPointF, QRectF
from PySide6.QtGui import QImage, QPainter, QTransform

from battleboard.qt.painting.backcloth import Backcloth
from battleboard.qt.painting.canvas import around, scale_of
from battleboard.qt.painting.labels import paint_labels
from battleboard.qt.painting.pictures import Pictures
from battleboard.qt.painting.signs import paint_arrow, paint_secrets, paint_template
from battleboard.qt.painting.tiles import Finish
from battleboard.qt.painting.tokens import as_drawn, portrait_of, token_sprite
from battleboard.space.caches import remember
from battleboard.space.grid import Point
from battleboard.views.board import BoardView, TokenView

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
        self._backcloth: Backcloth | None = None
        self._sprites: dict[tuple[TokenView, float, bool], QImage] = {}
        pictures.ready.connect(self._ask_for_repaint)
        pictures.failed.connect(self._ask_for_repaint)

    @property
    def unfinished(self) -> bool:
        """Whether the last frame had gaps in it, which the next few will fill."""
        return self._backcloth is not None and self._backcloth.unfinished

    @property
    def busy(self) -> bool:
        return self._backcloth is not None and self._backcloth.busy

    def paint(self, painter: QPainter, board: BoardView, exposed: QRectF, look: Look = Look()) -> None:
        """`painter` works in squares, and so does `exposed`."""
        with _in_pixels(painter) as (to_pixels, window):
            if scale_of(to_pixels) <= 0:
                return
            self._paint_map(painter, to_pixels, board, exposed & QRectF(0, 0, *board.size), look)
            showing = exposed.adjusted(-1, -1, 1, 1)
            left, top, right, bottom = showing.left(), showing.top(), showing.right(), showing.bottom()
            paint_secrets(painter, to_pixels, board, showing)
            for template in board.templates:
                paint_template(painter, to_pixels, template)
            for token in board.tokens:
                wanted = look.party_tokens or token.side != "party"
                (x, y), size = token.at, token.size
                if wanted and left - size < x < right and top - size < y < bottom:
                    self._paint_token(painter, to_pixels, token, token.centre)
            for arrow in board.arrows:
                paint_arrow(painter, to_pixels, arrow)
            if look.labels:
                paint_labels(painter, to_pixels, board.size, window, painter.device().devicePixelRatioF())

    def foresee(self, board: BoardView) -> None:
        """This view may be the next. Nothing of it is shown unless it is."""
        if self._backcloth is not None:
            self._backcloth.foresee(board)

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
        backcloth = self._backcloth
        if backcloth is None or backcloth.size != board.size:
            if backcloth is not None:
                backcloth.deleteLater()
            backcloth = self._backcloth = Backcloth(board, self._repaint, self)
        backcloth.follow(board)
        if not area.isEmpty():
            backcloth.paint(painter, to_pixels, area, partial(self._finish, board, look))

    def _finish(self, board: BoardView, look: Look, scale: float) -> Finish:
        art, picture = None, board.ground.picture
        if picture:
            art = self._pictures.whole(picture.digest, max(picture.pixels) * scale / min(picture.square))
        return Finish(art, look.grid, look.traced_walls, look.lift)

    def _ask_for_repaint(self) -> None:
        if self._repaint:
            self._repaint()

    # Tokens

    def _paint_token(self, painter: QPainter, to_pixels: QTransform, token: TokenView, middle: Point) -> None:
        scale = scale_of(to_pixels)
        drawn_at = self._backcloth.drawn_at(scale) if self._backcloth else scale
        facing = token.facing
        if facing:
            way = (to_pixels.map(QPointF(*facing)) - to_pixels.map(QPointF())) / scale
            facing = round(way.x()), round(way.y())
        portrait = portrait_of(token, token.size * drawn_at, self._pictures)
        key = as_drawn(replace(token, facing=facing), drawn_at), drawn_at, portrait is None
        sprite = self._sprites.get(key)
        if sprite is None:
            sprite = token_sprite(key[0], drawn_at, portrait)
            remember(self._sprites, key, sprite, max(24, min(2000, round(2e6 / drawn_at**2))))
        at = QPointF(to_pixels.map(QPointF(*middle)).toPoint())
        painter.drawImage(around(at, sprite.width() / 2 * scale / drawn_at), sprite)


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
