"""Shows the GM a small copy of the players' screen. It ignores the curtain, so that the GM can check the
scene.
"""

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from battleboard.qt import glyphs, theme
from battleboard.qt.painting.colours import faded
from battleboard.qt.painting.picture_cache import PictureCache
from battleboard.qt.players.frame_painter import FramePainter
from battleboard.qt.players.screen_state import PlayersScreenState

_MILLISECONDS_BETWEEN_FRAMES = 250


class PlayersThumbnail(QWidget):
    def __init__(self, screen_state: PlayersScreenState, pictures: PictureCache) -> None:
        super().__init__()
        self._screen_state, self._frame = screen_state, FramePainter(screen_state, pictures, self)
        self._live, self._badge = False, ""
        self._overdue = False
        self.picture = QPixmap()
        self.setAccessibleName("Thumbnail of the players' screen")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._draw)
        screen_state.changed.connect(self._draw_soon)
        pictures.ready.connect(self._draw_soon)

    def set_state(self, live: bool, badge: str) -> None:
        """Update the thumbnail. `badge` is a glyph that shows why the players are not seeing this picture."""
        if (live, badge) != (self._live, self._badge):
            self._live, self._badge = live, badge
            if not live:
                self.picture = QPixmap()
            self._draw_soon()
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(256, 144)

    def showEvent(self, event: QShowEvent) -> None:
        self._draw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._draw_soon()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._overdue:
            self._overdue = False
            self._pause.start(0)
        box = QRectF(QPointF(), self._fitted())
        box.moveCenter(QRectF(self.rect()).center())
        with QPainter(self) as painter:
            painter.fillRect(box, QColor(theme.WELL))
            painter.drawPixmap(box, self.picture, QRectF(self.picture.rect()))
            if self._badge:
                painter.fillRect(box, faded(theme.WELL, 0.35))
                corner = QRectF(box.right() - 30, box.bottom() - 30, 24, 24)
                middle = QRectF(box.center() - QPointF(20, 20), QSizeF(40, 40))
                place, colour = (corner, theme.ACCENT) if self._live else (middle, theme.FAINT)
                glyphs.paint(painter, self._badge, place, colour)
            painter.setPen(QColor(theme.LINE if self._badge else theme.ACCENT))
            painter.drawRect(box.adjusted(0, 0, -1, -1))

    def _fitted(self) -> QSizeF:
        return self._screen_state.size.scaled(QSizeF(self.size()), Qt.AspectRatioMode.KeepAspectRatio)

    def _draw_soon(self) -> None:
        # A dock whose tab is behind another's still counts as visible.
        self._overdue = self._live and self.visibleRegion().isEmpty()
        if self._live and not self._overdue and not self._pause.isActive():
            self._pause.start(_MILLISECONDS_BETWEEN_FRAMES)

    def _draw(self) -> None:
        size, ratio = self._fitted(), self.devicePixelRatioF()
        if self._live and self.isVisible() and not size.toSize().isEmpty():
            picture = QPixmap((size * ratio).toSize())
            picture.setDevicePixelRatio(ratio)
            picture.fill(Qt.GlobalColor.black)
            self._frame.paint(picture, size.width() / self._screen_state.size.width(), peek=True)
            self.picture = picture
            self.update()
