"""The token grid. It paints the controller's board, and hands input to the tool in hand."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt, QTimer
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from battleboard.qt import theme
from battleboard.qt.board import gestures
from battleboard.qt.board.context_menu import ContextMenu
from battleboard.qt.board.framing import Framing
from battleboard.qt.board.hand import Hand
from battleboard.qt.board.pings import Pings
from battleboard.qt.board.strip import Strip
from battleboard.qt.board.suggested import paint_proposals
from battleboard.qt.board.verbs import GRID, LABELS, SCROLL_ZOOMS, tool_verbs, view_verbs
from battleboard.qt.controller import RulesController
from battleboard.qt.painting.board_painter import BoardPainter, Look
from battleboard.qt.painting.camera import Camera
from battleboard.qt.painting.colours import SURROUND
from battleboard.qt.painting.overlay import REACH, Overlay
from battleboard.qt.tools.controls import Button, Control, Words
from battleboard.qt.tools.on_show import OnShow
from battleboard.qt.tools.tool import ARROWS, Pointer
from battleboard.qt.verbs.verb import Verb
from battleboard.space.editing import rectangle

_Button = Qt.MouseButton
_CORNER_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_C)
"""C serves while Alt is held, because Windows, GNOME and KDE keep Alt+Space for themselves."""
_Held = Qt.KeyboardModifier
_MODIFIERS: dict[int, _Held] = {
    Qt.Key.Key_Shift: _Held.ShiftModifier,
    Qt.Key.Key_Control: _Held.ControlModifier,
    Qt.Key.Key_Alt: _Held.AltModifier,
}
_ARROW_PAN = 60
_EDGE_MILLISECONDS = 30


class TokenGrid(QWidget):
    def __init__(self, controller: RulesController, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._controller = controller
        self.camera = Camera(self)
        self.hand = Hand(controller, self)
        self.framing = Framing(controller, self.camera)
        self._scrolling = gestures.Scrolling(self.camera)
        self.strip = Strip(self)
        self._pings = Pings(self)
        self._painter = BoardPainter(controller.pictures, self.update)
        self._painter.setParent(self)
        self._edge = QTimer(self, interval=_EDGE_MILLISECONDS)
        self._players = QRectF()
        self._hint = ""
        self._top = 0.0
        self._pixel: QPointF | None = None
        self._grip: QPointF | None = None
        """Where the middle or right button went down, or has dragged the map to."""
        self._panning = False
        self.setAccessibleName("Board")
        self.setMinimumSize(240, 180)
        self.setMouseTracking(True)
        # A click takes the keyboard only when no question needs it.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

        focus = controller.focus
        for signal in (controller.board_changed, controller.aim.changed, controller.question_changed):
            signal.connect(self._refresh)
        focus.selection_changed.connect(self._follow_selection)
        focus.through_changed.connect(self._offer_controls)
        focus.foresaw.connect(self._painter.foresee)
        focus.pinged.connect(self._pings.start)
        focus.players_looked.connect(self._outline_players)
        self._edge.timeout.connect(self._chase)
        focus.suggestion_changed.connect(self.update)
        self._pings.spread.connect(self.update)
        self.hand.changed.connect(self._follow_hand)
        self.camera.moved.connect(self._follow_camera)
        self.framing.map_changed.connect(self.hand.let_go)
        self.framing.follow()

    def verbs(self) -> list[Verb]:
        return [
            *tool_verbs(self._controller, self.hand),
            *view_verbs(self._controller, self.framing, self.camera, self.ping, self.update),
        ]

    def ping(self) -> None:
        """At the pointer, or else in the middle of the board."""
        at = self.camera.view.center() if self._pixel is None else QPointF(*self.camera.point(self._pixel))
        self._controller.focus.pinged.emit(at)

    # Painting

    def paintEvent(self, event: QPaintEvent) -> None:
        controller, settings = self._controller, self._controller.settings
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor("black" if controller.solo else SURROUND))
            if (board := controller.board()) is None:
                return
            painter.save()
            painter.setTransform(self.camera.transform)
            tool = self.hand.tool
            look = Look(
                grid=settings.get(GRID, bool, True),
                labels=settings.get(LABELS, bool, False),
                traced_walls=tool is not None and tool.shows_walls,
            )
            self._painter.paint(painter, tool.staged(board) if tool else board, self.camera.view, look)
            painter.restore()
            overlay = Overlay(painter, self.camera, self._painter)
            if controller.revisiting is None:
                self._paint_marks(overlay)
            else:
                view = self.camera.view
                frame = rectangle((view.left(), view.top()), (view.right(), view.bottom()))
                overlay.line([*frame, frame[0]], theme.ACCENT, 6)
            if tool is not None:
                tool.paint(overlay)
            self._pings.paint(overlay)

    def _paint_marks(self, overlay: Overlay) -> None:
        position, box = self._controller.position, self._players
        if position and not box.isNull() and position.index == position.battle.shown:
            frame = rectangle((box.left(), box.top()), (box.right(), box.bottom()))
            overlay.line([*frame, frame[0]], REACH, 1, dashed=True)
            overlay.tag((box.center().x(), box.bottom()), "Players' screen", colour=REACH, small=True)
        if position and self._controller.pending is None:
            paint_proposals(overlay, position, self._controller.focus.suggested)
        if selection := self._controller.focus.selection:
            for who, token in OnShow(self._controller).tokens().items():
                if who in selection:
                    overlay.brackets(token.at, token.size)

    # Following the controller

    def _refresh(self) -> None:
        tool = self.hand.tool
        usual = tool.cursor() if tool else Qt.CursorShape.ArrowCursor
        if (cursor := Qt.CursorShape.ClosedHandCursor if self._panning else usual) != self.cursor().shape():
            self.setCursor(cursor)
        if (hint := tool.hint() if tool else "") != self._hint:
            self._hint = hint
            self._controller.focus.hinted.emit(hint)
        self.update()

    def _follow_hand(self) -> None:
        controller = self._controller
        if controller.pending is None and (controller.focus.placing or controller.aim.armed):
            self.setFocus()
        self._offer_controls()
        self._refresh()

    def _offer_controls(self) -> None:
        tool, focus, position = self.hand.tool, self._controller.focus, self._controller.position
        controls: list[Control] = tool.controls() if tool else []
        if not controls and position and focus.through in position.creatures and not self._controller.solo:
            words = Words(f"Seeing what {position[focus.through].name[:40]} sees", "accent")
            controls = [words, Button("Stop", "close", lambda: focus.see_through(None))]
        self.strip.offer(controls)

    def _follow_selection(self) -> None:
        focus = self._controller.focus
        if focus.through is not None:
            focus.see_through(focus.selection[0] if focus.selection else None)
        self._refresh()

    def _follow_camera(self) -> None:
        self._controller.focus.looked.emit(self.camera.view)
        self.update()

    def _outline_players(self, box: QRectF) -> None:
        self._players = QRectF(box)
        self.update()

    # Input

    def _pointer(self, pixel: QPointF, held: _Held) -> Pointer:
        self._pixel = pixel
        return Pointer(
            self.camera.point(pixel), self.camera.scale, *(bool(held & key) for key in _MODIFIERS.values())
        )

    def _point_again(self, held: _Held) -> None:
        """The pointer is still, but the map has moved under it or another key is held."""
        if self._pixel is not None:
            self.hand.move(self._pointer(self._pixel, held))
        self._refresh()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._controller.pending is None:
            self.setFocus()
        pointer = self._pointer(event.position(), event.modifiers())
        if event.button() == _Button.LeftButton:
            self.hand.press(pointer, event.type() == QEvent.Type.MouseButtonDblClick)
        elif event.button() == _Button.RightButton and self.hand.tool and self.hand.dragging:
            self.hand.tool.pin(pointer)
        elif event.button() in (_Button.MiddleButton, _Button.RightButton):
            self._grip, self._panning = event.position(), False
        self._refresh()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() == _Button.NoButton:
            self._grip, self._panning = None, False
            self.hand.miss_release()
        if self._grip is not None:
            moved = event.position() - self._grip
            self._panning = self._panning or moved.manhattanLength() >= QApplication.startDragDistance()
            if self._panning:
                self._grip += QPointF(moved.toPoint())
                self.camera.pan(QPointF(moved.toPoint()))
        self.hand.move(self._pointer(event.position(), event.modifiers()))
        if self.hand.dragging and not self._edge.isActive():
            self._edge.start()
        self._refresh()

    def _chase(self) -> None:
        """A drag past the board's edge scrolls the map."""
        if self.hand.dragging and self._pixel is not None and gestures.chase(self.camera, self._pixel):
            self._point_again(QApplication.keyboardModifiers())
        else:
            self._edge.stop()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pointer = self._pointer(event.position(), event.modifiers())
        if event.button() == _Button.LeftButton:
            self.hand.release(pointer)
        else:
            clicked = self._grip is not None and not self._panning
            self._grip, self._panning = None, False
            if clicked and event.button() == _Button.RightButton:
                self._open_menu(pointer)
        self._refresh()

    def _open_menu(self, pointer: Pointer) -> None:
        if self.hand.tool is not None:
            menu = ContextMenu(self._controller, self.hand, pointer, self)
            if menu.isEmpty():
                menu.deleteLater()
            else:
                menu.popup(self.mapToGlobal(self.camera.pixel(pointer.at).toPoint()))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._scrolling.scroll(event, self._controller.settings.get(SCROLL_ZOOMS, bool, False))
        self._pixel = event.position()
        self._point_again(event.modifiers())

    def leaveEvent(self, event: QEvent) -> None:
        if not self.hand.dragging:
            self._pixel = None
            self.hand.leave()
            self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        was, self._top = self._top, self.mapTo(self.window(), QPointF()).y()
        self.camera.resize(QSizeF(self.size()), self._top - was)
        self.strip.fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, tool = event.key(), self.hand.tool
        if tool is None:
            event.ignore()
        elif key in _MODIFIERS:
            self._point_again(event.modifiers() | _MODIFIERS[key])
        elif key == Qt.Key.Key_Escape:
            self.hand.escape()
        elif self.hand.dragging:
            if key in _CORNER_KEYS and not event.isAutoRepeat():
                tool.pin(tool.trail[-1])
        elif key == Qt.Key.Key_Menu:
            self._open_menu(self._pointer(self._pixel or QRectF(self.rect()).center(), event.modifiers()))
        elif not tool.press_key(event):
            if key in ARROWS:
                self.camera.pan(QPointF(*ARROWS[key]) * -_ARROW_PAN)
            else:
                event.ignore()
        self._refresh()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() in _MODIFIERS:
            self._point_again(event.modifiers() & ~_MODIFIERS[event.key()])
        else:
            event.ignore()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.camera.zoom(1 + event.value(), event.position())
                return True
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            # In mid-drag Space is a waypoint, and must not end the turn.
            if self.hand.dragging or event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Delete):
                event.accept()
                return True
        elif event.type() == QEvent.Type.WindowDeactivate and self.hand.dragging:
            self.hand.let_go()
        return super().event(event)
