"""Keeps a dialog or a popup whole on its screen, however small that is at the user's scale."""

from PySide6.QtCore import QEvent, QMargins, QObject, QRect, Qt
from PySide6.QtWidgets import QScrollArea, QVBoxLayout, QWidget

from battleboard.qt.widgets import layouts

_FRAME = QMargins(8, 40, 8, 8)
"""Room for a title bar and borders, whose real size is unknown until the window is up."""
_POPUP_GAP = QMargins(4, 4, 4, 4)


def keep_on_screen(window: QWidget) -> None:
    """Shrink and move this window, each time that it is shown, to fit the screen that its parent is on."""
    window.installEventFilter(_ScreenFit(window))


class _ScreenFit(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show and not event.spontaneous() and isinstance(watched, QWidget):
            _fit(watched)
        return False


def _fit(window: QWidget) -> None:
    parent = window.parentWidget() or window
    placed = window.testAttribute(Qt.WidgetAttribute.WA_Moved)
    room = parent.screen().availableGeometry()
    if window.windowType() == Qt.WindowType.Popup:
        room = room.marginsRemoved(_POPUP_GAP)
    else:
        # A window that the user has dragged to another display stays there.
        chosen = parent.screen().virtualSiblingAt(window.geometry().center()) if placed else None
        room = (chosen.availableGeometry() if chosen else room).marginsRemoved(_FRAME)
    box = QRect(window.geometry())
    if window.minimumSizeHint().boundedTo(room.size()) != window.minimumSizeHint():
        _make_scrollable(window)
    window.setMinimumSize(window.minimumSize().boundedTo(room.size()))
    box.setSize(box.size().boundedTo(room.size()))
    if not placed:
        box.moveCenter(parent.window().geometry().center())
    box.moveLeft(max(room.left(), min(box.left(), room.right() + 1 - box.width())))
    box.moveTop(max(room.top(), min(box.top(), room.bottom() + 1 - box.height())))
    window.setGeometry(box)


def _make_scrollable(window: QWidget) -> None:
    """Scroll the window's contents, but keep its last row, which holds the buttons, in sight."""
    if (contents := window.layout()) is None:
        return
    focused, margins = window.focusWidget(), contents.contentsMargins()
    last = contents.itemAt(contents.count() - 1)
    foot = last.layout() if last and isinstance(contents, QVBoxLayout) else None
    if foot is not None:
        contents.removeItem(foot)
        foot.setContentsMargins(margins.left(), 0, margins.right(), margins.bottom())
    scroller = QScrollArea(widgetResizable=True)
    scroller.setWidget(layouts.holder(contents))
    column = layouts.column(scroller, on=window, grow=scroller)
    if foot is not None:
        column.addLayout(foot)
    scroller.show()
    if focused is not None:
        focused.setFocus()
