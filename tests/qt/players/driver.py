"""A GM's window with only the players' controls in it, and a way to read what the players see."""

from PySide6.QtCore import QAbstractAnimation, Qt
from PySide6.QtWidgets import QMainWindow, QPushButton

from battleboard.game import Game
from battleboard.qt.players.projection import Projection
from battleboard.qt.window.menus import MainMenus
from battleboard.qt.window.notice_strips import NoticeStrips
from tests.rules.scripted_battle import Bout, foe, hero

WALL = (10, 0, 10, 12)


def skirmish(rules="thac0", *more, **settings):
    """Two heroes and a goblin on this side of a wall, and an ogre on the other."""
    records = hero(), hero("Aldric", (2, 4)), foe(), foe("Ogre", (14, 5)), *more
    return Bout(rules, *records, **({"walls": [WALL]} | settings))


class GamingTable:
    def __init__(self, qtbot, controller):
        self.qtbot, self.controller = qtbot, controller
        self.main = QMainWindow()
        self.projection = Projection(controller, self.main)
        self.panel, self.screen_state = self.projection.panel, self.projection.screen_state
        self.notices = NoticeStrips(controller, lambda: None)
        self.main.setCentralWidget(self.panel)
        self.notices.setParent(self.main)
        self.menus = MainMenus(controller, self.main, self.projection.menu_items(), list)
        self.projection.displays.keys.share(self.menus.fixed)
        self.main.resize(330, 700)
        qtbot.addWidget(self.main, before_close_func=lambda _: self.projection.displays.close())

    def show(self):
        self.main.show()
        self.main.activateWindow()
        self.qtbot.waitUntil(self.main.isActiveWindow)
        return self

    @property
    def window(self):
        return self.projection.placement.window

    @property
    def news(self):
        return "" if self.notices.news.isHidden() else self.notices.news.notice.text

    def press(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        self.qtbot.wait(1)
        self.qtbot.waitUntil(self.main.isActiveWindow)
        self.qtbot.keyClick(self.main, key, modifier)

    def click(self, widget):
        self.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton)

    def reply(self, words):
        self.qtbot.wait(1)
        (button,) = [b for b in self.notices.findChildren(QPushButton) if b.text() == words and b.isVisible()]
        self.click(button)

    def play(self, bout):
        """Open the battle, and the players' screen with its curtain up."""
        self.controller.open(Game.start(bout.battle))
        if not self.projection.placement.is_open:
            self.projection.displays.toggle()
        self.projection.secrecy.toggle_curtain()
        self.settle()
        return bout

    def settle(self):
        for animation in self.screen_state.findChildren(QAbstractAnimation):
            if animation.state() == QAbstractAnimation.State.Running:
                animation.setCurrentTime(animation.duration())

    def seen(self):
        self.settle()
        return self.window.grab().toImage()
