"""Real mouse and key events, sent to whichever window a widget is in."""

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QHelpEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from tests.qt.board.driver import BARE, LEFT

_held = [None]
"""PySide voids a window's handle as soon as Python lets go of its widget."""


def settle():
    for _ in range(3):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def _in_window(widget, point):
    """QTest refuses a point past the window's edge, or on its very corner."""
    top = _held[0] = widget.window()
    at = widget.mapTo(top, point)
    x, y = min(max(at.x(), 1), top.width() - 1), min(max(at.y(), 1), top.height() - 1)
    return top.windowHandle(), QPoint(x, y)


def activate(widget):
    """There may be no window manager to do it."""
    shy = widget.window().windowFlags() & Qt.WindowType.WindowDoesNotAcceptFocus
    if not (shy or widget.isActiveWindow() or QApplication.activePopupWidget()):
        widget.window().activateWindow()
        settle()


def hover(widget, point):
    QTest.mouseMove(*_in_window(widget, point))


def ask_for_tooltip(widget, point):
    hover(widget, point)
    QApplication.sendEvent(widget, QHelpEvent(QEvent.Type.ToolTip, point, widget.mapToGlobal(point)))
    settle()
    tip = QToolTip.text()
    QToolTip.hideText()
    return tip


def click(widget, point=None, button=LEFT, held=BARE, twice=False):
    activate(widget)
    window, at = _in_window(widget, widget.rect().center() if point is None else point)
    QTest.mouseMove(window, at)
    (QTest.mouseDClick if twice else QTest.mouseClick)(window, button, held, at)
    settle()


def drag(widget, points, button=LEFT, held=BARE, meanwhile=lambda: None):
    activate(widget)
    window, *_ = _in_window(widget, points[0])
    places = [_in_window(widget, point)[1] for point in points]
    QTest.mouseMove(window, places[0])
    QTest.mousePress(window, button, held, places[0])
    for place in places[1:]:
        QTest.mouseMove(window, place)
        QApplication.processEvents()
    meanwhile()
    QTest.mouseRelease(window, button, held, places[-1])
    settle()


def wheel(widget, point, notches, held=BARE):
    window, at = _in_window(widget, point)
    QTest.wheelEvent(window, QPointF(at), QPoint(0, 120 * notches), QPoint(), held)
    settle()


def _keyboard():
    return QApplication.activePopupWidget() or QApplication.activeWindow()


def press(*keys):
    """Each is written as in a menu: `Ctrl+Z`."""
    for key in keys:
        combination = QKeySequence(key)[0]
        # Apart, because the press may destroy the window that it went to.
        for send in (QTest.keyPress, QTest.keyRelease):
            if window := _keyboard():
                send(window.windowHandle(), combination.key(), combination.keyboardModifiers())
        settle()


def write(text):
    """What no key gives, or what would take too long, is pasted."""
    if text.isascii() and text.isprintable() and len(text) < 30:
        for character in text:
            if window := _keyboard():
                QTest.keyClick(window.windowHandle(), character)
        settle()
    else:
        paste(text)


def paste(text):
    QApplication.clipboard().setText(text)
    press("Ctrl+V")


def drop(window, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    how = Qt.DropAction.CopyAction, data, LEFT, BARE
    QApplication.sendEvent(window, QDragEnterEvent(QPointF(600, 300), *how))
    QApplication.sendEvent(window, QDropEvent(QPointF(600, 300), *how))
    settle()
