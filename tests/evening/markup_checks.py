"""Looking over every widget for a name that has been taken for markup, or has pushed the layout about."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QLabel,
    QMenu,
    QTabBar,
)

from battleboard.qt.players.window import PlayersWindow

_TAGS = ("<b>x", "<img src", "<h1><img")
_LAPTOP = QSize(1366, 740)
_WIDEST_MENU = 800
_MOST_ROWS = 30


def markup_faults():
    found = []
    for widget in QApplication.allWidgets():
        if widget.isVisible():
            where = f"{type(widget).__name__} in {type(widget.parent()).__name__}"
            found += [f"{where}: {fault}" for fault in _faults(widget)]
    return found


def _faults(widget):
    rich, captions = [widget.toolTip()], []
    if isinstance(widget, QLabel) and widget.textFormat() != Qt.TextFormat.PlainText:
        rich.append(widget.text())
    elif isinstance(widget, QAbstractButton):
        captions.append(widget.text())
    elif isinstance(widget, QTabBar):
        captions += map(widget.tabText, range(widget.count()))
        rich += map(widget.tabToolTip, range(widget.count()))
    elif isinstance(widget, QMenu):
        for entry in _entries(widget):
            captions.append(entry.text())
            # An entry with no tooltip gives its own text for one, and a menu never shows that.
            rich += {entry.toolTip()} - {entry.iconText()}
        if any(each.sizeHint().width() > _WIDEST_MENU for each in (widget, *widget.findChildren(QMenu))):
            yield "a menu is too wide"
    elif isinstance(widget, QAbstractItemView) and (model := widget.model()):
        rows = range(min(model.rowCount(widget.rootIndex()), _MOST_ROWS))
        rich += [model.index(row, 0).data(Qt.ItemDataRole.ToolTipRole) or "" for row in rows]
    if any(tag in text.casefold() for text in rich for tag in _TAGS):
        yield "a name is read as HTML"
    if any("a & b" in text.casefold() for text in captions):
        yield "an ampersand is read as a shortcut"
    if any("two\nlines" in text.casefold() for text in captions):
        yield "a caption runs over two lines"
    on_the_laptop = widget.isWindow() and not isinstance(widget, QMenu | PlayersWindow)
    if on_the_laptop and widget.minimumSize().expandedTo(_LAPTOP) != _LAPTOP:
        yield "a window no longer fits a laptop"


def _entries(menu):
    return [entry for each in (menu, *menu.findChildren(QMenu)) for entry in each.actions()]
