"""Shows a list of wrapped lines, measuring only those in view. Qt's own list measures every row to size its
scroll bar. Here the scroll bar counts quarter rows and says which row is at the bottom; the rest are laid out
upward from that one.
"""

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex, QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QAbstractItemView

from battleboard.qt.panels.log.line_painter import LinePainter
from battleboard.qt.panels.log.model import LogModel
from battleboard.qt.widgets.lists import Index, paint_empty

_PARTS = 4
_Move = QAbstractItemView.CursorAction


class LogList(QAbstractItemView):
    def __init__(self, model: LogModel) -> None:
        super().__init__()
        self._log = model
        self._lines = LinePainter(self.font())
        self._boxes: dict[int, QRect] | None = None
        self.empty_text = ""
        self.setAccessibleName("Combat log")
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerItem)
        self.setModel(model)
        model.modelReset.connect(self.updateGeometries)

    @property
    def boxes(self) -> dict[int, QRect]:
        """Return the rectangle of each visible row."""
        if self._boxes is None:
            self._boxes = self._lay_out()
        return self._boxes

    def updateGeometries(self) -> None:
        """Update the scroll bar, staying at the end of the log if it was in view."""
        bar, room, count = self.verticalScrollBar(), self.viewport().height(), self._log.rowCount()
        following, self._boxes = bar.value() == bar.maximum(), None
        lowest = 0
        for row in range(count):
            height = self._height(row)
            lowest += min(_PARTS, room * _PARTS // height)
            if (room := room - height) < 0:
                break
        bar.setRange(lowest, count * _PARTS)
        bar.setSingleStep(_PARTS // 2)
        bar.setPageStep(max(1, lowest))
        if following:
            bar.setValue(bar.maximum())
        self.viewport().update()

    def scrollContentsBy(self, across: int, down: int) -> None:
        self._boxes = None
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            for row, box in self.boxes.items():
                selected = self.selectionModel().isSelected(self._log.index(row))
                self._lines.paint(painter, box, self._log.entry(row).line, selected)
            if not self.boxes:
                paint_empty(painter, self.viewport().rect(), self.empty_text)

    def visualRect(self, index: Index) -> QRect:
        """Return a row's rectangle. Rows out of view get one pixel each, in order, so that ranges can be
        selected.
        """
        if not index.isValid() or not self.boxes:
            return QRect()
        row, first, last = index.row(), min(self.boxes), max(self.boxes)
        y = self.boxes[first].top() - (first - row) if row < first else self.boxes[last].bottom() + row - last
        return self.boxes.get(row) or QRect(0, y, self.viewport().width(), 1)

    def indexAt(self, point: QPoint) -> QModelIndex:
        return self._log.index(self._row_at(point.y())) if self.boxes else QModelIndex()

    def scrollTo(
        self, index: Index, hint: QAbstractItemView.ScrollHint = QAbstractItemView.ScrollHint.EnsureVisible
    ) -> None:
        bar, box = self.verticalScrollBar(), self.visualRect(index)
        if not index.isValid() or index.row() in self.boxes:
            return
        bar.setValue((index.row() + 1) * _PARTS)
        while box.top() < 0 and bar.value() < bar.maximum() and self.visualRect(index).top() > 0:
            bar.setValue(bar.value() + 1)
            if self.visualRect(index).top() < 0:
                bar.setValue(bar.value() - 1)
                break

    def moveCursor(self, move: _Move, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        count, page = self._log.rowCount(), max(1, len(self.boxes) - 1)
        steps = {_Move.MoveUp: -1, _Move.MoveDown: 1, _Move.MovePageUp: -page, _Move.MovePageDown: page}
        steps |= {_Move.MoveHome: -count, _Move.MoveEnd: count}
        if not self.currentIndex().isValid():
            return self._log.index(max(self.boxes, default=-1))
        return self._log.index(max(0, min(count - 1, self.currentIndex().row() + steps.get(move, 0))))

    def setSelection(self, box: QRect, command: QItemSelectionModel.SelectionFlag) -> None:
        if self.boxes:
            first, last = sorted(self._row_at(y) for y in (box.top(), box.bottom()))
            ends = self._log.index(max(0, first)), self._log.index(min(last, self._log.rowCount() - 1))
            self.selectionModel().select(QItemSelection(*ends), command)

    def visualRegionForSelection(self, selection: QItemSelection) -> QRegion:
        return QRegion(self.viewport().rect())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Leave typed letters to the window. Qt would otherwise search every line of the file for them."""
        if event.text().strip() and event.text().isprintable():
            event.ignore()
        else:
            super().keyPressEvent(event)

    def horizontalOffset(self) -> int:
        return 0

    def verticalOffset(self) -> int:
        return 0

    def isIndexHidden(self, index: Index) -> bool:
        return False

    def _height(self, row: int) -> int:
        return self._lines.height(self._log.entry(row).line, self.viewport().width())

    def _row_at(self, y: int) -> int:
        first, last = min(self.boxes), max(self.boxes)
        if y < self.boxes[first].top():
            return first - (self.boxes[first].top() - y)
        inside = (row for row, box in self.boxes.items() if box.top() <= y <= box.bottom())
        return next(inside, last + y - self.boxes[last].bottom())

    def _lay_out(self) -> dict[int, QRect]:
        bar, width, room = self.verticalScrollBar(), self.viewport().width(), self.viewport().height()
        count, boxes = self._log.rowCount(), {}
        at_end = bar.value() == bar.maximum()
        if count and (bar.value() > bar.minimum() or at_end):
            row, part = divmod(min(bar.value(), count * _PARTS) - 1, _PARTS)
            y = room + self._height(row) * (_PARTS - 1 - part) // _PARTS
            while row >= 0 and y > 0:
                y -= (height := self._height(row))
                boxes[row], row = QRect(0, y, width, height), row - 1
            if y <= 0:
                return boxes
        boxes, row, y = {}, 0, 0
        while row < count and y < room:
            boxes[row] = QRect(0, y, width, self._height(row))
            y, row = y + boxes[row].height(), row + 1
        return boxes
