"""One frame of the players' screen, for the window and for the GM's thumbnail of it."""

import logging
from collections.abc import Callable

from PySide6.QtCore import QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPaintDevice, QPainter, QPen, QTransform

from battleboard.qt import theme
from battleboard.qt.painting.board_painter import BoardPainter, Look
from battleboard.qt.painting.canvas import blank, drawing
from battleboard.qt.painting.colours import faded
from battleboard.qt.painting.pictures import Pictures
from battleboard.qt.players.cards import Cards, cards_of
from battleboard.qt.players.curtain import paint_curtain
from battleboard.qt.players.layout import Layout, unit
from battleboard.qt.players.plaques import MIDDLE, plaque, width, write
from battleboard.qt.players.ruler import paint_ruler
from battleboard.qt.players.stage import Stage
from battleboard.views.player_view import PlayerView

_HINTS = (
    QPainter.RenderHint.Antialiasing
    | QPainter.RenderHint.TextAntialiasing
    | QPainter.RenderHint.SmoothPixmapTransform
)
_RIPPLES = 3


class Frame(QObject):
    def __init__(
        self, stage: Stage, pictures: Pictures, owner: QObject, repaint: Callable[[], None] | None = None
    ) -> None:
        super().__init__(owner)
        self._stage, self._pictures = stage, pictures
        self._board = BoardPainter(pictures, repaint)
        self._board.setParent(self)
        self._upright = QImage()
        self._cards: dict[object, QImage] = {}
        pictures.ready.connect(self._forget_cards)

    def paint(self, device: QPaintDevice, zoom: float = 1.0, *, peek: bool = False, hint: str = "") -> None:
        """`peek` looks behind the curtain."""
        stage, ratio = self._stage, device.devicePixelRatioF()
        if not (turns := stage.preferences.quarter_turns):
            self._paint_upright(device, zoom, peek, hint)
            return
        # The board letters its tokens upright on any device, so the whole picture is turned afterwards.
        pixels = (stage.canvas * zoom * ratio).toSize()
        if self._upright.size() != pixels:
            self._upright = QImage(pixels, QImage.Format.Format_RGB32)
        self._upright.setDevicePixelRatio(ratio)
        self._paint_upright(self._upright, zoom, peek, hint)
        with QPainter(device) as painter:
            turned = QImage.trueMatrix(QTransform().rotate(90 * turns), pixels.width(), pixels.height())
            painter.setTransform(turned * QTransform.fromScale(1 / ratio, 1 / ratio))
            painter.drawImage(self._upright.rect(), self._upright)

    def _paint_upright(self, device: QPaintDevice, zoom: float, peek: bool, hint: str) -> None:
        """A frame that fails is painted over before anyone sees it."""
        stage = self._stage
        parted = 1.0 if peek and stage.view is not None else stage.parted
        if parted and stage.view is not None:
            try:
                with QPainter(device) as painter:
                    painter.scale(zoom, zoom)
                    self._paint_view(painter, stage.view, zoom * device.devicePixelRatioF())
            except Exception:
                logging.getLogger(__name__).exception("The players' screen could not be drawn")
                parted = 0.0
                stage.fail()
        with QPainter(device) as painter:
            painter.setRenderHints(_HINTS)
            painter.scale(zoom, zoom)
            if parted < 1:
                paint_curtain(painter, stage.canvas, parted)
            if stage.ruler:
                paint_ruler(painter, stage.canvas, stage.inch)
            if hint and not parted:
                self._paint_hint(painter, hint)

    def _paint_view(self, painter: QPainter, view: PlayerView, ratio: float) -> None:
        stage, chosen = self._stage, self._stage.preferences
        canvas, shot, upright = stage.canvas, stage.camera.shot, painter.worldTransform()
        painter.fillRect(QRectF(QPointF(), canvas).adjusted(-1, -1, 1, 1), Qt.GlobalColor.black)
        painter.setWorldTransform(shot.transform(canvas), True)
        look = Look(chosen.grid, chosen.labels, chosen.party_tokens, chosen.lift)
        self._board.paint(painter, view.board, shot.squares(canvas), look)
        painter.setWorldTransform(upright)
        painter.setRenderHints(_HINTS)
        step = unit(canvas)
        if chosen.cards:
            self._paint_cards(painter, view, ratio)
        painter.scale(step, step)
        if ping := stage.ping:
            _paint_ping(painter, shot.transform(canvas).map(ping[0]) / step, ping[1])

    def _paint_cards(self, painter: QPainter, view: PlayerView, ratio: float) -> None:
        """Each is kept until what it says changes, because they cost more than the map does."""
        places = Layout(view, self._stage.canvas)
        kept: dict[object, QImage] = {}
        scale, device = ratio * places.unit, painter.device().devicePixelRatioF()
        painter.save()
        painter.setWorldTransform(QTransform.fromScale(1 / device, 1 / device))
        for card in cards_of(view, places, self._stage.clocks):
            box = QRectF(card.box.topLeft() * scale, card.box.size() * scale).toAlignedRect()
            key = card.says, card.box.getRect(), scale
            if (image := self._cards.get(key)) is None:
                image = blank(box.width(), box.height())
                with drawing(image, scale, (box.x(), box.y())) as brush:
                    card.paint(Cards(brush, self._pictures, scale))
            kept[key] = image
            painter.drawImage(box.topLeft(), image)
        painter.restore()
        self._cards = kept

    def _forget_cards(self) -> None:
        self._cards = {}

    def _paint_hint(self, painter: QPainter, hint: str) -> None:
        canvas = self._stage.canvas
        step = unit(canvas)
        painter.scale(step, step)
        box = QRectF(0, 0, width(hint, 18) + 40, 40)
        box.moveCenter(QPointF(canvas.width() / 2, canvas.height() * 0.8) / step)
        plaque(painter, box)
        write(painter, box, hint, 18, align=MIDDLE)


def _paint_ping(painter: QPainter, at: QPointF, age: float) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for ripple in range(_RIPPLES):
        spread = age * 2 - ripple / (_RIPPLES - 1)
        if 0 < spread < 1:
            for colour, line in (("black", 9), (theme.TEXT, 5)):
                painter.setPen(QPen(faded(colour, 1 - spread**2), line))
                painter.drawEllipse(at, 12 + 80 * spread, 12 + 80 * spread)
    opacity = min(1.0, 5 * (1 - age))
    painter.setPen(QPen(faded("black", opacity), 2))
    painter.setBrush(faded(theme.ACCENT, opacity))
    painter.drawEllipse(at, 9, 9)
