"""The list of who goes when, and what the pointer does on it."""

from PySide6.QtCore import QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QListView

from battleboard.core.commands.creatures import SetSeats
from battleboard.core.creature import PARTY
from battleboard.qt import theme
from battleboard.qt.controller import RulesController
from battleboard.qt.panels.order.delegate import FOLD_WIDTH, OrderDelegate
from battleboard.qt.panels.order.model import OrderModel
from battleboard.qt.verbs.creatures import creature_verbs
from battleboard.qt.verbs.verb import pop_up_menu
from battleboard.qt.widgets.lists import paint_empty
from battleboard.views.order_view import OrderRow

_ADDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier


class OrderList(QListView):
    """The selection is the controller's, so the view keeps none of its own."""

    fold_toggled = Signal(str)

    def __init__(self, controller: RulesController) -> None:
        super().__init__()
        self._controller = controller
        self.order = OrderModel(self)
        self._held: tuple[QPoint, OrderRow] | None = None
        self._over: OrderRow | None = None
        self.setAccessibleName("Turn order")
        self.setModel(self.order)
        self.setItemDelegate(OrderDelegate(controller, self.order, self))
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        controller.focus.selection_changed.connect(self._repaint)
        controller.pictures.ready.connect(self._repaint)

    def show_rows(self, rows: tuple[OrderRow, ...]) -> None:
        """It scrolls only when the turn has moved on."""
        before, scrolled = _now(self.order.rows), self.verticalScrollBar().value()
        self.order.show_rows(rows)
        self.executeDelayedItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        if (now := _now(rows)) is not None and now != before:
            self.scrollTo(self.order.index(now))

    def row_at(self, point: QPoint) -> OrderRow | None:
        index = self.indexAt(point)
        return self.order.rows[index.row()] if index.isValid() else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, focus = event.position().toPoint(), self._controller.focus
        if event.button() != Qt.MouseButton.LeftButton or (row := self.row_at(point)) is None:
            return
        if self._on_arrow(row, point):
            self.fold_toggled.emit(row.fold)
        elif not event.modifiers() & _ADDING:
            self._held = (point, row) if row.seated and row.ids else None
            focus.select(row.ids or focus.selection)
        elif set(row.ids) <= set(focus.selection):
            focus.select(each for each in focus.selection if each not in row.ids)
        else:
            focus.select((*focus.selection, *row.ids))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if event.button() != Qt.MouseButton.LeftButton or (row := self.row_at(point)) is None:
            return
        if self._on_arrow(row, point):
            self.fold_toggled.emit(row.fold)
        elif row.token is not None:
            self._controller.focus.sought.emit(QPointF(*row.token.centre))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._held and (point - self._held[0]).manhattanLength() >= QApplication.startDragDistance():
            row = self.row_at(point)
            self._over = row if row and row.seated and row.ids not in ((), self._held[1].ids) else None
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self._repaint()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, over, position = self._held, self._over, self._controller.position
        self._held = self._over = None
        self.viewport().unsetCursor()
        self._repaint()
        seats = [hero.id for hero in position.side(PARTY)] if position else []
        if held and over and {held[1].ids[0], over.ids[0]} <= set(seats):
            seats.insert(seats.index(over.ids[0]), seats.pop(seats.index(held[1].ids[0])))
            self._controller.submit(SetSeats(tuple(seats)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if index.isValid() and event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            row = self.order.rows[index.row()]
            if row.fold and row.opened == (event.key() == Qt.Key.Key_Left):
                self.fold_toggled.emit(row.fold)
                self.setCurrentIndex(self.order.index(index.row()))
            return
        super().keyPressEvent(event)
        if (now := self.currentIndex()) != index and now.isValid() and self.order.rows[now.row()].ids:
            self._controller.focus.select(self.order.rows[now.row()].ids)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if (row := self.row_at(event.pos())) and row.ids:
            if not set(row.ids) <= set(self._controller.focus.selection):
                self._controller.focus.select(row.ids)
            pop_up_menu(self, creature_verbs(self._controller), event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        rows = self.order.rows
        with QPainter(self.viewport()) as painter:
            if not rows:
                paint_empty(painter, self.viewport().rect(), "Nobody is on this map yet")
            elif self._held and self._over in rows and self._held[1] in rows:
                box = self.visualRect(self.order.index(rows.index(self._over)))
                y = box.top() if rows.index(self._over) < rows.index(self._held[1]) else box.bottom() - 1
                painter.fillRect(box.left() + 6, y, box.width() - 12, 2, QColor(theme.ACCENT))

    def _on_arrow(self, row: OrderRow, point: QPoint) -> bool:
        return bool(row.fold) and point.x() >= self.viewport().width() - FOLD_WIDTH

    def _repaint(self) -> None:
        self.viewport().update()


def _now(rows: tuple[OrderRow, ...]) -> int | None:
    return next((index for index, row in enumerate(rows) if row.turn == "now" and row.token), None)
