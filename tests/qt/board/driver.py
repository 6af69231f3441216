"""A token grid in a window of its own, worked with the mouse and keys at places given in squares."""

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QLineEdit, QMenu, QToolButton

from battleboard.game import Game
from battleboard.qt.board.token_grid import TokenGrid
from tests.qt.window_activation import activate

LEFT, RIGHT, MIDDLE = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton
BARE = Qt.KeyboardModifier.NoModifier
SHIFT = Qt.KeyboardModifier.ShiftModifier
CTRL = Qt.KeyboardModifier.ControlModifier
ALT = Qt.KeyboardModifier.AltModifier


class Driver:
    """A place is a creature's name, a square (whole numbers: its centre), or a point (floats)."""

    def __init__(self, qtbot, controller, battle, pictures=None):
        self.controller = controller
        self.grid = TokenGrid(controller)
        self.refusals, self.hints = [], [""]
        controller.refused.connect(self.refusals.append)
        controller.ui_state.hint_changed.connect(self.hints.append)
        qtbot.addWidget(self.grid)
        for menu_item in self.grid.menu_items():
            action = menu_item.action(self.grid)
            action.setShortcuts(menu_item.keys)
            self.grid.addAction(action)
        self.grid.resize(780, 560)
        controller.open(Game.start(battle, pictures))
        activate(qtbot, self.grid)
        self.grid.setFocus()
        self.window = self.grid.windowHandle()

    def __getitem__(self, name):
        return self.controller.map_state.named(name)

    @property
    def terrain(self):
        return self.controller.map_state.terrain

    @property
    def steps(self):
        return self.controller.game.file.cursor

    @property
    def label(self):
        return self.controller.game.file.label(self.steps)

    @property
    def selected(self):
        return [self.controller.map_state[each].name for each in self.controller.ui_state.selection]

    def health(self, name):
        return self.controller.map_state.rules.health(self[name]).now

    def pixel(self, place):
        if isinstance(place, str):
            place = self[place].centre
        elif all(isinstance(each, int) for each in place):
            place = place[0] + 0.5, place[1] + 0.5
        return self.grid.camera.pixel(place).toPoint()

    def move(self, *places):
        for place in places:
            QTest.mouseMove(self.window, self.pixel(place))
            self.grid.repaint()

    def click(self, place, held=BARE, button=LEFT):
        self.move(place)
        QTest.mouseClick(self.window, button, held, self.pixel(place))
        self.grid.repaint()

    def hold(self, start, *places, button=LEFT):
        self.move(start)
        QTest.mousePress(self.window, button, BARE, self.pixel(start))
        self.move(*places)

    def release(self, place, held=BARE, button=LEFT):
        QTest.mouseRelease(self.window, button, held, self.pixel(place))
        self.grid.repaint()

    def drag(self, *places, held=BARE):
        self.hold(*places)
        self.release(places[-1], held)

    def press(self, *keys):
        for key in keys:
            QTest.keyClick(self.window, getattr(Qt.Key, f"Key_{key}"))
            self.grid.repaint()

    def type(self, text):
        QTest.keyClicks(self.grid.focusWidget(), text)
        self.press("Return")

    def run(self, label):
        next(menu_item for menu_item in self.grid.menu_items() if menu_item.label == label).run()

    def arm(self, name, label):
        map_state = self.controller.map_state
        offers = map_state.rules.offers(map_state, self[name])
        self.controller.ui_state.select([self[name].id])
        self.controller.aim.choose(next(offer for offer in offers if offer.label.startswith(label)))

    def picture(self):
        return self.grid.grab().toImage()

    # The strip

    def control(self, kind, name):
        (found,) = (
            w
            for w in self.grid.options_bar.findChildren(kind)
            if w.isVisible() and w.accessibleName() == name
        )
        return found

    def choose(self, name):
        self.click_on(self.control(QToolButton, name))

    def fill(self, name, text):
        box = self.control(QLineEdit, name)
        self.click_on(box)
        box.selectAll()
        self.type(text)

    @property
    def strip_text(self):
        return " ".join(
            each.text() for each in self.grid.options_bar.findChildren(QLabel) if each.isVisible()
        )

    def click_on(self, widget):
        QTest.mouseClick(self.window, LEFT, BARE, widget.mapTo(self.grid, widget.rect().center()))

    # The right-click menu

    def menu(self, place):
        self.click(place, button=RIGHT)
        return next((menu for menu in self.grid.findChildren(QMenu) if menu.isVisible()), None)

    def entries(self, place):
        if (menu := self.menu(place)) is None:
            return []
        labels = [action.text() for action in menu.actions() if action.text()]
        QTest.keyClick(menu, Qt.Key.Key_Escape)
        self._after_menu()
        return labels

    def pick(self, place, *path):
        menu = self.menu(place)
        for label in path:
            action = next(each for each in menu.actions() if each.text().startswith(label))
            menu.setActiveAction(action)
            QTest.keyClick(menu, Qt.Key.Key_Return)
            menu = action.menu()
        self._after_menu()

    def _after_menu(self):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QCoreApplication.processEvents()


# QTest warns of a pointer that is past the window's edge, where a drag may well go.
may_leave_the_window = pytest.mark.qt_log_ignore("occurs outside target window", extend=True)
